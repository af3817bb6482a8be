"""The searches of an AI course, step by step."""

import itertools
import json
import subprocess
import sys
from collections import Counter

import pytest

import queenside
from queenside import Event, LocalSearch

SYSTEMATIC = ["naive", "scan", "arrays", "clone", "bitmask", "forward-checking", "mrv", "dlx"]
LOCAL = ["hill-climbing", "annealing", "genetic", "min-conflicts"]
# From Russell and Norvig: its cost is 17, and its eight best moves lead to 12.
BOOK = [4, 5, 6, 3, 4, 5, 6, 5]


def command(line):
    words = [sys.executable, "-m", "queenside", *line.split()]
    return subprocess.run(words, capture_output=True, text=True, check=True).stdout


def cost(columns):
    pairs = itertools.combinations(enumerate(columns), 2)
    return sum(abs(left - right) in (0, lower - upper) for (upper, left), (lower, right) in pairs)


@pytest.mark.parametrize("algorithm", SYSTEMATIC)
def test_replaying_the_events_of_a_search_gives_every_solution(algorithm):
    queens, found = [], []
    for event in queenside.events(4, algorithm=algorithm):
        if event.kind == "place":
            queens.append(event.square)
        elif event.kind == "remove":
            assert queens.pop() == event.square
        elif event.kind == "solution":
            assert sorted(queens) == list(enumerate(event.solution))
            found.append(event.solution)
    assert sorted(found) == list(queenside.solutions(4))
    assert queenside.count(4, algorithm=algorithm) == 2


def test_events_say_what_is_refused_free_chosen_and_dead():
    assert Event("refuse", (1, 1), "diagonal") in queenside.events(4)
    looking_ahead = list(queenside.events(4, algorithm="forward-checking"))
    assert Event("domains", domains={1: [2, 3], 2: [1, 3], 3: [1, 2]}) in looking_ahead
    assert Event("dead-end", line="row", index=2) in looking_ahead
    assert Event("choose", line="row", index=0) in queenside.events(4, algorithm="mrv")


def test_events_are_lazy_and_stay_ended():
    assert next(queenside.events(64)) == Event("try", (0, 0))
    events = queenside.events(1)
    assert Counter(event.kind for event in events)["solution"] == 1
    assert list(events) == []


@pytest.mark.parametrize("algorithm", LOCAL)
def test_the_steps_have_true_costs_and_end_where_the_run_does(algorithm):
    search = LocalSearch(8, algorithm, seed=3, max_steps=200)
    steps, run = list(search.steps()), search.run()
    assert steps[0].action == "start"
    assert all(step.cost == cost(step.columns) for step in steps)
    assert (steps[-1].columns, steps[-1].number) == (run.columns, run.steps)
    assert run.costs == [(step.number, step.cost) for step in steps]
    assert run.solution == (queenside.Solution(run.columns) if run.cost == 0 else None)
    for before, step in itertools.pairwise(steps):
        expected = list(before.columns)
        if step.action == "move":
            row, column = step.move[1]
            expected[row] = column
        assert step.action in ("restart", "breed") or step.columns == expected


def test_annealing_cools_and_rejects():
    search = LocalSearch(20, "annealing", seed=1, temperature=2, cooling=0.5, max_steps=30)
    steps = list(search.steps())
    assert steps[3].temperature == steps[2].temperature / 2 <= 1
    assert "reject" in {step.action for step in steps}
    assert search.run().out_of_steps


def test_a_child_has_the_rows_of_its_parents():
    steps = LocalSearch(10, "genetic", seed=1, population=6, mutation=0).steps()
    first, second = itertools.islice(steps, 2)
    assert [member.parents for member in first.population] == [None] * 6
    for child in second.population:
        top, bottom = (first.population[parent].columns for parent in child.parents)
        assert child.columns == top[: child.cut] + bottom[child.cut :]


def test_the_books_state_has_the_books_costs():
    table = queenside.move_costs(BOOK)
    assert min(Counter(itertools.chain(*table)).items()) == (12, 8)
    assert table[2][0] == cost([*BOOK[:2], 0, *BOOK[3:]])
    steps = LocalSearch(8, "hill-climbing", start=BOOK).steps()
    assert [next(steps).cost, next(steps).cost] == [17, 12]


def test_an_experiment_is_the_commands():
    ours = LocalSearch(8, "hill-climbing", seed=5, sideways=3, restarts=1).experiment(200)
    flags = "--algorithm hill-climbing --seed 5 --sideways 3 --restarts 1 --runs 200 --json"
    assert 0 < ours.solved < 200
    assert vars(ours).items() <= json.loads(command(f"find 8 {flags}")).items()


def test_a_search_tells_the_seed_that_it_drew():
    search = LocalSearch(30, "min-conflicts")
    assert repr(search) == f"LocalSearch(30, 'min-conflicts', seed={search.seed})"
    assert LocalSearch(30, "min-conflicts", seed=search.seed).run() == search.run()


@pytest.mark.parametrize(
    ("made", "line"),
    [
        (lambda: queenside.search_tree(4, algorithm="mrv"), "trace 4 --algorithm mrv -o x.svg"),
        (
            lambda: LocalSearch(8, "annealing", seed=2).plot(3),
            "find 8 --algorithm annealing --seed 2 --runs 3 --plot x.svg",
        ),
        (
            lambda: LocalSearch(8, "genetic", seed=2, max_steps=5).trace(),
            "trace 8 --algorithm genetic --seed 2 --max-steps 5 -o x.html",
        ),
        (
            lambda: queenside.draw(BOOK, costs=True, coordinates="chess", title="Book"),
            "show book --input-base 0 --costs --coordinates chess --title Book -o x.svg",
        ),
    ],
)
def test_pictures_and_pages_are_the_commands(made, line, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "book").write_text(str(BOOK))
    command(line)
    theirs = tmp_path / line.split()[-1]
    made().save(theirs.with_stem("ours"))
    assert theirs.with_stem("ours").read_bytes() == theirs.read_bytes()


def test_puzzles_differ_and_run_out():
    handout = queenside.puzzles(8, 6, seed=1)
    assert (len(set(handout)), handout[0]) == (6, queenside.puzzle(8, seed=1))
    assert len(queenside.puzzles(4, 100, seed=1)) == 8
    assert queenside.puzzles(3, 5) == []


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: LocalSearch(8, "annealing", sideways=3), "`sideways` is for hill-climbing"),
        (lambda: LocalSearch(8, "annealing", cooling=float("nan")), "`cooling` must"),
        (lambda: LocalSearch(8, "genetic", population=10**30), "`population` must"),
        (lambda: LocalSearch(4, "genetic", start=BOOK), "`start` has size 8"),
        (lambda: LocalSearch(2, "genetic", start=[0, None]), "one queen in each row"),
        (lambda: LocalSearch(8, "dlx"), "'hill-climbing'"),
        (lambda: LocalSearch(10**9, "annealing"), "1,?000"),
        (lambda: LocalSearch(8, "annealing").experiment(0), "at least one"),
        (lambda: LocalSearch(65, "annealing").trace(), "64"),
        (lambda: queenside.trace(8, algorithm="genetic"), "use LocalSearch"),
        (lambda: queenside.events(65), "64"),
        (lambda: queenside.search_tree(12), "600"),
        (lambda: queenside.move_costs(queenside.find(1001)), "1000"),
        (lambda: queenside.draw(BOOK, coordinates="polar"), "'chess'"),
        (lambda: queenside.puzzles(101, 2), "100"),
    ],
)
def test_a_bad_argument_is_refused_by_name(call, words):
    with pytest.raises(ValueError, match=words):
        call()
