"""200 frames at 1280x720 must become a GIF within 6 s and 500 MB: python -m tests.benchmarks export

The whole command is measured, with its start and its training.
"""

import resource
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from PIL import Image

SECONDS, MEGABYTES, FRAMES = 6.0, 500, 200
CASES = {
    "AdaBoost, by round": "moons --set n_estimators=200",
    "random forest, by round": "moons --method random-forest --set n_estimators=200",
    "gradient boosting, by round": "wave --method gradient-boosting --set n_estimators=200",
    "AdaBoost, by phase": "moons --rounds 1:3",
}


def children():
    """Their processor seconds so far, and the most memory that any has held."""
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3)


def main():
    print(f"{'':30}{'frames':>7}{'clock s':>9}{'cpu s':>7}{'peak MB':>9}{'file MB':>9}")
    for title, words in CASES.items():
        with tempfile.TemporaryDirectory() as folder:
            path, start, before = Path(folder, "a.gif"), time.perf_counter(), children()[0]
            command = [sys.executable, "-m", "ensemble_gui", "export", *words.split(), "-o", path]
            subprocess.run([*command, "--size", "1280x720"], check=True)
            seconds, (busy, megabytes) = time.perf_counter() - start, children()
            with Image.open(path) as gif:
                frames = gif.n_frames
            is_met = seconds <= SECONDS * max(1, frames / FRAMES) and megabytes <= MEGABYTES
            figures = f"{seconds:9.1f}{busy - before:7.1f}{megabytes:9.0f}{path.stat().st_size / 1e6:9.1f}"
            print(f"{title:30}{frames:7}{figures}  {'met' if is_met else 'MISSED'}", flush=True)


if __name__ == "__main__":
    main()
