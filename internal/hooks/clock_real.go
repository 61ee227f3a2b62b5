//go:build batonruntime && !faketime

package hooks

// canBoot is true where baton has what it needs: a monitor thread, and a clock that moves.
const canBoot = haveSysmon
