// Package poll is baton's network poller: Gs wait in it for descriptors to become
// ready, and the scheduler looks in it for work. Only the command has it.
package poll
