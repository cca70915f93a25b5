// Wires the panels, the buttons and the keys to the table.

import { analysisPanel, whyLink } from "./analysis.js";
import * as api from "./api.js";
import { Board } from "./board.js";
import { byId, complain, notify } from "./dom.js";
import { seatTitle } from "./levels.js";
import { movesPanel } from "./moves.js";
import { recordsPanel } from "./records.js";
import { rulesPanel } from "./rules.js";
import { seatsPanel } from "./seats.js";
import { fresh, restore, store } from "./session.js";
import { Table } from "./table.js";

/** @import {Session} from "./session.js" */

function offerThemes() {
  const root = document.documentElement;
  root.dataset.theme = localStorage.getItem("theme") ?? "";
  byId("theme").onclick = () => {
    const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
    const other = (root.dataset.theme || system) === "dark" ? "light" : "dark";
    root.dataset.theme = other === system ? "" : other;
    localStorage.setItem("theme", root.dataset.theme);
  };
}

/** The buttons under the board, and their keys. @param {Table} table @param {Board} board */
function controls(table, board) {
  const actions = {
    restart: () => table.begin({}),
    undo: () => table.turn(-1),
    redo: () => table.turn(1),
    flip: () => table.change({ flipped: !table.session.flipped }),
    pause: () => table.togglePause(),
    step: () => table.step(),
    hint: async () => {
      notify("Thinking…");
      const move = await table.hint();
      board.suggest(move);
      notify(`Hint: ${move}`);
    },
  };
  /** @type {Map<string | null, () => unknown>} */
  const keys = new Map([
    ["ArrowLeft", () => table.goTo(table.session.ply - 1)],
    ["ArrowRight", () => table.goTo(table.session.ply + 1)],
  ]);
  for (const [id, action] of Object.entries(actions)) {
    const button = byId(id);
    button.onclick = () => button.ariaDisabled === "true" || action().catch(complain);
    keys.set(button.ariaKeyShortcuts, () => button.hidden || button.click());
  }
  addEventListener("keydown", ({ key, target, ctrlKey, altKey, metaKey }) => {
    const isTyping = target instanceof Element && target.matches("input:not([role=switch]), select");
    if (!isTyping && !ctrlKey && !altKey && !metaKey) keys.get(key)?.();
  });

  return (/** @type {Session} */ session, /** @type {api.State} */ { scene }) => {
    const isOver = !scene.to_move;
    const isOff = {
      undo: session.ply === 0,
      redo: session.ply === session.moves.length,
      hint: isOver,
      pause: isOver,
      step: isOver || table.isHuman(scene.to_move),
    };
    for (const [id, off] of Object.entries(isOff)) byId(id).ariaDisabled = String(off);
    byId("pause").hidden = byId("step").hidden = table.isHuman("first") && table.isHuman("second");
    byId("pause").classList.toggle("halted", table.isHalted);
    byId("pause-text").textContent = table.isHalted ? "Play" : "Pause";
    byId("flip").hidden = !scene.board || scene.board.surface === "holes";
  };
}

/**
 * Opens the link in the address bar. A bad one stays behind the Back button.
 * @param {Table} table
 */
async function openLink(table) {
  const fallback = table.session;
  try {
    const linked = restore();
    if (await table.change(linked ?? fallback, { orients: !linked })) return;
  } catch (error) {
    complain(error);
  }
  const complaint = byId("notice").textContent;
  store(fallback, true);
  if (await table.change(fallback)) notify(`The link does not open. ${complaint}`, true);
}

async function main() {
  const catalog = await api.catalog();
  const table = new Table(fresh(catalog.games[0].name));
  const board = new Board(byId("board"), (move) => table.play(move));
  const panels = [
    controls(table, board),
    analysisPanel(table, board),
    whyLink(),
    seatsPanel(table, catalog),
    rulesPanel(table, catalog),
    movesPanel(table),
    recordsPanel(table, catalog),
  ];
  table.onState = (session, state) => {
    board.show(state.scene, {
      locked: !table.isHuman(state.scene.to_move),
      flipped: session.flipped,
      captions: session.seats.map((seat) => seatTitle(state, seat)),
    });
    for (const draw of panels) draw(session, state);
    document.body.dataset.ply = `${session.ply}`;
  };
  addEventListener("popstate", () => openLink(table));
  await openLink(table);
}

main().catch(complain);
offerThemes();
