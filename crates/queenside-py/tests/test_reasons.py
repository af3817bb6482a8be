"""Why a board cannot be completed, and completing on threads."""

import itertools

import pytest

import queenside
from queenside import Board

CONFINED = Board(40, blocked=itertools.product(range(20), range(19, 40)))
LINES = {
    "row": lambda row, column: row,
    "column": lambda row, column: column,
    "diagonal": lambda row, column: row - column,
    "anti-diagonal": lambda row, column: row + column,
}


def lines_through(square):
    return {(kind, number(*square)) for kind, number in LINES.items()}


def test_the_count_in_a_reason_can_be_checked():
    reason = queenside.why_impossible(CONFINED)
    assert str(reason) == "rows 0 to 19 have free squares in only 19 columns"
    weights = {(it.kind, LINES[it.kind](*it.first_square)): it.weight for it in reason.lines}
    assert sum(weights.values()) < 0
    for square in set(itertools.product(range(40), repeat=2)) - set(CONFINED.blocked):
        assert sum(weights.get(line, 0) for line in lines_through(square)) >= 0


def test_a_reason_is_drawn_only_where_there_is_one():
    assert "only 19 columns</title>" in queenside.draw_reason(CONFINED).to_svg()
    assert queenside.draw_reason(Board(8)) is None
    with pytest.raises(ValueError, match="128"):
        queenside.draw_reason(Board(129))


def test_a_reason_names_its_forced_queens():
    only_the_corner = Board(4, blocked=[(0, 1), (0, 2), (0, 3), (1, 2), (1, 3)])
    assert queenside.why_impossible(only_the_corner).forced_queens


def test_there_is_a_reason_exactly_where_there_is_no_completion():
    for columns in itertools.product(range(6), repeat=2):
        board = Board(6, enumerate(columns))
        assert (queenside.why_impossible(board) is None) == (queenside.count_completions(board) > 0)


def test_a_search_that_is_stopped_gives_no_verdict():
    with pytest.raises(TimeoutError):
        queenside.why_impossible(Board(100_000), time_limit=0)


@pytest.mark.parametrize(
    "call",
    [
        lambda threads: queenside.complete(Board(40, [(20, 7)]), threads=threads),
        lambda threads: queenside.completions(Board(10), threads=threads),
        lambda threads: queenside.count_completions(Board(11), threads=threads),
        lambda threads: queenside.why_impossible(CONFINED, threads=threads),
        lambda threads: queenside.find(20, first=True, threads=threads),
    ],
)
def test_threads_change_no_result(call):
    assert call(1)
    assert call(1) == call(3) == call(None)
    with pytest.raises(ValueError, match="threads"):
        call(0)
