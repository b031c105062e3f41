"""How much faster `sigdesk evaluate` is on two cores than on one. The target is 1.7 times.

Usage: python benchmarks/evaluate_cores.py CORPORA [CORPUS...]

Each figure is the wall time of the whole command, start-up included, so run it on a quiet
machine. It pins the command to its cores, which needs Linux.
"""

import os
import subprocess
import sys
import time
from pathlib import Path

CORPORA = ("pen/svc-task1", "scans/cedar")
LIMITS = ("LOKY_MAX_CPU_COUNT", "OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS")


def timed(corpus, cores):
    """Seconds, and what the command printed."""
    environment = {name: value for name, value in os.environ.items() if name not in LIMITS}
    command = [sys.executable, "-m", "sigdesk", "evaluate", corpus, "--json"]
    pinned = ["taskset", "--cpu-list", ",".join(map(str, cores)), *command]
    began = time.perf_counter()
    done = subprocess.run(pinned, env=environment, capture_output=True, check=True)
    return time.perf_counter() - began, done.stdout


def main(folder, *corpora):
    cores = sorted(os.sched_getaffinity(0))
    print(f"{'':16} {'1 core':>8} {'2 cores':>8} {'faster':>7}  same figures")
    for name in corpora or CORPORA:
        (two, parallel), (one, serial) = (timed(Path(folder, name), cores[:n]) for n in (2, 1))
        print(f"{name:16} {one:6.1f} s {two:6.1f} s {one / two:6.2f}x  {serial == parallel}")


if __name__ == "__main__":
    main(*sys.argv[1:])
