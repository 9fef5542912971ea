#!/usr/bin/env python3
"""Times `docoracle check` on a library against a plain javac of its sources: with an empty cache, again
with nothing changed, and after one class's code has been edited and recompiled. Linux only.

Usage: benches/search.py DOCORACLE LIBRARY-sources.jar LIBRARY.jar FILE OLD NEW

The edit replaces the text OLD with NEW in FILE, which is a path within the sources. For Commons Lang:

    org/apache/commons/lang3/math/Fraction.java 'return numerator / denominator;' 'return numerator;'

The library must need no other. The harness is compiled beforehand, as that is done once for an installation.
"""

import os
import resource
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
import zipfile
from pathlib import Path
from typing import NamedTuple

from cost import resident_bytes

ROUNDS = 3
SAMPLE_SECONDS = 0.1
# It reads any bytes, and what it makes of them matters little to the time.
JAVAC = ["javac", "-nowarn", "-proc:none", "-encoding", "ISO-8859-1"]


class Cost(NamedTuple):
    wall: float
    cpu: float
    peak: int
    output: bytes


def children_cpu() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def measure(command: list[str], folder: Path, statuses: tuple[int, ...] = (0,)) -> Cost:
    environment = {**os.environ, "DOCORACLE_CACHE": str(folder / "cache"), "DOCORACLE_NO_CACHE": "0"}
    start, cpu, peak = time.monotonic(), children_cpu(), 0
    with tempfile.TemporaryFile() as output, tempfile.TemporaryFile() as errors:
        with subprocess.Popen(command, cwd=folder, env=environment, stdout=output, stderr=errors) as process:
            while process.returncode is None:
                peak = max(peak, resident_bytes(process.pid))
                try:
                    process.wait(SAMPLE_SECONDS)
                except subprocess.TimeoutExpired:
                    pass
        wall = time.monotonic() - start
        output.seek(0)
        errors.seek(0)
        if process.returncode not in statuses:
            sys.exit(f"{command[0]} failed:\n{errors.read().decode(errors='replace')}")
        return Cost(wall, children_cpu() - cpu, peak, output.read())


def replace_entries(jar: Path, entries: dict[str, bytes]) -> None:
    with zipfile.ZipFile(jar) as old:
        kept = {name: old.read(name) for name in old.namelist()}
    with zipfile.ZipFile(jar, "w", zipfile.ZIP_DEFLATED) as new:
        for name, content in {**kept, **entries}.items():
            new.writestr(name, content)


def edit(folder: Path, file: str, old: str, new: str) -> None:
    """Changes the source and its classes in the two jars, as a build would."""
    with zipfile.ZipFile(folder / "sources.jar") as sources:
        text = sources.read(file)
    if old.encode() not in text:
        sys.exit(f"{file} does not have {old!r}")
    text = text.replace(old.encode(), new.encode())
    with tempfile.TemporaryDirectory() as scratch:
        copy, classes = Path(scratch, Path(file).name), Path(scratch, "classes")
        copy.write_bytes(text)
        measure([*JAVAC, "-g", "-cp", "library.jar", "-d", str(classes), str(copy)], folder)
        compiled = {str(path.relative_to(classes)): path.read_bytes() for path in classes.rglob("*.class")}
    replace_entries(folder / "sources.jar", {file: text})
    replace_entries(folder / "library.jar", compiled)


def one_round(arguments: list[str], folder: Path) -> dict[str, Cost]:
    program, sources, library, file, old, new = arguments
    shutil.copy(sources, folder / "sources.jar")
    shutil.copy(library, folder / "library.jar")
    with zipfile.ZipFile(sources) as archive:
        archive.extractall(folder / "src")
    files = [str(path) for path in (folder / "src").rglob("*.java")]
    check = [str(Path(program).resolve()), "check", "--models", "off"]
    (folder / "One.java").write_text(
        "public class One { /** @return 1 */ public static int one() { return 1; } }"
    )
    measure([*check, "One.java", "--no-cache"], folder)

    check += ["sources.jar", "--classpath", "library.jar"]
    costs = {"javac": measure([*JAVAC, "-d", "classes", *files], folder)}
    costs["check, empty cache"] = first = measure(check, folder, (0, 1))
    costs["check, unchanged"] = second = measure(check, folder, (0, 1))
    if first.output != second.output:
        sys.exit("the second run printed something else than the first")
    edit(folder, file, old, new)
    costs["check, one class edited"] = measure(check, folder, (0, 1))
    return costs


def main(arguments: list[str]) -> int:
    if len(arguments) != 6:
        print(__doc__, file=sys.stderr)
        return 2
    rounds = []
    for _ in range(ROUNDS):
        with tempfile.TemporaryDirectory() as folder:
            rounds.append(one_round(arguments, Path(folder)))
    print(f"Medians of {ROUNDS} rounds on {len(os.sched_getaffinity(0))} cores; memory is the most of any.\n")
    print("| Run | Wall, s | CPU, s | Wall, in javacs | CPU, in javacs | Memory, MB |")
    print("|---|---|---|---|---|---|")
    for name in rounds[0]:
        pairs = [(costs[name], costs["javac"]) for costs in rounds]
        rows = [(own.wall, own.cpu, own.wall / javac.wall, own.cpu / javac.cpu) for own, javac in pairs]
        medians = " | ".join(f"{statistics.median(column):.2f}" for column in zip(*rows))
        print(f"| {name} | {medians} | {max(own.peak for own, _ in pairs) / 1e6:.0f} |")
    return 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
