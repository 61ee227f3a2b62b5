function formatTime(ns) {
  const [unit, size] = [["s", 1e9], ["ms", 1e6], ["µs", 1e3]].find(([, size]) => ns >= size) ?? ["ns", 1];
  return `${+(ns / size).toPrecision(4)} ${unit}`;
}

async function main() {
  const m = window.model = await Model.load(JSON.parse($("data").textContent));
  if (m.count === 0) {
    $("sentence").textContent = "The recording has no events.";
    return;
  }
  drawFailure(m);
  const timeline = new Timeline(m, go);
  function go(step) {
    const near = Math.abs(step - m.at) === 1;
    m.seek(step);
    const state = m.state();
    (near ? glide : draw => draw())(() => drawMachine(m, state));
    drawChannels(m, state);
    drawSource(m);
    drawSteps(m, go);
    timeline.follow();
    $("sentence").textContent = m.sentence(m.at) + (m.data.CutShort && m.at === m.count - 1 ? " Here the file is cut short." : "");
    $("position").textContent = `step ${(m.at + 1).toLocaleString("en")} of ${m.count.toLocaleString("en")}, at ${formatTime(m.time[m.at])}`;
    $("scrub").value = m.at;
  }

  let player = null;
  function toggle() {
    player = player ? clearInterval(player) : setInterval(() => m.at < m.count - 1 ? go(m.at + 1) : toggle(), 450);
    $("play").textContent = player ? "Pause" : "Play";
  }

  // find goes to the next step whose sentence or line has the text. A match may not begin
  // within a word or end within a number, so that G1 does not find G12.
  function find(text, direction) {
    const literal = text.trim().replace(/[^\w\s]/g, "\\$&");
    const pattern = new RegExp((/^\w/.test(literal) ? "\\b" : "") + literal + "(?!\\d)", "i");
    for (let n = 1; n <= m.count; n++) {
      const i = (m.at + direction * n + m.count) % m.count;
      if (pattern.test(m.sentence(i) + " " + m.data.Sites[m.site[i]].Name)) return go(i), true;
    }
    return false;
  }

  $("scrub").max = m.count - 1;
  $("scrub").oninput = e => go(+e.target.value);
  $("back").onclick = () => go(m.at - 1);
  $("forward").onclick = () => go(m.at + 1);
  $("play").onclick = toggle;
  $("search").onkeydown = e => e.key === "Enter" && e.target.classList.toggle("missed", !find(e.target.value, e.shiftKey ? -1 : 1)) || undefined;
  document.onkeydown = e => {
    const stride = e.shiftKey ? 100 : 1;
    const action = { ArrowLeft: () => go(m.at - stride), ArrowRight: () => go(m.at + stride), Home: () => go(m.data.Start), End: () => go(m.count - 1), " ": toggle }[e.key];
    if (action && !e.target.matches("#search, select") && !e.altKey && !e.metaKey) { e.preventDefault(); action(); }
  };
  window.onresize = matchMedia("(prefers-color-scheme: dark)").onchange = () => timeline.draw();
  window.onhashchange = () => go(Number(location.hash.slice(1)) - 1 || 0);
  go(Number(location.hash.slice(1)) ? location.hash.slice(1) - 1 : $("failure").hidden ? m.data.Start : m.decisive());
  document.body.dataset.ready = "";
}

main().catch(error => $("sentence").textContent = "The recording cannot be shown: " + error.message);
