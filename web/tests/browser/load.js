// Thirty games at once against one server on loopback, for a bounded time: `npm run load [SECONDS]`.
// Both seats of every game think without a pause, which is more than thirty people would ask.

import { serve } from "./server.js";

const GAMES = ["muehle", "checkers", "connect4"];
const TABLES = 30;
const THINK_MS = 1000;
const seconds = Math.min(Number(process.argv[2] ?? 20), 300);

const server = await serve();
const end = performance.now() + 1000 * seconds;
const waits = { "a move is shown": [], "a reply comes, past its thinking time": [] };
const [shown, replied] = Object.values(waits);

/** The last line of the answer, and the milliseconds that it took. A refusal ends the run. */
async function ask(route, request) {
  const began = performance.now();
  const response = await fetch(`${server.url}api/${route}`, { method: "POST", body: JSON.stringify(request) });
  const answer = JSON.parse((await response.text()).trim().split("\n").at(-1));
  if (answer.error) throw new Error(answer.error);
  return [answer, performance.now() - began];
}

async function table(game) {
  let moves = [];
  while (performance.now() < end) {
    const [report, thought] = await ask("search", { game, moves, agent: { time_ms: THINK_MS } });
    replied.push(Math.max(0, thought - THINK_MS));
    moves.push(report.move);
    const [state, waited] = await ask("state", { game, moves });
    shown.push(waited);
    if (state.scene.outcome) moves = [];
  }
}

try {
  await Promise.all(Array.from({ length: TABLES }, (_, index) => table(GAMES[index % GAMES.length])));
} finally {
  server.stop();
}

function summary(times) {
  const at = (share) => Math.round(times.toSorted((a, b) => a - b)[Math.ceil(share * times.length) - 1]);
  return { requests: times.length, "median ms": at(0.5), "95% ms": at(0.95), "worst ms": at(1) };
}

console.log(`${TABLES} games for ${seconds} s, no request refused. The wait until:`);
console.table(Object.fromEntries(Object.entries(waits).map(([name, times]) => [name, summary(times)])));
