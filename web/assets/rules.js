// The choice of game, its rules and their options.

import { byId, capitalised, make } from "./dom.js";
import { readSpec, writeSpec } from "./session.js";

/** @import {Catalog, Family, GameOption, State} from "./api.js" */
/** @import {Session} from "./session.js" */
/** @import {Table} from "./table.js" */

/** @param {Table} table @param {Catalog} catalog */
export function rulesPanel(table, catalog) {
  const tabs = catalog.games
    .toSorted((a, b) => Number(a.minor) - Number(b.minor))
    .map(({ name, title, summary }) => {
      const tab = make("button", { value: name, title: summary }, title);
      tab.onclick = () => {
        if (tab.ariaCurrent !== "true") table.begin({ game: name, position: "start" });
      };
      return tab;
    });
  byId("games").append(...tabs);
  const form = byId("options", HTMLFormElement);
  let shown = "";

  /** @param {Family} family */
  function offer(family) {
    const controls = family.options.map(control);
    const rows = family.options.map(({ name, help }, index) => {
      const words = make("span", {}, make("b", {}, capitalised(name)), make("small", {}, help));
      return make("label", { className: "option" }, words, controls[index]);
    });
    byId("option-list").replaceChildren(...rows);
    byId("variants").hidden = !rows.length;
    form.onsubmit = (event) => {
      event.preventDefault();
      const options = Object.fromEntries(controls.map(({ name, value }) => [name, value]));
      table.begin({ game: writeSpec(family.name, options), position: "start" });
    };
    return controls;
  }

  /** @type {(HTMLInputElement | HTMLSelectElement)[]} */
  let controls = [];
  return (/** @type {Session} */ _, /** @type {State} */ state) => {
    if (state.game === shown) return;
    const { name, options } = readSpec(state.game);
    const family = catalog.games.find((game) => game.name === name);
    if (family && name !== readSpec(shown).name) controls = offer(family);
    family?.options.forEach((it, index) => (controls[index].value = options[it.name] ?? it.default));
    shown = state.game;
    for (const tab of tabs) tab.ariaCurrent = String(tab.value === name);
    byId("games").scrollLeft = (tabs.find((tab) => tab.value === name)?.offsetLeft ?? 0) - 80;
    document.title = `${state.title} · plywise`;
    byId("rules").textContent = state.rules || "This game does not describe its rules.";
  };
}

/** @param {GameOption} option @returns {HTMLInputElement | HTMLSelectElement} */
function control({ name, choices, range }) {
  if (!range) return make("select", { name }, ...choices.map((choice) => new Option(choice)));
  const [min, max] = [`${range.start}`, `${range.end}`];
  return make("input", { name, type: "number", required: true, min, max });
}
