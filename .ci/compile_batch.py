"""A compiler launcher for CMake's unity builds, which copes with files that cannot share a unit.

It compiles those apart and joins the objects. So an error that it reports is one that the file has by itself.
"""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

from batches import UNIT_NAME, largest_batch, sources_of, write_unit

# g++ takes an included source file for a header, where private types in a class would be a fault.
AS_IF_NOT_INCLUDED = ["-Wno-subobject-linkage", "-Wno-unknown-warning-option"]


def with_values(command, values):
    """`command`, with new values after some of its options."""
    return [values.get(option, word) for option, word in zip([None, *command], command)]


def compile_in_parts(command, files, folder):
    value_of = dict(zip(command, command[1:]))
    objects = []
    headers = []
    while files:
        part = Path(folder, f"{len(objects)}.o")
        rule = part.with_suffix(".d")

        def attempt(together):
            # Some warnings are given only for a file that is included.
            source = write_unit(folder, together) if len(together) > 1 else together[0]
            arguments = with_values(command, {"-c": source, "-o": part, "-MF": rule})
            if len(together) > 1:
                arguments += AS_IF_NOT_INCLUDED
            return subprocess.run(arguments, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, check=False)

        together, process = largest_batch(files, attempt)
        print(process.stdout, end="")
        if process.returncode != 0:
            return process.returncode
        objects.append(part)
        # The unit is gone by the next build, which would take that for a change.
        headers.append(rule.read_text(encoding="utf-8").replace(str(Path(folder, UNIT_NAME)), ""))
        files = [file for file in files if file not in together]

    Path(value_of["-MF"]).write_text("".join(headers), encoding="utf-8")
    return subprocess.run([command[0], "-r", "-nostdlib", "-o", value_of["-o"], *objects], check=False).returncode


def main():
    command = sys.argv[1:]
    files = sources_of(command[-1])
    if files == command[-1:]:
        os.execvp(command[0], command)
    with tempfile.TemporaryDirectory() as folder:
        return compile_in_parts(command, files, folder)


if __name__ == "__main__":
    sys.exit(main())
