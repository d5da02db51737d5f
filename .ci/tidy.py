"""Runs clang-tidy on every source file of a build, and the project's headers that they include.

Reading the library headers takes longer than checking one of our files. So files are checked in a few large
units, across targets, with the flags of all of them.
"""

import argparse
import json
import math
import os
import shlex
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from itertools import groupby
from pathlib import Path

from batches import largest_batch, sources_of, write_unit

ROOT = Path(__file__).resolve().parent.parent
SETTINGS = ROOT / ".clang-tidy"
PLUGIN_SOURCE = ROOT / ".ci" / "own_code_only.cpp"
# Larger units save little more, take gigabytes, and have more names that clash.
MAX_BATCH = 110
# A kernel is the same text for every instruction set, so one of them is enough.
# Shadowing is left to the build: in a unit this large, most of it is of another file's private names.
EXTRA_FLAGS = ["-DHWY_COMPILE_ONLY_EMU128", "-Werror", "-Wno-shadow"]
# Each main() of a unit gets a name of its own. It may still end without a return, which the build checks elsewhere.
SEVERAL_MAINS = ["-DJOIN_(a,b)=a##b", "-DJOIN(a,b)=JOIN_(a,b)", "-Dmain=JOIN(main_,__COUNTER__)", "-Wno-return-type"]


def flags_by_file(build):
    """Each source file's compiler flags. An option and its value are one entry."""
    result = {}
    for entry in json.loads((build / "compile_commands.json").read_text(encoding="utf-8")):
        words = shlex.split(entry["command"])
        flags = []
        for word in words[1 : words.index("-o")]:
            if word.startswith(("-mmove-max", "-mstore-max", "-Wno-subobject")):  # Only g++ has these.
                continue
            if word.startswith("-"):
                flags.append((word,))
            else:
                flags[-1] += (word,)
        for file in sources_of(entry["file"]):
            result.setdefault(file, flags)
    return result


def built_plugin(build):
    plugin = build.resolve() / "own_code_only.so"
    if not plugin.exists() or plugin.stat().st_mtime < PLUGIN_SOURCE.stat().st_mtime:
        headers = subprocess.check_output(["llvm-config-19", "--includedir"], text=True).strip()
        flags = ["-std=c++20", "-Wall", "-Wextra", "-Werror", "-shared", "-fPIC", "-isystem", headers]
        subprocess.run(["clang++-19", *flags, PLUGIN_SOURCE, "-o", plugin], check=True)
    return plugin


class Checker:
    def __init__(self, build):
        self.plugin = built_plugin(build)
        self.flags = flags_by_file(build)

    def run(self, command, files, separator=()):
        flags = dict.fromkeys(flag for file in files for flag in self.flags[file])
        with tempfile.TemporaryDirectory() as folder:
            arguments = [*command, write_unit(folder, files), *separator, *sum(flags, ()), *EXTRA_FLAGS]
            if len(files) > 1:
                arguments += SEVERAL_MAINS
            return subprocess.run(arguments, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, check=False)

    def compatible(self, files):
        """Those of `files` that compile as one unit, and at least one."""
        trial = ["clang++-19", "-fsyntax-only", "-ferror-limit=0", "-w"]
        return largest_batch(files, lambda together: self.run(trial, together))[0]

    def is_clean(self, files):
        command = ["clang-tidy-19", "--quiet", f"--config-file={SETTINGS}", f"--load={self.plugin}"]
        result = self.run(command, files, ["--"])
        if result.returncode != 0:
            print(result.stdout, flush=True)
        return result.returncode == 0


def split_evenly(files):
    count = math.ceil(len(files) / MAX_BATCH)
    return [files[len(files) * i // count : len(files) * (i + 1) // count] for i in range(count)]


def by_layer(files):
    """Layers use the same short names for different things, so each starts in units of its own."""
    layers = groupby(files, lambda file: Path(file).resolve().relative_to(ROOT).parts[0])
    return [part for _, layer in layers for part in split_evenly(list(layer))]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=Path, help="the folder with compile_commands.json")
    parser.add_argument("--jobs", type=int, default=os.cpu_count())
    options = parser.parse_args()

    checker = Checker(options.build)
    left = sorted(checker.flags)
    batches = by_layer(left)
    checks = []
    with ThreadPoolExecutor(options.jobs) as pool:
        while left:
            units = list(pool.map(checker.compatible, batches))
            checks += units
            left = [file for file in left if not any(file in unit for unit in units)]
            # What is left over from all the units is tried together, so it costs few more.
            batches = split_evenly(left)
        checks.sort(key=lambda unit: -sum(map(os.path.getsize, unit)))
        clean = all(list(pool.map(checker.is_clean, checks)))
    verdict = "no findings" if clean else "findings above"
    print(f"clang-tidy: {len(checker.flags)} files checked in {len(checks)} units, {verdict}")
    return 0 if clean else 1


if __name__ == "__main__":
    sys.exit(main())
