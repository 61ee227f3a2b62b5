// Package classtest tests the library's classes, in a process of their own: the first class
// changes how its scheduler picks every G.
package classtest
