"""Draws the share of solvable random boards, and the effort, against the number of given queens.

It needs the `queenside` command and `pip install matplotlib`. It also prints its figures.
"""

import argparse
import json
import statistics
import subprocess

import matplotlib.pyplot as plt

#: For each size, the open rows at which Gent, Jefferson and Nightingale found half solvable.
PUBLISHED = {20: 10, 43: 15, 75: 20, 119: 25}


def measure(queenside: str, n: int, queens: int, boards: int) -> tuple[float, float]:
    """The share of the boards that is solvable, and the mean of their nodes."""
    generate = [queenside, "generate", f"{n}", f"--queens={queens}", f"--boards={boards}"]
    text = subprocess.check_output([*generate, f"--seed={queens}"])
    complete = [queenside, "complete", "--json"]
    end = subprocess.run(complete, input=text, capture_output=True, check=False)
    # Exit code 1 only says that some board is impossible.
    if end.returncode not in (0, 1):
        raise SystemExit(end.stderr.decode())
    records = [json.loads(line) for line in end.stdout.splitlines()]
    solvable = statistics.fmean(record["verdict"] == "solvable" for record in records)
    return solvable, statistics.fmean(int(record["nodes"]) for record in records)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--queenside", default="queenside", help="the command")
    parser.add_argument("--boards", type=int, default=1000, help="for each point")
    parser.add_argument("--output", default="phase-transition.png")
    args = parser.parse_args()

    figure, axes = plt.subplots(2, len(PUBLISHED), sharex="col", sharey="row", figsize=(9, 4.5))
    print("n\tqueens\topen rows\tsolvable\tmean nodes")
    for (n, open_rows), shares, efforts in zip(PUBLISHED.items(), *axes, strict=True):
        given = range(n - open_rows - 10, n - open_rows + 6)
        points = [measure(args.queenside, n, queens, args.boards) for queens in given]
        for queens, (share, nodes) in zip(given, points, strict=True):
            print(f"{n}\t{queens}\t{n - queens}\t{share:.3f}\t{nodes:.0f}", flush=True)
        shares.plot(given, [share for share, _ in points], marker=".")
        efforts.plot(given, [nodes for _, nodes in points], marker=".")
        shares.set_title(f"n = {n}")
        efforts.set(xlabel="queens given", xticks=given[::5])
        for panel in (shares, efforts):
            panel.axvline(n - open_rows, color="grey", linestyle=":")
            panel.grid(axis="y", alpha=0.3)
    axes[0][0].set_ylabel("share solvable")
    axes[1][0].set_ylabel("mean nodes")
    figure.tight_layout()
    figure.savefig(args.output)


if __name__ == "__main__":
    main()
