"""Compiling several source files as one unit, so that the headers which they share are read once.

Files need not be written for this. Those whose private names clash show as errors, and go into another unit.
"""

import re
from pathlib import Path

UNIT_NAME = "batch.cpp"


def write_unit(folder, files):
    """Writes a unit whose line N includes the Nth file, and returns its path."""
    unit = Path(folder, UNIT_NAME)
    unit.write_text("".join(f'#include "{file}"\n' for file in files), encoding="utf-8")
    return unit


def sources_of(file):
    """The files that one of the build's units includes. Any other file stands for itself."""
    if Path(file).parent.name != "units":
        return [file]
    return re.findall(r'^#include "(.+)"$', Path(file).read_text(encoding="utf-8"), re.MULTILINE)


def blamed(files, messages):
    """Those of a unit's files in which, or in whose headers, the compiler's messages have errors."""
    culprits = set()
    current = None
    for line in messages.splitlines():
        if included := re.search(rf"from .*{re.escape(UNIT_NAME)}:(\d+)", line):
            current = files[int(included[1]) - 1]
        elif (place := line.partition(":")[0]) in files and " note: " not in line:
            current = place
        # A template's error comes at the end of the unit, and only a note says who asked for it.
        if "requested here" in line and (place := line.partition(":")[0]) in files:
            culprits.add(place)
        if current and " error: " in line:
            culprits.add(current)
    return culprits


def largest_batch(files, attempt):
    """Drops files until `attempt(files)` succeeds or one is left. Returns them, and that last attempt's process."""
    earlier = set()
    while (process := attempt(files)).returncode != 0 and len(files) > 1:
        culprits = blamed(files, process.stdout)
        innocent = [file for file in files if file not in culprits]
        errors = {line for line in process.stdout.splitlines() if " error: " in line}
        # An error that comes back is in a header, and would go through its includers one at a time.
        files = innocent if culprits and innocent and not errors & earlier else files[: len(files) // 2]
        earlier |= errors
    return files, process
