//go:build batonruntime && batonsearch && !race

package search

func raceErrors() int { return 0 }
