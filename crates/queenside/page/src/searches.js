// What the page says about each classroom search.

/**
 * @typedef {object} Search
 * @property {string} about
 * @property {[string, string][]} code Each line after the step, or the line of attack, that it makes.
 * @property {string} tried What the search is about to do with a square.
 * @property {string} placed What placing a queen does.
 * @property {string} removed Why a queen goes, and what that does.
 * @property {"arrays" | "words" | "nothing"} keeps Its record of the lines in use.
 */

/** @type {Record<string, Search>} */
export const SEARCHES = {
  naive: {
    about: "tests every choice of n squares out of n².",
    code: [
      ["start", "choose(first):"],
      ["", "  if n squares are chosen:"],
      ["refuse", "    if two share a line: reject them"],
      ["solution", "    else: report them"],
      ["try", "  else for each square from first on:"],
      ["place", "    add it; choose(square + 1)"],
      ["remove", "    take it back"],
    ],
    tried: "It is the next square in reading order.",
    placed: "Nothing is checked until all the queens stand.",
    removed: "Every choice that goes on from it has been tested.",
    keeps: "nothing",
  },
  scan: {
    about: "puts one queen in each row, and first scans the board above for an attacker.",
    code: [
      ["start", "solve(row):"],
      ["solution", "  if row = n: report the board"],
      ["try", "  else for each column:"],
      ["column", "    if a queen is straight up: skip"],
      ["diagonal", "    if a queen is up to the left: skip"],
      ["anti-diagonal", "    if a queen is up to the right: skip"],
      ["place", "    place a queen; solve(row + 1)"],
      ["remove", "    remove it"],
    ],
    tried: "Is there a queen on any of its three lines upwards?",
    placed: "All three scans found no queen.",
    removed: "Everything below it has been tried.",
    keeps: "nothing",
  },
  arrays: {
    about: "puts one queen in each row, and three arrays say at once if a square is attacked.",
    code: [
      ["start", "solve(row):"],
      ["solution", "  if row = n: report the board"],
      ["try", "  else for each column:"],
      ["column", "    if columns[column]: skip"],
      ["diagonal", "    if diagonals[row - column + n]: skip"],
      ["anti-diagonal", "    if anti_diagonals[row + column]: skip"],
      ["place", "    set all three; solve(row + 1)"],
      ["remove", "    clear all three"],
    ],
    tried: "Is any of its three entries set?",
    placed: "Its column and both diagonals were clear, and are now set.",
    removed: "Everything below it has been tried. Its three entries are cleared.",
    keeps: "arrays",
  },
  clone: {
    about: "copies the board for each square that it tries, and so never undoes a move.",
    code: [
      ["start", "solve(board, row):"],
      ["solution", "  if the board is full: report it"],
      ["try", "  else for each column: copy the board"],
      ["refuse", "    if the copy refuses the queen: skip"],
      ["place", "    solve(copy, row + 1)"],
      ["remove", "    drop the copy"],
    ],
    tried: "Will a copy of the board take a queen there?",
    placed: "The copy of the board agrees to it.",
    removed: "Everything below it has been tried, so that copy is dropped.",
    keeps: "nothing",
  },
  bitmask: {
    about: "keeps the three arrays as machine words, and so only ever tries a free square.",
    code: [
      ["start", "solve(row, columns, diagonals, anti_diagonals):"],
      ["solution", "  if row = n: report the board"],
      ["try", "  else for each bit in none of the three:"],
      ["place", "    solve(row + 1, columns | bit,"],
      ["place", "          (diagonals | bit) << 1,"],
      ["place", "          (anti_diagonals | bit) >> 1)"],
      ["remove", "    go on with the words as they were"],
    ],
    tried: "It is the lowest free bit that is left.",
    placed: "Its bit joins all three words, and the diagonals shift by one.",
    removed: "The row below has no free bit left to try.",
    keeps: "words",
  },
};
