// The move list, with what a record says about the game and the move.

import { byId, make, refill } from "./dom.js";

/** @import {State} from "./api.js" */
/** @import {Session} from "./session.js" */
/** @import {Table} from "./table.js" */

/** @param {Table} table */
export function movesPanel(table) {
  const list = byId("moves");
  return (/** @type {Session} */ { ply, notes }, /** @type {State} */ { history, scene }) => {
    /** @type {HTMLElement[]} */
    const rounds = [];
    history.forEach(({ move, player }, index) => {
      // A player may move twice in a row, so a round ends where its column is taken.
      if (player === "first" || history[index - 1]?.player !== "first") rounds.push(make("li", {}));
      const className = `${player} ${index < ply ? "" : "undone"}`;
      const button = make("button", { className, value: `${index + 1}` }, move);
      button.ariaCurrent = String(index + 1 === ply);
      button.classList.toggle("commented", Boolean(notes.comments[index + 1]));
      button.onclick = () => table.goTo(index + 1);
      rounds[rounds.length - 1].append(button);
    });
    refill(list, rounds);
    // Not `scrollIntoView`, which would pull a phone's page away from the board.
    const current = list.querySelectorAll("button")[ply - 1];
    list.scrollTop = current ? current.offsetTop - list.clientHeight / 2 : 0;
    byId("comment").textContent = notes.comments[ply] ?? "";
    const winner = scene.players[["first", "second"].indexOf(notes.result ?? "")];
    const result = notes.result ? [["Result", winner ? `${winner} wins` : "Draw"]] : [];
    const tags = [...notes.tags.filter(([, value]) => value !== "?"), ...result];
    const cells = tags.flatMap(([name, value]) => [make("dt", {}, name), make("dd", {}, value)]);
    byId("tags").replaceChildren(...cells);
  };
}
