#!/usr/bin/env python3
"""Runs docoracle on inputs of one size and of ten times it, and prints how CPU time and peak memory grow.
What a run on the least input costs is taken off both, since it would hide the growth. Linear is 10.

Usage: benches/growth.py DOCORACLE [PART OF A CASE'S NAME...]
"""

import json
import os
import random
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterable
from pathlib import Path

RUNS = 3
# A run that takes longer than this is not repeated. In seconds.
LONG = 3.0
# Differences below these are noise. A child's peak memory starts at this script's, which hides a few megabytes.
LEAST_SECONDS = 0.01
LEAST_MEGABYTES = 6.0

COMPILE = ["compile", ".", "--format", "jsonl", "--models", "off"]
MUTATE = ["mutate", ".", "--list", "--format", "jsonl", "--models", "off"]
EXISTS = ["nlp", "exists", "--models", "off"]


def write(name: str, *parts: Iterable[str]) -> None:
    """Piece by piece: a child's peak memory is never less than its parent's."""
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    with open(name, "w", encoding="utf-8") as file:
        for part in parts:
            file.writelines(part)


def word(number: int) -> str:
    return "".join("bdfgklmnprstvz"[int(digit)] + "aeiou"[int(digit) % 5] for digit in str(number))


def words(seed: int, count: int) -> str:
    """Of a vocabulary in which few words are common."""
    chance = random.Random(seed)
    return " ".join(word(int(5000 ** chance.random())) for _ in range(count))


def method(number: int) -> str:
    return (
        f"/**\n * Finds item {number}, as {{@link #size()}} counts them.\n * @param key the key, not null\n"
        f" * @param index the index, at least {number}\n * @return the place, never negative\n"
        " * @throws IllegalStateException if the shelf is closed\n */\n"
        f"public int find{word(number)}(String key, int index) {{ return 0; }}\n"
    )


def java_class(name: str, members: Iterable[str]) -> None:
    opening = f"package p;\npublic class {name} {{\npublic int size() {{}}\npublic boolean isClosed() {{}}\n"
    write(f"p/{name}.java", [opening], members, ["}\n"])


def commented(comment: str, copies: int) -> list[str]:
    java_class("Shelf", (f"/** {comment} */ public int f{n}(int a, int b) {{}}\n" for n in range(copies)))
    return COMPILE


def members(size: int) -> list[str]:
    for number in range(10):
        java_class(f"Shelf{number}", map(method, range(size)))
    return COMPILE


def nested_classes(size: int) -> list[str]:
    java_class("Shelf", (f"public static class N{n} {{ {method(n)} }}" for n in range(size)))
    return COMPILE


def files(size: int) -> list[str]:
    for number in range(size):
        java_class(f"Shelf{number}", map(method, range(5)))
    return COMPILE


def sentence_words(size: int) -> list[str]:
    guards = " or ".join(f"{'ab'[n % 2]} is {n}" for n in range(1 + (size - 1) // 4))
    return commented(f"@throws IllegalArgumentException if {guards}", 300 if size > 1 else 1)


def comment_sentences(size: int) -> list[str]:
    sentences = (
        f"Returns {n} if {{@code a}} is {n}. It <b>counts</b> the rest.\n" for n in range((size + 1) // 2)
    )
    return commented("".join(sentences), 200 if size > 1 else 1)


def pair(number: int, length: int) -> dict[str, str]:
    return {"expected": words(number, 2), "answer": words(number + 1, length)}


def json_rows(size: int) -> list[str]:
    write("pairs.jsonl", (json.dumps(pair(n, 8)) + "\n" for n in range(size)))
    return [*EXISTS, "pairs.jsonl"]


def csv_rows(size: int) -> list[str]:
    write("pairs.csv", ["expected,answer\n"], (",".join(pair(n, 8).values()) + "\n" for n in range(size)))
    return [*EXISTS, "pairs.csv"]


def answer_words(size: int) -> list[str]:
    write("pairs.jsonl", (json.dumps(pair(n, size)) + "\n" for n in range(50)))
    return [*EXISTS, "pairs.jsonl"]


def reply_labels(size: int) -> list[str]:
    scores = (f'"{word(n)}": {1 / (n + 2)}, ' for n in range(size))
    write("reply.json", ['{"outputs": [{"scores": {'], scores, ['"last": 0}}]}\n'])
    write("texts.txt", (words(n, 8) + "\n" for n in range(20)))
    model = "cmd:while read -r line; do cat reply.json; done"
    return ["nlp", "robustness", "texts.txt", "--model", model, "--batch-size", "1", "--suffix", "Yes."]


def bot(intents: int, phrases: int) -> list[str]:
    def examples(intent: int) -> str:
        lines = (f"    - {words(intent * phrases + n, 6)}\n" for n in range(phrases))
        return f"- intent: i{intent}\n  examples: |\n{''.join(lines)}"

    each = range(intents)
    responses = (f"  utter_{n}:\n  - text: {words(n, 6)}\n" for n in each)
    write("domain.yml", ["intents:\n"], (f"- i{n}\n" for n in each), ["responses:\n"], responses)
    write("data/nlu.yml", ["nlu:\n"], map(examples, each))
    turn = "  - intent: i{0}\n  - action: utter_{0}\n".format
    stories = (f"- story: s{n}\n  steps:\n{turn(n)}{turn((n + 1) % intents)}" for n in each)
    write("data/stories.yml", ["stories:\n"], stories)
    return MUTATE


def document_items(size: int) -> list[str]:
    write("a.yml", ["states:\n"], (f"- name: {word(n)}\n  final: true\n" for n in range(size)))
    write("operators.toml", ['[[operator]]\nname = "drop"\nselect = "$.states[*]"\ndo = "remove"\n'])
    return [*MUTATE, "--operators-file", "operators.toml"]


# Each writes an input of a size into the working folder, and gives the arguments that read it.
CASES: list[tuple[str, int, Callable[[int], list[str]]]] = [
    ("Members in each of 10 classes", 200, members),
    ("Nested classes in a file", 500, nested_classes),
    ("Files in a project", 300, files),
    ("Words in each of 300 sentences", 14, sentence_words),
    ("Sentences in each of 200 comments", 10, comment_sentences),
    ("Rows of JSON Lines", 5000, json_rows),
    ("Rows of CSV", 5000, csv_rows),
    ("Words in each of 50 answers", 1000, answer_words),
    ("Labels in a model's reply", 1000, reply_labels),
    ("Phrases in each of 20 intents", 200, lambda size: bot(20, size)),
    ("Intents of 20 phrases, each with a story", 100, lambda size: bot(size, 20)),
    ("Items in a YAML list, each a mutant", 900, document_items),
]


def run(command: list[str]) -> tuple[float, float]:
    """Its CPU seconds, and its peak megabytes."""
    with tempfile.TemporaryDirectory() as cache, tempfile.TemporaryFile() as errors:
        environment = {**os.environ, "DOCORACLE_CACHE": cache, "RAYON_NUM_THREADS": "1"}
        process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=errors, env=environment)
        _, status, usage = os.wait4(process.pid, 0)
        process.returncode = os.waitstatus_to_exitcode(status)
        if process.returncode != 0:
            errors.seek(0)
            sys.exit(f"{' '.join(command)} failed: {errors.read().decode(errors='replace')}")
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024


def cost(program: str, generate: Callable[[int], list[str]], size: int) -> tuple[float, float]:
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        command = [program, *generate(size)]
        runs = [run(command)]
        runs += [run(command) for _ in range(1, RUNS if runs[0][0] < LONG else 1)]
        os.chdir("/")
    return min(seconds for seconds, _ in runs), min(megabytes for _, megabytes in runs)


def growth(least: float, usual: float, large: float, noise: float) -> str:
    return f"{(large - least) / (usual - least):.1f}" if usual - least >= noise else "too small to tell"


def main(arguments: list[str]) -> int:
    if not arguments:
        print(__doc__, file=sys.stderr)
        return 2
    program = os.path.abspath(arguments[0])
    print("| Input | Sizes | CPU time, s | Growth | Peak memory, MB | Growth |\n|---|---|---|---|---|---|")
    for name, size, generate in CASES:
        if not arguments[1:] or any(part in name for part in arguments[1:]):
            costs = [cost(program, generate, own) for own in (1, size, 10 * size)]
            (least, low), (usual, middle), (large, high) = costs
            time = f"{usual:.2f}, {large:.2f} | {growth(least, usual, large, LEAST_SECONDS)}"
            memory = f"{middle:.0f}, {high:.0f} | {growth(low, middle, high, LEAST_MEGABYTES)}"
            print(f"| {name} | {size:,}, {10 * size:,} | {time} | {memory} |", flush=True)
    return 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
