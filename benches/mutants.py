#!/usr/bin/env python3
"""Measures `docoracle mutate` on a Rasa bot, with the light pipeline. Linux only.

speed DOCORACLE BOT PYTHON [--sample N] [--seed N]
    The CPU time of a whole run, per mutant, against `rasa train` and `rasa test` on a sample of the
    mutants, and whether the verdicts and the failing stories are the same. PYTHON has Rasa 3.6.
agreement ONE.jsonl OTHER.jsonl
    How often two runs, such as Rasa's and the simulator's, give the same verdict.
"""

from __future__ import annotations

import argparse
import json
import os
import re
import resource
import shutil
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path
from typing import Any

LIGHT = Path(__file__).resolve().parent.parent / "src/mutate/hosts/light.yml"
ENVIRONMENT = {**os.environ, "RASA_TELEMETRY_ENABLED": "false", "OMP_NUM_THREADS": "1"}


def spent() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def mutants(lines: str) -> dict[str, dict[str, Any]]:
    records = [json.loads(line) for line in lines.splitlines()]
    return {record["id"]: record for record in records if record["record"] == "mutant"}


def docoracle(*command: str) -> dict[str, dict[str, Any]]:
    done = subprocess.run([*command, "--format", "jsonl"], stdout=subprocess.PIPE, text=True, check=False)
    if done.returncode > 1:
        sys.exit(done.returncode)
    return mutants(done.stdout)


def failing_stories(python: str, folder: Path) -> set[str] | None:
    """By Rasa's own commands, in a fresh folder; None if the bot does not train."""
    shutil.copy(LIGHT, folder / "config.yml")
    for name in ("endpoints.yml", "credentials.yml"):
        (folder / name).unlink(missing_ok=True)
    for step in ("train", "test"):
        done = subprocess.run(
            [python, "-m", "rasa", step], cwd=folder, env=ENVIRONMENT, capture_output=True, check=False
        )
        if done.returncode != 0:
            return None
    report = (folder / "results/failed_test_stories.yml").read_text()
    return {name.strip() for name in re.findall(r"^- story: ['\"]?(.*) \(.*\)['\"]?$", report, re.MULTILINE)}


def speed(arguments: argparse.Namespace) -> int:
    command = [arguments.docoracle, "mutate", arguments.bot, "--seed", str(arguments.seed)]
    python = os.path.abspath(arguments.python)
    with tempfile.TemporaryDirectory() as scratch:
        sample = docoracle(*command, "--sample", str(arguments.sample), "--export", scratch)
        # This also lets Python compile Rasa's modules, so that neither side pays for that.
        already_failing = failing_stories(python, Path(scratch, "original"))
        if already_failing is None:
            sys.exit("Rasa cannot train the original")
        start = spent()
        cold = {name: failing_stories(python, Path(scratch, name)) for name in sample}
        cold_time = (spent() - start) / len(sample)

    start = spent()
    options = ["--runner", "rasa", "--python", python, "--pipeline", "light", "--timeout", "3600"]
    warm = docoracle(*command, *options, "--jobs", "1", "--no-search", "--fresh")
    warm_time = (spent() - start) / len(warm)

    same = 0
    for name, failing in cold.items():
        killers = sorted((failing or set()) - already_failing)
        status = "invalid" if failing is None else "killed" if killers else "survived"
        own = (warm[name]["status"], sorted({test["name"] for test in warm[name]["killed_by"]}))
        same += own == (status, killers)
        print(f"{name}: rasa {status} by {len(killers)}, docoracle {own[0]} by {len(own[1])}")
    print(f"rasa train and rasa test: {cold_time:.1f} s of CPU per mutant, over {len(cold)}")
    print(f"docoracle: {warm_time:.2f} s per mutant, over {len(warm)}, with its start and the baseline")
    print(f"{cold_time / warm_time:.1f} times faster; the same verdict and killers on {same} of {len(cold)}")
    return int(same < len(cold))


def agreement(arguments: argparse.Namespace) -> int:
    one, other = (mutants(Path(path).read_text()) for path in (arguments.one, arguments.other))
    if one.keys() != other.keys():
        sys.exit("the runs are of other mutants; use the same --models")
    pairs = Counter((one[name]["status"], other[name]["status"]) for name in one)
    for (first, second), count in sorted(pairs.items()):
        print(f"{first:9} {second:9} {count}")
    same = sum(count for (first, second), count in pairs.items() if first == second)
    print(f"the same verdict on {same} of {len(one)}: {same / len(one):.1%}")
    return 0


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    commands = parser.add_subparsers(dest="command", required=True)
    timed, compared = commands.add_parser("speed"), commands.add_parser("agreement")
    for name in ("docoracle", "bot", "python"):
        timed.add_argument(name)
    timed.add_argument("--sample", type=int, default=6)
    timed.add_argument("--seed", type=int, default=0)
    for name in ("one", "other"):
        compared.add_argument(name)
    arguments = parser.parse_args()
    return speed(arguments) if arguments.command == "speed" else agreement(arguments)


if __name__ == "__main__":
    sys.exit(main())
