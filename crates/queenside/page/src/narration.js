// Each step in words.

import { plural } from "./dom.js";

/**
 * @param {import("./recording.js").Square} square
 * @returns {string}
 */
export function nameOf({ row, column }) {
  return `row ${row}, column ${column}`;
}

/**
 * @param {import("./recording.js").Recording} recording
 * @param {import("./searches.js").Search} search
 * @returns {[string, string]} What happens, and why.
 */
export function narrate(recording, search) {
  const { step, size, counts, attacker } = recording;
  if (recording.isAtEnd) {
    const found = plural(counts.solution, "solution");
    return recording.isComplete
      ? ["The search is over.", `It found ${found}, and there are no more.`]
      : ["The recording ends here.", `The search goes on; so far it has found ${found}.`];
  }
  switch (step?.kind) {
    case undefined:
      return ["The board is empty.", "Play the search, or go through it step by step."];
    case "try":
      return [`Try ${nameOf(step)}.`, search.tried];
    case "refuse":
      return [
        `Refuse ${nameOf(step)}.`,
        attacker ? `The queen on ${nameOf(attacker)} attacks it along their ${step.line}.` : "",
      ];
    case "place":
      return [`Place a queen on ${nameOf(step)}.`, search.placed];
    case "remove":
      return [`Remove the queen on ${nameOf(step)}.`, search.removed];
    case "solution":
      return [`Solution ${counts.solution}.`, `${plural(size, "queen")}, and none is attacked.`];
  }
}
