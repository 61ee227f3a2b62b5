package main

func Example() {
	main()
	// Output:
	// fib(25) = 75025
	// sum of the squares up to 100 = 338350
	// first wait: pong
	// second wait: timed out
}
