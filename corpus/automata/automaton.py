#!/usr/bin/env python3
"""Checks the finite automaton in automaton.json, or tests it on the words in words.txt.

Usage: automaton.py check | test
"""

import json
import sys
from pathlib import Path

AUTOMATON = json.loads(Path("automaton.json").read_text())
MOVES = [(each["from"], each["symbol"], each["to"]) for each in AUTOMATON["transitions"]]
STATES = {each["name"]: each["final"] for each in AUTOMATON["states"]}


def check() -> int:
    named = {AUTOMATON["initial"]} | {state for start, _, end in MOVES for state in (start, end)}
    if missing := sorted(named - STATES.keys()):
        sys.exit(f"no state is named {missing[0]}")
    if not any(STATES.values()):
        sys.exit("no state is final")
    return 0


def accepts(word: str) -> bool:
    states = {AUTOMATON["initial"]}
    for letter in word:
        states = {end for start, symbol, end in MOVES if start in states and symbol == letter}
    return any(STATES[state] for state in states)


def test() -> int:
    """Prints TAP, so that each word counts as a test."""
    lines = Path("words.txt").read_text().splitlines()
    passed = [accepts(line.partition(" ")[2]) == line.startswith("accept") for line in lines]
    print(f"1..{len(lines)}")
    for number, (line, is_ok) in enumerate(zip(lines, passed), 1):
        print(f"{'ok' if is_ok else 'not ok'} {number} - {line}")
    return int(not all(passed))


if __name__ == "__main__":
    sys.exit(check() if sys.argv[1:] == ["check"] else test())
