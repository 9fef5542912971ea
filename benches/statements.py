#!/usr/bin/env python3
"""Scores statement synthesis against QA2D's reference statements, with cased sacreBLEU.

Usage: benches/statements.py DOCORACLE qa2d_dev_squad.jsonl

It needs the `sacrebleu` command. The rules were tuned on the odd lines, so the even lines are scored.
"""

import json
import re
import subprocess
import sys
import tempfile
from pathlib import Path


def as_prose(reference: str) -> str:
    """Undoes the Penn Treebank spelling of possessives and quotation marks."""
    return re.sub(
        r"(?<=s) '(?= )", "'", reference.replace(" 's", "'s").replace("`` ", '"').replace(" ''", '"')
    )


def bleu(made: list[str], references: list[str]) -> str:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "references.txt"
        path.write_text("\n".join(references) + "\n", encoding="utf-8")
        command = ["sacrebleu", str(path), "--score-only", "--force"]
        return subprocess.check_output(command, input="\n".join(made) + "\n", encoding="utf-8").strip()


def main(docoracle: str, data: str) -> None:
    rows = [json.loads(line) for line in Path(data).read_text(encoding="utf-8").splitlines()]
    output = subprocess.check_output([docoracle, "nlp", "qa", data, "--statements"], encoding="utf-8")
    records = [record for record in map(json.loads, output.splitlines()) if record["line"] % 2 == 0]
    converted = [record for record in records if record["statement"]]
    print(f"converted {len(converted)} of {len(records)} ({len(converted) / len(records):.1%})")
    for name, part in ("converted rows", converted), ("all rows, the rest as empty", records):
        made = [" ".join((record["statement"] or "").split()) for record in part]
        references = [" ".join(rows[record["line"] - 1]["statement"].split()) for record in part]
        in_prose = bleu(made, [as_prose(reference) for reference in references])
        print(f"{name}: BLEU {bleu(made, references)}, and {in_prose} with the references spelled as prose")


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    main(*sys.argv[1:])
