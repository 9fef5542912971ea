"""Keeps Rasa loaded, and forks a process for each bot that docoracle opens. Knows nothing of mutants.

One JSON object per line comes in, and one goes out. `open` trains a bot; `stories`, `parse` and `say`
question it; `close` ends it. The parent never runs TensorFlow, whose threads would not survive a fork.
"""

# Rasa's types are not known here, and whatever it raises is a verdict on the bot.
# ruff: noqa: ANN401, BLE001

from __future__ import annotations

import asyncio
import contextlib
import copy
import functools
import gc
import importlib
import inspect
import io
import json
import logging
import os
import random
import shutil
import socket
import sys
import tempfile
import warnings
from collections.abc import Callable
from pathlib import Path
from typing import Any

Json = dict[str, Any]

SEEDED = ("DIETClassifier", "ResponseSelector", "TEDPolicy", "UnexpecTEDIntentPolicy")
# Parsing needs the server that the configuration names.
REMOTE = ("DucklingEntityExtractor", "DucklingHTTPExtractor")
# These throw away the stories that Rasa glues together, and the gluing takes most of their training.
MEMORISING = ("MemoizationPolicy", "AugmentedMemoizationPolicy", "RulePolicy")
WARM_UP = {
    "domain.yml": "{version: '3.1', intents: [a, b], responses: {utter_a: [{text: a}]}}",
    "nlu.yml": 'version: "3.1"\nnlu: [{intent: a, examples: "- a\\n- c"}, {intent: b, examples: "- b\\n- d"}]',
    "flows.yml": "version: '3.1'\nstories: [{story: a, steps: [{intent: a}, {action: utter_a}]}]\n"
    "rules: [{rule: b, steps: [{intent: b}, {action: utter_a}]}]",
}


def rasa(module: str) -> Any:
    """Imported late and by name, so that this file can be checked where Rasa is not installed."""
    return importlib.import_module(f"rasa.{module}")


def refuse_network(event: str, arguments: tuple[Any, ...]) -> None:
    is_lookup = event in ("socket.getaddrinfo", "socket.gethostbyname", "socket.gethostbyaddr")
    is_sending = event in ("socket.connect", "socket.sendto", "socket.sendmsg")
    if is_lookup or (is_sending and arguments[0].family != socket.AF_UNIX):
        raise PermissionError("docoracle keeps Rasa off the network")


def remember(owner: object, name: str) -> None:
    """Caches a pure function. Rasa reads and validates each file, and its own schemas, many times."""
    function: Callable[..., object] = getattr(owner, name)
    answers: dict[str, object] = {}

    @functools.wraps(function)
    def remembered(*arguments: object, **options: object) -> object:
        key = repr((arguments, options))
        if key not in answers:
            answers[key] = function(*arguments, **options)
        return copy.deepcopy(answers[key])

    setattr(owner, name, remembered)


def quicken() -> None:
    """Spares Rasa work that it would repeat, or that only guards against a power cut."""
    read = rasa("shared.utils.io")
    remember(read, "read_yaml")
    remember(rasa("shared.utils.validation"), "validate_yaml_schema")
    # A component's source is part of its key in Rasa's cache.
    remember(inspect, "getsource")
    fingerprint = read.get_dictionary_fingerprint
    of_texts = functools.cache(lambda items, *options: fingerprint(dict(items), *options))

    def remembered(dictionary: Json, *options: object) -> object:
        is_plain = all(type(value) is str for value in dictionary.values())
        return (
            of_texts(tuple(dictionary.items()), *options) if is_plain else fingerprint(dictionary, *options)
        )

    read.get_dictionary_fingerprint = remembered
    database = importlib.import_module("sqlalchemy")
    database.event.listen(
        database.engine.Engine, "connect", lambda own, _: own.execute("PRAGMA synchronous=OFF")
    )


async def skip_custom_action(
    action: Any, _channel: object, _nlg: object, tracker: Any, *_: object
) -> list[Any]:
    """There is no action server: a form's validation accepts every value, and other actions do nothing."""
    events = rasa("shared.core.events")
    accepted = []
    if action.name().startswith("validate_"):
        for event in reversed(tracker.events):
            if isinstance(event, events.SlotSet) and event.key != "requested_slot":
                accepted.append(events.SlotSet(event.key, event.value))
            elif isinstance(event, events.UserUttered):
                break
    return accepted[::-1]


def configuration(request: Json) -> Json:
    read = rasa("shared.utils.io")
    own = read.read_yaml(request["own_config"])
    config: Json = read.read_yaml(request["config"]) if request["config"] else own
    defaults = Path(rasa("engine.recipes").__file__).parent / "config_files" / "default_config.yml"
    config.update(assistant_id="docoracle", language=own.get("language") or "en")
    config.setdefault("recipe", "default.v1")
    for part in ("pipeline", "policies"):
        components = config.get(part) or read.read_yaml_file(defaults)[part]
        config[part] = [each for each in components if not each["name"].endswith(REMOTE)]
        for component in config[part]:
            if component["name"].endswith(SEEDED) and component.get("random_seed") is None:
                component["random_seed"] = request["seed"]
    return config


def domain_path(request: Json, work: Path) -> str:
    if len(request["domain"]) == 1:
        return str(request["domain"][0])
    (work / "domain").mkdir()
    for number, file in enumerate(request["domain"]):
        shutil.copy(file, work / "domain" / f"{number}-{Path(file).name}")
    return str(work / "domain")


def use_cache(request: Json, work: Path) -> None:
    """The original fills Rasa's cache. Mutants only read it, so it stays small and needs no lock."""
    os.environ["RASA_CACHE_DIRECTORY"] = request["cache"]
    index = Path(request["cache"], "cache.db")
    if request["caching"] == "none":
        os.environ["RASA_CACHE_DIRECTORY"] = str(work / "cache")
    elif request["caching"] == "read" and index.exists():
        os.environ["RASA_CACHE_NAME"] = shutil.copy(index, str(work / "cache.db"))
        rasa("engine.caching").LocalTrainingCache.cache_output = lambda *_, **__: None


class Bot:
    """What `rasa train` would give, validation included."""

    def __init__(self, request: Json, work: Path) -> None:
        self.seed: int = request["seed"]
        self.work = work
        random.seed(self.seed)
        importlib.import_module("numpy").random.seed(self.seed)
        os.chdir(request["folder"])
        settings, config, domain = (
            configuration(request),
            str(work / "config.yml"),
            domain_path(request, work),
        )
        Path(config).write_text(json.dumps(settings))
        use_cache(request, work)
        importers = rasa("shared.importers.importer").TrainingDataImporter
        rasa("cli.utils").validate_files(
            False, None, importers.load_from_config(config, domain, request["data"])
        )
        only_memorises = all(policy["name"] in MEMORISING for policy in settings["policies"])
        options = {"augmentation_factor": 0} if only_memorises else {}
        trained = rasa("model_training").train(
            domain, config, request["data"], str(work / "models"), core_additional_arguments=options
        )
        if trained.code != 0 or not trained.model:
            raise ValueError("Rasa trained no model")
        self.agent = rasa("core.agent").Agent.load(trained.model)
        self.loop = asyncio.new_event_loop()

    def stories(self, request: Json) -> Json:
        """As `rasa test` judges them, without its plots and reports."""
        reader = rasa("shared.core.training_data.story_reader.yaml_story_reader").YAMLStoryReader
        steps, names = [], {}
        for number, file in enumerate(request["files"]):
            path = self.work / f"test_{number}.yml"
            path.write_text(file["text"], encoding="utf-8")
            names[str(path)] = file["name"]
            steps += reader(self.agent.domain, str(path)).read_from_file(path)
        graph = rasa("shared.core.training_data.structures").StoryGraph(steps)
        generator = rasa("shared.core.generator").TrainingDataGenerator(
            graph, self.agent.domain, use_story_concatenation=False, augmentation_factor=0
        )
        tests = [
            {"file": names.get(each.sender_source, ""), "name": each.sender_id, "failure": self.failure(each)}
            for each in generator.generate_story_trackers()
        ]
        return {"tests": tests}

    def failure(self, story: object) -> str | None:
        predict = rasa("core.test")._predict_tracker_actions
        try:
            store = self.loop.run_until_complete(predict(story, self.agent, use_e2e=True))[0]
        except rasa("shared.exceptions").RasaException as error:
            return str(error)
        if not store.check_prediction_target_mismatch():
            return None
        expected = store.intent_targets + store.action_targets
        for wanted, got in zip(expected, store.intent_predictions + store.action_predictions):
            if wanted != got:
                return f"expected {wanted}, got {got}"
        wanted, got = (
            {f"[{each.get('value')}]({each.get('entity')})" for each in entities}
            for entities in (store.entity_targets, store.entity_predictions)
        )
        if wanted == got:
            return "the entities were found in other words"
        missed, extra = (", ".join(sorted(own)) or "no other entity" for own in (wanted - got, got - wanted))
        return f"expected {missed}, got {extra}"

    def parse(self, request: Json) -> Json:
        """In one pass through the graph, which is many times faster than one for each text."""
        processor, constants = self.agent.processor, rasa("engine.constants")
        target = processor.model_metadata.nlu_target
        inputs = {
            constants.PLACEHOLDER_MESSAGE: [
                rasa("core.channels").UserMessage(text) for text in request["texts"]
            ],
            constants.PLACEHOLDER_TRACKER: rasa("shared.core.trackers").DialogueStateTracker("", []),
        }
        messages = processor.graph_runner.run(inputs=inputs, targets=[target])[target]
        return {"meanings": [meaning(message.as_dict(only_output_properties=True)) for message in messages]}

    def say(self, request: Json) -> Json:
        events, sender = rasa("shared.core.events"), request["sender"]
        # Rasa draws one of a response's variations.
        random.seed(self.seed)
        importlib.import_module("numpy").random.seed(self.seed)
        said = self.loop.run_until_complete(self.agent.handle_text(request["text"], sender_id=sender)) or []
        tracker = self.loop.run_until_complete(self.agent.tracker_store.retrieve(sender))
        heard = next(event for event in reversed(tracker.events) if isinstance(event, events.UserUttered))
        messages = [
            {
                "text": message.get("text") or "",
                "buttons": [str(button.get("title", "")) for button in message.get("buttons") or []],
                "media": [message["image"]] if message.get("image") else [],
            }
            for message in said
        ]
        asks = tracker.get_slot("requested_slot") if tracker.active_loop_name else None
        return {"meaning": meaning(heard.parse_data), "messages": messages, "asks": asks}


def meaning(parsed: Json) -> Json:
    text, intent = parsed.get("text") or "", parsed.get("intent") or {}
    mentions = [
        {
            "entity": found["entity"],
            "value": str(found.get("value")),
            **{key: str(found[key]) for key in ("role", "group") if found.get(key) is not None},
            "start": len(text[: found.get("start", 0)].encode()),
            "end": len(text[: found.get("end", 0)].encode()),
        }
        for found in parsed.get("entities") or []
    ]
    confidence = float(intent.get("confidence") or 0)
    name = str(intent.get("name") or "")
    whole = rasa("core.test")._get_full_retrieval_intent(parsed) if name else name
    sub_intent = None if whole == name else whole
    return {"intent": name, "sub_intent": sub_intent, "confidence": confidence, "mentions": mentions}


def describe(error: BaseException, printed: str) -> str:
    """Rasa wraps errors in others, and some it only prints before it exits."""
    while error.__cause__ is not None:
        error = error.__cause__
    return printed if isinstance(error, SystemExit) else f"{type(error).__name__}: {error}"


class Worker:
    def __init__(self) -> None:
        # Whatever Rasa prints must not be taken for a reply.
        self.replies = os.fdopen(os.dup(1), "w", encoding="ascii")
        os.dup2(2, 1)
        self.has_read_a_bot = False

    def reply(self, answer: Json) -> None:
        print(json.dumps(answer), file=self.replies, flush=True)

    def warm_up(self, light: str) -> None:
        warnings.simplefilter("ignore")
        quicken()
        rasa("core.actions.action").RemoteAction.run = skip_custom_action
        rasa("utils.log_utils").configure_structlog(logging.ERROR)
        logging.disable(logging.WARNING)
        with tempfile.TemporaryDirectory() as folder:
            for name, text in WARM_UP.items():
                Path(folder, name).write_text(text)
            request = {
                "folder": folder,
                "domain": ["domain.yml"],
                "data": ["nlu.yml", "flows.yml"],
                "seed": 0,
            }
            request.update(config=light, own_config="", cache="", caching="none")
            (work := Path(folder, "work")).mkdir()
            bot = Bot(request, work)
            bot.stories({"files": [{"name": "", "text": WARM_UP["flows.yml"]}]})
            bot.say({"sender": "a", "text": "a"})
            bot.loop.close()
            os.chdir("/")

    def read_ahead(self, request: Json) -> None:
        """Fills the caches of `remember` here, where later forks inherit them. It runs none of the bot's code."""
        with contextlib.suppress(Exception, SystemExit):
            os.chdir(request["folder"])
            for file in request["domain"]:
                domain = rasa("shared.core.domain").Domain.load(file)
            importer = rasa("shared.importers.rasa").RasaFileImporter(None, None, request["data"])
            importer.get_nlu_data()
            reader = rasa("shared.core.training_data.story_reader.yaml_story_reader").YAMLStoryReader
            for text in [Path(file).read_text("utf-8") for file in importer._story_files] + request["tests"]:
                reader(domain, "test_.yml").read_from_string(text)
        os.chdir("/")
        # A collection would touch, and so copy, every page in every fork.
        gc.collect()
        gc.freeze()
        self.has_read_a_bot = True

    def host(self, request: Json, work: Path) -> None:
        tempfile.tempdir = str(work)
        sys.path.insert(0, request["folder"])
        printed = io.StringIO()
        try:
            with contextlib.redirect_stdout(printed), warnings.catch_warnings(record=True) as warned:
                warnings.simplefilter("always", UserWarning)
                bot = Bot(request, work)
        except (MemoryError, BlockingIOError):
            raise
        except (Exception, SystemExit) as error:
            last = str(warned[-1].message) if warned else ""
            self.reply({"invalid": describe(error, f"{printed.getvalue()} {last}")})
        else:
            self.reply({})
        while (request := json.loads(sys.stdin.readline()))["do"] != "close":
            try:
                self.reply(
                    {"stories": bot.stories, "parse": bot.parse, "say": bot.say}[request["do"]](request)
                )
            except Exception as error:
                self.reply({"invalid": describe(error, "")})

    def serve(self) -> None:
        while line := sys.stdin.readline():
            request = json.loads(line)
            if not self.has_read_a_bot:
                self.read_ahead(request)
            with tempfile.TemporaryDirectory() as work:
                if (child := os.fork()) == 0:
                    try:
                        self.host(request, Path(work))
                        os._exit(0)
                    except BaseException as error:
                        print(repr(error), file=sys.stderr, flush=True)
                        os._exit(1)
                if status := os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]):
                    sys.exit(f"Rasa's process ended with status {status}")
            self.reply({})


def main() -> None:
    sys.addaudithook(refuse_network)
    worker = Worker()
    version = importlib.import_module("rasa").__version__
    if not version.startswith("3."):
        sys.exit(f"this is Rasa {version}, and docoracle drives Rasa 3")
    worker.warm_up(sys.argv[1])
    worker.reply({"version": version})
    worker.serve()


if __name__ == "__main__":
    main()
