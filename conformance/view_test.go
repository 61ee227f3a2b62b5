package conformance

import (
	"bufio"
	"encoding/json"
	"fmt"
	"html"
	"io"
	"net/http"
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/baton/baton/internal/core/event"
	"github.com/baton/baton/internal/record"
	"github.com/baton/baton/internal/usertest"
)

// stepper presses the right arrow to the end, and leaves in the page what it saw after each.
const stepper = `<script>
const watch = new MutationObserver(() => {
	const read = () => ({
		Sentence: $("sentence").textContent, Cycle: $("cycle").textContent, Source: $("source").querySelector(".current")?.textContent,
		Ring: (r => r && [r.ring, r.head].join(" "))($("channels").querySelector(".card.current [data-ring]")?.dataset),
		Waiters: [...$("channels").querySelectorAll(".card.current .g")].map(e => e.textContent),
		Counts: Object.fromEntries([...$("machine").querySelectorAll("[data-place]")].map(e => [e.dataset.place, +e.dataset.count])),
		First: Object.fromEntries([...$("machine").querySelectorAll("[data-place]")].map(e => [e.dataset.place, e.querySelector(".g")?.textContent])),
	});
	const press = key => document.body.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
	const seen = [read()];
	for (press("Home"); seen.push(read()) <= model.count;) press("ArrowRight");
	document.body.replaceChildren(Object.assign(document.createElement("pre"), { id: "seen", textContent: JSON.stringify(seen) }));
});
watch.observe(document.body, { attributes: true });
</script>`

type shown struct {
	Sentence, Cycle, Source, Ring string
	Waiters                       []string
	Counts                        map[string]int
	First                         map[string]string
}

// browse returns what the page of a recording shows as it opens, and at each step.
func browse(t *testing.T, u usertest.User, recording string) (opening shown, steps []shown) {
	chromium, err := exec.LookPath("chromium")
	if err != nil {
		t.Skip("needs chromium on PATH")
	}
	u.Baton("view", recording, "-o", "page.html").Want(0)
	u.Write("page.html", strings.Replace(u.Read("page.html"), "</body>", stepper+"</body>", 1))
	args := strings.Fields(`--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking --disable-component-update
		--disable-sync --force-prefers-reduced-motion --virtual-time-budget=600000 --dump-dom`)
	if os.Geteuid() == 0 {
		args = append(args, "--no-sandbox")
	}
	dom := u.Exec(chromium, append(args, "--user-data-dir="+t.TempDir(), u.Path("page.html"))...).Want(0, `<pre id="seen">`).Stdout
	seen := regexp.MustCompile(`<pre id="seen">(.*)</pre>`).FindStringSubmatch(dom)[1]
	usertest.Must(t, json.Unmarshal([]byte(html.UnescapeString(seen)), &steps))
	return steps[0], steps[1:]
}

// checkShownState compares the page, which works the queues out from each G's moves, with
// what the scheduler saw in them whenever it ran a G.
func checkShownState(t *testing.T, u usertest.User, recording string) {
	file := u.Read(recording)
	r, err := record.Read(strings.NewReader(file), int64(len(file)))
	usertest.Must(t, err)
	_, steps := browse(t, u, recording)
	events := slices.Collect(r.Events())
	if len(steps) != len(events) || len(events) < 1000 {
		t.Fatalf("%d steps for %d events", len(steps), len(events))
	}
	name := func(g uint32) string {
		if g == 0 {
			return ""
		}
		return fmt.Sprint("G", g)
	}
	for i, e := range events {
		s, got, want := steps[i], "", ""
		switch p := fmt.Sprint(e.P); {
		case e.Kind == event.Ran:
			got = fmt.Sprint(s.First["running"+p], ",", s.First["runnext"+p], ",", s.Counts["local"+p], s.Counts["unstarted"+p])
			want = fmt.Sprint(name(e.G), ",", name(e.A), ",", e.B, e.C)
		case e.Kind != event.Sent && e.Kind != event.Received || e.C == 0 || e.G == 0:
		case e.Detail == event.Direct: // the partner was first in its queue
			got, want = fmt.Sprint(s.Ring, slices.Contains(s.Waiters, name(e.Other))), fmt.Sprintf("%d/%d %dtrue", e.A, e.C, e.B)
		default:
			got, want = s.Ring, fmt.Sprintf("%d/%d %d", e.A, e.C, e.B)
		}
		if got != want {
			t.Fatalf("step %d, %s The page shows %q; the scheduler had %q", i+1, s.Sentence, got, want)
		}
	}
}

func TestView(t *testing.T) {
	usertest.SkipIfShort(t)
	u := newWorkspace(t).With("GOMAXPROCS=2")
	u.Run("command", func(t *testing.T, u usertest.User) {
		u.With("BATON_RECORD=command.rec").Baton("run", "./recorded").Want(0)
		u.Baton("view", "-summary", "command.rec").Want(0, "the first at main.go:")
		checkShownState(t, u, "command.rec")
	})
	u.Run("library", func(t *testing.T, u usertest.User) {
		u.Exec("go", "run", "./recorded", "library.rec").Want(0)
		u.Baton("view", "-text", "library.rec").Want(0, "main.go:22")
		checkShownState(t, u, "library.rec")
	})
	u.Run("failure", func(t *testing.T, u usertest.User) {
		search(u, "LockOrder", "-record", "failure.rec").Want(1, "recorded: baton view ")
		opening, steps := browse(t, u, "failure.rec")
		if steps[0].Sentence != "Testing starts the test." {
			t.Errorf("Home shows %+v", steps[0])
		}
		if opening.Sentence != "The search preempts the test." ||
			!strings.Contains(opening.Source, "b.Lock()") || !regexp.MustCompile(`the test→ lock\d+ →G1→ lock\d+ →the test`).MatchString(opening.Cycle) {
			t.Errorf("the page opens with %+v", opening)
		}
	})
	u.Run("live", func(t *testing.T, u usertest.User) {
		u.Baton("build", "-o", "scenario.exe", "./scenario").Want(0)
		cmd := u.With("BATON_SCHEDTRACE=5ms").Command(u.Path("scenario.exe"), "sleep")
		if line := firstLine(t, cmd, cmd.StderrPipe); !strings.Contains(line, "ms: procs=2 idle=") {
			t.Errorf("the trace begins with %q", line)
		}
		u.With("BATON_SCHEDTRACE=soon").Exec(u.Path("scenario.exe"), "spawn").Want(2, "such as 1s")
	})
	u.Run("crash", func(_ *testing.T, u usertest.User) {
		u.Baton("run", "-record", "crash.rec", "./scenario", "deadlock").Want(2, "asleep")
		u.Baton("view", "-text", "crash.rec").Want(0, "locks lock", "must wait for lock", "on a nil channel")
		u.Baton("view", "go.mod").Want(1, "not a baton recording")
		u.Baton("view", "-o", "crash.rec", "crash.rec").Want(1, "is the recording itself")
	})
	u.Run("served", func(t *testing.T, u usertest.User) {
		cmd := u.Command(usertest.Baton, "view", absolute(t, "../internal/view/testdata/version1.rec"))
		line := firstLine(t, cmd, cmd.StdoutPipe)
		response, err := http.Get(regexp.MustCompile(`http://127\.0\.0\.1:\S+`).FindString(line))
		usertest.Must(t, err)
		defer response.Body.Close()
		if body, _ := io.ReadAll(response.Body); !strings.Contains(string(body), "class Model") {
			t.Errorf("%s: %.200s", response.Status, body)
		}
	})
}

// firstLine starts cmd, which runs until the test ends, and reads a line from one of its pipes.
func firstLine(t *testing.T, cmd *exec.Cmd, pipe func() (io.ReadCloser, error)) string {
	out, err := pipe()
	usertest.Must(t, err)
	usertest.Must(t, cmd.Start())
	t.Cleanup(func() { _ = cmd.Wait() }) // the test's context has killed it
	line, err := bufio.NewReader(out).ReadString('\n')
	usertest.Must(t, err)
	return line
}
