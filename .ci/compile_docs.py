"""Compiles each ```cpp block of README.md and docs/ as a translation unit of its own.

A block whose first line is a comment that names a header, such as `// hop.hpp`, can be included by the others.
"""

import argparse
import os
import re
import shlex
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

BLOCK = re.compile(r"^ *```(?:cpp|c\+\+) *\n(.*?)^ *```", re.MULTILINE | re.DOTALL)
HEADER = re.compile(r"#line .*\n// (\w+\.hpp)\n")


def blocks(page):
    """Each block's code, marked so that the compiler's messages point into the page."""
    text = page.read_text(encoding="utf-8")
    for match in BLOCK.finditer(text):
        line = text.count("\n", 0, match.start(1)) + 1
        yield f'#line {line} "{page}"\n{match[1]}'


def compiler_command():
    """Examples see the public headers and SDL's, as a user's program would."""
    sdl = subprocess.check_output(["pkg-config", "--cflags", "sdl2"], text=True)
    includes = [f"-I{folder}" for folder in Path().glob("*/include")]
    warnings = ["-Wall", "-Wextra", "-Werror", "-Wno-unused"]
    compiler = shlex.split(os.environ.get("CXX", "g++"))
    return [*compiler, "-std=c++20", "-fsyntax-only", *warnings, *includes, *shlex.split(sdl), "-xc++", "-"]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--jobs", type=int, default=os.cpu_count())
    jobs = parser.parse_args().jobs

    pages = [*Path().glob("README.md"), *sorted(Path("docs").rglob("*.md"))]
    examples = [code for page in pages for code in blocks(page)]
    with tempfile.TemporaryDirectory() as headers, ThreadPoolExecutor(jobs) as pool:
        for header in filter(None, map(HEADER.match, examples)):
            Path(headers, header[1]).write_text(header.string, encoding="utf-8")
        command = [*compiler_command(), f"-I{headers}"]
        runs = pool.map(lambda code: subprocess.run(command, input=code.encode(), check=False), examples)
        broken = sum(run.returncode != 0 for run in runs)
    print(f"docs: {len(examples) - broken} of {len(examples)} code blocks compile")
    return 1 if broken else 0


if __name__ == "__main__":
    sys.exit(main())
