package main

func Example() {
	main()
	// Output:
	// 1229 primes below 10000
	// first: [2 3 5 7 11 13 17 19 23 29]
	// last: [9931 9941 9949 9967 9973]
}
