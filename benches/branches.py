#!/usr/bin/env python3
"""Prints the branch coverage that `docoracle check` and Randoop reach in the same CPU time. Linux only.

Each LIBRARY is a jar that needs no other, with its NAME-sources.jar beside it. Both tools get its public
classes, less those that lead to files, sockets or processes, and the agent in benches/branches/ counts the
branches that run. Randoop has no sandbox: it runs in a scratch folder, with no network.
"""

from __future__ import annotations

import argparse
import json
import os
import re
import resource
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from dataclasses import dataclass, field
from pathlib import Path

HERE = Path(__file__).resolve().parent
TURN_SECONDS = 0.02
# A run that waits uses no CPU time.
WALL_FACTOR = 20
# The CPU time that docoracle gives a call. Randoop would stay in one for good.
STALL_SECONDS = 1
# As Hits.FAULT and Opcodes.LOOKUPSWITCH.
FAULT = 0
SWITCH = 171
# Parts the runs in Randoop's log.
NEW_RUN = "== A new run =="
# Randoop spends all its time on exploring and none on writing tests, and may use the classes' constants.
RANDOOP_OPTIONS = ["--dont-output-tests", "--literals-file=CLASSES", "--time-limit=86400"]


@dataclass(frozen=True)
class Branch:
    owner: str
    method: str
    line: int
    way: str


@dataclass(frozen=True)
class Library:
    jar: Path
    # Binary names.
    public: list[str]
    unsafe: list[str]
    branches: dict[int, Branch]
    # The JVM's option that measures it.
    agent: str


@dataclass(frozen=True)
class Exploration:
    seconds: float
    reached: set[int]
    remark: str = ""


def jdk_tool(name: str) -> str:
    home = os.environ.get("JAVA_HOME")
    return str(Path(home, "bin", name)) if home else name


def default_asm() -> Path:
    """Where Maven keeps the harness's own."""
    pom = (HERE.parent / "harness/pom.xml").read_text()
    version = re.findall(r"<asm\.version>(.*?)<", pom)[0]
    return Path.home() / f".m2/repository/org/ow2/asm/asm/{version}/asm-{version}.jar"


def build_agent(asm: Path, folder: Path) -> Path:
    classes, agent, manifest = folder / "classes", folder / "agent.jar", folder / "manifest"
    sources = sorted((HERE / "branches").glob("*.java"))
    subprocess.run([jdk_tool("javac"), "-cp", asm, "-d", classes, *sources], check=True)
    (folder / "boot/branches").mkdir(parents=True)
    (classes / "branches/Hits.class").rename(folder / "boot/branches/Hits.class")
    (folder / "asm.jar").write_bytes(asm.read_bytes())
    manifest.write_text("Premain-Class: branches.Agent\nBoot-Class-Path: boot\nClass-Path: asm.jar\n")
    subprocess.run([jdk_tool("jar"), "cfm", agent, manifest, "-C", classes, "."], check=True)
    return agent


def survey(jar: Path, agent: Path, folder: Path) -> Library:
    sites = folder / "sites.tsv"
    command = [jdk_tool("java"), "-cp", str(agent), "branches.Survey", str(jar), str(sites)]
    kinds = defaultdict(list)
    for row in subprocess.run(command, stdout=subprocess.PIPE, text=True, check=True).stdout.splitlines():
        name, kind = row.split("\t")
        kinds[kind].append(name.replace("/", "."))
    branches = {}
    for row in sites.read_text().splitlines():
        owner, method, *numbers = row.split("\t")
        line, opcode, first, count, *cases = map(int, numbers)
        keys = dict(zip(cases[1::2], cases[::2]))
        for number in range(first, first + count):
            if opcode == SWITCH:
                way = "default" if number == first else f"case {keys[number]}"
            else:
                way = "falls through" if number == first else "jumps"
            branches[number] = Branch(owner.replace("/", "."), method, line, way)
    if not kinds["public"] or not branches:
        sys.exit(f"{jar} has no public class with branches that is safe to give to Randoop")
    return Library(jar, kinds["public"], kinds["unsafe"], branches, f"-javaagent:{agent}={sites}")


def spent() -> float:
    """By the children that have ended, and by theirs."""
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def spent_by(process: int) -> float:
    fields = Path(f"/proc/{process}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def collect(temporary: Path, kept: Path) -> None:
    """Links to the file of each JVM that has started since the last look. That JVM waits for it."""
    for folder, _, names in os.walk(temporary):
        for name in names:
            if name.endswith(".hits") and not (kept / name).exists():
                os.link(Path(folder, name), kept / name)


@dataclass
class Allowance:
    """Tells when a run of Randoop has had its CPU time, or makes no more progress."""

    seconds: float
    log: Path
    start: float = field(default_factory=time.monotonic)
    size: int = 0
    last_written: float = 0

    def is_over(self, process: int) -> bool:
        used, size = spent_by(process), self.log.stat().st_size
        if size != self.size:
            self.size, self.last_written = size, used
        is_stuck = used - self.last_written > STALL_SECONDS and self.is_exploring()
        is_waiting = time.monotonic() - self.start > (self.seconds + 1) * WALL_FACTOR
        return used >= self.seconds or is_stuck or is_waiting

    def is_exploring(self) -> bool:
        """Before that, it reads the classes in silence."""
        return "Progress update" in self.log.read_text(errors="replace").rpartition(NEW_RUN)[2]


def watch(command: list[str], folder: Path, cache: Path | None = None, limit: Allowance | None = None) -> int:
    """Runs a tool in `folder`, and gives its exit status: 0 if it is stopped at the limit."""
    for name in ("cwd", "tmp", "hits"):
        (folder / name).mkdir(parents=True, exist_ok=True)
    variables = {**os.environ, "TMPDIR": str(folder / "tmp"), "DOCORACLE_CACHE": str(cache or folder)}
    with (folder / "log").open("a") as log:
        tool = subprocess.Popen(command, cwd=folder / "cwd", env=variables, stdout=log, stderr=log)
    try:
        while tool.poll() is None:
            collect(folder / "tmp", folder / "hits")
            if limit and limit.is_over(tool.pid):
                return 0
            time.sleep(TURN_SECONDS)
    finally:
        tool.kill()
        tool.wait()
    return tool.returncode


def reached(folder: Path, tool: str) -> set[int]:
    pages = [path.read_bytes() for path in (folder / "hits").iterdir()]
    numbers = {number for page in pages for number, is_hit in enumerate(page) if is_hit}
    if FAULT in numbers:
        sys.exit(f"a class could not be probed under {tool}: it is too large, or its branches were changed")
    if not numbers:
        sys.exit(f"{tool} reached no branch:\n{(folder / 'log').read_text()[-2000:]}")
    return numbers


def run_docoracle(program: Path, library: Library, folder: Path, more: list[str]) -> Exploration:
    cache, settings = folder / "cache", folder / "docoracle.toml"
    # This compiles the harness into the cache, and leaves no result for the library there.
    warm_up = [str(program), "check", str(HERE.parent / "corpus/example/src/main/java"), "--models", "off"]
    watch([*warm_up, "--class", "example.Names"], folder / "warm-up", cache)
    classes = [name.replace("$", ".") for name in library.public]
    variables = [f"JAVA_TOOL_OPTIONS={library.agent}"]
    settings.write_text(f"classes = {json.dumps(classes)}\nsearch.environment = {json.dumps(variables)}\n")
    sources = library.jar.with_name(f"{library.jar.stem}-sources.jar")
    command = [str(program), "check", str(sources), "--classpath", str(library.jar), "--models", "off"]
    before = spent()
    if watch([*command, "--config", str(settings), *more], folder, cache) not in (0, 1):
        sys.exit(f"docoracle failed:\n{(folder / 'log').read_text()[-2000:]}")
    return Exploration(spent() - before, reached(folder, "docoracle"))


def run_randoop(
    classpath: str, library: Library, folder: Path, seconds: float, more: list[str]
) -> Exploration:
    """If Randoop gives up or is stuck in a call, it starts again with another seed."""
    folder.mkdir()
    (folder / "classes").write_text("\n".join(library.public))
    entries = [str(library.jar), *(os.path.abspath(entry) for entry in classpath.split(":"))]
    places = [f"-Djava.io.tmpdir={folder / 'tmp'}", f"-Duser.home={folder / 'cwd'}"]
    java = [jdk_tool("java"), library.agent, "-Xmx2g", *places, "-ea", "-cp", ":".join(entries)]
    options = [
        "gentests",
        f"--classlist={folder / 'classes'}",
        *RANDOOP_OPTIONS,
        "--progressintervalsteps=10",
        *more,
    ]
    command = ["unshare", "--map-root-user", "--net", *java, "randoop.main.Main", *options]
    before, seed = spent(), 0
    while (left := seconds - (spent() - before)) > 0:
        with (folder / "log").open("a") as log:
            log.write(f"\n{NEW_RUN}\n")
        if watch([*command, f"--randomseed={seed}"], folder, limit=Allowance(left, folder / "log")) != 0:
            reached(folder, "Randoop")  # It exits if Randoop cannot even start.
        seed += 1
    runs = (folder / "log").read_text(errors="replace").split(NEW_RUN)
    counts = [max(map(int, re.findall(r"test inputs generated=(\d+)", run)), default=0) for run in runs]
    remark = f"; {sum(counts)} sequences, seeds used: {seed}"
    return Exploration(spent() - before, reached(folder, "Randoop"), remark)


def write_missed(library: Library, missed: set[int], path: Path) -> None:
    by_class = defaultdict(list)
    for number in sorted(missed):
        by_class[library.branches[number].owner].append(library.branches[number])
    lines = []
    for owner, branches in sorted(by_class.items(), key=lambda item: -len(item[1])):
        lines.append(f"{owner}: {len(branches)}\n")
        lines += [f"  line {branch.line}, {branch.way}: {branch.method}\n" for branch in branches]
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text("".join(lines))


def describe(library: Library, ours: Exploration, theirs: Exploration) -> str:
    total = len(library.branches)
    classes = f"{len(library.public)} public classes, {len(library.unsafe)} classes left out"
    lines = [f"{library.jar.stem}: {total} branches; {classes}"]
    for tool, own, other in (("docoracle", ours, theirs), ("Randoop", theirs, ours)):
        lines.append(
            f"  {tool:9} {len(own.reached):5} ({len(own.reached) / total:.1%}) in {own.seconds:.1f} s CPU, "
            f"{len(own.reached - other.reached)} by it alone{own.remark}"
        )
    return "\n".join(lines)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("docoracle", type=Path)
    parser.add_argument("randoop", help="Randoop's jar, or its classpath")
    parser.add_argument("libraries", type=Path, nargs="+", metavar="LIBRARY")
    parser.add_argument("--asm", type=Path, default=default_asm(), help="ASM's jar, if not in ~/.m2")
    parser.add_argument("--missed", type=Path, metavar="DIR", help="list there what only Randoop reached")
    for tool in ("docoracle", "randoop"):
        parser.add_argument(f"--{tool}-option", action="append", default=[], metavar="OPTION")
    given = parser.parse_args()
    for path in (given.docoracle, given.asm, *given.libraries):
        if not path.is_file():
            parser.error(f"cannot find {path}")
    with tempfile.TemporaryDirectory() as scratch:
        agent = build_agent(given.asm, Path(scratch))
        for jar in given.libraries:
            folder = Path(tempfile.mkdtemp(dir=scratch))
            library = survey(jar.resolve(), agent, folder)
            ours = run_docoracle(given.docoracle.resolve(), library, folder / "ours", given.docoracle_option)
            theirs = run_randoop(
                given.randoop, library, folder / "theirs", ours.seconds, given.randoop_option
            )
            print(describe(library, ours, theirs), flush=True)
            if given.missed:
                write_missed(library, theirs.reached - ours.reached, given.missed / f"{jar.stem}.txt")


if __name__ == "__main__":
    main()
