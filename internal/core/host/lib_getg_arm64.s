//go:build !race

#include "textflag.h"

// The runtime keeps the current goroutine in a register.
TEXT ·getg(SB), NOSPLIT|NOFRAME, $0-8
	MOVD g, ret+0(FP)
	RET
