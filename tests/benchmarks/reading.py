"""Time the opening of a twelve-column table at two sizes: python -m tests.benchmarks.reading

The goals: 100,000 rows within 2 s and 500 MB, and ten times the rows within twelve times the time.
"""

import multiprocessing
import resource
import sys
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import numpy as np

from ensemble_gui.data import Origin
from ensemble_gui.scene.experiment import Data
from ensemble_gui.scene.files.opening import open_table

SIZES = (100_000, 1_000_000)
REPEATS = 2


def write_table(path, rows):
    """An identifier, seven measurements (one with gaps), a count, a date, a category and a class."""
    random = np.random.default_rng(0)
    numbers = random.normal(50, 20, (7, rows)).round(3)
    columns = [
        np.arange(1, rows + 1),
        *numbers[:6],
        np.where(random.random(rows) < 0.05, "NA", numbers[6].astype(str)),
        random.integers(0, 5000, rows),
        np.datetime64("2020-01-01") + random.integers(0, 1500, rows),
        random.choice(["north", "south", "east", "west"], rows),
        np.where(numbers[0] + numbers[1] + random.normal(0, 20, rows) > 100, "yes", "no"),
    ]
    with path.open("w") as file:
        file.write("id,a,b,c,d,e,f,g,count,day,region,outcome\n")
        file.writelines(
            ",".join(row) + "\n" for row in zip(*(c.astype(str).tolist() for c in columns), strict=True)
        )


def measure(path, small):
    """All that the window's worker does to open the file: wall and processor seconds, and peak megabytes."""
    list(open_table(Origin(small), Data()))  # imports are no part of how the time grows
    wall, processor = time.perf_counter(), time.process_time()
    list(open_table(Origin(path), Data()))
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3)
    return time.perf_counter() - wall, time.process_time() - processor, peak


def in_a_fresh_process(job, *arguments):
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        return pool.submit(job, *arguments).result()


def main():
    best = []
    with tempfile.TemporaryDirectory() as folder:
        small, path = Path(folder) / "small.csv", Path(folder) / "table.csv"
        write_table(small, 100)
        for rows in SIZES:
            in_a_fresh_process(write_table, path, rows)
            best.append(np.min([in_a_fresh_process(measure, path, small) for _ in range(REPEATS)], axis=0))
            wall, processor, peak = best[-1]
            print(f"{rows:>9,} rows: {wall:.2f} s ({processor:.2f} s of processor time), {peak:,.0f} MB")
    wall, processor, _ = best[1] / best[0]
    print(f"Ten times the rows: {wall:.1f} times the time ({processor:.1f} times the processor time)")


if __name__ == "__main__":
    main()
