// The board. A square is one unit wide, and every mark has a shape of its own besides its colour.

import { range, svg } from "./dom.js";
import { nameOf } from "./narration.js";

/**
 * The squares of an empty board: stripes across and stripes down, which cancel where they cross.
 * @param {number} size
 * @returns {SVGElement[]}
 */
export function chequer(size) {
  const odd = range(size).filter((line) => line % 2 === 1);
  const stripes = odd.map((line) => `M0 ${line}h${size}v1H0zM${line} 0v${size}h1V0z`);
  return [
    svg("rect", { class: "light", width: size, height: size }),
    svg("path", { class: "dark", d: stripes.join("") }),
  ];
}

/**
 * @param {import("./recording.js").Square} square
 * @param {string} className
 * @param {number} side Less than 1 leaves room for a ring.
 * @returns {SVGElement}
 */
export function queenOn({ row, column }, className, side = 1) {
  const [x, y] = [column + (1 - side) / 2, row + (1 - side) / 2];
  return svg("use", { class: className, href: "#queen", x, y, width: side, height: side });
}

/**
 * @param {import("./recording.js").Square} square
 * @param {string} className
 * @returns {SVGElement}
 */
function outlineOf({ row, column }, className) {
  const place = { x: column + 0.05, y: row + 0.05, width: 0.9, height: 0.9, rx: 0.08 };
  return svg("rect", { class: className, ...place });
}

/**
 * @param {import("./recording.js").Square} square
 * @param {string} className
 * @param {number} arm
 * @returns {SVGElement}
 */
function crossOn({ row, column }, className, arm) {
  const [left, right] = [column + 0.5 - arm, column + 0.5 + arm];
  const [top, bottom] = [row + 0.5 - arm, row + 0.5 + arm];
  const d = `M${left} ${top}L${right} ${bottom}M${right} ${top}L${left} ${bottom}`;
  return svg("path", { class: className, d });
}

/**
 * A ring around the attacker, and a line from it to the square that it attacks.
 * @param {import("./recording.js").Square} queen
 * @param {import("./recording.js").Square} square
 * @returns {SVGElement[]}
 */
function attackOn(queen, square) {
  const [x, y] = [queen.column + 0.5, queen.row + 0.5];
  const [across, down] = [square.column - queen.column, square.row - queen.row];
  const radius = 0.47;
  const start = radius / Math.hypot(across, down);
  const end = 1 - 0.45 / Math.max(Math.abs(across), Math.abs(down));
  const d = `M${x + across * start} ${y + down * start}L${x + across * end} ${y + down * end}`;
  return [
    svg("circle", { class: "attack", cx: x, cy: y, r: radius }),
    svg("path", { class: "attack", d }),
    outlineOf(square, "attack"),
  ];
}

/**
 * @param {number} size
 * @param {number} margin
 * @returns {SVGElement}
 */
function coordinates(size, margin) {
  // Browsers misplace text that is less than a unit high, so it is set large and scaled down.
  const zoom = 100;
  const outside = (-margin / 2) * zoom;
  const labels = range(size)
    .filter((line) => size <= 16 || line % 5 === 0)
    .flatMap((line) => [
      svg("text", { x: (line + 0.5) * zoom, y: outside }, String(line)),
      svg("text", { x: outside, y: (line + 0.5) * zoom }, String(line)),
    ]);
  const scaled = { "font-size": margin * 0.52 * zoom, transform: `scale(${1 / zoom})` };
  return svg("g", { class: "coordinates", ...scaled }, ...labels);
}

/**
 * @param {Element} root
 * @param {import("./recording.js").Recording} recording
 * @returns {() => void} Draws the present step.
 */
export function boardView(root, recording) {
  const { size } = recording;
  const margin = Math.max(size, 1) * 0.06;
  const side = Math.max(size, 1) + margin * 1.1;
  const marks = svg("g", {});
  root.setAttribute("viewBox", `${-margin} ${-margin} ${side} ${side}`);
  const frame = svg("rect", { class: "frame", width: size, height: size });
  root.append(...chequer(size), frame, coordinates(size, margin), marks);

  return () => {
    const { step, queens, attacker } = recording;
    /** @type {(square: import("./recording.js").Square) => boolean} */
    const isEmpty = ({ row, column }) =>
      !queens.some((queen) => queen.row === row && queen.column === column);
    const [latest, ...earlier] = step?.kind === "refuse" ? recording.refused : [];
    const passed = step?.kind === "try" ? recording.refused : earlier;
    marks.replaceChildren(...passed.map((square) => crossOn(square, "passed", 0.11)));
    if (latest && isEmpty(latest)) marks.append(crossOn(latest, "attack", 0.2));
    if (latest && attacker) marks.append(...attackOn(attacker, latest));
    if (step?.kind === "try") marks.append(outlineOf(step, "tried"), queenOn(step, "faint"));
    if (step?.kind === "place") marks.append(outlineOf(step, "placed"));
    if (step?.kind === "remove" && !recording.isAtEnd) marks.append(queenOn(step, "removed"));
    if (step?.kind === "solution") marks.append(...queens.map((at) => outlineOf(at, "solved")));
    marks.append(...queens.map((queen) => queenOn(queen, "queen", queen === attacker ? 0.78 : 1)));
    root.setAttribute("aria-label", `Queens: ${queens.map(nameOf).join("; ") || "none"}`);
  };
}
