"""Races `queenside complete` against CaDiCaL and CP-SAT on boards with a pattern.

usage: patterns.py [--queenside PATH] [--seconds S] [--alone] [--write] [BOARD ...]

A board is named FAMILY-N-PARAMETER..., as in `diamond-40-20`; the functions in `FAMILIES` say what
each family is. Times are processor seconds on one thread: for Queenside the whole process, and for
the other two only the search, without building the model. Needs `pip install ortools python-sat`.
"""

import argparse
import multiprocessing
import random
import resource
import signal
import subprocess
import sys
import time
from collections.abc import Callable
from itertools import combinations, pairwise, product
from multiprocessing.connection import Connection

Square = tuple[int, int]
IsFree = Callable[[int, int], bool]
#: Whether there is a completion, and the seconds that it took. `None` if the time ran out.
Result = tuple[bool, float] | None


def diamond(n: int, radius: int) -> IsFree:
    """Only the squares within so many steps of the centre, along rows and columns, are free."""
    return lambda row, column: abs(2 * row - n + 1) + abs(2 * column - n + 1) <= 2 * radius


def hole(n: int, radius: int) -> IsFree:
    """A disc in the centre is blocked."""
    return lambda row, column: (2 * row - n + 1) ** 2 + (2 * column - n + 1) ** 2 > 4 * radius**2


def cross(n: int, width: int) -> IsFree:
    """The squares near the two long diagonals are blocked."""
    return lambda row, column: min(abs(row - column), abs(row + column - n + 1)) >= width


def stairs(n: int, height: int) -> IsFree:
    """A triangle in one corner is blocked."""
    return lambda row, column: row + column >= height


def corner(n: int, rows: int, columns: int) -> IsFree:
    """A rectangle in one corner is blocked."""
    return lambda row, column: row >= rows or column >= columns


def tiles(n: int, side: int) -> IsFree:
    """Only the dark tiles of a coarse chessboard are free."""
    return lambda row, column: (row // side + column // side) % 2 == 0


def lattice(n: int, modulus: int, residues: int) -> IsFree:
    """Only the squares where row + 2 * column has one of the first few residues are free."""
    return lambda row, column: (row + 2 * column) % modulus < residues


def product_rule(n: int, modulus: int) -> IsFree:
    """Only the squares where row * column has the residue 0, 1 or 2 are free."""
    return lambda row, column: row * column % modulus <= 2


def rooms(n: int, side: int, count: int) -> IsFree:
    """Some groups of rows are each confined to a square room. Other rows are open."""
    step = n // count

    def is_free(row: int, column: int) -> bool:
        room, offset = divmod(row, step)
        left = (2 * room + 1) % count * step
        return room >= count or offset >= side or left <= column < left + side

    return is_free


def trap(n: int, rows: int, choices: int, seed: int) -> IsFree:
    """A few rows have a few random squares each, in as many columns as there are such rows."""
    draw = random.Random(seed)
    top, left = draw.randrange(n - rows), draw.randrange(n - rows)
    free = [set(draw.sample(range(left, left + rows), choices)) for _ in range(rows)]
    return lambda row, column: not top <= row < top + rows or column in free[row - top]


def sparse(n: int, choices: int, seed: int) -> IsFree:
    """Each row has a few random squares."""
    draw = random.Random(seed)
    free = [set(draw.sample(range(n), choices)) for _ in range(n)]
    return lambda row, column: column in free[row]


def ribbon(n: int, width: int, percent: int, seed: int) -> IsFree:
    """Some random squares near a line of knight's moves, which wraps round the board, are free."""
    draw = random.Random(seed)
    near = [(row, (2 * row + offset) % n) for row in range(n) for offset in range(width)]
    free = {square for square in near if draw.randrange(100) < percent}
    return lambda row, column: (row, column) in free


FAMILIES: dict[str, Callable[..., IsFree]] = {
    "diamond": diamond,
    "hole": hole,
    "cross": cross,
    "stairs": stairs,
    "corner": corner,
    "tiles": tiles,
    "lattice": lattice,
    "product": product_rule,
    "rooms": rooms,
    "trap": trap,
    "sparse": sparse,
    "ribbon": ribbon,
}

#: For each family, boards on both sides of the point where completions cease.
BOARDS = """
    diamond-40-24 diamond-40-26 hole-40-12 hole-40-14 cross-40-3 cross-40-6 stairs-40-16
    stairs-40-20 tiles-40-4 tiles-39-2 lattice-30-4-2 lattice-31-4-2 product-30-7 product-30-11
    rooms-100-6-12 rooms-100-8-11 trap-60-30-7-2 trap-100-30-9-1 sparse-100-6-1 sparse-60-12-1
    ribbon-61-10-70-1 ribbon-151-14-50-1 corner-33-8-25 corner-33-11-22
"""


def free_squares(name: str) -> tuple[int, list[Square]]:
    family, *numbers = name.split("-")
    n, *parameters = map(int, numbers)
    is_free = FAMILIES[family](n, *parameters)
    return n, [(row, column) for row, column in product(range(n), repeat=2) if is_free(row, column)]


def as_text(n: int, free: list[Square]) -> str:
    rows = [["X"] * n for _ in range(n)]
    for row, column in free:
        rows[row][column] = "."
    return "".join("".join(row) + "\n" for row in rows)


def lines(n: int, free: list[Square]) -> tuple[list[list[int]], list[list[int]]]:
    """The indices in `free` on each row and column, and on each diagonal and anti-diagonal."""
    straight: list[list[int]] = [[] for _ in range(2 * n)]
    slanted: list[list[int]] = [[] for _ in range(4 * n)]
    for index, (row, column) in enumerate(free):
        straight[row].append(index)
        straight[n + column].append(index)
        slanted[row + column].append(index)
        slanted[3 * n + row - column].append(index)
    return straight, slanted


def cp_sat(n: int, free: list[Square]) -> Callable[[], bool]:
    from ortools.sat.python import cp_model

    model = cp_model.CpModel()
    queens = [model.new_bool_var("") for _ in free]
    straight, slanted = lines(n, free)
    for line in straight:
        model.add_exactly_one(queens[index] for index in line)
    for line in slanted:
        model.add_at_most_one(queens[index] for index in line)
    solver = cp_model.CpSolver()
    solver.parameters.num_workers = 1
    solver.parameters.linearization_level = 2
    verdicts = {cp_model.OPTIMAL: True, cp_model.INFEASIBLE: False}
    return lambda: verdicts[solver.solve(model)]


def cadical(n: int, free: list[Square]) -> Callable[[], bool]:
    from pysat.solvers import Cadical195

    solver = Cadical195()
    straight, slanted = lines(n, free)
    if not all(straight):
        return lambda: False
    for line in straight:
        solver.add_clause([index + 1 for index in line])
    variables = len(free)
    for line in straight + slanted:
        # At most one: by pairs on a short line, and else by a chain of "a queen so far" variables.
        if len(line) <= 24:
            for first, second in combinations(line, 2):
                solver.add_clause([-first - 1, -second - 1])
            continue
        for index, following in pairwise(line):
            variables += 1
            solver.add_clause([-index - 1, variables])
            solver.add_clause([-variables, -following - 1])
            if index != line[0]:
                solver.add_clause([-(variables - 1), variables])
    return lambda: bool(solver.solve())


Modeller = Callable[[int, list[Square]], Callable[[], bool]]


def run_solver(modeller: Modeller, n: int, free: list[Square], seconds: float) -> Result:
    """In a process of its own, which a timer ends."""

    def child(sender: Connection) -> None:
        solve = modeller(n, free)
        signal.setitimer(signal.ITIMER_PROF, seconds)
        start = time.process_time()
        sender.send((solve(), time.process_time() - start))

    receiver, sender = multiprocessing.Pipe(duplex=False)
    process = multiprocessing.get_context("fork").Process(target=child, args=(sender,))
    process.start()
    process.join()
    if process.exitcode == -signal.SIGPROF:
        return None
    if process.exitcode != 0:
        sys.exit(f"{modeller.__name__} failed")
    result: Result = receiver.recv()
    return result


def run_queenside(program: str, board: str, seconds: float) -> Result:
    def used() -> float:
        usage = resource.getrusage(resource.RUSAGE_CHILDREN)
        return usage.ru_utime + usage.ru_stime

    before = used()
    end = subprocess.run(
        [program, "complete", "--threads", "1"],
        input=board.encode(),
        capture_output=True,
        check=False,
        preexec_fn=lambda: signal.setitimer(signal.ITIMER_PROF, seconds),
    )
    if end.returncode == -signal.SIGPROF:
        return None
    if end.returncode not in (0, 1):
        sys.exit(end.stderr.decode())
    return end.returncode == 0, used() - before


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("boards", nargs="*", default=BOARDS.split())
    parser.add_argument("--queenside", default="target/release/queenside")
    parser.add_argument("--seconds", type=float, default=5.0, help="the limit of each run")
    parser.add_argument("--alone", action="store_true", help="run only Queenside")
    parser.add_argument("--write", action="store_true", help="print the boards and run nothing")
    args = parser.parse_args()

    if args.write:
        print("\n".join(as_text(*free_squares(name)) for name in args.boards), end="")
        return
    print("| Board | Completion | Queenside | CaDiCaL | CP-SAT |\n|---|---|---:|---:|---:|")
    for name in args.boards:
        n, free = free_squares(name)
        results = [run_queenside(args.queenside, as_text(n, free), args.seconds)]
        if not args.alone:
            results += [run_solver(solver, n, free, args.seconds) for solver in (cadical, cp_sat)]
        verdicts = {"yes" if result[0] else "no" for result in results if result}
        if len(verdicts) > 1:
            sys.exit(f"the programs disagree on {name}")
        times = " | ".join(f"{result[1]:.3f}" if result else "-" for result in results)
        print(f"| `{name}` | {''.join(verdicts) or 'unknown'} | {times} |", flush=True)


if __name__ == "__main__":
    main()
