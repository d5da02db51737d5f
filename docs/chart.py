"""Draws the benchmark's ratios to the consoles' peers as an SVG bar chart.

    retroraster-bench --tsv | python3 docs/chart.py > docs/images/speed.svg
"""

import csv
import math
import sys
from html import escape

# A section has the rows whose peer is this and whose names begin so.
SECTIONS = [
    ("PlayStation streams, against gpu_neon (converted from DFXVideo)", "gpu_neon (converted)", "psx/stream/"),
    ("PlayStation frames, against DFXVideo", "DFXVideo", "psx/words/"),
    ("GameCube, against llvmpipe with as many threads", "llvmpipe", "gx/"),
]
COLORS = {"1": "#8fb4d9", "2": "#1f5c99"}
LOSS = "#c8452f"
TICKS = [0.5, 1, 2, 4, 8, 16, 32]
LEFT, RIGHT, WIDTH = 250, 730, 780
BAR, GAP, HEADING = 8, 5, 46


def x_of(ratio):
    """On a logarithmic scale."""
    place = math.log(ratio / TICKS[0]) / math.log(TICKS[-1] / TICKS[0])
    return round(LEFT + (RIGHT - LEFT) * min(max(place, 0), 1), 1)


def text(x, y, words, style=""):
    return f'<text x="{x}" y="{y}" {style}>{escape(words)}</text>'


def bar(y, ratio, color):
    """From 1, so that a loss points left."""
    start, end = sorted([x_of(1), x_of(ratio)])
    yield f'<rect x="{start}" y="{y}" width="{end - start:.1f}" height="{BAR - 1}" fill="{color if ratio >= 1 else LOSS}"/>'
    yield text(end + 4, y + BAR - 1, f"{ratio:.1f}" if ratio >= 1 else f"{ratio:.2f}", 'font-size="9"')


def section(y, title, workloads):
    """Returns its shapes and its bottom."""
    top = y + HEADING
    bottom = top + len(workloads) * (len(COLORS) * BAR + GAP)
    shapes = [text(12, y + 22, title, 'font-size="14" font-weight="bold"')]
    for tick in TICKS:
        color = "#444" if tick == 1 else "#ddd"
        shapes.append(f'<path d="M{x_of(tick)} {top - 3}V{bottom}" stroke="{color}"/>')
        shapes.append(text(x_of(tick), top - 7, f"{tick}x", 'text-anchor="middle"'))
    for name, ratios in workloads.items():
        shapes.append(text(LEFT - 8, top + BAR + 3, name, 'text-anchor="end"'))
        for threads, color in COLORS.items():
            if threads in ratios:
                shapes.extend(bar(top, ratios[threads], color))
            top += BAR
        top += GAP
    return shapes, bottom


def main():
    rows = list(csv.DictReader(sys.stdin, delimiter="\t"))
    shapes = [text(12, 20, "The peer's time over ours. Further right is faster.")]
    for x, (threads, color) in zip([LEFT + 250, LEFT + 350], COLORS.items()):
        shapes.append(f'<rect x="{x}" y="11" width="18" height="10" fill="{color}"/>')
        shapes.append(text(x + 23, 20, "one thread" if threads == "1" else "two threads"))
    y = 24
    for title, peer, prefix in SECTIONS:
        workloads = {}
        for row in rows:
            if row["peer"] == peer and row["name"].startswith(prefix):
                ratio = float(row["peer_ms"]) / float(row["ms"])
                workloads.setdefault(row["name"].removeprefix(prefix), {})[row["threads"]] = ratio
        if not workloads:
            sys.exit(f"chart: no row of {prefix} was timed beside {peer}; run the whole benchmark with its peers")
        more, y = section(y, title, workloads)
        shapes += more
    print(f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDTH} {y + 12}" font-family="sans-serif" font-size="11">')
    print('<rect width="100%" height="100%" fill="white"/>', *shapes, "</svg>", sep="\n")


if __name__ == "__main__":
    main()
