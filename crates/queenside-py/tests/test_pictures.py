import html
import re
from xml.etree import ElementTree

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
