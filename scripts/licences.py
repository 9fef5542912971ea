"""Prints the licence of every crate that goes into the programs.

Usage: licences.py MANIFEST...
"""

from __future__ import annotations

import json
import re
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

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


def main(manifests: list[str]) -> None:
    for heading, folder in sorted({crate for manifest in manifests for crate in crates(manifest)}):
        print(f"{'=' * 80}\n{heading}\n")
        files = [path for path in sorted(folder.iterdir()) if path.is_file() and NAMES.match(path.name)]
        for path in files:
            print(f"--- {path.name}\n{path.read_text(encoding='utf-8', errors='replace')}")
        if not files:
            print("The crate comes with no licence text.\n")


if __name__ == "__main__":
    main(sys.argv[1:])
