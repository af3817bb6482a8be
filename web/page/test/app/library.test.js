// The WebAssembly by itself, held to the command. `web/build` must have run.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { attempt, folder, queenside } from "../command.js";

const built = (name) =>
  readFileSync(new URL(`../../../../target/web/bindings/${name}`, import.meta.url));
const library = await import(
  `data:text/javascript;base64,${built("library.js").toString("base64")}`
);
library.initSync({ module: built("library_bg.wasm") });
globalThis.reportProgress = () => {};

function answer(task, fields, file = "") {
  const texts = Object.entries(fields).map(([name, value]) => [name, String(value)]);
  return JSON.parse(
    library.answer(task, JSON.stringify(Object.fromEntries(texts)), Buffer.from(file)),
  );
}

function refusal(...question) {
  try {
    answer(...question);
  } catch (error) {
    assert.equal(typeof error, "string", `it crashed: ${error}`);
    return error;
  }
  return assert.fail(`it answered ${JSON.stringify(question)}`);
}

const flags = (fields) => Object.entries(fields).flatMap(([name, value]) => [`--${name}`, value]);
const list = (squares) => squares.map(({ row, column }) => `${row}.${column}`).join("_");

test("simd128, its plain twin and the backtracker give the published counts", () => {
  const published = new URL("../../../../tests/data/A000170.tsv", import.meta.url);
  const expected = readFileSync(published, "utf8").match(/\d+$/gm);
  for (const [most, options] of [
    // This is the first count that does not fit in the 32 bits of WebAssembly's `usize`.
    [19, { backend: "simd128" }],
    [16, { backend: "scalar" }],
    [14, { algorithm: "tuned", backend: "simd128" }],
    [13, { algorithm: "backtrack" }],
  ]) {
    const counts = Array.from(
      { length: most + 1 },
      (_, n) => answer("count", { n, ...options }).solutions,
    );
    assert.deepEqual(counts, expected.slice(0, most + 1), JSON.stringify(options));
  }
});

test("a trace is the command's, byte for byte, so a seed means the same", () => {
  for (const [n, options] of [
    [4, { algorithm: "naive" }],
    ...["scan", "arrays", "clone", "bitmask", "forward-checking", "mrv", "dlx"].flatMap(
      (algorithm) => [
        [0, { algorithm }],
        [7, { algorithm }],
        [64, { algorithm }],
      ],
    ),
    [20, { algorithm: "hill-climbing", seed: 5, sideways: 9, restarts: 2 }],
    [64, { algorithm: "annealing", seed: "18446744073709551615", temperature: 2, cooling: 0.999 }],
    [12, { algorithm: "genetic", seed: 2, population: 30, mutation: 0.5, "max-steps": "1e2" }],
    [64, { algorithm: "min-conflicts", seed: 3 }],
  ]) {
    queenside("trace", n, ...flags(options), "--output", "trace.html");
    const isSame =
      answer("trace", { n, ...options }).page === readFileSync(join(folder, "trace.html"), "utf8");
    assert.ok(isSame, `n = ${n}, ${JSON.stringify(options)}`);
  }
});

test("bad fields get the command's words", () => {
  const cause = (message) => message.split(/: |` /).at(-1);
  for (const [n, options] of [
    [65, {}],
    ["1e30", {}],
    ["4294967304", {}],
    ["1,6", {}],
    ["eight", {}],
    [8, { algorithm: "naive" }],
    [8, { algorithm: "annealing", cooling: 2 }],
    [8, { algorithm: "annealing", sideways: 2 }],
    [8, { algorithm: "genetic", population: 1 }],
  ]) {
    const { stderr } = attempt("", "trace", n, ...flags(options), "--output", "trace.html");
    const message = refusal("trace", { n, ...options });
    assert.ok(stderr.includes(cause(message)), `${message} is not in ${stderr}`);
  }
  assert.match(refusal("check", { skip: "x" }), /`x` for “Boards to skip”/);
});

test("messages about numbers name the page's controls, and no flag", () => {
  const fault = (text) => answer("check", { kind: "sorted" }, text).record.fault;
  const steps = "Step: [3, 1, 2]\nPass: [1, 3, 2]\nDone: [1, 2, 3]";
  for (const [message, words] of [
    [refusal("sort", { numbers: "0.5, 1.5" }), /^line 1: `1.5` is not in \[0, 1\).*needs$/],
    [refusal("sort", { numbers: "0,5" }), /tick “Decimal comma”$/],
    [refusal("sort", { numbers: "0.5", "decimal-comma": "on" }), /with “Decimal comma” ticked/],
    [refusal("sort", { numbers: "#\n0.5" }), /is a header, take it out$/],
    [answer("sort", { numbers: "values\n0.5" }).notes[0], /taken as a header$/],
    [fault("1 9\n2 3\n3 5"), /./],
    [fault("1,234\n2,5"), /tick “Decimal comma”/],
    [answer("check", { kind: "sorted" }, steps).record.notes.join(), /tick “Only the last list”/],
  ]) {
    assert.match(message, words);
    assert.doesNotMatch(message, /--[a-z]/);
  }
});

test("what is past the page's own limits is refused", () => {
  assert.match(refusal("count", { n: 23 }), /up to n = 22/);
  assert.match(refusal("count", { n: 8, backend: "avx2" }), /simd128/);
  assert.match(refusal("judge", { n: 33 }), /1 to 32/);
  assert.match(refusal("judge", { n: 4, queens: "0.4" }), /off the board/);
  assert.match(refusal("judge", { n: 4, queens: "0.1", blocks: "0.1" }), /twice/);
  assert.match(refusal("puzzle", { n: 3 }), /no solution/);
  assert.match(refusal("sort", { numbers: "0.5\n".repeat(201) }), /up to 200/);
  assert.match(refusal("deque", { calls: "addBack" }), /needs a value/);
  assert.match(refusal("deque", { calls: "peekBack\n".repeat(501) }), /up to 500/);
});

test("the sort's moves are as many as the command's, and end in its order", () => {
  const numbers = "[0.19, 0.5, .12, 0.50, 0.11, 9e-1, 0]";
  const sorting = answer("sort", { numbers });
  const { stdout, stderr } = attempt(numbers, "sort", "--algorithm", "textbook", "--stats");
  const gathered = sorting.moves.filter(([, , to]) => to === "given");
  assert.equal(gathered.map(([index]) => `${sorting.numbers[index]}\n`).join(""), stdout);
  assert.match(stderr, new RegExp(`moves\t${sorting.moves.length}\n`));
});

const fieldsOf = ({ size, given, queens, blocks }) => ({
  n: size,
  given: list(given),
  queens: list(queens),
  blocks: list(blocks),
});

test("a puzzle is the command's, has its level, and hints solve it", () => {
  for (const [n, options] of [
    [1, {}],
    [4, { level: "easy" }],
    [8, { level: "medium" }],
    [9, { level: "hard" }],
    [32, { level: "easy" }],
    [20, {}],
  ]) {
    let { game } = answer("puzzle", { n, seed: n, ...options });
    const printed = queenside("puzzle", n, "--seed", n, ...flags(options), "--format", "jsonl");
    assert.deepEqual(
      game.given,
      JSON.parse(printed).flatMap((column, row) => (column < 0 ? [] : [{ row, column }])),
    );
    if (options.level) assert.equal(answer("judge", fieldsOf(game)).level, options.level);
    while (game.given.length + game.queens.length < n) game = answer("hint", fieldsOf(game)).after;
    assert.ok(answer("judge", fieldsOf(game)).isSolved);
  }
  assert.match(refusal("puzzle", { n: 8, level: "hard" }), /no hard puzzle.*has one is 9/);
});

test("a reason that counts has its lines at the step that states it", () => {
  const blocks = Array.from(
    { length: 10 * 11 },
    (_, at) => `${at % 10}.${9 + Math.floor(at / 10)}`,
  );
  for (const task of ["finish", "hint"]) {
    const { steps } = answer(task, { n: 20, blocks: blocks.join("_") });
    const counting = steps.filter(({ counted }) => counted.length > 0);
    assert.deepEqual(
      counting.map(({ words }) => words),
      ["Rows 0 to 9 have free squares in only 9 columns."],
    );
  }
});

test("a board can be finished just when some solution has its queens, and a hint mends it", () => {
  const solutions = queenside("list", 6, "--format", "jsonl")
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
  const fits = (queens) =>
    solutions.some((columns) => queens.every(({ row, column }) => columns[row] === column));
  for (let code = 0; code < 216; code++) {
    const queens = [4, 0, 2].map((row, digit) => ({
      row,
      column: Math.floor(code / 6 ** digit) % 6,
    }));
    const game = { n: 6, queens: list(queens) };
    assert.equal(answer("finish", game).kind, fits(queens) ? "alive" : "dead", game.queens);
    const kept = answer("hint", game).after.queens;
    const takeBack = queens.filter((queen) => !kept.some(({ row }) => row === queen.row));
    assert.ok(fits(kept), game.queens);
    assert.ok(
      takeBack.every((queen) => !fits([...kept, queen])),
      "no queen goes needlessly",
    );
  }
});

test("a check finds what verify does, in files as people save them", () => {
  const grids = queenside("list", 6);
  for (const [file, all] of [
    [grids, true],
    [Buffer.from(`\ufeff${grids.replaceAll("\n", "\r\n")}`, "utf16le"), true],
    [queenside("list", 9, "--format", "columns"), true],
    [queenside("list", 18, "--limit", 3, "--format", "fen"), false],
    ["Solution 1: [0, 1, 2, 3]\nSolution 2: [1, 3, 0, 2]\n", false],
    ["Q...\n....\n.Q.Q\n....\n", false],
    ["1 3 5 0 2 4\n1 3 5 0 2 4\n", true],
    [queenside("find", 100_000).replace(/^\d+ \d+/, "0 1"), false],
  ]) {
    writeFileSync(join(folder, "output"), file);
    const { status, stdout } = attempt("", "verify", "output", "--json", ...(all ? ["--all"] : []));
    const verdicts = stdout
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line));
    const report = answer("check", { all: all ? "on" : "" }, file);
    assert.deepEqual(
      [report.record.passed, Number(report.record.boards)],
      [status === 0, verdicts.length],
    );
    assert.deepEqual(
      report.findings
        .filter(({ kind }) => kind === "wrong")
        .map(({ line, words }) => [line, words]),
      verdicts.filter(({ valid }) => !valid).map(({ line, faults }) => [line, faults]),
    );
  }
  for (const file of [
    "",
    "no board here",
    "Q...\n..Q\n....\n....\n",
    Buffer.from([0x50, 0x4b, 3, 4, 0, 0xff]),
  ]) {
    writeFileSync(join(folder, "output"), file);
    const { isRead, csv } = answer("check", {}, file);
    const { status, stdout } = attempt("", "verify", "output", "--summary", "csv");
    assert.deepEqual([isRead, status, csv.header + csv.line], [false, 2, stdout]);
  }
});

test("a repeat is drawn even where all boards are on one line", () => {
  const { findings } = answer(
    "check",
    { all: "on" },
    "[[1,3,5,0,2,4],[2,5,1,4,0,3],[2,5,1,4,0,3],[3,0,4,1,5,2]]",
  );
  const drawn = findings.map(
    ({ kind, queens }) => `${kind} ${queens.map(({ column }) => column).join("")}`,
  );
  assert.deepEqual(drawn, ["repeated 251403", "missing 420531"]);
});

test("a check takes the command's flags for what is no answer, and names its own fields", () => {
  const record = (...question) => answer("check", ...question).record;
  const steps = "Start: [0, 0, 2, 1]\nEnd: [1, 3, 0, 2]";
  assert.match(record({}, steps).notes.join(), /Boards to skip.*Only the last board/);
  assert.ok(record({ skip: 1 }, steps).passed);
  assert.ok(record({ last: "on" }, steps).passed);

  const twice = "1 3 0 2\n2 0 3 1\n1 3 0 2";
  assert.match(record({ all: "on" }, twice).notes.join(), /Allow repeats/);
  assert.ok(record({ all: "on", "allow-repeats": "on" }, twice).passed);

  const debugged = "[0, 0, 0, 0, 0, 0]\n[0, 2, 4, 1, 0, 0]\n.Q..\n...Q\nQ...\n..Q.";
  assert.match(record({}, debugged).fault, /two series.*Format/);
  assert.ok(record({ "input-format": "rows" }, debugged).passed);
  assert.match(record({}, "1 3 0 2\nSegmentation fault").fault, /crashed/);

  const instance = ".Q..\n....\n....\n....";
  assert.ok(record({ instance }, "1 3 0 2").passed);
  assert.ok(!record({ instance }, "2 0 3 1").passed);
  assert.match(refusal("check", { instance, all: "on" }), /untick/);
  assert.match(record({ name: "a.txt", unread: "it is locked" }).fault, /read a.txt: it is locked/);
});
