// A clickable board for any game. It imports nothing and knows no server, so that a notebook
// widget can use this file and board.css as they are. scene.d.ts describes its data.

/** @import {Click, Move, Options, Picture, Piece, Player, Scene} from "./scene.js" */

/** @type {Record<string, string>} */
const VERBS = { pick: "pick up", put: "play here", drop: "drop here", remove: "remove", swap: "swap" };
/** @type {Record<string, number[]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
/** @type {Player[]} */
const SEATS = ["first", "second"];

/** @param {string} tag @param {string} className @param {(Node | string)[]} children */
function make(tag, className, ...children) {
  const element = Object.assign(document.createElement(tag), { className });
  element.append(...children);
  return element;
}

/** @param {string} tag @param {Record<string, string>} attributes */
function makeSvg(tag, attributes) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  return element;
}

/** @param {HTMLElement} element @param {Keyframe[]} frames @param {number} duration */
function animate(element, frames, duration) {
  const isCalm = matchMedia("(prefers-reduced-motion: reduce)").matches;
  return element.animate(frames, isCalm ? 0 : duration);
}

/** The clicks that may come first: one, or any of a run of removals. @param {Click[]} clicks */
function heads(clicks) {
  const run = clicks.findIndex((click) => click.action !== "remove");
  return run < 0 ? clicks : clicks.slice(0, Math.max(run, 1));
}

/**
 * The moves that go on with `point`, less that click.
 * @param {Move[]} moves
 * @param {number} point
 */
function narrow(moves, point) {
  return moves.flatMap(({ move, clicks }) => {
    const next = heads(clicks).find((click) => click.point === point);
    return next ? [{ move, clicks: clicks.filter((click) => click !== next) }] : [];
  });
}

/** The points that a piece which is picked up passes. @param {Click[]} clicks */
function route(clicks) {
  if (clicks[0]?.action !== "pick") return [];
  return clicks.filter(({ action }) => action === "pick" || action === "put").map(({ point }) => point);
}

/**
 * How a new piece looks: players called O and X draw their marks.
 * @param {Scene} scene
 * @param {Player} owner
 */
function newPiece({ players }, owner) {
  const shape = players.toSorted().join() === "O,X" ? ["nought", "cross"] : ["disc", "disc"];
  return { owner, shape: shape[players[SEATS.indexOf(owner)] === "X" ? 1 : 0] };
}

/** @param {Picture | null} picture @param {Piece} piece */
function look(picture, { owner, shape }) {
  return `pw-piece pw-${shape} pw-${owner} pw-${(picture?.colours ?? ["white", "black"])[SEATS.indexOf(owner)]}`;
}

/**
 * The pieces after `clicks`, as far as clicks tell.
 * @param {Picture} picture
 * @param {Click[]} clicks
 * @param {Piece} held
 */
function preview(picture, clicks, held) {
  const pieces = picture.points.map((point) => point.piece);
  clicks.forEach(({ action, point }, index) => {
    if (action === "pick") held = pieces[point] ?? held;
    if (action === "put" && clicks[0].action === "pick") pieces[clicks[index - 1].point] = null;
    if (action !== "pick" && !picture.points[point].text) pieces[point] = action === "remove" ? null : held;
  });
  return pieces;
}

/** What to do next, in words. @param {Move[]} open @param {Click[]} entered */
function prompt(open, entered) {
  const next = heads(open[0].clicks);
  if (next[0].action !== "remove") return entered.length > 1 ? "go on to the next point" : "choose where it goes";
  if (next.length > 1) return `remove ${next.length} marked pieces`;
  return entered.at(-1)?.action === "remove" ? "remove one more" : "remove a marked piece";
}

/** A board inside `parent`. It calls `onMove`, then takes no more moves until the next `show`. */
export class Board {
  #seats = make("div", "pw-seats");
  #stage = make("div", "pw-stage");
  #status = make("p", "pw-status");
  #buttons = make("div", "pw-buttons");
  #pieces = make("div", "pw-pieces");
  #marks = makeSvg("svg", { class: "pw-marks", "aria-hidden": "true" });
  #root = make("div", "pw-board", this.#seats, this.#stage, this.#status, this.#buttons);
  #layout = "";
  /** @type {HTMLElement[]} */ #points = [];
  /** @type {(HTMLElement | undefined)[]} */ #standing = [];
  /** @type {Scene | undefined} */ #scene;
  /** @type {Options} */ #options = {};
  /** @type {Click[]} */ #entered = [];
  /** @type {Click[]} */ #suggested = [];
  #onMove;

  /** @param {HTMLElement} parent @param {(move: string) => void} onMove */
  constructor(parent, onMove) {
    this.#onMove = onMove;
    this.#status.setAttribute("role", "status");
    this.#root.addEventListener("keydown", (event) => this.#press(event));
    parent.append(this.#root);
  }

  /** Draws `scene`, and drops a half-entered move. @param {Scene} scene @param {Options} options */
  show(scene, options = {}) {
    const isNews = this.#scene?.position !== scene.position && !this.#isMoveSent();
    [this.#scene, this.#options, this.#entered, this.#suggested] = [scene, options, [], []];
    this.#root.classList.toggle("pw-over", !scene.to_move);
    this.#seats.replaceChildren(...SEATS.map((seat) => this.#seat(scene, seat)));
    if (scene.board) this.#lay(scene.board);
    else {
      this.#layout = "";
      this.#stage.replaceChildren(make("p", "pw-position", scene.position));
    }
    const hadFocus = this.#buttons.matches(":focus-within");
    const plain = scene.legal.filter(({ clicks }) => !clicks.length);
    this.#buttons.replaceChildren(...plain.map(({ move }) => this.#button(move)));
    if (hadFocus) this.#buttons.querySelector("button")?.focus();
    this.#draw(isNews ? scene.last : []);
  }

  /** Points out a legal move, or none. @param {string | null} move */
  suggest(move) {
    this.#suggested = this.#scene?.legal.find((legal) => legal.move === move)?.clicks ?? [];
    for (const button of this.#buttons.children) button.classList.toggle("pw-hint", button.textContent === move);
    this.#draw([]);
  }

  /** @param {Scene} scene @param {Player} seat */
  #seat(scene, seat) {
    const { board, players, to_move } = scene;
    const index = SEATS.indexOf(seat);
    const chip = make("span", look(board, newPiece(scene, seat)));
    const who = make(
      "span",
      "pw-who",
      make("b", "", players[index]),
      make("span", "", this.#options.captions?.[index] ?? ""),
    );
    const counters = (board?.counters ?? []).map(({ label, values }) =>
      make("span", "", `${label} `, make("b", "", `${values[index]}`)),
    );
    const className = `pw-seat ${to_move === seat ? "pw-turn" : ""}`;
    return make("div", className, make("span", "pw-chip", chip), who, make("span", "pw-counters", ...counters));
  }

  /** @param {string} move */
  #button(move) {
    const button = make("button", "", move);
    // Not `disabled`, which would cost keyboard users their place.
    button.ariaDisabled = String(Boolean(this.#options.locked));
    button.onclick = () => this.#options.locked || this.#send(move);
    return button;
  }

  /**
   * Where a place of the grid is seen. Pieces that fall are never upside down.
   * @param {{column: number, row: number}} place
   */
  #seen({ column, row }) {
    const picture = this.#scene?.board;
    const isTurned = picture && this.#options.flipped && picture.surface !== "holes";
    return isTurned ? [picture.columns - 1 - column, picture.rows - 1 - row] : [column, row];
  }

  /** @param {HTMLElement} element @param {number[]} at */
  #put(element, [x, y]) {
    element.style.translate = `${x * 100}% ${y * 100}%`;
    return element;
  }

  /** @param {Picture} picture @param {number[]} points @param {string} className */
  #line(picture, points, className) {
    const centres = points.map((point) => this.#seen(picture.points[point]).map((at) => at + 0.5));
    return makeSvg("polyline", { class: className, points: centres.join(" ") });
  }

  /**
   * Builds what stays the same through a game, so that focus stays too.
   * @param {Picture} picture
   */
  #lay(picture) {
    const { surface, columns, rows, points, lines, column_labels, row_labels } = picture;
    const layout = JSON.stringify([
      surface,
      columns,
      rows,
      lines,
      points.map((point) => [point.name, this.#seen(point)]),
    ]);
    if (layout === this.#layout) return;
    [this.#layout, this.#standing] = [layout, []];
    const viewBox = `0 0 ${columns} ${rows}`;
    const drawing = makeSvg("svg", { class: "pw-drawing", viewBox, "aria-hidden": "true" });
    drawing.append(...lines.map((line) => this.#line(picture, line, "")));
    this.#marks.setAttribute("viewBox", viewBox);
    this.#pieces.replaceChildren();
    const isNamed = !column_labels.length && !row_labels.length;
    const ground = points.map((point) =>
      this.#put(make("div", "pw-ground", isNamed ? point.name : ""), this.#seen(point)),
    );
    const labels = [
      ...column_labels.map((text, column) =>
        this.#put(make("div", "pw-label pw-below", text), [this.#seen({ column, row: 0 })[0], rows]),
      ),
      ...row_labels.map((text, row) =>
        this.#put(make("div", "pw-label pw-beside", text), [-1, this.#seen({ column: 0, row })[1]]),
      ),
    ];
    this.#points = points.map((point, index) => {
      const button = this.#put(make("button", "pw-point"), this.#seen(point));
      Object.assign(button.dataset, { point: point.name });
      button.tabIndex = index ? -1 : 0;
      button.onclick = () => this.#click(index);
      button.onfocus = () => this.#points.forEach((other) => (other.tabIndex = other === button ? 0 : -1));
      button.onpointerenter = () => this.#points[this.#target(index)?.point ?? -1]?.classList.add("pw-aimed");
      button.onpointerleave = () => this.#points.forEach((other) => other.classList.remove("pw-aimed"));
      return button;
    });
    const scenery = make("div", "", ...ground, drawing, this.#pieces, make("div", "pw-face"), ...labels);
    scenery.ariaHidden = "true";
    const grid = make("div", "pw-grid", scenery, this.#marks, ...this.#points);
    Object.assign(grid, { role: "group", ariaLabel: "Board. Arrow keys move, Enter plays, Escape takes back." });
    const frame = make("div", `pw-frame pw-${surface}`, grid);
    this.#root.style.setProperty("--pw-columns", `${columns}`);
    this.#root.style.setProperty("--pw-rows", `${rows}`);
    this.#stage.replaceChildren(frame);
  }

  /** The moves that begin with the entered clicks, less those clicks. */
  #open() {
    const legal = this.#options.locked ? [] : (this.#scene?.legal ?? []);
    return this.#entered.reduce(
      (moves, { point }) => narrow(moves, point),
      legal.filter(({ clicks }) => clicks.length),
    );
  }

  #isMoveSent() {
    return Boolean(this.#options.locked) && this.#entered.length > 0;
  }

  /** What a click on the point at `index` would enter. @param {number} index */
  #target(index) {
    const points = this.#scene?.board?.points ?? [];
    const next = this.#open().flatMap(({ clicks }) => heads(clicks));
    const falls = (/** @type {Click} */ click) =>
      click.action === "drop" && points[click.point].column === points[index].column;
    return next.find(({ point }) => point === index) ?? next.find(falls);
  }

  /** @param {number} index */
  #click(index) {
    if (this.#options.locked) return;
    if (!this.#target(index)) {
      // A stray click takes the move back; it may also pick another piece, but never plays.
      const wasAt = this.#entered[0]?.point;
      this.#entered = [];
      if (index === wasAt || this.#target(index)?.action !== "pick") return this.#draw([]);
    }
    const click = /** @type {Click} */ (this.#target(index));
    this.#entered.push(click);
    const done = this.#open().find(({ clicks }) => !clicks.length);
    if (done) this.#options = { ...this.#options, locked: true };
    const from = route(this.#entered).at(-2);
    this.#draw(click.action === "put" && from !== undefined ? [{ action: "pick", point: from }, click] : [click]);
    if (done) this.#send(done.move);
  }

  /** @param {string} move */
  #send(move) {
    this.#options = { ...this.#options, locked: true };
    this.#onMove(move);
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    const from = this.#points.findIndex((point) => point === event.target);
    const points = this.#scene?.board?.points;
    if (event.key === "Escape" && !this.#options.locked) {
      this.#entered = [];
      this.#draw([]);
    }
    if (!points || from < 0 || !(event.key in ARROWS) || event.altKey) return;
    event.preventDefault();
    event.stopPropagation();
    const [[dx, dy], [x0, y0]] = [ARROWS[event.key], this.#seen(points[from])];
    const costs = points.map((point) => {
      const [x, y] = this.#seen(point);
      const ahead = (x - x0) * dx + (y - y0) * dy;
      return ahead > 0 ? ahead + 3 * Math.abs((x - x0) * dy + (y - y0) * dx) : Infinity;
    });
    if (Math.min(...costs) < Infinity) this.#points[costs.indexOf(Math.min(...costs))].focus();
  }

  /** Draws all that changes within a turn. @param {Click[]} motion the clicks to animate */
  #draw(motion) {
    const [scene, entered, open] = [this.#scene, this.#entered, this.#open()];
    if (!scene) return;
    const step = entered.length && open.length ? `: ${prompt(open, entered)}` : "";
    const limit =
      scene.to_move && scene.plies_before_draw !== null ? `Plies before a draw: ${scene.plies_before_draw}` : "";
    if (this.#status.textContent !== scene.status + step + limit) {
      this.#status.replaceChildren(make("b", "", scene.status + step), make("span", "", limit));
    }
    const picture = scene.board;
    if (!picture) return;
    const pieces = preview(picture, entered, newPiece(scene, scene.to_move ?? "first"));
    this.#drawPieces(picture, pieces, motion);
    const next = open.flatMap(({ clicks }) => heads(clicks));
    const [last, hint] = entered.length ? [entered, []] : [scene.last, this.#suggested];
    const held = open.length ? route(entered).at(-1) : undefined;
    this.#points.forEach((button, index) => {
      const isHere = (/** @type {Click} */ click) => click.point === index;
      const [{ name, text }, piece, action] = [picture.points[index], pieces[index], next.find(isHere)?.action];
      const flags = {
        "pw-held": index === held,
        "pw-twice": action === "remove" && heads(open[0].clicks).length > 1,
        "pw-last": index !== held && last.some(isHere),
        "pw-lost": last.some((click) => isHere(click) && click.action === "remove"),
        "pw-hint": hint.some(isHere),
        "pw-empty": !piece,
      };
      for (const [flag, isOn] of Object.entries(flags)) button.classList.toggle(flag, isOn);
      button.dataset.action = action ?? "";
      button.replaceChildren(text ? make("span", "pw-text", text) : "");
      const what = piece && scene.players[SEATS.indexOf(piece.owner)] + (piece.shape === "king" ? " king" : "");
      button.ariaLabel = [name, what ?? text ?? "empty", action && VERBS[action]].filter(Boolean).join(", ");
    });
    const whole = picture.highlights.filter((group) =>
      group.every((point) => pieces[point] || !picture.points[point].piece),
    );
    this.#marks.replaceChildren(
      this.#line(picture, route(last), "pw-trail"),
      this.#line(picture, route(hint), "pw-arrow"),
      ...whole.map((group) => this.#line(picture, group, "pw-row")),
    );
  }

  /** @param {Picture} picture @param {(Piece | null)[]} pieces @param {Click[]} motion */
  #drawPieces(picture, pieces, motion) {
    const path = route(motion);
    const travels = path.length > 1 && this.#standing[path[0]] !== undefined;
    const stop = (/** @type {number} */ point) => ({
      translate: this.#points[point].style.translate,
      easing: "ease-in-out",
      zIndex: 1,
    });
    pieces.forEach((piece, index) => {
      const old = this.#standing[index];
      const className = piece && look(picture, piece);
      const arrives = travels && index === path.at(-1);
      if ((old?.className ?? null) === className && !arrives) return;
      if (old && travels && index === path[0]) old.remove();
      else if (old)
        animate(old, [{ opacity: 1 }, { opacity: 0 }], travels ? 220 * path.length : 200).onfinish = () => old.remove();
      const element = className ? this.#put(make("div", className), this.#seen(picture.points[index])) : undefined;
      this.#standing[index] = element;
      if (!element) return;
      this.#pieces.append(element);
      const { column, row } = picture.points[index];
      const above = (/** @type {number} */ at, easing = "ease-in") => ({
        translate: `${column * 100}% ${at * 100}%`,
        easing,
      });
      if (arrives) animate(element, path.map(stop), 220 * (path.length - 1));
      else if (motion.some(({ action, point }) => action === "drop" && point === index)) {
        animate(
          element,
          [above(-1), { ...above(row, "ease-out"), offset: 0.7 }, above(row - 0.15), above(row)],
          250 + 45 * row,
        );
      } else animate(element, [{ scale: 0.6, opacity: 0, easing: "ease-out" }, {}], 160);
    });
  }
}
