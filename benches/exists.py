"""Scores the existence measures against people's judgements: python3 benches/exists.py DOCORACLE FILE

FILE is JSON Lines with `question`, `gold` (a list), `candidate` and `acceptable` ("Yes" or "No").
A hash of the question puts each row in the tuning half or the held-out half.
"""

import hashlib
import json
import random
import re
import subprocess
import sys
from pathlib import Path

MEASURES = {
    "classic": ["--measure", "classic"],
    "default, rules alone": ["--models", "off"],
    "default": ["--models", "on"],
}
RESAMPLES = 1000

Verdicts = list[tuple[bool, bool]]


def words(text: str) -> list[str]:
    return [word for word in re.findall(r"\w+", text.lower()) if word not in ("a", "an", "the")]


def recall(expected: str, answer: str) -> float:
    wanted, given = words(expected), set(words(answer))
    return sum(word in given for word in wanted) / max(len(wanted), 1)


def rate(verdicts: Verdicts, label: bool) -> float:
    right = [found == label for truth, found in verdicts if truth == label]
    return sum(right) / len(right)


def balanced(verdicts: Verdicts) -> float:
    return (rate(verdicts, True) + rate(verdicts, False)) / 2


def interval(questions: list[Verdicts]) -> str:
    """95% of the results when whole questions are drawn again."""
    draw = random.Random(0)
    samples = (draw.choices(questions, k=len(questions)) for _ in range(RESAMPLES))
    results = sorted(balanced([verdict for own in sample for verdict in own]) for sample in samples)
    return f"{results[RESAMPLES // 40]:.3f} to {results[-RESAMPLES // 40]:.3f}"


def main(program: str, path: str) -> None:
    rows = [json.loads(line) for line in Path(path).read_text(encoding="utf-8").splitlines()]
    found = {
        "word recall": [any(recall(gold, row["candidate"]) > 0.5 for gold in row["gold"]) for row in rows]
    }
    for name, flags in MEASURES.items():
        run = subprocess.run([program, "nlp", "exists", path, *flags], stdout=subprocess.PIPE, check=True)
        found[name] = [json.loads(line)["exists"] for line in run.stdout.splitlines()]
    print("measure | tuning | held out | all | 95% interval | right answers found | wrong answers refused")
    for name, verdicts in found.items():
        halves: list[Verdicts] = [[], []]
        questions: dict[str, Verdicts] = {}
        for row, exists in zip(rows, verdicts, strict=True):
            verdict = (row["acceptable"] == "Yes", exists)
            halves[hashlib.sha256(row["question"].encode()).digest()[0] % 2].append(verdict)
            questions.setdefault(row["question"], []).append(verdict)
        whole = halves[0] + halves[1]
        scores = [f"{balanced(part):.3f}" for part in (*halves, whole)]
        rates = [f"{rate(whole, label):.1%}" for label in (True, False)]
        print(name, *scores, interval(list(questions.values())), *rates, sep=" | ")


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    main(sys.argv[1], sys.argv[2])
