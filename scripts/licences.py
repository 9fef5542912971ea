"""Prints the licence of every crate that goes into the programs, or that of ASM, whose jar is embedded.

Usage: licences.py MANIFEST...
       licences.py --asm POM
"""

from __future__ import annotations

import json
import re
import subprocess
import sys
import tempfile
import zipfile
from collections.abc import Iterator
from itertools import takewhile
from pathlib import Path
from xml.etree import ElementTree

NAMES = re.compile("licen[cs]e|copying|copyright|notice|unlicense", re.IGNORECASE)


def crates(manifest: str) -> Iterator[tuple[str, Path]]:
    """Each dependency's heading and folder, but for those that only tests use."""
    host = subprocess.check_output(["rustc", "--print", "host-tuple"], text=True).strip()
    command = ["cargo", "metadata", "--format-version=1", "--locked", f"--filter-platform={host}"]
    metadata = json.loads(subprocess.check_output([*command, "--manifest-path", manifest]))
    edges = {node["id"]: node["deps"] for node in metadata["resolve"]["nodes"]}
    used, unseen = set(), [metadata["resolve"]["root"]]
    while unseen:
        for edge in edges[unseen.pop()]:
            if edge["pkg"] not in used and any(kind["kind"] is None for kind in edge["dep_kinds"]):
                used.add(edge["pkg"])
                unseen.append(edge["pkg"])
    for package in metadata["packages"]:
        if package["id"] in used and package["source"]:
            heading = f"{package['name']} {package['version']} ({package['license']})"
            yield heading, Path(package["manifest_path"]).parent


def asm_notice(pom: str) -> str:
    """ASM's jar holds no licence. Each of its source files starts with it."""
    version = ElementTree.parse(pom).findtext("{*}properties/{*}asm.version")
    with tempfile.TemporaryDirectory() as folder:
        command = ["mvn", "--quiet", "--batch-mode", "dependency:copy", "-DoutputDirectory=."]
        artifact = f"-Dartifact=org.ow2.asm:asm:{version}:jar:sources"
        subprocess.run([*command, artifact], cwd=folder, stdout=sys.stderr, check=True)
        with zipfile.ZipFile(Path(folder, f"asm-{version}-sources.jar")) as sources:
            lines = sources.read("org/objectweb/asm/ClassReader.java").decode().splitlines()
    notice = "\n".join(line[3:] for line in takewhile(lambda line: line.startswith("//"), lines))
    if "Copyright" not in notice:
        sys.exit(f"The sources of ASM {version} do not start with its licence.")
    return f"ASM {version} (BSD-3-Clause)\n\n{notice}"


def main(manifests: list[str]) -> None:
    for heading, folder in sorted({crate for manifest in manifests for crate in crates(manifest)}):
        print(f"{'=' * 80}\n{heading}\n")
        files = [path for path in sorted(folder.iterdir()) if path.is_file() and NAMES.match(path.name)]
        for path in files:
            print(f"--- {path.name}\n{path.read_text(encoding='utf-8', errors='replace')}")
        if not files:
            print("The crate comes with no licence text.\n")


if __name__ == "__main__":
    if sys.argv[1] == "--asm":
        print(asm_notice(sys.argv[2]))
    else:
        main(sys.argv[1:])
