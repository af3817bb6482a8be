// Joins the recording, the views and the controls.

import { ARRAY_CAPTIONS, arraysView } from "./arrays.js";
import { boardView } from "./board.js";
import { byId, grouped, html, plural } from "./dom.js";
import { galleryView } from "./gallery.js";
import { narrate } from "./narration.js";
import { Player, SPEEDS } from "./player.js";
import { Recording } from "./recording.js";
import { SEARCHES } from "./searches.js";

const data = byId("recording").dataset;
const recording = new Recording(data);
const search = SEARCHES[String(data.search)];
const player = new Player(recording, show);
const positionSlider = /** @type {HTMLInputElement} */ (byId("position"));
const speedSlider = /** @type {HTMLInputElement} */ (byId("speed"));
const codeLines = search.code.map(([, text]) => html("li", "", text));
const views = [
  boardView(byId("board"), recording),
  arraysView(byId("arrays"), recording, search.keeps === "words"),
  galleryView(byId("gallery"), recording, (position) => player.goTo(position)),
  showWords,
  showControls,
];

/** @type {{ button?: string, keys: string[], act: () => void }[]} */
const ACTIONS = [
  { button: "play", keys: [" "], act: () => player.playOrPause() },
  { button: "forward", keys: ["arrowright"], act: () => player.move(1) },
  { button: "back", keys: ["arrowleft"], act: () => player.move(-1) },
  { button: "start", keys: ["home"], act: () => player.goTo(0) },
  { button: "end", keys: ["end"], act: () => player.goTo(recording.length) },
  { button: "next-solution", keys: ["n"], act: () => player.goToNextSolution() },
  { keys: ["p"], act: () => player.goToPreviousSolution() },
  { keys: ["+", "="], act: () => player.setSpeed(player.speed + 1) },
  { keys: ["-"], act: () => player.setSpeed(player.speed - 1) },
];

function show() {
  views.forEach((view) => view());
}

function showWords() {
  const { step, counts, isAtEnd, isComplete } = recording;
  [byId("headline").textContent, byId("reason").textContent] = narrate(recording, search);
  byId("narration").className = isAtEnd ? "" : (step?.kind ?? "");
  // A screen reader cannot keep up with a search that plays.
  byId("narration").setAttribute("aria-live", player.isPlaying ? "off" : "polite");
  search.code.forEach(([makes], index) => {
    const isCurrent = makes === (step?.kind ?? "start") || makes === step?.line;
    codeLines[index].setAttribute("aria-current", isCurrent ? "step" : "false");
  });
  for (const [kind, count] of Object.entries(counts)) {
    byId(`count-${kind}`).textContent = grouped(count);
  }
  byId("none-found").hidden = counts.solution > 0;
  byId("none-found").textContent = isAtEnd && isComplete ? "There are none." : "None yet.";
}

function showControls() {
  const { position, length, isAtEnd } = recording;
  byId("play").textContent = player.isPlaying ? "Pause" : isAtEnd ? "Replay" : "Play";
  // `disabled` would take the focus away from a button that has just been pressed.
  for (const id of ["start", "back"]) byId(id).setAttribute("aria-disabled", `${position === 0}`);
  for (const id of ["forward", "end", "next-solution"]) {
    byId(id).setAttribute("aria-disabled", `${isAtEnd}`);
  }
  positionSlider.valueAsNumber = position;
  byId("position-text").textContent = `${grouped(position)} of ${grouped(length)}`;
  const speed = `${plural(SPEEDS[player.speed], "step")}/s`;
  speedSlider.valueAsNumber = player.speed;
  speedSlider.setAttribute("aria-valuetext", speed);
  byId("speed-text").textContent = speed;
}

function introduce() {
  const { size, length, isComplete } = recording;
  byId("about").append(`n = ${size}. The search `, html("code", "", `${data.search}`));
  byId("about").append(` ${search.about}`);
  byId("cut-short").hidden = isComplete;
  byId("cut-short").textContent =
    `This search is too long for one page, which keeps its first ${plural(length, "step")}.`;
  byId("code").append(...codeLines);
  [byId("arrays-heading").textContent, byId("arrays-note").textContent] =
    ARRAY_CAPTIONS[search.keeps];
  positionSlider.max = String(length);
  speedSlider.max = String(SPEEDS.length - 1);
}

function listen() {
  for (const { button, act } of ACTIONS) if (button) byId(button).addEventListener("click", act);
  positionSlider.addEventListener("input", () => player.goTo(positionSlider.valueAsNumber));
  speedSlider.addEventListener("input", () => player.setSpeed(speedSlider.valueAsNumber));

  // A control that was reached with Tab keeps its own keys; one that was only clicked does not.
  let isTabbing = false;
  document.addEventListener("pointerdown", () => (isTabbing = false));
  document.addEventListener("keydown", (event) => {
    const key = event.key.toLowerCase();
    isTabbing ||= key === "tab";
    const isOwnKey =
      (event.target instanceof HTMLButtonElement && key === " ") ||
      (event.target instanceof HTMLInputElement && /^(arrow|home|end)/.test(key));
    if ((isTabbing && isOwnKey) || event.ctrlKey || event.metaKey || event.altKey) return;
    const action = ACTIONS.find(({ keys }) => keys.includes(key));
    if (!action) return;
    event.preventDefault();
    action.act();
  });
}

introduce();
listen();
show();
