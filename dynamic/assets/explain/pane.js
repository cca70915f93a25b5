// One search on the page: its tree at one step, folded and zoomed as the reader likes.

import { Camera, LEGIBLE } from "explain/camera.js";
import { contents, edgePaths, frame, recallPath, shape } from "explain/draw.js";
import { layOut } from "explain/layout.js";
import { Search } from "explain/search.js";

/** @import { Recording } from "explain/search.js" */

/** A page opens with as many whole plies as fit into this many pixels. */
const FIRST_WIDTH = 1800;

export class Pane {
  /** @param {HTMLElement} section @param {Recording} recording @param {(step: number) => void} goTo */
  constructor(section, recording, goTo) {
    /** @param {string} selector */
    const part = (selector) => /** @type {HTMLElement} */ (section.querySelector(selector));
    const svg = /** @type {SVGSVGElement} */ (section.querySelector("svg"));
    part("h1").textContent = svg.ariaLabel = recording.title;
    part(".summary").textContent = recording.summary;
    part(".omission").textContent = recording.omission;
    part(".legend").textContent = recording.legend;
    this.sentence = part(".sentence");
    this.world = part("svg g");
    this.search = new Search(recording);
    this.goTo = goTo;
    this.step = recording.steps.length - 1;
    this.isDrawPending = false;
    this.camera = new Camera(svg, () => this.drawSoon());
    this.unfolded = this.topPlies();
    /** The nodes that are open only while the current step lies at or below them. */
    this.passing = new Set(this.search.ancestors(this.current));
    this.layout = this.arrange();

    part(".zoom-in").onclick = () => this.camera.zoom(1.4);
    part(".zoom-out").onclick = () => this.camera.zoom(1 / 1.4);
    part(".fit").onclick = () => this.camera.fit(this.layout);
    part(".unfold").onclick = () => this.unfoldOnly(recording.cards.keys());
    part(".fold").onclick = () => this.unfoldOnly(recording.roots);
    svg.addEventListener("click", (event) => this.click(/** @type {Element} */ (event.target)));
    new ResizeObserver(() => this.camera.fit(this.layout, 0.5)).observe(svg);
  }

  get current() {
    return this.search.steps[this.step]?.[0] ?? 0;
  }

  topPlies() {
    const { cards, recording } = this.search;
    const unfolded = new Set(recording.roots);
    for (const root of recording.roots) {
      let row = cards[root].children;
      while (row.length > 0) {
        const next = row.flatMap((id) => cards[id].children);
        if (next.reduce((width, id) => width + cards[id].room, 0) > FIRST_WIDTH) break;
        for (const id of row) unfolded.add(id);
        row = next;
      }
    }
    return unfolded;
  }

  /** @param {number} id */
  shownBelow(id) {
    return this.unfolded.has(id) || this.passing.has(id) ? this.search.cards[id].children : [];
  }

  /** Lays out the iteration of the current step. */
  arrange() {
    const root = this.search.ancestors(this.current).at(-1) ?? this.current;
    return layOut(this.search.cards, root, (id) => this.shownBelow(id));
  }

  /** Lays the tree out again, while node `id` stays where it is on the screen. @param {number} id */
  rearrange(id) {
    const before = this.layout.places.get(id);
    this.layout = this.arrange();
    const after = this.layout.places.get(id);
    if (!before || !after) return this.camera.fit(this.layout, 0.5);
    const { scale, rowScale } = this.camera;
    this.camera.move((before[0] - after[0]) * scale, (before[1] - after[1]) * rowScale);
  }

  /** @param {number} step */
  show(step) {
    const { steps, cards } = this.search;
    this.step = Math.min(step, steps.length - 1);
    const path = this.search.ancestors(this.current);
    const isInside = !["read", "leave"].includes(steps[this.step][1]);
    this.passing = new Set(isInside ? [this.current, ...path] : path);
    this.rearrange([this.current, ...path].find((id) => this.layout.places.has(id)) ?? this.current);
    this.camera.show(this.layout.places.get(this.current) ?? [0, 0], cards[this.current].size);
    this.draw();
  }

  /** @param {Iterable<number>} ids */
  unfoldOnly(ids) {
    this.unfolded = new Set(ids);
    this.passing.clear();
    this.layout = this.arrange();
    this.camera.fit(this.layout, 0.5);
  }

  /** @param {Element} target */
  click(target) {
    const node = target.closest(".node");
    if (!node || this.camera.dragged) return;
    const id = Number(node.getAttribute("data-id"));
    const { source } = this.search.cards[id];
    if (source !== null) return this.goTo(this.search.stepsAt[source].at(-1) ?? 0);
    if (this.shownBelow(id).length > 0) {
      this.unfolded.delete(id);
      this.passing.delete(id);
    } else {
      this.unfolded.add(id);
    }
    this.rearrange(id);
  }

  drawSoon() {
    if (this.isDrawPending) return;
    this.isDrawPending = true;
    requestAnimationFrame(() => this.isDrawPending && this.draw());
  }

  /** Draws only what is in view, and each kind of edge as one path, so that large trees stay quick. */
  draw() {
    this.isDrawPending = false;
    const { search, layout, camera, step } = this;
    const [left, right] = camera.span;
    const [root] = layout.places.keys();
    const isOver = search.moment(root, step).phase === "done";
    /** @type {Map<string, string>} */
    const paths = new Map();
    /** @param {string} kind @param {string} data */
    const extend = (kind, data) => paths.set(kind, (paths.get(kind) ?? "") + data);
    const nodes = document.createDocumentFragment();
    /** The last pixel of each row that has a node on it. @type {Map<number, number>} */
    const covered = new Map();
    for (const [id, place] of layout.places) {
      const card = search.cards[id];
      const above = layout.places.get(search.parents[id]) ?? place;
      const source = layout.places.get(card.source ?? -1) ?? place;
      const reach = [place[0], above[0], source[0]];
      if (Math.max(...reach) + card.room < left || Math.min(...reach) - card.room > right) continue;
      const isMarked = (card.best && isOver) || id === this.current;
      const pixel = Math.round((place[0] * camera.scale) / 3);
      if (covered.get(place[1]) === pixel && !isMarked) continue;
      covered.set(place[1], pixel);

      const moment = search.moment(id, step);
      const look = `${card.role} ${moment.phase}${card.best && isOver ? " best" : ""}`;
      if (above !== place) {
        const parent = search.cards[search.parents[id]];
        const { line, strike } = edgePaths(parent, above, card, place);
        extend(look, line);
        if (look === "skipped done" && parent.role !== "skipped") extend("strike", strike());
      }
      if (source !== place && moment.phase === "done") extend("recall", recallPath(place, source));
      if (place[0] + card.room < left || place[0] - card.room > right) continue;
      const marks = `${id === this.current ? " current" : ""}${card.children.length ? " foldable" : ""}`;
      const node = shape("g", { class: `node ${look}${marks}`, "data-id": id, transform: `translate(${place})` });
      node.append(frame(card));
      if (camera.scale >= LEGIBLE) {
        const folded = this.shownBelow(id).length > 0 ? 0 : search.sizes[id] - 1;
        node.append(...contents(card, moment, search.recording.boards, folded));
      }
      nodes.append(node);
    }
    const edges = [...paths].map(([kind, d]) => shape("path", { class: `edge ${kind}`, d }));
    this.world.replaceChildren(...edges, nodes);
    this.world.setAttribute("class", camera.scale < LEGIBLE ? "far" : "");
    this.world.setAttribute("transform", `translate(${camera.x},${camera.y}) scale(${camera.scale},${camera.rowScale})`);
    const sentence = search.steps[step]?.[2] ?? "";
    if (this.sentence.textContent !== sentence) this.sentence.textContent = sentence;
  }
}
