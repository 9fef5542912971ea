#!/usr/bin/env python3
"""Runs a command on Linux, and prints its wall time, its CPU time and the most memory that it and
its descendants held at once. `time` reports only the largest single process.

Usage: benches/cost.py COMMAND [ARGUMENT...]
"""

import os
import resource
import subprocess
import sys
import time
from pathlib import Path

SAMPLE_SECONDS = 0.1


def resident_bytes(process: int) -> int:
    """That of the process and all below it."""
    folder = Path("/proc") / str(process)
    try:
        own = int((folder / "statm").read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE")
        children = [child for task in folder.glob("task/*/children") for child in task.read_text().split()]
    except OSError:
        return 0
    return own + sum(resident_bytes(int(child)) for child in children)


def main(command: list[str]) -> int:
    if not command:
        print(__doc__, file=sys.stderr)
        return 2
    start = time.monotonic()
    peak = 0
    with subprocess.Popen(command) as process:
        while process.poll() is None:
            peak = max(peak, resident_bytes(process.pid))
            time.sleep(SAMPLE_SECONDS)
    wall = time.monotonic() - start
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    cpu = usage.ru_utime + usage.ru_stime
    print(f"{wall:.1f} s wall, {cpu:.1f} s CPU, {peak / 1e6:.0f} MB in all", file=sys.stderr)
    return process.returncode


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
