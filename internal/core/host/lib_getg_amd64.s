//go:build !race

#include "textflag.h"

// The runtime keeps the current goroutine in thread-local storage.
TEXT ·getg(SB), NOSPLIT|NOFRAME, $0-8
	MOVQ (TLS), AX
	MOVQ AX, ret+0(FP)
	RET

// With no frame of its own, it finds its caller's frame pointer in the register.
TEXT ·getfp(SB), NOSPLIT|NOFRAME, $0-8
	MOVQ BP, ret+0(FP)
	RET
