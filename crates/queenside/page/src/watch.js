// Puts a player for one recording into an element.
//
// What differs between searches is a *show*: `tree/` makes that of a systematic search, which goes
// through a tree, and `walk/` that of a local search, which walks from board to board.

import { boardView } from "./board.js";
import { connectControls } from "./controls.js";
import { byId, grouped, html } from "./dom.js";
import { galleryView } from "./gallery.js";
import markup from "./player.html";
import { Player } from "./player.js";
import { treeShow } from "./tree/show.js";
import { METHODS } from "./walk/methods.js";
import { walkShow } from "./walk/show.js";

/** @import { Square } from "./squares.js" */

/**
 * What the library's `Trace` holds.
 * @typedef {object} Trace
 * @property {string} title
 * @property {number} size
 * @property {string} search Its name on the command line.
 * @property {string} steps As `record.rs` writes them.
 * @property {boolean} isComplete Whether those are all the steps.
 * @property {boolean} isOutOfSteps Whether a local search gave up at its limit.
 */

/**
 * @typedef {object} Show
 * @property {import("./player.js").Timeline} recording
 * @property {string} about Ends the sentence that starts with the search's name.
 * @property {[string, string][]} code Each line, after the cues that mark it, with spaces between.
 * @property {import("./gallery.js").Found[]} [solutions] Only if the search lists them all.
 * @property {() => Frame} frame Draws the show's own panels, and describes the present step.
 */

/**
 * @typedef {object} Frame
 * @property {Square[]} queens
 * @property {SVGElement[]} marks All that is drawn on the board, the queens too.
 * @property {[string, string]} words What happens, and why.
 * @property {"plain" | "busy" | "bad" | "good"} tone
 * @property {string[]} cues
 * @property {Record<string, number>} counts By their labels, which are the same at every step.
 */

/**
 * @typedef {object} Watching
 * @property {Player} player
 * @property {import("./player.js").Timeline} recording
 * @property {(listener: () => void) => void} onChange
 * @property {() => void} close Pauses, and lets go of the keyboard.
 */

/**
 * A page holds one player at a time, and a symbol `#queen` for it to draw.
 * @param {Element} root
 * @param {Trace} trace
 * @returns {Watching}
 */
export function watch(root, trace) {
  root.innerHTML = markup;
  const show = (trace.search in METHODS ? walkShow : treeShow)(trace, byId("state"));
  const { recording, solutions } = show;
  /** @type {(() => void)[]} */
  const views = [];
  const draw = () => views.forEach((view) => view());
  const player = new Player(recording, draw);
  const closing = new AbortController();

  introduce(trace, show);
  views.push(frameView(show, trace.size, player));
  views.push(connectControls(player, recording, closing.signal));
  if (solutions) {
    const gallery = galleryView(trace, solutions, (position) => player.goTo(position));
    views.push(() => gallery(recording));
  } else {
    for (const id of ["solutions", "solution-buttons", "solution-keys"]) byId(id).hidden = true;
  }
  draw();

  const close = () => {
    player.move(0);
    closing.abort();
  };
  return { player, recording, onChange: (listener) => views.push(listener), close };
}

/**
 * @param {Trace} trace
 * @param {Show} show
 */
function introduce({ title, size, search, isComplete }, { about, recording }) {
  byId("title").textContent = title;
  byId("about").append(`n = ${size}. The search `, html("code", "", search), ` ${about}`);
  byId("cut-short").hidden = isComplete;
  byId("cut-short").textContent =
    `This search is too long for one page, which keeps its first ${grouped(recording.length)} steps.`;
}

/**
 * @param {Show} show
 * @param {number} size
 * @param {Player} player
 * @returns {() => void} Draws the board, the words, the pseudocode and the counts.
 */
function frameView(show, size, player) {
  const drawBoard = boardView(byId("board"), size);
  const lines = show.code.map(([cues, text]) => ({
    cues: cues.split(" "),
    item: html("li", "", text),
  }));
  byId("code").append(...lines.map(({ item }) => item));

  return () => {
    const frame = show.frame();
    drawBoard(frame.marks, frame.queens);
    // A screen reader cannot keep up with a search that plays.
    byId("narration").setAttribute("aria-live", player.isPlaying ? "off" : "polite");
    byId("narration").className = frame.tone;
    [byId("headline").textContent, byId("reason").textContent] = frame.words;
    for (const { cues, item } of lines) {
      const isCurrent = cues.some((cue) => frame.cues.includes(cue));
      item.setAttribute("aria-current", isCurrent ? "step" : "false");
    }
    const counts = Object.entries(frame.counts).map(([label, count]) =>
      html("div", "", html("dt", "", label), html("dd", "", grouped(count))),
    );
    byId("counts").replaceChildren(...counts);
  };
}
