#!/usr/bin/env python3
"""Compiles every oracle of `docoracle compile --format jsonl` with javac, over raw types.

usage: docoracle compile PATH --format jsonl | javac_oracles.py [--classpath CP] [--javac JAVAC]

Prints each expression that does not compile, then the counts. Exits 1 if there is one.
"""

import argparse
import json
import re
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

METHODS_PER_CLASS = 500
OLD = " ".join(
    f"static {t} $old({t} v) {{ return v; }}" for t in ("int", "long", "double", "boolean", "char")
)


def bodies(oracle: dict[str, Any]) -> Iterator[str]:
    for field in ("guard", "condition"):
        if field in oracle:
            yield f"boolean $holds = {oracle[field]};"
    for field in ("call", "expression"):
        if field in oracle:
            yield (
                f"Object $value = {oracle[field]};" if oracle[field].startswith("(") else f"{oracle[field]};"
            )
    if "outcome" in oracle and not oracle["outcome"].startswith("throws "):
        yield f"Object $value = {oracle['outcome']};"
    if "exception" in oracle:
        yield f"Class<? extends Throwable> $class = {oracle['exception']}.class;"


def methods(record: dict[str, Any]) -> Iterator[tuple[str, str]]:
    variables = [f"{p['type']} {p['name']}" for p in record["parameters"]]
    if record["member"] == "<init>":
        variables.append(f"{record['class']} $result")
    elif not record["static"]:
        variables.append(f"{record['class']} $this")
    if record["returns"] != "void":
        variables.append(f"{record['returns']} $result")
    for oracle in record["oracles"]:
        for body in bodies(oracle):
            # A parameter's type may be one that only its package can name.
            used = [v for v in variables if v.split()[1] in re.findall(r"[\w$]+", body)]
            yield (
                f"({', '.join(used)}) throws Throwable {{ {body} }}",
                f"{record['class']}#{record['member']}",
            )


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--classpath", default=".")
    parser.add_argument("--javac", default="javac")
    parser.add_argument("options", nargs="*", help="more options for javac, after --")
    arguments = parser.parse_args()
    records = [json.loads(line) for line in sys.stdin]
    distinct = list(dict(method for record in records for method in methods(record)).items())
    with tempfile.TemporaryDirectory() as folder:
        files = []
        for start in range(0, len(distinct), METHODS_PER_CLASS):
            lines = [
                f"void m{n}{text}" for n, (text, _) in enumerate(distinct[start : start + METHODS_PER_CLASS])
            ]
            lines[0] = f"class O{start} {{ {lines[0]}"
            files.append(Path(folder, f"O{start}.java"))
            files[-1].write_text(
                "\n".join([*lines, f"static <T> T $old(T v) {{ return v; }} {OLD} }}"]), "utf-8"
            )
        command = [
            arguments.javac,
            "-encoding",
            "UTF-8",
            "-proc:none",
            "-nowarn",
            "-Xmaxerrs",
            "9999",
            "-d",
            folder,
        ]
        command += ["-cp", arguments.classpath, *arguments.options, *map(str, files)]
        javac = subprocess.run(command, capture_output=True, text=True, check=False)
    errors = re.findall(r"O(\d+)\.java:(\d+): error: (.*)", javac.stderr)
    failed = {int(start) + int(line) - 1: message for start, line, message in errors}
    for index, message in failed.items():
        print(f"{distinct[index][1]}: {message}\n    {distinct[index][0]}")
    if javac.returncode and not failed:
        print(javac.stderr)
    oracles = sum(len(record["oracles"]) for record in records)
    print(f"{oracles} oracles, {len(distinct)} distinct expressions, {len(failed)} that do not compile")
    return 1 if javac.returncode else 0


if __name__ == "__main__":
    sys.exit(main())
