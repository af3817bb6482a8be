"""The check of the stubs against the first release sees each kind of break."""

import subprocess
import sys
from pathlib import Path

import pytest

CHECK = Path(__file__).parents[3] / ".ci" / "compatible.py"
PACKAGE = """
__all__ = ["Board", "sort"]
_Name: TypeAlias = Literal["a", "b"]
class Board:
    @property
    def size(self) -> int: ...
@overload
def sort(values: list, *, key: None = None, name: _Name = "a") -> None: ...
@overload
def sort(values: list, *, key: Callable) -> None: ...
"""


@pytest.mark.skipif(not CHECK.exists(), reason="it needs a checkout")
@pytest.mark.parametrize(
    ("before", "after", "words"),
    [
        ('"b"]', '"b", "c"]', "No break"),
        ("values: list,", "values: list | Deque, more: int = 0,", "No break"),
        ('"Board", ', "", "Board: it is no longer in __all__"),
        ("def size", "def width", "Board.size: it is gone"),
        ("    @property\n", "", "another kind of member"),
        ("-> int", "-> int | None", "can now return"),
        (', "b"]', "]", "no longer takes"),
        ('= "a")', '= "b")', "no longer defaults"),
        ("key: Callable", "by: Callable", "sort: `key`"),
        ("values: list, *,", "*, values: list,", "passed as #0"),
        ("*, key", "*, more: int, key", "has no default"),
    ],
)
def test_only_a_break_fails_the_check(tmp_path, before, after, words):
    for version, text in [("old", PACKAGE), ("new", PACKAGE.replace(before, after))]:
        (tmp_path / version / "queenside").mkdir(parents=True)
        for name in ("__init__.py", "_native.pyi"):
            (tmp_path / version / "queenside" / name).write_text(text)
    command = [sys.executable, CHECK, "old", "new"]
    end = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=False)
    assert words in end.stdout
    assert (end.returncode == 0) == (words == "No break")
