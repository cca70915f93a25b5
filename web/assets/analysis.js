// What a search has found so far.

import { explanation } from "./api.js";
import { byId, fill, make, refill } from "./dom.js";
import { played } from "./session.js";

/** @import {Report, State, Verdict} from "./api.js" */
/** @import {Board} from "./board.js" */
/** @import {Session} from "./session.js" */
/** @import {Table} from "./table.js" */

const COMPACT = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 3 });
const WHOLE = new Intl.NumberFormat("en");
const SIGNED = new Intl.NumberFormat("en", { signDisplay: "exceptZero", maximumFractionDigits: 2 });

/** @param {Verdict} verdict */
function scoreText({ score, result, plies }) {
  if (result && plies !== null) return `${result} in ${plies}`;
  // In a game that is played for points, a proved result still has its number.
  if (result && (score === 0 || Math.abs(score) > 1e9)) return result;
  return SIGNED.format(score).replace("-", "−");
}

/** @param {Report} report */
function figures(report) {
  const { depth, nodes, table_use, seconds } = report;
  return [
    scoreText(report),
    `${depth}`,
    (nodes < 1e6 ? WHOLE : COMPACT).format(nodes),
    table_use === null ? "none" : `${(table_use * 100).toFixed(table_use < 0.1 ? 1 : 0)}%`,
    seconds < 1 ? `${Math.ceil(seconds * 1000)} ms` : `${seconds.toFixed(1)} s`,
  ];
}

/**
 * @param {(move: string) => void} onPlay
 * @param {(move: string | null) => void} onPoint the pointer or the keyboard is on this move
 */
function reportView(onPlay, onPoint) {
  const [panel, scores] = [byId("analysis"), byId("scores")];
  let listed = "";

  /** @param {Verdict} verdict @param {number} scale the largest guess */
  function row(verdict, scale) {
    const { move, line, score, note } = verdict;
    const share = Math.max(-1, Math.min(1, score / scale));
    const bar = make("span", { className: `bar ${share < 0 ? "worse" : "better"}` });
    bar.style.setProperty("--share", `${Math.abs(share)}`);
    const cells = [make("b", {}, move), bar, make("span", {}, scoreText(verdict))];
    const title = [line.join(" "), note].filter(Boolean).join("\n");
    const button = make("button", { value: move, title }, ...cells);
    button.onclick = () => onPlay(move);
    button.onpointerenter = button.onfocus = () => onPoint(move);
    button.onpointerleave = button.onblur = () => onPoint(null);
    return make("li", {}, button);
  }

  /** @param {string} heading @param {Report} [report] */
  function show(heading, report) {
    panel.ariaBusy = String(heading !== "" && !report?.done);
    panel.classList.toggle("idle", heading === "");
    byId("searcher").textContent = heading;
    const texts = report ? figures(report) : [];
    panel.querySelectorAll("dd").forEach((cell, index) => (cell.textContent = texts[index] ?? "–"));
    const words = [...(report?.line ?? []), ...(report?.note ? [`(${report.note})`] : [])];
    byId("line").replaceChildren(...words.flatMap((word) => [make("span", {}, word), " "]));
    const moves = report?.moves ?? [];
    const guesses = moves.filter(({ plies }) => plies === null).map(({ score }) => Math.abs(score));
    const scale = 1.25 * Math.max(1, ...guesses.filter((guess) => guess <= 1e9));
    // Rows that are replaced for nothing would swallow a click.
    if (listed !== JSON.stringify(moves))
      refill(
        scores,
        moves.map((it) => row(it, scale)),
      );
    listed = JSON.stringify(moves);
  }

  return show;
}

/** @param {Table} table @param {Board} board */
export function analysisPanel(table, board) {
  const show = reportView(
    (move) => table.play(move),
    (move) => board.suggest(move),
  );
  const toggle = byId("analyse", HTMLInputElement);
  toggle.onchange = () => table.change({ analysing: toggle.checked });
  // An agent's figures stay for as long as its move is the last.
  let chosen = { ply: -1, move: "" };
  table.onReport = (heading, report) => {
    chosen = { ply: table.session.ply + 1, move: report?.done && !report.moves ? report.move : "" };
    show(heading, report);
  };
  return (/** @type {Session} */ session) => {
    toggle.checked = session.analysing;
    if (chosen.ply !== session.ply || chosen.move !== session.moves[session.ply - 1]) show("");
  };
}

/** Keeps "show me why" pointing at the position that is shown. */
export function whyLink() {
  const [agent, depth] = [byId("why-agent", HTMLSelectElement), byId("why-depth", HTMLInputElement)];
  return (/** @type {Session} */ session, /** @type {State} */ { scene, agents }) => {
    const offers = agents.filter(({ explains }) => explains);
    fill(
      agent,
      offers.map(({ name, title }) => [name, title]),
      offers.some(({ name }) => name === agent.value) ? agent.value : "alphabeta",
    );
    const aim = () => {
      byId("why", HTMLAnchorElement).href = explanation(played(session), agent.value, depth.value);
    };
    byId("explain").hidden = !scene.to_move;
    byId("explain").oninput = aim;
    aim();
  };
}
