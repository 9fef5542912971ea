#!/usr/bin/env python3
"""Sets the model worker's embeddings beside onnxruntime's, at each precision.

Usage: benches/runtimes.py FOLDER FP32.onnx INT8.onnx sst5.tsv

FOLDER is a model that takes the mean of its tokens, and the ONNX files are exports of it. All runners take the
same sentences in turn, and are timed in CPU seconds from text to vector, after a warm-up. onnxruntime gets
batches sorted by length, of each of several sizes, and its best rate counts. It needs onnxruntime too.
The exit status is 1 if the worker is the slower at fp32 or at int8, or agrees less at int8.
"""

import argparse
import importlib
import os
import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

from models import WORKER, Input, Worker, read_inputs

numpy: Any = importlib.import_module("numpy")
onnxruntime: Any = importlib.import_module("onnxruntime")
tokenizers: Any = importlib.import_module("tokenizers")

BATCHES = [4, 16, 64]

Vectors = Any
# The vectors, and the CPU seconds that they took.
Runner = Callable[[list[Input]], tuple[Vectors, float]]


def ours(options: argparse.Namespace, precision: str) -> Runner:
    worker = Worker(argparse.Namespace(**vars(options), task="embed", precision=precision))

    def run(inputs: list[Input]) -> tuple[Vectors, float]:
        start = worker.seconds()
        return numpy.array([row for _, row in worker.run(inputs)]), worker.seconds() - start

    return run


def theirs(options: argparse.Namespace, path: str, size: int) -> Runner:
    settings = onnxruntime.SessionOptions()
    settings.intra_op_num_threads = options.threads
    # A thread that spins would be charged for it.
    settings.add_session_config_entry("session.intra_op.allow_spinning", "0")
    session = onnxruntime.InferenceSession(path, settings)
    tokenizer = tokenizers.Tokenizer.from_file(f"{options.folder}/tokenizer.json")
    tokenizer.no_padding()
    tokenizer.no_truncation()

    def run(inputs: list[Input]) -> tuple[Vectors, float]:
        start = time.process_time()
        texts = [found.ids for found in tokenizer.encode_batch_fast([one["text"] for one in inputs])]
        order, sums = sorted(range(len(texts)), key=lambda at: len(texts[at])), []
        for first in range(0, len(order), size):
            part = [texts[at] for at in order[first : first + size]]
            ids = numpy.array([own + [-1] * (len(part[-1]) - len(own)) for own in part])
            mask = (ids >= 0).astype(ids.dtype)
            given = {"input_ids": ids * mask, "attention_mask": mask, "token_type_ids": 0 * mask}
            states = session.run(None, {own.name: given[own.name] for own in session.get_inputs()})[0]
            sums.append((mask.astype(states.dtype)[:, None] @ states)[:, 0])
        vectors = numpy.concatenate(sums)[numpy.argsort(order)]
        return vectors / numpy.linalg.norm(vectors, axis=1, keepdims=True), time.process_time() - start

    return run


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    for name in ("folder", "fp32", "int8"):
        parser.add_argument(name)
    parser.add_argument("data", type=Path)
    parser.add_argument("--count", type=int, default=1024)
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--threads", type=int, default=1)
    parser.add_argument("--worker", default=WORKER)
    options = parser.parse_args()
    os.environ["TOKENIZERS_PARALLELISM"] = "false"
    inputs = read_inputs("embed", options.data, options.count)
    runners = [(f"worker {precision}", ours(options, precision)) for precision in ("fp32", "bf16", "int8")]
    for precision in ("fp32", "int8"):
        path = getattr(options, precision)
        runners += [(f"onnxruntime {precision}", theirs(options, path, size)) for size in BATCHES]

    rates: dict[str, float] = {}
    vectors: dict[str, Vectors] = {}
    for _, run in runners:
        run(inputs[:64])
    for name, run in runners * options.rounds:
        found, seconds = run(inputs)
        if len(inputs) / seconds > rates.get(name, 0):
            rates[name], vectors[name] = len(inputs) / seconds, found
    cosines = {
        name: (own.astype(float) * vectors["onnxruntime fp32"]).sum(1) for name, own in vectors.items()
    }
    print(f"{len(inputs)} sentences, threads: {options.threads}; cosines are with onnxruntime at fp32")
    for name, rate in rates.items():
        own = cosines[name]
        print(f"{name:17}{rate:6.0f} a CPU second; cosine: mean {own.mean():.5f}, lowest {own.min():.5f}")
    ratios = [
        rates[f"worker {precision}"] / rates[f"onnxruntime {precision}"] for precision in ("fp32", "int8")
    ]
    print(f"ratio at fp32 {ratios[0]:.2f}, at int8 {ratios[1]:.2f}")
    return int(min(ratios) < 1 or cosines["worker int8"].mean() < cosines["onnxruntime int8"].mean())


if __name__ == "__main__":
    sys.exit(main())
