version: "2"

linters:
  default: standard
  enable:
    - errorlint
    - misspell
    - nolintlint
    - revive
    - unconvert
  settings:
    errcheck:
      exclude-functions:
        - (*os.File).Close # checked by hand where the file was written
        - fmt.Fprint(hash.Hash64) # hashes cannot fail
        - fmt.Fprintf(hash.Hash)
    nolintlint:
      require-explanation: true
      require-specific: true
      allow-unused: true # a file is linted both as itself and inside package runtime
    revive:
      rules:
        - name: exported
          arguments: [disable-stuttering-check]
        - name: package-comments
  exclusions:
    rules:
      - linters: [errcheck]
        source: ^\s*defer .*\.(Close|Remove|RemoveAll)\(

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
