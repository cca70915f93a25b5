// Who sits in each seat.

import { byId, capitalised, field, fill, make } from "./dom.js";
import { agentOf, agentTitle, fieldsOf, hasLevels, levelsOf } from "./levels.js";

/** @import {Catalog, State} from "./api.js" */
/** @import {Seat, Session} from "./session.js" */
/** @import {Table} from "./table.js" */

const EXACT = "exact";

/** @param {Table} table @param {Catalog} catalog */
export function seatsPanel(table, catalog) {
  const forms = [0, 1].map((index) =>
    seatForm(index, catalog.limits.time_ms, (seat) => {
      table.change({ seats: table.session.seats.with(index, seat) }, { orients: !table.session.moves.length });
    }),
  );
  return (/** @type {Session} */ session, /** @type {State} */ state) => {
    forms.forEach((draw, index) => draw(session.seats[index], state));
  };
}

/** @param {number} index @param {number} longestMs @param {(seat: Seat) => void} onChange */
function seatForm(index, longestMs, onChange) {
  const number = (/** @type {Partial<HTMLInputElement>} */ more) =>
    make("input", { type: "number", min: "1", placeholder: "any", ...more });
  const agent = make("select", { name: "agent" });
  const level = make("select", { name: "level" });
  const exact = {
    depth: number({ name: "depth" }),
    time_ms: number({ name: "time", min: "0.001", max: `${longestMs / 1000}`, step: "any" }),
    nodes: number({ name: "nodes" }),
    eval: make("select", { name: "eval" }),
  };
  const labels = { depth: "Depth", time_ms: "Seconds", nodes: "Nodes", eval: "Evaluator" };
  const keys = /** @type {(keyof typeof exact)[]} */ (Object.keys(exact));
  const exactFields = keys.map((key) => field(labels[key], exact[key]));
  const [agentField, levelField] = [field("", agent), field("Level", level)];
  const form = make("form", { id: `seat-${index + 1}`, className: "fields" });
  form.append(agentField, levelField, ...exactFields);
  form.onsubmit = (event) => event.preventDefault();
  byId("seats").append(form);

  /** @param {Seat} seat @param {State} state */
  function listen(seat, state) {
    form.onchange = ({ target }) => {
      const name = agent.value;
      if (target === agent) {
        const limit = levelsOf(state, name).strongest;
        onChange({ name, ...(hasLevels(state, name) ? { level: seat.level ?? "medium" } : limit) });
      } else if (target === level) {
        onChange(level.value === EXACT ? agentOf(state, seat) : { name, level: level.value });
      } else if (form.reportValidity()) {
        onChange({
          name,
          depth: exact.depth.valueAsNumber || undefined,
          nodes: exact.nodes.valueAsNumber || undefined,
          time_ms: Math.round(exact.time_ms.valueAsNumber * 1000) || undefined,
          eval: exact.eval.value || undefined,
        });
      }
    };
  }

  return (/** @type {Seat} */ seat, /** @type {State} */ state) => {
    const names = ["human", ...state.agents.map(({ name }) => name)];
    form.ariaLabel = agentField.children[0].textContent = state.scene.players[index];
    fill(
      agent,
      names.map((name) => [name, agentTitle(state, name)]),
      seat.name,
    );
    fill(
      level,
      [...state.levels, EXACT].map((it) => [it, capitalised(it)]),
      seat.level ?? EXACT,
    );
    fill(
      exact.eval,
      ["", ...state.evaluators].map((it) => [it, it || "default"]),
      seat.eval ?? "",
    );
    const numbers = { depth: seat.depth, nodes: seat.nodes, time_ms: (seat.time_ms ?? 0) / 1000 };
    for (const key of /** @type {const} */ (["depth", "nodes", "time_ms"])) {
      if (!exact[key].matches(":focus")) exact[key].value = `${numbers[key] || ""}`;
    }
    levelField.hidden = !hasLevels(state, seat.name);
    const shown = seat.level ? [] : fieldsOf(state, seat.name);
    keys.forEach((key, at) => (exactFields[at].hidden = !shown.includes(key)));
    listen(seat, state);
  };
}
