package main

func Example() {
	main()
	// Output:
	// 1
	// 4
	// 9
	// 121
	// 484
	// 676
	// 10201
	// 12321
	// 14641
	// 40804
}
