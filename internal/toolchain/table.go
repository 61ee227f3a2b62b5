package toolchain

// table lists every edit to Go's source. One table serves all supported releases.
var table = []Hook{}
