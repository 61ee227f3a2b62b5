//go:build batonruntime

package host

// WaitsForP is the wait reason of a goroutine that is in one of baton's run
// queues. A hook prints it as "runnable".
const WaitsForP = waitReasonPreempted

// SyncReason returns the Reason that stands for one of package sync's.
func SyncReason(w waitReason) Reason { return coreReasons + Reason(w) }

var reasons = [coreReasons]struct {
	plain, durable waitReason
	trace          traceBlockReason
}{
	Runnable:         {WaitsForP, WaitsForP, traceBlockPreempted},
	Dead:             {waitReasonZero, waitReasonZero, traceBlockSystemGoroutine},
	Sleeping:         {waitReasonSleep, waitReasonSleep, traceBlockSleep},
	Sending:          {waitReasonChanSend, waitReasonSynctestChanSend, traceBlockChanSend},
	Receiving:        {waitReasonChanReceive, waitReasonSynctestChanReceive, traceBlockChanRecv},
	Selecting:        {waitReasonSelect, waitReasonSynctestSelect, traceBlockSelect},
	SendingOnNil:     {waitReasonChanSendNilChan, waitReasonChanSendNilChan, traceBlockForever},
	ReceivingOnNil:   {waitReasonChanReceiveNilChan, waitReasonChanReceiveNilChan, traceBlockForever},
	SelectingNothing: {waitReasonSelectNoCases, waitReasonSelectNoCases, traceBlockForever},
	Polling:          {waitReasonIOWait, waitReasonIOWait, traceBlockNet},
	Semaphore:        {waitReasonSemacquire, waitReasonSemacquire, traceBlockSync},
	CondWait:         {waitReasonSyncCondWait, waitReasonSyncCondWait, traceBlockCondWait},
}

func (r Reason) waitReason(gp *g) waitReason {
	switch {
	case r >= coreReasons:
		return waitReason(r - coreReasons)
	case gp.baton.Durable:
		return reasons[r].durable
	}
	return reasons[r].plain
}

func (r Reason) traceReason() traceBlockReason {
	if r >= coreReasons {
		return traceBlockSync
	}
	return reasons[r].trace
}
