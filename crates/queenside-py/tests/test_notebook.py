"""A real notebook, run by a real kernel."""

import os
import subprocess
import sys

import nbformat

CELLS = [
    "import queenside\nqueenside.find(8)",
    "queenside.puzzle(8, seed=1)",
    "queenside.draw(list(queenside.solutions(6)))",
    "queenside.trace(4)",
    "queenside.count(12, progress=print, checkpoint='q12')",
    "import numpy as np\nnp.diff(queenside.find(4).to_numpy())",
    "queenside.LocalSearch(8, 'annealing', seed=1).plot(3)",
]


def test_a_notebook_shows_boards_pictures_traces_and_progress(tmp_path):
    cells = [nbformat.v4.new_code_cell(source) for source in CELLS]
    nbformat.write(nbformat.v4.new_notebook(cells=cells), tmp_path / "queens.ipynb")
    # The user's own kernels and settings stay out of it.
    folders = ["JUPYTER_DATA_DIR", "JUPYTER_CONFIG_DIR", "IPYTHONDIR"]
    environment = os.environ | dict.fromkeys(folders, str(tmp_path))
    for options in (["--execute", "--inplace"], ["--to=html"]):
        command = [sys.executable, "-m", "nbconvert", *options, "queens.ipynb"]
        subprocess.run(command, cwd=tmp_path, env=environment, check=True, timeout=300)

    executed = nbformat.read(tmp_path / "queens.ipynb", as_version=4)
    solution, puzzle, sheet, trace, count, steps, plot = (cell.outputs for cell in executed.cells)
    queen = 'href="#queenside-queen"'
    assert solution[0].data["image/svg+xml"].count(queen) == 8
    assert 0 < puzzle[0].data["image/svg+xml"].count(queen) < 8
    assert sheet[0].data["image/svg+xml"].count(queen) == 4 * 6
    assert trace[0].data["text/html"].startswith("<iframe")
    assert "100.0% done" in "".join(output.get("text", "") for output in count)
    assert count[-1].data["text/plain"] == "14200"
    assert steps[0].data["text/plain"] == "array([ 2, -3,  2])"
    assert "Cost against step" in plot[0].data["image/svg+xml"]

    page = (tmp_path / "queens.html").read_text(encoding="utf-8")
    assert page.count("data:image/svg+xml;base64") >= 3
    assert "srcdoc=" in page
