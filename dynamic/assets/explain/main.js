// The controls, which step all searches of the page together.

import { Pane } from "explain/pane.js";

/** @import { Recording } from "explain/search.js" */

const PLAY_INTERVAL_MS = 1200;

/** @param {string} id */
const control = (id) => /** @type {HTMLInputElement} */ (document.getElementById(id));

/** @type {Recording[]} */
const recordings = JSON.parse(control("searches").textContent ?? "");
const template = /** @type {HTMLTemplateElement} */ (document.querySelector("template"));
const panes = recordings.map((recording) => {
  const section = /** @type {HTMLElement} */ (template.content.children[0].cloneNode(true));
  document.querySelector("main")?.append(section);
  return new Pane(section, recording, jumpTo);
});
const lastStep = Math.max(...recordings.map(({ steps }) => steps.length - 1));
let shownStep = lastStep;
let player = 0;

function updateControls() {
  control("slider").max = String(lastStep + 1);
  control("slider").value = String(shownStep + 1);
  const [shown, all] = [shownStep, lastStep].map((step) => (step + 1).toLocaleString("en"));
  control("count").value = `Step ${shown} of ${all}`;
  control("play").textContent = player ? "Pause" : "Play";
  control("first").disabled = control("back").disabled = shownStep === 0;
  control("last").disabled = control("next").disabled = shownStep === lastStep;
}

/** @param {number} step */
function showStep(step) {
  shownStep = Math.min(Math.max(step, 0), lastStep);
  if (shownStep === lastStep) pause();
  for (const pane of panes) pane.show(shownStep);
  updateControls();
}

function pause() {
  clearInterval(player);
  player = 0;
}

/** @param {number} step */
function jumpTo(step) {
  pause();
  showStep(step);
}

function togglePlay() {
  if (player) return jumpTo(shownStep);
  player = setInterval(() => showStep(shownStep + 1), PLAY_INTERVAL_MS);
  showStep(shownStep === lastStep ? 0 : shownStep + 1);
}

/** @type {Record<string, () => void>} */
const keys = {
  Home: (control("first").onclick = () => jumpTo(0)),
  ArrowLeft: (control("back").onclick = () => jumpTo(shownStep - 1)),
  ArrowRight: (control("next").onclick = () => jumpTo(shownStep + 1)),
  End: (control("last").onclick = () => jumpTo(lastStep)),
  p: (control("play").onclick = togglePlay),
  // What a presenter's remote control sends.
  PageUp: () => jumpTo(shownStep - 1),
  PageDown: () => jumpTo(shownStep + 1),
  f: () => panes.forEach((pane) => pane.camera.fit(pane.layout)),
  "+": () => panes.forEach((pane) => pane.camera.zoom(1.4)),
  "-": () => panes.forEach((pane) => pane.camera.zoom(1 / 1.4)),
};
control("slider").oninput = () => jumpTo(Number(control("slider").value) - 1);
addEventListener("keydown", (event) => {
  const action = keys[event.key] ?? keys[event.key.toLowerCase()];
  if (!action || event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  action();
});
updateControls();
