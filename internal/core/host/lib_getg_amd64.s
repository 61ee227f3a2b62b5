//go:build !race

#include "textflag.h"

// The runtime keeps the current goroutine in thread-local storage.
TEXT ·getg(SB), NOSPLIT|NOFRAME, $0-8
	MOVQ (TLS), AX
	MOVQ AX, ret+0(FP)
	RET
