"""Prints the folder of the libtorch that the worker is built against, fetching it if need be.

The choice comes from the environment, and is remembered in the file named by the only argument:

    LIBTORCH=FOLDER  a libtorch that is already unpacked
    PYTORCH=PYTHON   the PyTorch that this interpreter has installed
    CUDA=1           the official PyTorch wheel, with its CUDA libraries
    CUDA=0           only the CPU's part of that wheel (the default)
"""

from __future__ import annotations

import fcntl
import os
import platform
import re
import shutil
import subprocess
import sys
import zipfile
from collections.abc import Callable
from pathlib import Path, PurePosixPath

# The one version that the tch in models/Cargo.toml binds.
VERSION = "2.11.0"
# The wheel's CPU library is linked against these, though it never calls them without a GPU.
CUDA_RUNTIME = ["nvidia-cuda-runtime==13.0.96", "nvidia-cuda-cupti==13.0.85"]


def cache_folder() -> Path:
    """The same folder as docoracle's own, so that every checkout shares one copy."""
    base = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache")
    return Path(os.environ.get("DOCORACLE_CACHE") or base / "docoracle").absolute()


def pip(*arguments: str | Path) -> None:
    machine = platform.machine()
    if sys.platform != "linux" or machine not in ("x86_64", "aarch64"):
        sys.exit(f"No libtorch is fetched for {sys.platform} on {machine}; set LIBTORCH or PYTORCH.")
    command = [sys.executable, "-m", "pip"]
    if subprocess.run([*command, "--version"], capture_output=True, check=False).returncode:
        sys.exit("pip is missing. Install it, for example with: apt-get install python3-pip")
    # Only the C++ libraries are used, so the wheel need not suit this Python.
    options = ["--only-binary=:all:", "--python-version=3.11", "--no-cache-dir"]
    options += [f"--platform=manylinux_2_{minor}_{machine}" for minor in range(17, 29)]
    options += [f"--platform=manylinux{year}_{machine}" for year in (2010, 2014)]
    if subprocess.run([*command, *arguments, *options], stdout=sys.stderr, check=False).returncode:
        sys.exit("pip could not fetch libtorch. Check the network and the free disk space, and try again.")


def needed_by(library: Path) -> list[str]:
    dynamic = subprocess.check_output(["readelf", "-d", library], text=True)
    return re.findall(r"\(NEEDED\).*\[(.+)\]", dynamic)


def fetch_cpu(work: Path) -> Path:
    """Cuts the headers, the licences, the CPU library and whatever that links against out of the wheels."""
    pip("download", "--no-deps", "--dest", work, f"torch=={VERSION}", *CUDA_RUNTIME)
    libraries: dict[str, tuple[zipfile.ZipFile, str]] = {}
    for wheel in map(zipfile.ZipFile, sorted(work.glob("*.whl"))):
        licences = [name for name in wheel.namelist() if ".dist-info/licenses/" in name]
        wheel.extractall(work / "torch" / "licences", licences)
        wheel.extractall(work, [name for name in wheel.namelist() if name.startswith("torch/include/")])
        libraries.update({PurePosixPath(name).name: (wheel, name) for name in wheel.namelist()})
    lib = work / "torch" / "lib"
    lib.mkdir()
    wanted = ["libtorch_cpu.so"]
    while wanted:
        name = wanted.pop()
        if name in libraries:  # The others are the system's.
            wheel, member = libraries.pop(name)
            with wheel.open(member) as source, (lib / name).open("wb") as target:
                shutil.copyfileobj(source, target)
            wanted += needed_by(lib / name)
    # The real one would pull in all of CUDA.
    (lib / "libtorch.so").symlink_to("libtorch_cpu.so")
    (work / "torch" / "build-version").write_text(f"{VERSION}\n")
    return work / "torch"


def fetch_cuda(work: Path) -> Path:
    """A whole installation, since libtorch finds NVIDIA's libraries by their place beside it."""
    pip("install", "--no-compile", "--no-warn-conflicts", "--target", work / "site", f"torch=={VERSION}")
    return work / "site"


def cached(name: str, size: str, fetch: Callable[[Path], Path]) -> Path:
    """The folder appears in one step, so an interrupted or a concurrent run does no harm."""
    folder = cache_folder() / name
    if folder.is_dir():
        return folder
    folder.parent.mkdir(parents=True, exist_ok=True)
    with folder.with_name(f"{name}.lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not folder.is_dir():
            print(f"Fetching libtorch {VERSION} into {folder} ({size}, once).", file=sys.stderr)
            work = folder.with_name(f"{name}.partial")
            shutil.rmtree(work, ignore_errors=True)
            work.mkdir()
            # pip unpacks in the temporary folder, which is often too small for this.
            os.environ["TMPDIR"] = str(work)
            try:
                fetch(work).rename(folder)
            finally:
                shutil.rmtree(work, ignore_errors=True)
    return folder


def installed(python: str) -> Path:
    script = "import torch; print(torch.__version__); print(torch.__path__[0])"
    cure = f"Install it with `{python} -m pip install torch=={VERSION}`, or leave PYTORCH out."
    try:
        output = subprocess.check_output([python, "-c", script], text=True, stderr=subprocess.DEVNULL)
    except (OSError, subprocess.CalledProcessError):
        sys.exit(f"{python} cannot import PyTorch. {cure}")
    version, folder = output.splitlines()[-2:]
    if version.split("+")[0] != VERSION:
        sys.exit(f"{python} has PyTorch {version}, and the worker needs {VERSION}. {cure}")
    return Path(folder)


def usable(folder: Path) -> bool:
    return (folder / "lib" / "libtorch_cpu.so").is_file() and (folder / "include").is_dir()


def choose(memory: Path) -> Path:
    cuda = os.environ.get("CUDA", "")
    if cuda not in ("", "0", "1"):
        sys.exit(f"CUDA is '{cuda}'. Use CUDA=1 for a GPU, or CUDA=0.")
    if folder := os.environ.get("LIBTORCH"):
        return Path(folder).absolute()
    if python := os.environ.get("PYTORCH"):
        return installed(python)
    if cuda == "1":
        return cached(f"libtorch-{VERSION}-cuda", "about 5 GB", fetch_cuda) / "torch"
    if not cuda and memory.is_file():
        version, _, folder = memory.read_text().rstrip("\n").partition(" ")
        if version == VERSION and usable(Path(folder)):
            return Path(folder)
    return cached(f"libtorch-{VERSION}", "about 500 MB", fetch_cpu)


def main() -> None:
    memory = Path(sys.argv[1])
    folder = choose(memory)
    if not usable(folder):
        sys.exit(f"{folder} holds no libtorch: it needs lib/libtorch_cpu.so and include/.")
    memory.parent.mkdir(parents=True, exist_ok=True)
    memory.write_text(f"{VERSION} {folder}\n")
    print(folder)


if __name__ == "__main__":
    try:
        main()
    except OSError as error:
        sys.exit(f"Cannot set libtorch up: {error}. DOCORACLE_CACHE chooses another folder for it.")
    except KeyboardInterrupt:
        sys.exit(130)
