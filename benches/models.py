#!/usr/bin/env python3
"""Sets the model worker beside Python's transformers: how far their outputs differ, and how fast each is.

Usage: benches/models.py classify FOLDER sst5.tsv

It needs torch and transformers, and for `extract` version 4. Both run on the CPU at once, so that other load slows them alike, and
are timed in CPU seconds from text to result, after a warm-up.
The exit status is 1 if fp32 outputs differ by more than 0.0001.
"""

import argparse
import csv
import importlib
import json
import os
import random
import subprocess
import sys
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

# By name, so that the project can be type-checked without them.
torch: Any = importlib.import_module("torch")
transformers: Any = importlib.import_module("transformers")

WORKER = os.environ.get("DOCORACLE_WORKER", "target/release/docoracle-models")
TOLERANCE = 1e-4
BATCH = 32
PROMPT = "{context} Question: {question}"
CANDIDATES = ["the", "a", "is", "of", "and", "to"]
TASKS = ["classify", "entail", "embed", "states", "entities", "fill", "extract", "generate"]

Tensors = Any
Input = dict[str, Any]
# An answer's text, and the numbers.
Result = tuple[str, list[float]]
Runner = Callable[[list[Input]], list[Result]]


class Worker:
    def __init__(self, options: argparse.Namespace) -> None:
        command = [options.worker, "--device", "cpu", "--precision", options.precision, options.folder]
        if options.worker.endswith(".py"):
            command = [sys.executable, options.worker, "--device", "cpu", options.folder]
        environment = {"OMP_WAIT_POLICY": "passive", **os.environ, "OMP_NUM_THREADS": str(options.threads)}
        self.task = "answer" if options.task in ("extract", "generate") else options.task
        self.process = subprocess.Popen(
            command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True, env=environment
        )

    def run(self, inputs: list[Input]) -> list[Result]:
        assert self.process.stdin and self.process.stdout
        print(json.dumps({"task": self.task, "inputs": inputs}), file=self.process.stdin, flush=True)
        reply = json.loads(self.process.stdout.readline() or '{"error": "it ended"}')
        if "error" in reply:
            sys.exit(f"The worker failed: {reply['error']}")
        return [self.result(output) for output in reply["outputs"]]

    @staticmethod
    def result(output: dict[str, Any]) -> Result:
        if "refused" in output:
            sys.exit(f"The worker refused an input: {output['refused']}")
        if "answer" in output:
            return output["answer"] or "", [output["score"]] if "score" in output else []
        if "entities" in output:
            return entities_result(output["entities"])
        if "fillers" in output:
            return "", [filler["score"] for filler in output["fillers"]]
        if "states" in output:
            return "", output["states"][0]
        return "", output.get("embedding") or [score for _, score in sorted(output["scores"].items())]

    def seconds(self) -> float:
        threads = Path(f"/proc/{self.process.pid}/task").glob("*/schedstat")
        return sum(int(thread.read_text().split()[0]) for thread in threads) / 1e9

    def close(self) -> None:
        self.process.communicate()


def entities_result(entities: list[dict[str, Any]]) -> Result:
    """Without their starts, where transformers may count a space in."""
    spans = [f"{own['end']} {own.get('label') or own['entity_group']}" for own in entities]
    return ", ".join(spans), [float(own["score"]) for own in entities]


def encoder(task: str, folder: str, sort: bool) -> Runner:
    """With `sort`, a batch holds inputs of like length, and so little padding."""
    scored = task in ("classify", "entail")
    kind = transformers.AutoModelForSequenceClassification if scored else transformers.AutoModel
    tokenizer, model = (
        transformers.AutoTokenizer.from_pretrained(folder),
        kind.from_pretrained(folder).float(),
    )
    pooling = Path(folder, "1_Pooling/config.json")
    by_first = pooling.exists() and json.loads(pooling.read_text()).get("pooling_mode_cls_token")
    labels = sorted(model.config.id2label, key=model.config.id2label.get)

    def numbers(batch: Tensors) -> Tensors:
        if scored:
            logits = model(**batch).logits
            return (logits.softmax(-1) if len(labels) > 1 else logits.sigmoid())[:, labels]
        mask = batch.attention_mask.unsqueeze(-1)
        if task == "embed":
            states = model(**batch).last_hidden_state
            return torch.nn.functional.normalize(states[:, 0] if by_first else (states * mask).sum(1))
        # The whole text is the span, without the special token at each end.
        mask = torch.nn.functional.pad(mask[:, 2:], (0, 0, 1, 1))
        return (model(**batch, output_hidden_states=True).hidden_states[-2] * mask).sum(1) / mask.sum(1)

    def run(inputs: list[Input]) -> list[Result]:
        fields = ("premise", "hypothesis") if task == "entail" else ("text",)
        tokens = tokenizer(*([one[field] for one in inputs] for field in fields))
        order = sorted(range(len(inputs)), key=lambda index: len(tokens.input_ids[index]) if sort else 0)
        rows: list[list[float]] = []
        for start in range(0, len(order), BATCH):
            part = {name: [tokens[name][index] for index in order[start : start + BATCH]] for name in tokens}
            rows += numbers(tokenizer.pad(part, return_tensors="pt")).tolist()
        return [("", row) for _, row in sorted(zip(order, rows))]

    return run


def extractor(folder: str) -> Runner:
    pipeline = transformers.pipeline("question-answering", folder, device="cpu")

    def answer(one: Input) -> Result:
        found = pipeline(question=one["question"], context=one["context"], handle_impossible_answer=True)
        return found["answer"].strip(), [min(found["score"], 1.0)]

    return lambda inputs: [answer(one) for one in inputs]


def tagger(folder: str) -> Runner:
    pipeline = transformers.pipeline("ner", folder, device="cpu", aggregation_strategy="first")
    return lambda inputs: [entities_result(found) for found in pipeline([one["text"] for one in inputs])]


def filler(folder: str) -> Runner:
    """Only for candidates of one token."""
    tokenizer = transformers.AutoTokenizer.from_pretrained(folder)
    model = transformers.AutoModelForMaskedLM.from_pretrained(folder)

    def scores(one: Input) -> Result:
        tokens = tokenizer(one["before"].rstrip() + tokenizer.mask_token + one["after"], return_tensors="pt")
        chances = model(**tokens).logits[tokens.input_ids == tokenizer.mask_token_id][0].softmax(-1)
        ids = [tokenizer(f" {word}", add_special_tokens=False).input_ids[0] for word in one["candidates"]]
        return "", chances[ids].tolist()

    return lambda inputs: [scores(one) for one in inputs]


def generator(folder: str) -> Runner:
    tokenizer = transformers.AutoTokenizer.from_pretrained(folder)
    model = transformers.AutoModelForSeq2SeqLM.from_pretrained(folder)

    def answer(one: Input) -> Result:
        prompt = tokenizer(PROMPT.format(**one), return_tensors="pt")
        found = model.generate(**prompt, max_new_tokens=96, return_dict_in_generate=True, output_scores=True)
        logs = torch.cat(found.scores).double().log_softmax(-1).gather(1, found.sequences[0, 1:, None])
        text = tokenizer.decode(found.sequences[0], True, clean_up_tokenization_spaces=False)
        return text.strip(), [logs.sum().exp().item()]

    return lambda inputs: [answer(one) for one in inputs]


def read_inputs(task: str, path: Path, count: int) -> list[Input]:
    """A seeded sample of a SQuAD file's questions, or of a TSV file's column `sentence`."""
    sample = random.Random(0).sample
    with path.open(encoding="utf-8", newline="") as file:
        if task in ("extract", "generate"):
            passages = [passage for article in json.load(file)["data"] for passage in article["paragraphs"]]
            pairs = [
                (asked["question"], passage["context"]) for passage in passages for asked in passage["qas"]
            ]
            questions, contexts = zip(*sample(pairs, count))
            # Every fourth context has two others before it, to need windows. The one after that is the wrong one.
            return [
                {
                    "question": question,
                    "context": " ".join(contexts[index] for index in chosen),
                    "prompt": PROMPT,
                }
                for at, question in enumerate(questions)
                for chosen in [{0: [at - 2, at - 1, at], 1: [at - 1]}.get(at % 4, [at])]
            ]
        rows = csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE)
        texts = sample([row["sentence"] for row in rows], count)
    if task == "entail":
        return [{"premise": text, "hypothesis": texts[at - 1]} for at, text in enumerate(texts)]
    if task == "fill":
        halves = [(" ".join(words[:2]), " ".join(words[3:])) for words in map(str.split, texts)]
        return [{"before": f"{a} ", "after": f" {b}".rstrip(), "candidates": CANDIDATES} for a, b in halves]
    if task == "states":
        return [{"text": text, "spans": [[0, len(text)]], "layer": -2} for text in texts]
    return [{"text": text} for text in texts]


def peer(task: str, folder: str, sort: bool = True) -> Runner:
    special = {"entities": tagger, "extract": extractor, "fill": filler, "generate": generator}.get(task)
    return special(folder) if special else encoder(task, folder, sort)


def difference(ours: list[Result], theirs: list[Result]) -> float:
    pairs = zip(ours, theirs)
    return max((abs(x - y) for a, b in pairs if a[0] == b[0] for x, y in zip(a[1], b[1])), default=0)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("task", choices=TASKS)
    parser.add_argument("folder", help="the model")
    parser.add_argument("data", type=Path, help="SQuAD JSON for extract and generate, else TSV")
    parser.add_argument("--count", type=int, default=256)
    parser.add_argument("--unsorted", action="store_true", help="batch as transformers' pipeline does")
    parser.add_argument("--threads", type=int, default=1)
    parser.add_argument("--precision", default="fp32", help="the worker's; transformers runs at fp32")
    parser.add_argument("--worker", default=WORKER, help="or models/adapter.py")
    options = parser.parse_args()
    torch.set_num_threads(options.threads)
    transformers.logging.set_verbosity_error()
    inputs = read_inputs(options.task, options.data, options.count)
    python = peer(options.task, options.folder, not options.unsorted)
    worker = Worker(options)

    with torch.inference_mode(), ThreadPoolExecutor() as pool:
        python(inputs[:4])
        alone = [worker.run([one])[0] for one in inputs[:8]]
        start, worker_start = time.process_time(), worker.seconds()
        running = pool.submit(worker.run, inputs)
        theirs, ours = python(inputs), running.result()
    done = len(inputs)
    python_rate, rate = done / (time.process_time() - start), done / (worker.seconds() - worker_start)
    other_answers = sum(a[0] != b[0] for a, b in zip(ours, theirs))
    print(f"{options.task}, {len(inputs)} inputs, {options.precision}, threads: {options.threads}")
    print(f"inputs a CPU second: {rate:.1f}, transformers {python_rate:.1f}, ratio {rate / python_rate:.2f}")
    print(f"largest difference: {difference(ours, theirs):.1e}; other answers: {other_answers}")
    print(f"largest difference when asked alone: {difference(ours[:8], alone):.1e}")
    return int(options.precision == "fp32" and (other_answers > 0 or difference(ours, theirs) > TOLERANCE))


if __name__ == "__main__":
    sys.exit(main())
