// Agents, analysis, and all that keeps a game.

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { test } from "node:test";
import { HUMANS, atPly, moveList, open, play, point, searching, shows, status, upload } from "./browser.js";

const ENDLESS = "minimax:depth=40";

test("an agent answers, undo takes back the round, and a reload loses nothing", async (t) => {
  const page = await open(t, "game=muehle&second=engine:level=medium");
  await page.selectOption("#seat-2 [name=level]", "exact");
  await page.fill("#seat-2 [name=depth]", "3");
  await page.keyboard.press("Tab");
  await shows(page, ".pw-seats", "Engine, depth 3");
  await point(page, "d2").click();
  await atPly(page, 2);
  assert.equal(await page.locator(".figures dd").nth(1).textContent(), "3");
  const moves = await moveList(page);
  await page.click("#undo");
  await atPly(page, 0);
  await page.reload();
  await shows(page, ".pw-seats", "Engine, depth 3");
  await page.click("#redo");
  await atPly(page, 2);
  assert.deepEqual(await moveList(page), moves);
  await page.click("#restart");
  await atPly(page, 0);
  await page.goBack();
  await atPly(page, 2);
  await page.locator("#moves button").first().click();
  await atPly(page, 1);
  assert.equal(await status(page), "Black waits at an earlier position");
});

test("two agents step, then play to the end", async (t) => {
  const page = await open(t, "game=tictactoe&first=perfect&second=mcts:nodes=20000&paused=1");
  for (const ply of [1, 2]) {
    await page.click("#step");
    await atPly(page, ply);
  }
  await page.waitForTimeout(1000);
  assert.equal((await moveList(page)).length, 2);
  await page.click("#pause");
  await shows(page, ".pw-status", "Draw: the board is full");
});

test("a search stops when its move is undone, and when its tab is closed", async (t) => {
  const page = await open(t, `game=muehle&second=${ENDLESS}`);
  await play(page, "d2");
  await searching(1);
  await page.click("#undo");
  await atPly(page, 0);
  await searching(0);
  await play(page, "d6");
  await searching(1);
  await page.close();
  await searching(0);
});

test("analysis and hint agree on a pasted position, and a bad one changes nothing", async (t) => {
  const page = await open(t, `game=tictactoe&${HUMANS}`);
  await page.fill("#position", ".X./..X/OOX O 0 0");
  await page.keyboard.press("Enter");
  await shows(page, ".pw-pieces .pw-cross");
  await page.check("#analyse");
  await shows(page, "#analysis[aria-busy=false] #scores", "c3");
  const rows = await page.locator("#scores button").allTextContents();
  assert.deepEqual([rows[0], rows.length], ["c3loss in 4", 4]);
  await page.click("#hint");
  await shows(page, "#notice", "Hint: c3");
  assert.equal(await page.getAttribute(".pw-hint", "data-point"), "c3");
  await page.fill("#position", "nonsense");
  await page.keyboard.press("Enter");
  await shows(page, "#notice.error", "Bad position 'nonsense'");
  assert.equal(await page.locator(".pw-pieces .pw-piece").count(), 5);
});

test("rule options start a new game, which faces its human", async (t) => {
  const page = await open(t, "");
  await page.click("#games [value=connect4]");
  await page.waitForURL(/game=connect4/);
  await page.click("#change-rules");
  await page.fill("[name=width]", "5");
  await page.click("#start");
  await page.waitForURL(/game=connect4:width=5/);
  assert.equal(await page.locator(".pw-point").count(), 30);
  await page.click("#games [value=checkers]");
  await page.waitForURL(/game=checkers.*flipped/);
});

test("a link of version 1 opens whole, and a broken one says why", async (t) => {
  const link =
    "v=1&game=checkers:draw=40&position=W:WK29:BK4&moves=29-25+4-8&ply=1&first=human&second=engine:level=easy&paused=1&flipped=1&analysing=1";
  const page = await open(t, link);
  assert.deepEqual([await moveList(page), await status(page)], [["29-25", "4-8"], "Black to move"]);
  assert.equal(new URL(page.url()).hash, `#${link}`);
  const withDice = "v=1&game=pig&moves=roll+4&first=human&second=auto:level=easy&revealing=1&choosing=1";
  const rolled = await open(t, withDice);
  assert.deepEqual([(await moveList(rolled)).length, new URL(rolled.url()).hash], [2, `#${withDice}`]);
  await shows(await open(t, "game=connect4&moves=4+9"), "#notice.error", /does not open.*Ply 2/);
  await shows(await open(t, "v=2&game=connect4"), "#notice.error", "newer plywise");
});

test("a record's names and comments stay text, through a reload and a save", async (t) => {
  const markup = "<img src=x onerror=alert(1)>Jürgen";
  const text = `[Black "${markup}"]\r\n\r\n1. 11-15 {${markup}} *\r\n\r\n[Black "B"]\r\n\r\n1. 9-13 22-18 2. 1-32 *`;
  const page = await open(t, "game=muehle");
  await upload(page, Buffer.from(`\ufeff${text}`, "utf16le"));
  await page.click("#records [value='1']");
  await shows(page, "#notice.error", "1-32");
  assert.deepEqual(await moveList(page), ["9-13", "22-18"]);
  await page.click("#records [value='0']");
  await shows(page, "#moves", "11-15");
  await page.click("#next");
  await atPly(page, 1);
  await page.reload();
  await atPly(page, 1);
  assert.equal(await page.textContent("#comment"), markup);
  assert.equal(await page.locator("#tags dd").first().textContent(), markup);
  assert.equal(await page.locator("main img").count(), 0);
  const [download] = await Promise.all([page.waitForEvent("download"), page.click("#save")]);
  assert.equal(download.suggestedFilename(), "checkers.pdn");
  assert.ok((await readFile(await download.path(), "utf8")).includes(`1. 11-15 {${markup}}`));
});
