//go:build batonruntime

package hooks

import (
	"unsafe"

	"github.com/baton/baton/internal/core/host"
	"github.com/baton/baton/internal/core/recorder"
)

// statsFile is the value of BATON_STATS as the program started.
var statsFile string

func nameStatsFile() {
	if statsFile = gogetenv("BATON_STATS"); statsFile != "" && statsFile[0] != '/' {
		statsFile = workingDir() + statsFile
	}
}

// Conclude completes the recording and writes the counters, as the program exits or dies of a panic.
func Conclude() {
	if recorder.Flush(); statsFile == "" {
		return
	}
	st := scheduler.Stats()
	gp := getg()
	gp.writebuf = make([]byte, 0, 1024) // print appends to it
	print(
		`{"spawned":`, st.Spawned,
		`,"g_reused":`, st.Reused,
		`,"parks":`, st.Parks,
		`,"runnext_hits":`, st.RunnextHits,
		`,"local_pops":`, st.LocalPops,
		`,"global_pops":`, st.GlobalPops,
		`,"steals":`, st.Steals,
		`,"m_started":`, st.MsStarted,
		`,"syscall_handoffs":`, st.SyscallHandoffs,
		`,"preemptions":`, st.Preemptions,
		`,"direct_sends":`, st.DirectSends,
		`,"netpoll_wakes":`, st.NetpollWakes,
		"}\n")
	text := gp.writebuf
	gp.writebuf = nil
	if !canCreateFile || !writeFile(statsFile, text) {
		print("baton: cannot write BATON_STATS to ", statsFile, "\n")
	}
}

func writeFile(name string, text []byte) bool {
	fd := create(unsafe.StringData(name+"\x00"), 0o666)
	return fd >= 0 && host.WriteAndClose(fd, text)
}
