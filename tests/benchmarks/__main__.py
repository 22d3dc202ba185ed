"""Time each method beside its single-threaded peer: python -m tests.benchmarks [METHOD ...] [TABLE ...]

With no method named, all are timed; with no table, only moons; "all" stands for every table.
"""

import argparse
import copy
import time
import tracemalloc

import numpy as np
from sklearn.utils import get_tags
from threadpoolctl import threadpool_limits

from ensemble_gui.algorithms import METHODS
from ensemble_gui.algorithms.training import Training

from .workloads import QUERY_ROWS, WORKLOADS, method_for, peer_for, tables

GRID = 512
JOBS = ("fit", f"{GRID}x{GRID} regions", f"predict {QUERY_ROWS:,}")
# Quick jobs are repeated for about this long, and the best time is kept.
SECONDS = 0.4


def best_time(job):
    times = []
    while sum(times) < SECONDS and len(times) < 15:
        start = time.perf_counter()
        job()
        times.append(time.perf_counter() - start)
    return min(times)


def peak_megabytes(job):
    tracemalloc.start()
    try:
        return job(), tracemalloc.get_traced_memory()[1] / 1e6
    finally:
        tracemalloc.stop()


def comparison(ours, theirs):
    mine = best_time(ours)
    if theirs is None:
        return f"{1e3 * mine:9.1f}{'-':>9}{'-':>8}"
    peers = best_time(theirs)
    return f"{1e3 * mine:9.1f}{1e3 * peers:9.1f}{peers / mine:7.1f}x"


def row(name, workload):
    X, y, queries = tables(workload)
    method = method_for(name, workload)
    if method.unfit_reason(Training.of(X, y)):
        return None
    run, megabytes = peak_megabytes(lambda: method.fit(X, y))
    xs, ys = (np.linspace(np.nanmin(column), np.nanmax(column), GRID) for column in X.T[:2])
    points = np.tile(run.data.medians, (GRID * GRID, 1))
    points[:, :2] = np.stack(np.meshgrid(xs, ys), axis=-1).reshape(-1, 2)
    # A copy of a run that has never painted has no canvas, so every call is a first call.
    ours = (lambda: method.fit(X, y), lambda: copy.copy(run).regions(xs, ys), lambda: run.predict(queries))

    peer = peer_for(method, workload)

    def scores():
        names = ("predict_proba", "score_samples", "predict")
        return next(getattr(peer, name) for name in names if hasattr(peer, name))(points)

    theirs = (lambda: peer.fit(X, y), scores, lambda: peer.predict(queries))
    if workload.gaps and (name == "output-codes" or not get_tags(peer).input_tags.allow_nan):
        theirs = (None,) * len(JOBS)
    cells = " |".join(comparison(*pair) for pair in zip(ours, theirs, strict=True))
    return f"{name:18}{len(run):4} |{cells} |{megabytes:7.0f}  {type(peer).__name__}"


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("names", nargs="*", metavar="NAME", help=", ".join([*METHODS, *WORKLOADS, "all"]))
    names = parser.parse_args().names
    if unknown := set(names) - {*METHODS, *WORKLOADS, "all"}:
        parser.error(f"no method or table is called {', '.join(sorted(unknown))}")
    methods = [name for name in METHODS if name in names] or list(METHODS)
    for title in [name for name in WORKLOADS if name in names or "all" in names] or ["moons"]:
        print(f"\n{title}: {WORKLOADS[title]}; times in ms")
        print(f"{'':22} |" + " |".join(f"{job:^26}" for job in JOBS) + " | fit MB")
        print(f"{'method':15}members |" + " |".join([f"{'ours':>9}{'peer':>9}{'ratio':>8}"] * 3) + " |")
        for name in methods:
            if line := row(name, WORKLOADS[title]):
                print(line, flush=True)


if __name__ == "__main__":
    with threadpool_limits(1):
        main()
