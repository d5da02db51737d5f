"""Runs clang-tidy on every source file of a build, and the project's headers that they include.

clang-tidy spends most of its time in library headers, so files that are compiled alike are checked together,
as one unit that includes them all. Files whose private names clash are found first and checked apart.
"""

import argparse
import json
import os
import re
import shlex
import subprocess
import sys
import tempfile
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

SETTINGS = Path(__file__).resolve().parent.parent / ".clang-tidy"
MAX_BATCH = 24
# A kernel is the same text for every instruction set, so one of them is enough.
EXTRA_FLAGS = ["-DHWY_COMPILE_ONLY_EMU128", "-Werror"]


def batches_of(build):
    """Pairs of compiler flags and files that share them, the largest first."""
    files_by_flags = defaultdict(list)
    for entry in json.loads((build / "compile_commands.json").read_text(encoding="utf-8")):
        words = shlex.split(entry["command"])
        files_by_flags[(*words[1 : words.index("-o")], *EXTRA_FLAGS)].append(entry["file"])
    batches = [
        (flags, files[start : start + MAX_BATCH])
        for flags, files in files_by_flags.items()
        for start in range(0, len(files), MAX_BATCH)
    ]
    return sorted(batches, key=lambda batch: -len(batch[1]))


def run_on(files, command, flags):
    """Runs `command` on a unit whose line N includes the Nth file."""
    with tempfile.TemporaryDirectory() as folder:
        unit = Path(folder, "batch.cpp")
        unit.write_text("".join(f'#include "{file}"\n' for file in files), encoding="utf-8")
        arguments = [*command, unit, *flags]
        return subprocess.run(arguments, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, check=False)


def compatible(files, flags):
    """The first of `files`, and others that compile in one unit with it."""
    while len(files) > 1:
        trial = run_on(files, ["clang++-19", "-fsyntax-only", "-ferror-limit=0"], flags)
        if trial.returncode == 0:
            break
        culprits = {int(line) - 1 for line in re.findall(r"batch\.cpp:(\d+)", trial.stdout)} - {0}
        files = [file for index, file in enumerate(files) if index not in culprits] if culprits else files[:1]
    return files


def check(batch):
    """Prints the findings in a batch, and returns whether there were none."""
    flags, files = batch
    clean = True
    while files:
        together = compatible(files, flags)
        result = run_on(together, ["clang-tidy-19", "--quiet", f"--config-file={SETTINGS}"], ["--", *flags])
        if result.returncode != 0:
            print(result.stdout, flush=True)
            clean = False
        files = [file for file in files if file not in together]
    return clean


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=Path, help="the folder with compile_commands.json")
    parser.add_argument("--jobs", type=int, default=os.cpu_count())
    options = parser.parse_args()

    batches = batches_of(options.build)
    with ThreadPoolExecutor(options.jobs) as pool:
        clean = all(list(pool.map(check, batches)))
    count = sum(len(files) for _, files in batches)
    print(f"clang-tidy: {count} files checked, {'no findings' if clean else 'findings above'}")
    return 0 if clean else 1


if __name__ == "__main__":
    sys.exit(main())
