"""Links the tests of a finished build with the libraries of a sanitizer's preset, and runs them.

Compiling the tests' own code with a sanitizer takes twice as long as the libraries do, and finds no fault of theirs.
"""

import argparse
import os
import shlex
import subprocess
import sys
from pathlib import Path

TESTS = "retroraster-tests"
# The tests count allocations with their own operator new. Linking as C leaves out the thread sanitizer's.
LINK_FLAGS = {
    "asan": ["-fsanitize=address,undefined"],
    "tsan": ["-fsanitize=thread", "--driver-mode=gcc", "-lstdc++", "-lm"],
}


def link_words(build):
    """The files and flags that the tests are linked from, with paths that start at `build`."""
    commands = subprocess.check_output(["ninja", "-C", build, "-t", "commands", TESTS], text=True)
    words = shlex.split(commands.splitlines()[-1].split("&&")[1])[1:]
    output = words.index("-o")
    return words[:output] + words[output + 2 :]


def is_library(word):
    return word.endswith(".a") and not word.startswith(("/", "examples/", "tools/"))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--jobs", type=int, default=os.cpu_count())
    parser.add_argument("build", type=Path, help="a finished build")
    parser.add_argument("sanitized", type=Path, help="the configured folder of asan or tsan")
    parser.add_argument("arguments", nargs=argparse.REMAINDER, help="for the tests")
    options = parser.parse_args()
    sanitized = options.sanitized.resolve()

    words = link_words(options.build)
    libraries = sorted(set(filter(is_library, words)))
    subprocess.run(["ninja", "-C", sanitized, f"-j{options.jobs}", *libraries], check=True)

    # The linker keeps the first copy of an inline function, which has to be a sanitized one.
    # The testing library shares a file with the assets, so both cannot be taken whole.
    whole = [sanitized / library for library in libraries if "testing" not in library]
    first = ["-Wl,--whole-archive", *whole, "-Wl,--no-whole-archive"]
    rest = [sanitized / word if is_library(word) else word for word in words]
    program = sanitized / f"{TESTS}-relinked"
    link = ["clang++-19", *first, *rest, *LINK_FLAGS[sanitized.name], "-o", program]
    subprocess.run(link, cwd=options.build, check=True)
    return subprocess.run([program, *options.arguments], check=False).returncode


if __name__ == "__main__":
    sys.exit(main())
