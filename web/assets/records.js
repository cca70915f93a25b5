// Positions, links and records, into the page and out of it.

import * as api from "./api.js";
import { byId, capitalised, complain, fill, make, notify } from "./dom.js";
import { seatTitle } from "./levels.js";
import { readSpec } from "./session.js";

/** @import {Session} from "./session.js" */
/** @import {Table} from "./table.js" */

/** @param {Session} session @param {api.State} state */
async function save({ game, position, moves, seats, notes }, state) {
  const players = state.scene.players.map((side, seat) => [side, seatTitle(state, seats[seat])]);
  const tags = notes.tags.length ? notes.tags : players;
  const { text, extension } = await api.save({ game, position, moves, ...notes, tags });
  const href = URL.createObjectURL(new Blob([text], { type: "text/plain" }));
  make("a", { href, download: `${readSpec(game).name}.${extension}` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/**
 * Opens the first record of `file`, and offers the others.
 * @param {Table} table
 * @param {File} file
 */
async function load(table, file) {
  const records = await api.load(file, table.session.game);
  const choice = byId("records", HTMLSelectElement);
  const titles = records.map(({ tags, moves }, index) => {
    const known = tags.map(([, value]) => value).filter((value) => value !== "?");
    return [`${index}`, `${index + 1}. ${[...known.slice(0, 5), `${moves.length} plies`].join(", ")}`];
  });
  fill(choice, titles, "0");
  choice.hidden = records.length < 2;
  const open = async () => {
    const { game, position, moves, warnings, error, ...notes } = records[choice.selectedIndex];
    if (error && !moves.length) return notify(capitalised(error), true);
    const seats = [{ name: "human" }, { name: "human" }];
    if (await table.begin({ game, position, moves, ply: moves.length, seats, notes })) {
      const remarks = error ? [`Read as far as a fault at ${error}`] : warnings;
      notify(capitalised(remarks.join("; ")), Boolean(error));
    }
  };
  choice.onchange = open;
  await open();
}

async function copyLink() {
  try {
    await navigator.clipboard.writeText(location.href);
    notify("The link is copied. It restores this game.");
  } catch {
    notify("Copy the address bar: its link restores this game.");
  }
}

/** @param {Table} table @param {api.Catalog} catalog */
export function recordsPanel(table, { limits }) {
  const [position, picker] = [byId("position", HTMLInputElement), byId("file", HTMLInputElement)];
  position.onfocus = () => position.select();
  byId("position-form").onsubmit = async (event) => {
    event.preventDefault();
    const typed = position.value;
    if (!(await table.begin({ position: typed.trim() }))) position.value = typed;
  };
  byId("link").onclick = copyLink;
  byId("load").onclick = () => picker.click();
  picker.onchange = () => {
    const file = picker.files?.[0];
    if (file && file.size > limits.request_bytes) {
      notify(`The file is larger than ${limits.request_bytes / 2 ** 20} MiB. Split it.`, true);
    } else if (file) load(table, file).catch(complain);
    picker.value = "";
  };
  return (/** @type {Session} */ session, /** @type {api.State} */ state) => {
    byId("save").onclick = () => save(session, state).catch(complain);
    if (!position.matches(":focus")) position.value = state.scene.position;
  };
}
