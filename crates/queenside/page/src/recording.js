// The steps that the real search reported, and the board after any number of them.
// Nothing here searches: every step can be done and undone from the recording alone.

/**
 * @typedef {"row" | "column" | "diagonal" | "anti-diagonal"} Line
 * @typedef {"try" | "refuse" | "place" | "remove" | "solution"} Kind
 * @typedef {{ row: number, column: number }} Square
 * @typedef {Square & { kind: Kind, line?: Line }} Step
 * @typedef {{ position: number, queens: Square[] }} Found
 */

// Both are as `trace.rs` writes them.
const COORDINATES = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz-_";
/** @type {Record<string, { kind: Kind, line?: Line }>} */
const KINDS = {
  T: { kind: "try" },
  P: { kind: "place" },
  R: { kind: "remove" },
  S: { kind: "solution" },
  r: { kind: "refuse", line: "row" },
  c: { kind: "refuse", line: "column" },
  d: { kind: "refuse", line: "diagonal" },
  a: { kind: "refuse", line: "anti-diagonal" },
};

/**
 * Which line of a kind runs through a square: its index in the textbook's array.
 * @param {Line} line
 * @param {Square} square
 * @param {number} size
 * @returns {number}
 */
export function lineThrough(line, { row, column }, size) {
  if (line === "row") return row;
  if (line === "column") return column;
  return line === "diagonal" ? row - column + size : row + column;
}

export class Recording {
  /** How many steps have been done. */
  position = 0;
  /** @type {Square[]} In the order of placing. */
  queens = [];
  /** @type {Record<Kind, number>} */
  counts = { try: 0, refuse: 0, place: 0, remove: 0, solution: 0 };
  /** @type {Found[]} Every solution of the recording, also those not reached yet. */
  solutions = [];
  #steps;

  /** @param {DOMStringMap} data */
  constructor({ size, complete, steps = "" }) {
    this.size = Number(size);
    this.isComplete = complete === "true";
    this.length = steps.length / 3;
    this.#steps = steps;
    while (!this.isAtEnd) {
      this.seek(this.position + 1);
      if (this.step?.kind === "solution") {
        this.solutions.push({ position: this.position, queens: [...this.queens] });
      }
    }
    this.seek(0);
  }

  /** @returns {boolean} */
  get isAtEnd() {
    return this.position === this.length;
  }

  /** @returns {Step | undefined} The step done last. */
  get step() {
    return this.position === 0 ? undefined : this.#stepAt(this.position - 1);
  }

  /** @returns {Square | undefined} The queen for whose sake the last step refused its square. */
  get attacker() {
    const { step, size } = this;
    const line = step?.line;
    if (!step || !line) return undefined;
    return this.queens.find(
      (queen) => lineThrough(line, queen, size) === lineThrough(line, step, size),
    );
  }

  /** @returns {Step[]} The squares refused since a queen last came or went. */
  get refused() {
    const refused = [];
    for (let index = this.position - 1; index >= 0; index--) {
      const step = this.#stepAt(index);
      if (step.kind === "refuse") refused.push(step);
      else if (step.kind !== "try") break;
    }
    return refused;
  }

  /** @param {number} position */
  seek(position) {
    const target = Math.max(0, Math.min(position, this.length));
    while (this.position < target) this.#apply(this.#stepAt(this.position++), 1);
    while (this.position > target) this.#apply(this.#stepAt(--this.position), -1);
  }

  /**
   * @param {Step} step
   * @param {1 | -1} direction
   */
  #apply(step, direction) {
    this.counts[step.kind] += direction;
    const [adds, takes] = direction === 1 ? ["place", "remove"] : ["remove", "place"];
    if (step.kind === adds) this.queens.push(step);
    if (step.kind === takes) this.queens.pop();
  }

  /**
   * @param {number} index
   * @returns {Step}
   */
  #stepAt(index) {
    const [letter, row, column] = this.#steps.slice(3 * index, 3 * index + 3);
    const { kind, line } = KINDS[letter];
    return { kind, line, row: COORDINATES.indexOf(row), column: COORDINATES.indexOf(column) };
  }
}
