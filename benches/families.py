#!/usr/bin/env python3
"""Compares the model worker with transformers 4 on a small random model of each family, with each head.

Usage: benches/families.py FOLDER sst5.tsv squad.json

It covers the heads and the options for which no real checkpoint is at hand. FOLDER lends its tokenizer, which
must be BERT's. Each model is run on the worker's own kernels, and on libtorch's with a GPU's padding.
The exit status is 1 if any output differs by more than 0.0001.
"""

import argparse
import os
import sys
import tempfile
from pathlib import Path
from typing import Any

from models import TOLERANCE, WORKER, Worker, difference, peer, read_inputs, torch, transformers

SIZES = {"hidden_size": 48, "intermediate_size": 72, "num_attention_heads": 4, "num_hidden_layers": 3}
RELATIVE = {"relative_attention": True, "pos_att_type": ["p2c", "c2p"], "norm_rel_ebd": "layer_norm"}
BART = {"d_model": 48, "encoder_ffn_dim": 72, "decoder_ffn_dim": 72, "encoder_layers": 2, "decoder_layers": 3}
MODELS: dict[str, tuple[str, dict[str, Any]]] = {
    "BART": ("bart", {**BART, "init_std": 0.1, "scale_embedding": True, "eos_token_id": 102}),
    "BERT": ("bert", {**SIZES, "hidden_act": "gelu_new"}),
    "DeBERTa v2": ("deberta-v2", {**SIZES, **RELATIVE, "conv_kernel_size": 3, "conv_act": "gelu", "type_vocab_size": 2, "max_relative_positions": 20}),
    "DeBERTa v3": ("deberta-v2", {**SIZES, **RELATIVE, "position_buckets": 16, "share_att_key": True, "position_biased_input": False}),
    "DistilBERT": ("distilbert", {"dim": 48, "hidden_dim": 72, "n_heads": 4, "n_layers": 3}),
    "ELECTRA": ("electra", {**SIZES, "embedding_size": 16}),
    "ModernBERT": ("modernbert", {**SIZES, "local_attention": 8, "classifier_pooling": "mean"}),
    "ModernBERT, biases": ("modernbert", {**SIZES, "norm_bias": True, "mlp_bias": True, "attention_bias": True}),
    "MPNet": ("mpnet", SIZES),
    "XLM-R": ("xlm-roberta", SIZES),
}  # fmt: skip
HEADS = {
    "entail": "ForSequenceClassification",
    "embed": "",
    "states": "",
    "entities": "ForTokenClassification",
    "fill": "ForMaskedLM",
    "extract": "ForQuestionAnswering",
}


def save(folder: str, lender: str, kind: str, settings: dict[str, Any], task: str) -> None:
    """In shards, with weights large enough for every part of the network to show in its outputs."""
    columns = ["input_ids", "attention_mask"] + ["token_type_ids"] * (
        kind in ("bert", "deberta-v2", "electra")
    )
    tokenizer = transformers.AutoTokenizer.from_pretrained(lender, model_input_names=columns)
    tokenizer.save_pretrained(folder)
    labels = {"entail": ["contradiction", "entailment", "neutral"], "entities": ["O", "B-X", "I-X"]}
    named = {"id2label": dict(enumerate(labels[task]))} if task in labels else {}
    config = transformers.AutoConfig.for_model(
        kind, vocab_size=len(tokenizer), pad_token_id=0, **named, **settings
    )
    torch.manual_seed(0)
    model = getattr(transformers, f"AutoModel{HEADS[task]}").from_config(config)
    for weight in model.parameters():
        weight.data += 0.1 * torch.randn_like(weight)
    model.save_pretrained(folder, max_shard_size="100KB")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folder")
    parser.add_argument("texts", type=Path)
    parser.add_argument("questions", type=Path)
    parser.add_argument("--worker", default=WORKER)
    options = parser.parse_args()
    torch.set_num_threads(1)
    transformers.logging.set_verbosity_error()
    worst = 0.0
    for name, (kind, settings) in MODELS.items():
        gaps = {}
        for task in ("entail", "embed", "extract") if kind == "bart" else HEADS:
            inputs = read_inputs(
                task, *((options.questions, 4) if task == "extract" else (options.texts, 24))
            )
            with tempfile.TemporaryDirectory() as folder, torch.no_grad():
                save(folder, options.folder, kind, settings, task)
                theirs, gaps[task] = peer(task, folder)(inputs), 0.0
                for kernels in ("", "padded"):
                    os.environ["DOCORACLE_KERNELS"] = kernels
                    worker = Worker(
                        argparse.Namespace(
                            worker=options.worker, folder=folder, task=task, precision="fp32", threads=1
                        )
                    )
                    ours = worker.run(inputs)
                    worker.close()
                    # A random model's chances are all tiny, so those are compared by their ratio.
                    if task in ("fill", "extract"):
                        ours = [
                            (a[0], [y + x / y - 1 for x, y in zip(a[1], b[1])]) for a, b in zip(ours, theirs)
                        ]
                    same = [answer for answer, _ in ours] == [answer for answer, _ in theirs]
                    gaps[task] = max(gaps[task], difference(ours, theirs) if same else 1)
        print(f"{name:19}", ", ".join(f"{task} {gap:.0e}" for task, gap in gaps.items()), flush=True)
        worst = max(worst, *gaps.values())
    return int(worst > TOLERANCE)


if __name__ == "__main__":
    sys.exit(main())
