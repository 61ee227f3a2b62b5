//go:build batonruntime

#include "go_asm.h"
#include "go_tls.h"
#include "textflag.h"

// exchange stops the calling goroutine, has trade choose its successor on the
// thread's own stack, and resumes that. Each CALL here has its RET, so the
// processor's record of return addresses stays in step.
TEXT ·exchange<ABIInternal>(SB), NOSPLIT|NOFRAME|TOPFRAME, $0-0
	MOVQ	R14, AX
	MOVQ	SP, SI
	MOVQ	(SI), DI
	ADDQ	$8, SI
	MOVQ	DI, (g_sched+gobuf_pc)(AX)
	MOVQ	SI, (g_sched+gobuf_sp)(AX)
	MOVQ	BP, (g_sched+gobuf_bp)(AX)

	MOVQ	g_m(AX), R14
	MOVQ	m_g0(R14), R14
	get_tls(CX)
	MOVQ	R14, g(CX)
	MOVQ	(g_sched+gobuf_sp)(R14), SI
	LEAQ	-16(SI), SP // trade may spill its argument
	XORL	BP, BP
	CALL	·trade<ABIInternal>(SB)

	// A goroutine that was preempted in a prologue expects its closure in DX.
	MOVQ	AX, R14
	get_tls(CX)
	MOVQ	R14, g(CX)
	MOVQ	(g_sched+gobuf_sp)(AX), SI
	MOVQ	(g_sched+gobuf_pc)(AX), DI
	MOVQ	(g_sched+gobuf_bp)(AX), BP
	MOVQ	(g_sched+gobuf_ctxt)(AX), DX
	MOVQ	$0, (g_sched+gobuf_sp)(AX)
	MOVQ	$0, (g_sched+gobuf_bp)(AX)
	MOVQ	$0, (g_sched+gobuf_ctxt)(AX)
	LEAQ	-8(SI), SP
	MOVQ	DI, (SP)
	RET
