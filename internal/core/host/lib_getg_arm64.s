//go:build !race

#include "textflag.h"

// The runtime keeps the current goroutine in a register.
TEXT ·getg(SB), NOSPLIT|NOFRAME, $0-8
	MOVD g, ret+0(FP)
	RET

// With no frame of its own, it finds its caller's frame pointer in the register.
TEXT ·getfp(SB), NOSPLIT|NOFRAME, $0-8
	MOVD R29, ret+0(FP)
	RET
