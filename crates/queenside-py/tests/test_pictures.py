import html
import re
import subprocess
import sys
from xml.etree import ElementTree

import numpy as np
import pytest

import queenside
from queenside import Board


def marks(svg, name):
    return svg.count(f'href="#queenside-{name}"')


def test_a_notebook_gets_a_picture_of_every_board():
    assert marks(queenside.find(8)._repr_svg_(), "queen") == 8
    assert marks(Board(8, blocked=[(1, 1)])._repr_svg_(), "blocked") == 1
    assert len(queenside.find(1_000_000)._repr_svg_()) < 500_000
    assert Board(1000, blocked=[(1, 1)])._repr_svg_() is None


def test_draw_passes_its_options_on():
    given = Board(4, [(0, 1)])
    svg = queenside.draw(given, [1, 3, 0, 2], attacks=True, instance=given, title="<b>").to_svg()
    assert [marks(svg, name) for name in ("given", "queen", "attacked")] == [2, 3, 9 + 12]
    assert ElementTree.fromstring(svg).findtext("{*}title") == "<b>"


def test_a_file_gets_the_format_of_its_name(tmp_path):
    picture = queenside.draw([1, 3, 0, 2])
    picture.save(tmp_path / "a.svg")
    picture.save(str(tmp_path / "a.PNG"))
    assert (tmp_path / "a.svg").read_text() == picture._repr_svg_()
    assert (tmp_path / "a.PNG").read_bytes() == picture.to_png()
    assert picture.to_png().startswith(b"\x89PNG")
    with pytest.raises(ValueError, match="must end in"):
        picture.save(tmp_path / "a.jpg")
    with pytest.raises(FileNotFoundError, match="missing"):
        picture.save(tmp_path / "missing" / "a.svg")


def test_what_cannot_be_drawn_fails_at_once():
    with pytest.raises(ValueError, match="no board"):
        queenside.draw()
    with pytest.raises(ValueError, match="up to n = 128"):
        queenside.draw(queenside.find(200), attacks=True)


def test_a_notebook_gets_the_whole_page_of_a_trace_in_a_frame(tmp_path):
    trace = queenside.trace(5, algorithm="scan", title='"><script>')
    trace.save(tmp_path / "a.html")
    page = (tmp_path / "a.html").read_text(encoding="utf-8")
    assert 'data-size="5" data-search="scan"' in page
    frame = re.fullmatch(r'<iframe [^<>]* srcdoc="([^"<>]*)"></iframe>', trace._repr_html_())
    assert html.unescape(frame[1]) == page


@pytest.mark.parametrize("n", [1, 4, 6])
@pytest.mark.parametrize("container", [list, tuple, iter])
def test_a_collection_of_boards_is_drawn_as_a_sheet(container, n):
    boards = list(queenside.solutions(n))
    assert queenside.draw(container(boards)).to_svg() == queenside.draw(*boards).to_svg()


@pytest.mark.parametrize(
    "boards",
    [
        [[1, 3, 0, 2], [2, 0, 3, 1]],
        np.array([[1, 3, 0, 2], [2, 0, 3, 1]]),
        [[None, 1, None, None]],
        [Board(2), Board(3)],
        {queenside.find(4)},
        queenside.solve_n_queens(4),
    ],
)
def test_the_boards_of_a_collection_can_be_given_in_any_way(boards):
    assert queenside.draw(boards).to_svg() == queenside.draw(*boards).to_svg()


@pytest.mark.parametrize("board", [np.eye(4)[[1, 3, 0, 2]], [".Q..", "...Q", "Q...", "..Q."]])
def test_rows_are_still_one_board(board):
    assert queenside.draw(board).to_svg() == queenside.draw([1, 3, 0, 2]).to_svg()


@pytest.mark.parametrize(
    ("boards", "error", "words"),
    [
        (queenside.solutions(20), ValueError, "sheet"),
        (queenside.solutions(3), ValueError, "no board"),
        ([queenside.find(4), 5], TypeError, "not int"),
        ([(0, 1), (1, 3)], TypeError, "pairs as Board"),
        (8, TypeError, "a board is"),
    ],
)
def test_a_collection_that_cannot_be_drawn_is_refused(boards, error, words):
    with pytest.raises(error, match=words):
        queenside.draw(boards)


@pytest.mark.skipif(sys.platform == "win32", reason="it limits the size of files")
@pytest.mark.parametrize("value", ["draw(find(8))", "trace(4)"])
def test_a_failed_save_keeps_the_old_file(tmp_path, value):
    (tmp_path / "old.svg").write_text("old")
    script = f"""
from queenside import *
import resource
resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100))
{value}.save("old.svg")
"""
    command = [sys.executable, "-c", script]
    end = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=False)
    assert "OSError" in end.stderr
    assert [file.read_text() for file in tmp_path.iterdir()] == ["old"]
