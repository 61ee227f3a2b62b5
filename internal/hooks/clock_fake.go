//go:build batonruntime && faketime

package hooks

// canBoot is false, as this clock moves only when every thread is idle.
const canBoot = false
