// Package stress tests baton with random programs, a soak, and very many Gs. The workloads
// run in child processes: see README.md.
package stress
