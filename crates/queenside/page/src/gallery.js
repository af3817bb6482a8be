// The solutions found so far, each a small board that leads back to its step.

import { chequer, queenOn } from "./board.js";
import { html, svg } from "./dom.js";

/**
 * @param {Element} root
 * @param {import("./recording.js").Recording} recording
 * @param {(position: number) => void} goTo
 * @returns {() => void} Draws the present step.
 */
export function galleryView(root, recording, goTo) {
  const { size, solutions } = recording;

  /** @type {(index: number) => HTMLElement} */
  const thumbnail = (index) => {
    const { position, queens } = solutions[index];
    const pieces = queens.map((queen) => queenOn(queen, "queen"));
    const board = svg("svg", { viewBox: `0 0 ${size} ${size}` }, ...chequer(size), ...pieces);
    const button = html("button", "", board, `${index + 1}`);
    button.title = `Solution ${index + 1}: ${queens.map((queen) => queen.column).join(" ")}`;
    button.setAttribute("aria-label", button.title);
    button.addEventListener("click", () => goTo(position));
    return button;
  };

  return () => {
    const found = recording.counts.solution;
    if (root.childElementCount === found) return;
    while (root.childElementCount > found) root.lastElementChild?.remove();
    while (root.childElementCount < found) root.append(thumbnail(root.childElementCount));
    root.scrollTop = root.scrollHeight;
  };
}
