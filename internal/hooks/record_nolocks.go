//go:build batonruntime && !batonrecord && !batonsearch

package hooks

// BatonRecordsLocks is true if locks record even what does not wait. That costs a program
// something when nothing is being recorded, so it takes a build tag.
const BatonRecordsLocks = false
