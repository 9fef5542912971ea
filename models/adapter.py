#!/usr/bin/env python3
"""Serves any model of Python's transformers to docoracle, by the protocol in docs/protocol.md.

Usage: docoracle nlp robustness reviews.txt --model 'cmd:python3 PATH/adapter.py NAME_OR_FOLDER'

It needs torch and transformers 4 or 5. A text that is too long for the model is refused, never cut.
"""

from __future__ import annotations

import argparse
import functools
import importlib
import json
import math
import os
import sys
from collections.abc import Callable
from typing import Any

try:
    # By name, so that the project can be type-checked without them.
    torch: Any = importlib.import_module("torch")
    transformers: Any = importlib.import_module("transformers")
except ImportError as missing:
    sys.exit(f"The adapter needs {missing.name}: {sys.executable} -m pip install torch transformers")

Json = dict[str, Any]
Tensor = Any
Encoding = Any
Network = Any

BATCH = 32
# In tokens, as in the worker: a question with its part of the context, how far parts overlap, and an answer.
WINDOW, OVERLAP, LONGEST_SPAN = 384, 128, 15
# These types count positions from just after the padding token's id, so their first positions hold no token.
AFTER_PADDING = (
    "camembert",
    "data2vec-text",
    "ibert",
    "longformer",
    "luke",
    "mpnet",
    "roberta",
    "roberta-prelayernorm",
    "xlm-roberta",
    "xlm-roberta-xl",
    "xmod",
)
PROMPT = (
    'Answer in the fewest words. If the question is unanswerable, say "unanswerable". '
    "{context} Question: {question} Answer:"
)


class Refusal(Exception):
    """The model will never take this input."""


class Model:
    def __init__(self, options: argparse.Namespace) -> None:
        self.options = options
        name, _, revision = (
            (options.model, "", "") if os.path.isdir(options.model) else options.model.partition("@")
        )
        options.model, options.revision = name, revision or None
        self.source = {"revision": options.revision, "trust_remote_code": options.trust_remote_code}
        self.config = transformers.AutoConfig.from_pretrained(options.model, **self.source)
        self.tokenizer = transformers.AutoTokenizer.from_pretrained(options.model, **self.source)
        self.networks: dict[str, Network] = {}
        positions = getattr(self.config, "max_position_embeddings", None) or math.inf
        if self.config.model_type in AFTER_PADDING:
            padding = None if self.config.model_type == "mpnet" else self.config.pad_token_id
            positions -= 2 if padding is None else padding + 1
        self.limit = min(self.tokenizer.model_max_length, positions)

    def is_for(self, *heads: str) -> bool:
        return any(name.endswith(heads) for name in self.config.architectures or [])

    def network(self, head: str) -> Network:
        """With that head, which the checkpoint must hold: transformers would make one up at random."""
        if head not in self.networks:
            kind = getattr(transformers, f"AutoModel{head}")
            network, report = kind.from_pretrained(
                self.options.model, output_loading_info=True, **self.source
            )
            absent = sorted(name for name in report["missing_keys"] if head or "pooler" not in name)
            if absent:
                raise ValueError(f"it has no weight {absent[0]}; choose a model that was made for this task")
            self.networks[head] = network.to(self.options.device, getattr(torch, self.options.dtype)).eval()
        return self.networks[head]

    def fitting(self, tokens: Encoding, room: int = 0) -> Encoding:
        if len(tokens["input_ids"]) + room > self.limit:
            raise Refusal(
                f"it has {len(tokens['input_ids'])} tokens, and the model takes {self.limit - room}"
            )
        return tokens

    def tensors(self, tokens: Encoding) -> Json:
        wanted = [name for name in self.tokenizer.model_input_names if name in tokens]
        return {name: torch.tensor([tokens[name]], device=self.options.device) for name in wanted}

    def batched(self, texts: list[tuple[str, ...]], work: Callable[[Json], list[Json]]) -> list[Json]:
        """What `work` gives for each text or pair, in batches of like length."""
        outputs = [attempt(lambda own: self.fitting(self.tokenizer(*own)), own) for own in texts]
        order = [at for at, tokens in enumerate(outputs) if "input_ids" in tokens]
        order.sort(key=lambda at: len(outputs[at]["input_ids"]))
        pads = self.tokenizer.pad_token is not None and getattr(self.config, "pad_token_id", None) is not None
        size = BATCH if pads else 1
        for first in range(0, len(order), size):
            part = [outputs[at] for at in order[first : first + size]]
            batch = self.tokenizer.pad(part, return_tensors="pt") if pads else self.tensors(part[0])
            found = work({name: table.to(self.options.device) for name, table in batch.items()})
            for at, output in zip(order[first:], found):
                outputs[at] = output
        return outputs

    def scores(self, logits: Tensor) -> list[Json]:
        apart = logits.shape[-1] == 1 or self.config.problem_type == "multi_label_classification"
        rows = (logits.double().sigmoid() if apart else logits.double().softmax(-1)).tolist()
        return [{"scores": {self.config.id2label[at]: x for at, x in enumerate(row)}} for row in rows]

    def classify(self, texts: list[tuple[str, ...]]) -> list[Json]:
        if self.is_for("ForTokenClassification", "ForMultipleChoice"):
            raise ValueError(f"it is a {self.config.architectures[0]}; choose a sequence classifier")
        network = self.network("ForSequenceClassification")
        return self.batched(texts, lambda batch: self.scores(network(**batch).logits))

    def body(self) -> Network:
        network = self.network("")
        return network.get_encoder() if self.config.is_encoder_decoder else network

    @functools.cached_property
    def embedder(self) -> Network:
        """The model in sentence-transformers, if it was made for that and needs more than the mean."""
        folder = functools.partial(
            transformers.utils.cached_file,
            self.options.model,
            revision=self.options.revision,
            _raise_exceptions_for_missing_entries=False,
        )
        if not folder("modules.json"):
            return None
        try:
            kind = importlib.import_module("sentence_transformers").SentenceTransformer
        except ImportError:
            raise ValueError(
                f"its pooling needs: {sys.executable} -m pip install sentence-transformers"
            ) from None
        return kind(self.options.model, device=self.options.device, **self.source).to(
            getattr(torch, self.options.dtype)
        )

    def embed(self, inputs: list[Json]) -> list[Json]:
        def pooled(batch: Json) -> list[Json]:
            if self.embedder is not None:
                vectors = self.embedder(batch)["sentence_embedding"].float()
            else:
                vectors = (self.body()(**batch)[0].float() * batch["attention_mask"].unsqueeze(-1)).sum(1)
            return [{"embedding": row} for row in torch.nn.functional.normalize(vectors).tolist()]

        if self.embedder is not None:
            self.limit = min(self.limit, self.embedder.max_seq_length or math.inf)
        return self.batched([(one["text"],) for one in inputs], pooled)

    def states(self, one: Json) -> Json:
        tokens = self.fitting(self.tokenizer(one["text"], one.get("text_pair"), return_offsets_mapping=True))
        scored = self.is_for("ForSequenceClassification")
        network = self.network("ForSequenceClassification") if scored else self.body()
        found = network(**self.tensors(tokens), output_hidden_states=True)
        states = (found.get("hidden_states") or found.encoder_hidden_states)[one["layer"]][0].float()
        means = []
        for side, (text, key) in enumerate(
            [(one["text"], "spans"), (one.get("text_pair", ""), "pair_spans")]
        ):
            for start, end in one.get(key, []):
                places = enumerate(zip(tokens.sequence_ids(), tokens.offset_mapping))
                rows = [
                    at
                    for at, (of, (a, b)) in places
                    if of == side and text[max(a, start) : min(b, end)].strip()
                ]
                if not rows:
                    raise Refusal(f"its characters from {start} to {end} hold no token")
                means.append(states[rows[0] : rows[-1] + 1].mean(0).tolist())
        return {"states": means, **(self.scores(found.logits)[0] if scored else {})}

    @functools.cached_property
    def tagger(self) -> Network:
        if not self.is_for("ForTokenClassification"):
            raise ValueError("it does not find entities; choose a token classifier")
        network = self.network("ForTokenClassification")
        return transformers.pipeline(
            "ner", network, tokenizer=self.tokenizer, device=self.options.device, aggregation_strategy="first"
        )

    def entities(self, one: Json) -> Json:
        self.fitting(self.tokenizer(one["text"]))
        found = self.tagger(one["text"])
        for own in found:
            words = one["text"][own["start"] : own["end"]]
            own.update(start=own["end"] - len(words.lstrip()), score=float(own["score"]))
        return {"entities": found}

    def fill(self, one: Json) -> Json:
        """A candidate of several tokens gets as many masks, and the geometric mean of their probabilities."""
        network, tokenizer = self.network("ForMaskedLM"), self.tokenizer
        before = one["before"].rstrip()

        @functools.cache
        def logs(count: int) -> Tensor:
            tokens = self.fitting(tokenizer(before + tokenizer.mask_token * count + one["after"]))
            masks = [at for at, token in enumerate(tokens.input_ids) if token == tokenizer.mask_token_id]
            return (
                network(**self.tensors(tokens))
                .logits[0, masks[before.count(tokenizer.mask_token) :]]
                .float()
                .log_softmax(-1)
            )

        def score(word: str) -> float:
            spaced = " " * (before != one["before"]) + word.strip()
            ids = tokenizer(spaced, add_special_tokens=False).input_ids
            if not word.strip() or not 0 < len(ids) <= 8 or tokenizer.unk_token_id in ids:
                return 0.0
            return math.exp(logs(len(ids))[range(len(ids)), ids].mean())

        return {"fillers": [{"text": word, "score": score(word)} for word in one["candidates"]]}

    def answer(self, one: Json) -> Json:
        if self.is_for("ForQuestionAnswering"):
            return self.extract(one["question"], one["context"])
        parts = (one.get("prompt") or PROMPT).split("{context}")
        return self.complete(
            {"text": one["context"].join(p.replace("{question}", one["question"]) for p in parts)}
        )

    def extract(self, question: str, context: str) -> Json:
        """The likeliest span, unless "no answer" beats it in every window."""
        tokens = self.tokenizer(question, context, return_offsets_mapping=True, verbose=False)
        inside = [at for at, side in enumerate(tokens.sequence_ids()) if side == 1]
        around = [at for at, side in enumerate(tokens.sequence_ids()) if side != 1]
        window = int(min(WINDOW, self.limit))
        room, overlap = window - len(around), min(OVERLAP, window // 2)
        if room < len(inside) and room <= overlap:
            raise Refusal("its question leaves no room for the context")
        best, no_answer = (0.0, ""), 1.0
        firsts = range(0, len(inside) - overlap, room - overlap) if len(inside) > room else range(1)
        for first in firsts if inside else []:
            part = inside[first : first + room]
            kept = sorted(around + part)
            found = self.network("ForQuestionAnswering")(
                **self.tensors({name: [column[at] for at in kept] for name, column in tokens.items()})
            )
            rows = [0, *range(inside[0], inside[0] + len(part))]
            starts, ends = (
                side[0, rows].double().softmax(0) for side in (found.start_logits, found.end_logits)
            )
            chances = starts[1:].outer(ends[1:]).triu().tril(LONGEST_SPAN - 1)
            words = (tokens.token_to_word(part[at]) for at in divmod(int(chances.argmax()), len(part)))
            start, end = (tokens.word_to_chars(word, sequence_index=1) for word in words)
            best = max(best, (float(chances.max()), context[start[0] : end[1]].strip()))
            no_answer = min(no_answer, float(starts[0] * ends[0]))
        score, text = best if best[0] >= no_answer else (no_answer, "")
        return {"answer": text or None, "score": score}

    def complete(self, one: Json) -> Json:
        """Decoded greedily."""
        paired, most = self.config.is_encoder_decoder, self.options.max_tokens
        if not paired and not self.is_for("ForCausalLM", "LMHeadModel", "ForConditionalGeneration"):
            raise ValueError("it neither writes text nor was tuned to pick answers; choose another model")
        network, text = self.network("ForSeq2SeqLM" if paired else "ForCausalLM"), one["text"]
        chats = self.tokenizer.chat_template is not None
        if chats:
            turns = [{"role": "user", "content": text}]
            text = self.tokenizer.apply_chat_template(turns, tokenize=False, add_generation_prompt=True)
        tokens = self.tokenizer(text, add_special_tokens=not chats, return_token_type_ids=False)
        # A model that was not tuned on instructions goes on past its answer.
        stop = {} if paired or chats else {"stop_strings": ["\n"], "tokenizer": self.tokenizer}
        given = self.tensors(self.fitting(tokens, 0 if paired else most))
        found = network.generate(**given, max_new_tokens=most, do_sample=False, num_beams=1, **stop)[0]
        written = found[1 if paired else len(tokens.input_ids) :]
        if len(written) >= most and written[-1] != self.tokenizer.eos_token_id:
            raise Refusal(
                f"the model's answer did not end within {most} tokens; raise the adapter's --max-tokens"
            )
        return {"answer": self.tokenizer.decode(written, skip_special_tokens=True).strip() or None}

    def outputs(self, task: str, inputs: list[Json]) -> list[Json]:
        fields = {
            "classify": ["text"],
            "classify_pair": ["text", "text_pair"],
            "entail": ["premise", "hypothesis"],
        }
        if task in fields:
            return self.classify([tuple(one[field] for field in fields[task]) for one in inputs])
        if task == "embed":
            return self.embed(inputs)
        if task not in ("answer", "complete", "entities", "fill", "states"):
            raise ValueError(f"the adapter knows no task {task!r}")
        return [attempt(getattr(self, task), one) for one in inputs]


def attempt(work: Callable[[Any], Json], one: object) -> Json:
    try:
        return work(one)
    except Refusal as refusal:
        return {"refused": str(refusal)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("model", help="a folder, or a Hugging Face name with perhaps @REVISION")
    parser.add_argument("--device", default="cuda" if torch.cuda.is_available() else "cpu")
    parser.add_argument("--dtype", default="float32", choices=["float32", "bfloat16", "float16"])
    parser.add_argument("--max-tokens", type=int, default=256, help="of a written answer")
    parser.add_argument("--trust-remote-code", action="store_true", help="run the code that comes with it")
    options = parser.parse_args()
    # Whatever a library prints must not pass for a reply.
    replies = os.fdopen(os.dup(1), "w")
    os.dup2(2, 1)
    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()
    model = functools.cache(lambda: Model(options))
    for line in sys.stdin.buffer:
        try:
            request = json.loads(line)
            with torch.no_grad():
                outputs = model().outputs(request["task"], request["inputs"])
            reply = json.dumps({"outputs": outputs}, allow_nan=False)
        except Exception as error:  # noqa: BLE001 (transformers fails in many ways, and each is a reply)
            reply = json.dumps({"error": " ".join(str(error).split()) or type(error).__name__})
        print(reply, file=replies, flush=True)


if __name__ == "__main__":
    main()
