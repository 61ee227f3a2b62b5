"use strict";
// The numbers of internal/core/event.
const [SPAWNED, QUEUED, RAN, PARKED, READIED, YIELDED, PREEMPTED, HANDED_OFF, ENDED, STOLE, SENT, RECEIVED, CLOSED, WITHDREW, LOCKED, CONTENDED] = Array(16).keys();
const [RUNNEXT, LOCAL, UNSTARTED, GLOBAL] = [0, 1, 2, 3];
const WAITS = 2, NO_P = 65535, ANY_DETAIL = 256, SLEEPING = 2, POLLING = 9;
const [LOCK, UNLOCK, , RLOCK, RUNLOCK] = [16, 17, 18, 19, 20];

// A Model is a recording and a playhead. The state at the playhead is only the latest
// event of each G and each object; events link back, so a step either way is O(1).
class Model {
  static async load(data) {
    const packed = Uint8Array.from(atob(data.Events), c => c.charCodeAt(0));
    const stream = new Blob([packed]).stream().pipeThrough(new DecompressionStream("gzip"));
    return new Model(data, await new Response(stream).arrayBuffer());
  }

  constructor(data, buffer) {
    const n = this.count = data.Count;
    this.data = data;
    this.time = new Float64Array(buffer, 0, n);
    ["g", "other", "object", "site", "a", "b", "c", "p", "kind", "detail"].forEach((name, i) => this[name] = new Uint32Array(buffer, 8 * n + 4 * n * i, n));
    this.ofG = new Int32Array(data.Gs.length).fill(-1);
    this.ofObject = new Int32Array(this.object.reduce((a, b) => Math.max(a, b), 0) + 1).fill(-1);
    this.beforeOfG = new Int32Array(n);
    this.beforeOfObject = new Int32Array(n);
    this.placing = new Int32Array(n); // the latest event that says where the G is
    this.closedAt = new Map();
    const ps = new Set();
    for (let i = 0; i < n; i++) {
      const kind = this.kind[i], before = this.beforeOfG[i] = this.ofG[this.g[i]];
      if (i > 0) this.time[i] += this.time[i - 1];
      this.beforeOfObject[i] = this.ofObject[this.object[i]];
      this.ofG[this.g[i]] = this.ofObject[this.object[i]] = i;
      this.placing[i] = kind <= ENDED ? i : before < 0 ? -1 : this.placing[before];
      if (kind === CLOSED) this.closedAt.set(this.object[i], i);
      if (this.p[i] !== NO_P) ps.add(this.p[i]);
    }
    this.ps = [...ps].sort((a, b) => a - b);
    this.at = n - 1;
  }

  seek(to) {
    to = Math.max(Math.min(to, this.count - 1), Math.min(0, this.count - 1));
    while (this.at < to) {
      this.at++;
      this.ofG[this.g[this.at]] = this.ofObject[this.object[this.at]] = this.at;
    }
    for (; this.at > to; this.at--) {
      this.ofG[this.g[this.at]] = this.beforeOfG[this.at];
      this.ofObject[this.object[this.at]] = this.beforeOfObject[this.at];
    }
  }

  // placeOf names where event i leaves its G.
  placeOf(i) {
    const p = this.p[i], detail = this.detail[i];
    switch (this.kind[i]) {
      case RAN: return "running" + p;
      case QUEUED: return detail >= GLOBAL ? "global" : ["runnext", "local", "unstarted"][detail] + p;
      case PARKED: return detail === POLLING ? "poller" : detail === SLEEPING ? "asleep" : "parked";
      case HANDED_OFF: return "outside";
      default: return "moving";
    }
  }

  // state returns the events that put the Gs in each place, and in each channel's queues.
  state() {
    const places = new Map(), waits = new Map();
    const add = (map, key, i) => (map.get(key) ?? map.set(key, []).get(key)).push(i);
    for (let g = 1; g < this.ofG.length; g++) {
      const last = this.ofG[g], placed = last < 0 ? -1 : this.placing[last];
      if (last < 0 || placed >= 0 && this.kind[placed] === ENDED) continue;
      if (placed >= 0) add(places, this.placeOf(placed), placed);
      for (const i of this.waitsOf(g)) add(waits, this.object[i], i);
    }
    return { places, waits };
  }

  isWait(i) { return this.kind[i] === CONTENDED || (this.kind[i] === SENT || this.kind[i] === RECEIVED) && this.detail[i] === WAITS; }

  // waitsOf returns the events by which g joined the queues that it is in.
  waitsOf(g) {
    const found = [];
    let i = this.ofG[g];
    if (i >= 0 && this.kind[i] === PARKED) i = this.beforeOfG[i];
    for (; i >= 0 && this.isWait(i) && (found.length === 0 || this.site[i] === this.site[found[0]] && this.object[i] !== this.object[found[0]]); i = this.beforeOfG[i]) found.push(i);
    return found;
  }

  // awaited returns the G that holds the lock for which g waits, or that was last at the other end of its channel.
  awaited(g) {
    const [wait] = this.waitsOf(g), released = new Set();
    for (let i = wait === undefined ? -1 : this.ofObject[this.object[wait]], n = 0; i >= 0 && n < 10000; i = this.beforeOfObject[i], n++) {
      if (this.kind[wait] !== CONTENDED) {
        if (this.kind[i] === SENT + RECEIVED - this.kind[wait] && this.g[i] !== g) return { g: this.g[i], wait };
      } else if (this.kind[i] === LOCKED) {
        const reads = this.detail[i] >= RLOCK, key = reads ? this.g[i] : 0, own = this.g[i] === g;
        if (this.detail[i] === UNLOCK || this.detail[i] === RUNLOCK) released.add(key);
        else if (!released.has(key) && !(own && !reads && this.beforeOfG[wait] === i) && !(reads && this.detail[wait] === RLOCK)) return { g: this.g[i], wait };
      }
    }
    return null;
  }

  // cycle returns a chain of waits that returns to its start, or null.
  cycle() {
    const tried = new Set();
    for (let start = 1; start < Math.min(this.ofG.length, 5000); start++) {
      const chain = [];
      for (let g = start, link; !tried.has(g) && (tried.add(g), link = this.awaited(g)); g = link.g) {
        chain.push({ from: g, ...link });
        const back = chain.findIndex(l => l.from === link.g);
        if (back >= 0) return chain.slice(back);
      }
    }
    return null;
  }

  nameOf(g) {
    const number = this.data.Gs[g], names = this.data.Names;
    return g === 0 ? "a goroutine outside baton" : names ? names[number] ?? "goroutine " + number : "G" + number;
  }

  objectName(i) { return (this.kind[i] <= WITHDREW ? "chan" : "lock") + this.object[i]; }

  sentence(i) {
    const options = this.data.Sentences[this.kind[i]];
    const text = (options[this.detail[i]] ?? options[ANY_DETAIL]).replace(/{(\w+)}/g, (_, blank) => {
      switch (blank) {
        case "g": case "other": return this.nameOf(this[blank][i]);
        case "object": return this.objectName(i);
        case "p": return "P" + this.p[i];
        case "victim": return "P" + this.other[i];
        default: return this[blank][i];
      }
    });
    return text[0].toUpperCase() + text.slice(1);
  }

  // decisive returns the step at which to open a failure: the last preemption, or else the end.
  decisive() {
    const last = this.kind.findLastIndex((kind, i) => kind === PREEMPTED && this.detail[i] === 1);
    return last < 0 ? this.count - 1 : last;
  }
}
