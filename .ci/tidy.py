"""Runs clang-tidy on every unit of a build, and the project's headers that they include."""

import argparse
import json
import os
import shlex
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
SETTINGS = ROOT / ".clang-tidy"
PLUGIN_SOURCE = ROOT / ".ci" / "own_code_only.cpp"
ONLY_GCC_HAS = ("-mmove-max", "-mstore-max", "-Wno-subobject-linkage")
# A kernel is the same text for every instruction set, so one of them is enough.
# Shadowing is left to the build: to clang, a template's names shadow the private ones of other files in its unit.
EXTRA_FLAGS = ["-DHWY_COMPILE_ONLY_EMU128", "-Werror", "-Wno-shadow"]


def flags_by_unit(build):
    result = {}
    for entry in json.loads((build / "compile_commands.json").read_text(encoding="utf-8")):
        words = shlex.split(entry["command"])
        result.setdefault(entry["file"], [word for word in words[1 : words.index("-o")] if not word.startswith(ONLY_GCC_HAS)])
    return result


def built_plugin(build):
    plugin = build.resolve() / "own_code_only.so"
    if not plugin.exists() or plugin.stat().st_mtime < PLUGIN_SOURCE.stat().st_mtime:
        headers = subprocess.check_output(["llvm-config-19", "--includedir"], text=True).strip()
        flags = ["-std=c++20", "-Wall", "-Wextra", "-Werror", "-shared", "-fPIC", "-isystem", headers]
        subprocess.run(["clang++-19", *flags, PLUGIN_SOURCE, "-o", plugin], check=True)
    return plugin


def is_clean(unit, flags, plugin):
    command = ["clang-tidy-19", "--quiet", f"--config-file={SETTINGS}", f"--load={plugin}", unit, "--", *flags, *EXTRA_FLAGS]
    result = subprocess.run(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, check=False)
    if result.returncode != 0:
        print(result.stdout, flush=True)
    return result.returncode == 0


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=Path, help="the folder with compile_commands.json")
    parser.add_argument("--jobs", type=int, default=os.cpu_count())
    options = parser.parse_args()

    plugin = built_plugin(options.build)
    units = flags_by_unit(options.build)
    with ThreadPoolExecutor(options.jobs) as pool:
        clean = all(list(pool.map(lambda unit: is_clean(unit, units[unit], plugin), units)))
    print(f"clang-tidy: {len(units)} units checked, {'no findings' if clean else 'findings above'}")
    return 0 if clean else 1


if __name__ == "__main__":
    sys.exit(main())
