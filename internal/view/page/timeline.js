// firstIndex returns the least i below n for which holds(i), or n.
function firstIndex(n, holds) {
  let low = 0;
  while (low < n) {
    const mid = (low + n) >>> 1;
    if (holds(mid)) n = mid; else low = mid + 1;
  }
  return low;
}

// A Timeline draws the turns of the Gs. It looks one up for each pixel, so that its cost
// does not depend on the zoom.
class Timeline {
  static GUTTER = 92;
  static MOST_LANES = 8;
  static MOST_ARROWS = 3000; // events in view

  constructor(m, go) {
    Object.assign(this, { m, canvas: $("timeline"), ofP: new Map(m.ps.map(p => [p, []])), ofG: new Map(), ends: new Int32Array(m.count) });
    const open = new Map();
    for (let i = 0; i < m.count; i++) {
      const g = m.g[i];
      if (m.kind[i] <= ENDED && open.has(g)) { this.ends[open.get(g)] = i; open.delete(g); }
      if (m.kind[i] === RAN) {
        this.ends[i] = m.count - 1;
        open.set(g, i);
        this.ofP.get(m.p[i])?.push(i);
        (this.ofG.get(g) ?? this.ofG.set(g, []).get(g)).push(i);
      }
    }
    this.reset();
    $("axis").onchange = () => { this.reset(); this.draw(); };
    $("lanes").onchange = () => this.draw();
    this.listen(go);
  }

  x(i) { return $("axis").value === "time" ? this.m.time[i] : i; }
  indexAt(x) { return firstIndex(this.m.count, i => this.x(i) >= x); }
  get whole() { return Math.max(this.x(this.m.count - 1) || 0, 1); }
  get scale() { return (this.canvas.clientWidth - Timeline.GUTTER - 2) / this.span; }
  reset() { this.from = 0; this.span = this.whole; }
  moveTo(from) { this.from = Math.max(0, Math.min(from, this.whole - this.span)); }

  listen(go) {
    const under = e => this.from + (e.offsetX - Timeline.GUTTER) / this.scale;
    this.canvas.onwheel = e => {
      e.preventDefault();
      const x = under(e), old = this.span;
      this.span = Math.min(this.whole, Math.max(10, old * Math.exp(e.deltaY / 400)));
      this.moveTo(x - (x - this.from) * this.span / old);
      this.draw();
    };
    let dragged = 0;
    this.canvas.onpointerdown = () => dragged = 0;
    this.canvas.onpointermove = e => {
      if (!e.buttons) return;
      dragged += Math.abs(e.movementX);
      this.moveTo(this.from - e.movementX / this.scale);
      this.draw();
    };
    this.canvas.onclick = e => dragged < 4 && go(this.indexAt(under(e)));
  }

  follow() {
    const x = this.x(this.m.at);
    if (x < this.from || x > this.from + this.span) this.moveTo(x - this.span / 2);
    this.draw();
  }

  // lanes returns those of the Ps, or of the Gs that run nearest to the playhead.
  lanes() {
    const m = this.m, gs = new Set();
    if ($("lanes").value === "p") return m.ps.slice(0, MOST_PS).map(p => ({ key: p, name: "P" + p, turns: this.ofP.get(p) }));
    for (let d = 0; d < 5000 && gs.size < Timeline.MOST_LANES; d++) {
      for (const i of [m.at - d, m.at + d]) if (m.kind[i] === RAN) gs.add(m.g[i]);
    }
    return [...gs].sort((a, b) => a - b).map(g => ({ key: g, name: m.nameOf(g), turns: this.ofG.get(g) }));
  }

  draw() {
    const { m, canvas } = this, lanes = this.lanes(), width = canvas.clientWidth, height = Math.min(46 * Math.max(lanes.length, 1), 150);
    canvas.style.height = height + "px";
    canvas.width = width * devicePixelRatio;
    canvas.height = height * devicePixelRatio;
    const pen = canvas.getContext("2d"), dark = matchMedia("(prefers-color-scheme: dark)").matches, ink = getComputedStyle(document.body).color;
    const scale = this.scale, pitch = height / Math.max(lanes.length, 1), px = i => Timeline.GUTTER + (this.x(i) - this.from) * scale;
    pen.scale(devicePixelRatio, devicePixelRatio);
    Object.assign(pen, { font: "12px system-ui, sans-serif", textBaseline: "middle" });
    lanes.forEach((lane, n) => {
      const middle = lane.y = (n + .5) * pitch, thick = Math.min(pitch - 2, 22);
      pen.fillStyle = ink;
      pen.fillText(lane.name, 0, middle, Timeline.GUTTER - 6);
      for (let left = Timeline.GUTTER; left < width;) {
        const turn = lane.turns[firstIndex(lane.turns.length, k => px(this.ends[lane.turns[k]]) > left)];
        if (turn === undefined) break;
        left = Math.max(left, px(turn));
        const wide = Math.max(Math.min(px(this.ends[turn]), width) - left, 1), name = m.nameOf(m.g[turn]);
        pen.fillStyle = `hsl(${hueOf(m.g[turn])} ${dark ? "42% 36%" : "66% 78%"})`;
        pen.fillRect(left, middle - thick / 2, wide, thick);
        pen.fillStyle = ink;
        if (wide > 20 && thick > 11 && wide > pen.measureText(name).width + 6) pen.fillText(name, left + 3, middle);
        left += wide;
      }
    });
    this.drawArrows(pen, new Map(lanes.map(lane => [lane.key, lane.y])), px, ink);
    pen.fillStyle = dark ? "#6cb0ff" : "#0b62d6";
    if (px(m.at) >= Timeline.GUTTER) pen.fillRect(px(m.at) - 1, 0, 2, height);
  }

  // drawArrows joins each waking to the turn that follows from it.
  drawArrows(pen, yOf, px, ink) {
    const m = this.m, first = this.indexAt(this.from), end = this.indexAt(this.from + this.span), perP = $("lanes").value === "p";
    Object.assign(pen, { strokeStyle: ink, fillStyle: ink, globalAlpha: .55 });
    for (let i = first; i < end && end - first < Timeline.MOST_ARROWS; i++) {
      const turns = this.ofG.get(m.g[i]) ?? [], turn = m.kind[i] === READIED && m.other[i] ? turns[firstIndex(turns.length, k => turns[k] > i)] : undefined;
      const y0 = yOf.get(perP ? m.p[i] : m.other[i]), y1 = yOf.get(perP ? m.p[turn] : m.g[i]);
      if (turn === undefined || y0 === undefined || y1 === undefined) continue;
      const x0 = px(i), x1 = px(turn), lift = y0 === y1 ? 11 : 0, bendX = (x0 + x1) / 2, bendY = (y0 + y1) / 2 - 2.2 * lift;
      const angle = Math.atan2(y1 - lift - bendY, x1 - bendX), head = new Path2D();
      pen.beginPath();
      pen.moveTo(x0, y0 - lift);
      pen.quadraticCurveTo(bendX, bendY, x1, y1 - lift);
      pen.stroke();
      head.moveTo(x1, y1 - lift);
      for (const side of [-.45, .45]) head.lineTo(x1 - 7 * Math.cos(angle + side), y1 - lift - 7 * Math.sin(angle + side));
      pen.fill(head);
    }
    pen.globalAlpha = 1;
  }
}
