// Named strengths, and what a seat is called.

import { capitalised } from "./dom.js";

/** @import {Agent, State} from "./api.js" */
/** @import {Seat} from "./session.js" */

/** An agent takes the first limit of its level that it understands. */
export const LEVELS = {
  beginner: { depth: 1, nodes: 10 },
  easy: { depth: 2, nodes: 100 },
  medium: { depth: 4, nodes: 2000 },
  hard: { time_ms: 200 },
  strongest: { time_ms: 3000 },
};

/** The settings that the agent called `name` takes. @param {State} state @param {string} name */
export function fieldsOf(state, name) {
  return state.agents.find((agent) => agent.name === name)?.fields ?? [];
}

/** Whether that agent can play at every level. @param {State} state @param {string} name */
export function hasLevels(state, name) {
  return fieldsOf(state, name).includes("nodes");
}

/**
 * The agent in `seat`, with its level as a limit.
 * @param {State} state
 * @param {Seat} seat
 * @returns {Agent}
 */
export function agentOf(state, { level, ...exact }) {
  const limits = Object.entries(LEVELS).find(([name]) => name === level)?.[1];
  if (!limits) return exact;
  const fields = fieldsOf(state, exact.name);
  const understood = Object.entries(limits).filter(([field]) => fields.includes(field));
  return { name: exact.name, ...Object.fromEntries(understood.slice(0, 1)) };
}

/** @param {string} name */
export function agentTitle(name) {
  /** @type {Record<string, string>} */
  const titles = {
    memo: "Memoised minimax",
    alphabeta: "Alpha-beta",
    table: "Alpha-beta with table",
    deepening: "Iterative deepening",
    mcts: "Monte Carlo",
    net: "Network",
  };
  return Object.hasOwn(titles, name) ? titles[name] : capitalised(name);
}

/** @param {Seat} seat */
export function seatTitle({ name, level, depth, nodes, time_ms }) {
  const limits = [depth && `depth ${depth}`, nodes && `${nodes} nodes`, time_ms && `${time_ms / 1000} s`];
  return [agentTitle(name), level, ...limits].filter(Boolean).join(", ");
}
