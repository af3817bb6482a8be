"""List, count, find, complete, verify and draw the solutions of the n-queens problem.

>>> import queenside
>>> queenside.count(8)
92
>>> next(queenside.solutions(8))
Solution([0, 4, 7, 5, 2, 6, 1, 3])

Row 0 is the top row and column 0 the left one.
"""

from . import _native
from ._native import (
    Board,
    Deque,
    LocalSearch,
    Picture,
    Progress,
    Solution,
    Trace,
    Verdict,
    approximate_count,
    bucket_sort,
    complete,
    completions,
    count,
    count_completions,
    decide,
    draw,
    draw_reason,
    events,
    export,
    find,
    generate,
    mark,
    move_costs,
    puzzle,
    puzzles,
    read,
    search_tree,
    solutions,
    solve_n_queens,
    trace,
    verify,
    why_impossible,
)
from ._records import (
    Approximation,
    Decision,
    Event,
    Experiment,
    Marks,
    Member,
    Reason,
    Run,
    Step,
    WeightedLine,
)

__version__: str = _native.VERSION
__all__ = [
    "Approximation",
    "Board",
    "Decision",
    "Deque",
    "Event",
    "Experiment",
    "LocalSearch",
    "Marks",
    "Member",
    "Picture",
    "Progress",
    "Reason",
    "Run",
    "Solution",
    "Step",
    "Trace",
    "Verdict",
    "WeightedLine",
    "approximate_count",
    "bucket_sort",
    "complete",
    "completions",
    "count",
    "count_completions",
    "decide",
    "draw",
    "draw_reason",
    "events",
    "export",
    "find",
    "generate",
    "mark",
    "move_costs",
    "puzzle",
    "puzzles",
    "read",
    "search_tree",
    "solutions",
    "solve_n_queens",
    "trace",
    "verify",
    "why_impossible",
]
