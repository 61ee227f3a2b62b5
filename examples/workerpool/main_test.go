package main

func Example() {
	main()
	// Output:
	// 1 to 10000: 6171 takes 261 steps
	// 10001 to 20000: 17647 takes 278 steps
	// 20001 to 30000: 26623 takes 307 steps
	// 30001 to 40000: 35655 takes 323 steps
	// 40001 to 50000: 45127 takes 313 steps
	// 50001 to 60000: 52527 takes 339 steps
	// 60001 to 70000: 60975 takes 334 steps
	// 70001 to 80000: 77031 takes 350 steps
}
