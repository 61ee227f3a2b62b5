const $ = id => document.getElementById(id);

// el makes an element. Strings among its children stay text.
function el(className, ...children) {
  const e = document.createElement(className === "g" || className === "label" || className === "none" ? "span" : "div");
  e.className = className;
  e.append(...children);
  return e;
}

const hueOf = g => g * 137.5 % 360;
const MOST_CHIPS = 10, MOST_SLOTS = 16, MOST_CHANNELS = 6, MOST_PS = 16;

function chip(m, g) {
  const e = el("g", m.nameOf(g));
  e.style.setProperty("--hue", hueOf(g));
  e.classList.toggle("current", g === m.g[m.at]);
  e.dataset.g = g;
  return e;
}

// row shows the Gs of some events, oldest first.
function row(m, label, key, events = []) {
  const shown = (events.length > 1000 ? events : events.sort((a, b) => a - b)).slice(0, MOST_CHIPS);
  const e = el("row", el("label", label), ...shown.map(i => chip(m, m.g[i])));
  if (events.length > shown.length) e.append(el("label", `and ${(events.length - shown.length).toLocaleString("en")} more`));
  Object.assign(e.dataset, { place: key, count: events.length });
  return e;
}

function drawMachine(m, { places }) {
  const place = (label, key) => row(m, label, key, places.get(key));
  const cards = m.ps.slice(0, MOST_PS).map(p => {
    const running = places.get("running" + p)?.sort((a, b) => a - b).slice(-1);
    const card = el("card", el("row", el("name", "P" + p), el("label", running ? "on M" + m.other[running[0]] : "runs no G")),
      row(m, "running", "running" + p, running), place("runnext", "runnext" + p), place("local queue", "local" + p), place("not yet started", "unstarted" + p));
    card.firstChild.firstChild.style.fontWeight = 600;
    card.classList.toggle("current", p === m.p[m.at]);
    return card;
  });
  $("machine").replaceChildren(el("cards", ...cards), el("cards",
    el("", place("global queue", "global"), place("in system calls", "outside"), place("on the poller", "poller")),
    el("", place("asleep", "asleep"), place("parked", "parked"), place("being moved", "moving"))));
}

function ring(count, head, size) {
  if (size === 0) return el("row", el("label", "ring"), el("none", "none: it is unbuffered"));
  const tail = (head + count) % size, e = el("row", el("label", "ring"));
  Object.assign(e.dataset, { ring: `${count}/${size}`, head, tail });
  for (let i = 0; i < size && size <= MOST_SLOTS; i++) {
    e.append(el("slot" + ((i - head + size) % size < count ? " full" : "") + (i === tail ? " send" : "") + (i === head ? " recv" : "")));
  }
  e.append(el("label", size <= MOST_SLOTS ? `${count} of ${size}` : `${count} of ${size}; send index ${tail}, receive index ${head}`));
  return e;
}

// drawChannels shows those that were used last.
function drawChannels(m, { waits }) {
  let latest = [];
  for (let object = 1; object < m.ofObject.length; object++) {
    const i = m.ofObject[object];
    if (i >= 0 && m.kind[i] <= WITHDREW && (latest.length < MOST_CHANNELS || i > latest[0])) latest = [...latest, i].sort((a, b) => a - b).slice(-MOST_CHANNELS);
  }
  const cards = latest.sort((a, b) => m.object[a] - m.object[b]).map(i => {
    const object = m.object[i], waiting = kind => (waits.get(object) ?? []).filter(j => m.kind[j] === kind);
    const card = el("card", el("row", el("name", m.objectName(i)), el("label", m.closedAt.get(object) <= m.at ? "closed" : "")),
      ring(m.a[i], m.b[i], m.c[i]), row(m, "senders", "senders" + object, waiting(SENT)), row(m, "receivers", "receivers" + object, waiting(RECEIVED)));
    card.firstChild.firstChild.style.fontWeight = 600;
    card.classList.toggle("current", i === m.at);
    return card;
  });
  $("channels").replaceChildren(cards.length ? el("cards", ...cards) : el("none", "No channel has been used yet."));
}

// drawSource shows the step's line or, if it has none, its G's latest.
function drawSource(m) {
  let i = m.at;
  for (let n = 0; i >= 0 && m.site[i] === 0 && m.g[i] !== 0 && n < 100; n++) i = m.beforeOfG[i];
  const site = m.data.Sites[i < 0 ? 0 : m.site[i]];
  $("site").textContent = site.Name ? `${site.Name} in ${site.Function.split("/").at(-1)}` : "";
  $("source").replaceChildren(...(site.Text ?? []).map((text, n) =>
    el(site.First + n === site.Line ? "current" : "", el("label", String(site.First + n).padStart(4) + "  "), text)));
  if (!site.Text?.length) $("source").append(el("none", site.Name ? "The file was not found." : "This step has no line of source."));
}

function drawSteps(m, go) {
  const rows = [];
  for (let i = Math.max(0, m.at - 1); i < Math.min(m.count, m.at + 12); i++) {
    rows.push(el(i === m.at ? "current" : "", el("label", i + 1), m.sentence(i)));
    rows.at(-1).onclick = () => go(i);
  }
  $("steps").replaceChildren(...rows);
}

// drawFailure is called with the playhead at the end.
function drawFailure(m) {
  const cycle = m.cycle();
  $("failure").hidden = !cycle && !m.data.Finding;
  $("finding").textContent = m.data.Finding.replace(/^baton: /, "").replace(/\n\s+/g, "\n");
  if (cycle) $("cycle").append(el("row", "Wait cycle at the end:", ...cycle.flatMap(link => [chip(m, link.from), `→ ${m.objectName(link.wait)} →`]), chip(m, cycle[0].from)));
  for (const e of $("cycle").querySelectorAll(".g")) e.classList.remove("current");
}

// glide calls draw, and lets each G slide from where it was.
function glide(draw) {
  if (matchMedia("(prefers-reduced-motion: reduce)").matches) return draw();
  const boxes = () => [...$("machine").querySelectorAll(".g")].map(e => [e, e.getBoundingClientRect()]);
  const before = new Map(boxes().map(([e, box]) => [e.dataset.g, box]));
  draw();
  for (const [e, box] of boxes()) {
    const old = before.get(e.dataset.g);
    if (old) e.animate({ transform: [`translate(${old.x - box.x}px, ${old.y - box.y}px)`, "none"] }, { duration: 220, easing: "ease-out" });
  }
}
