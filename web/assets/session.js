// All that a reload must keep, and the link that holds it.

/**
 * @import {Agent, Line} from "./api.js"
 * @typedef {Agent & {level?: string}} Seat a human, or an agent at a level or with exact limits
 * @typedef {{tags: string[][], comments: Record<number, string>, result?: string}} Notes
 *
 * @typedef {object} Session
 * @property {string} game
 * @property {string} position where the moves begin
 * @property {string[]} moves
 * @property {number} ply how many of the moves are played; the rest can be redone
 * @property {Seat[]} seats
 * @property {boolean} paused
 * @property {boolean} flipped
 * @property {boolean} analysing
 * @property {Notes} notes from a record; too long for the link, so the browser's history has them
 */

const LINK_VERSION = "1";
const SWITCHES = /** @type {const} */ (["paused", "flipped", "analysing"]);
const SEATS = ["first", "second"];
const NUMBERS = ["depth", "nodes", "time_ms"];

/** The fields of a game that has not begun. */
export function unplayed() {
  return { moves: [], ply: 0, paused: false, notes: { tags: [], comments: {} } };
}

/** @param {string} game @returns {Session} */
export function fresh(game) {
  const seats = [{ name: "human" }, { name: "engine", level: "medium" }];
  return { game, position: "start", seats, flipped: false, analysing: false, ...unplayed() };
}

/** The game as far as it is played. @param {Session} session @returns {Line} */
export function played({ game, position, moves, ply }) {
  return { game, position, moves: moves.slice(0, ply) };
}

/** Splits `NAME[:option=value,...]`. @param {string} spec */
export function readSpec(spec) {
  const [name, list = ""] = spec.split(":");
  const pairs = list.split(",").filter(Boolean);
  return { name, options: Object.fromEntries(pairs.map((pair) => pair.split("="))) };
}

/** @param {string} name @param {Record<string, string | number | undefined>} options */
export function writeSpec(name, options) {
  const given = Object.entries(options).filter(([, value]) => value !== undefined);
  return given.length ? `${name}:${given.map((pair) => pair.join("=")).join(",")}` : name;
}

/** @param {string} spec @returns {Seat} */
function readSeat(spec) {
  const { name, options } = readSpec(spec);
  const numbers = NUMBERS.filter((key) => options[key]).map((key) => [key, Number(options[key])]);
  return { name, level: options.level, eval: options.eval, ...Object.fromEntries(numbers) };
}

/** @param {Session} session */
function toLink(session) {
  const link = new URLSearchParams({ v: LINK_VERSION, game: session.game });
  if (session.position !== "start") link.set("position", session.position);
  if (session.moves.length) link.set("moves", session.moves.join(" "));
  if (session.ply < session.moves.length) link.set("ply", String(session.ply));
  session.seats.forEach(({ name, ...rest }, seat) => link.set(SEATS[seat], writeSpec(name, rest)));
  for (const name of SWITCHES) if (session[name]) link.set(name, "1");
  return `#${link}`.replace(/%(3A|2C|3D|2F)/g, decodeURIComponent);
}

/** The session in the address bar, if there is one. @returns {Session | undefined} */
export function restore() {
  const link = new URLSearchParams(location.hash.slice(1));
  const game = link.get("game");
  if (!game) return undefined;
  if ((link.get("v") ?? LINK_VERSION) !== LINK_VERSION) {
    throw new Error("this link is from a newer plywise; update to open it");
  }
  const session = fresh(game);
  session.position = link.get("position") ?? session.position;
  session.moves = (link.get("moves") ?? "").split(" ").filter(Boolean);
  session.ply = Number(link.get("ply") ?? session.moves.length);
  session.seats = SEATS.map((seat, index) => {
    const spec = link.get(seat);
    return spec ? readSeat(spec) : session.seats[index];
  });
  for (const name of SWITCHES) session[name] = link.has(name);
  session.notes = history.state?.notes ?? session.notes;
  return session;
}

/**
 * Puts `session` in the address bar.
 * @param {Session} session
 * @param {boolean} keepsOld whether Back should return to the session that was there
 */
export function store(session, keepsOld) {
  history[keepsOld ? "pushState" : "replaceState"]({ notes: session.notes }, "", toLink(session));
}
