"""Draws every picture in docs/images/ with the gallery and the game. `make screenshots` runs it.

usage: screenshots.py BUILD_FOLDER [NAME...]

A name is a picture, such as island or classic/rain, or a folder of them, such as atmosphere.
"""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from PIL import Image, ImageGrab

IMAGES = Path(__file__).parent / "images"

# A name, how many times to enlarge the pixels, and the command without its "retroraster-".
WHOLE = [
    ("island", 1, "gallery island --size 1280x720 --start 0"),
    ("cavern", 1, "gallery cavern --size 1280x720 --start 3"),
    ("gx-lab", 1, "gallery gx-lab --size 1280x960 --start 1"),
    ("ps1-courtyard", 2, "gallery ps1-courtyard --start 2.5 --frames 30"),
    ("ps1-courtyard-walk", 2, "gallery ps1-courtyard --start 37 --frames 30"),
    ("ps1-courtyard-split", 2,
     "gallery ps1-courtyard --size 426x240 --on split-screen,widescreen --set jitter=40 --start 1.5 --frames 30"),
    ("game-psx", 2, "game --console psx --frames 864"),
    ("game-gx", 1, "game --console gx --frames 864"),
    ("game-title", 2, "game --console psx --frames 30"),
    ("game-won", 1, "game --console gx --frames 1526"),
]

# For classic/NAME.png: the gallery's arguments.
EFFECTS = {
    "blob-shadows": "cavern --start 5 --set blob-darkness=0.7",
    "cast-shadows": "cavern --start 6",
    "clouds": "island --start 20 --camera 0,6,10,-4,13,-10 --set cloud-cover=0.8",
    "depth-light": "cavern --start 44",
    "depth-of-field": "island --start 12 --set focus=12",
    "grab": "cavern --start 3 --view grab",
    "heat-haze": "cavern --start 36 --set shimmer=2.5",
    "lava": "cavern --start 12",
    "lens-flare": "island --start 29 --set flare-strength=1.2",
    "light-capture": "cavern --start 24",
    "light-volumes": "cavern --start 51",
    "mist": "cavern --start 18 --set mist-opacity=0.3",
    "motion-trails": "island --start 17 --on motion-trails",
    "rain": "island --start 75",
    "screen-haze": "cavern --start 15 --set hot-wind=2",
    "sea": "island --start 20 --camera -25,6,-25,-60,0,-50",
    "shore": "island --start 6 --camera -3,7,7,1,0,-4",
    "sky-box": "island --start 37 --off clouds,wind-lines",
    "splashes": "island --start 71 --off rain,mist",
    "toon-ramp": "island --start 13",
    "water-edge": "island --start 20 --camera -6,9,-24,6,0,-34",
    "wave-particles": "island --start 0 --camera -1,13,-2,-1.5,0,-15 --set wake-height=0.25",
    "wind-lines": "island --start 35",
}

# For atmosphere/NAME.png, which are stills: how many times to enlarge the pixels, and the gallery's arguments.
WIDE = "--size 960x540"
ATMOSPHERE = {
    "dawn": (1, "peaks --size 1280x720"),
    "noon": (1, f"peaks {WIDE} --start 6 --set hour=13 --set fog=0.2 --set cover=0.35 "
                "--set cloud-map=built-in --set cloud-base=1150"),
    "dusk": (1, f"peaks {WIDE} --set hour=17.9 --start 30"),
    "night": (1, f"peaks {WIDE} --set hour=22"),
    "overcast": (1, f"peaks {WIDE} --set hour=11 --set cover=1 --set cloud-map=built-in --set cloud-base=1100"),
    "valley": (1, f"peaks {WIDE} --start 66"),
    "beacon": (1, f"peaks {WIDE} --start 7.5"),
    "inside": (1, f"peaks {WIDE} --start 46"),
    "island": (1, "island --on atmosphere --start 36"),
    "courtyard": (2, "ps1-courtyard --on atmosphere --start 2.5"),
}

# For weather/NAME.png, which are stills too: the gallery's arguments.
WEATHER = {
    "storm": "storm --size 1280x720",
    "cover": "storm --size 1280x720 --start 147.1",
    "van": f"storm {WIDE} --start 120.5",
    "puddles": f"storm {WIDE} --start 157 --set weather=light-rain --set ground=soaked --set hour=15",
    "rain": f"storm {WIDE} --start 156",
    "lightning": f"storm {WIDE} --start 180.1",
    "trees": f"storm {WIDE} --start 11 --set weather=thunderstorm --camera -12,3.6,-1.5,-30,7,7",
}

# For the other pictures in weather/: how many tiles there are to a row, and each one's arguments.
STREET = "storm --start 8 --camera -2.4,4,0.2,-20,3.6,-3"
WEATHER_SHEETS = {
    "day-wetness": (3, [f"{STREET} --set weather=few-clouds --set ground={ground}"
                        for ground in ("dry", "damp", "soaked")]),
    "night-wetness": (3, [f"{STREET} --set weather=few-clouds --set hour=22 --set ground={ground}"
                          for ground in ("dry", "damp", "soaked")]),
    "presets": (4, [f"{STREET} --set weather={preset}" for preset in (
        "few-clouds", "broken-clouds", "mist", "fog", "light-rain", "moderate-rain", "heavy-rain", "thunderstorm")]),
    "views": (3, [f"{STREET} --set weather=few-clouds --set ground=soaked --view {view}" for view in (
        "frame", "wetness", "rain-shadow", "porosity", "roughness", "bounced-light", "screen-reflections",
        "ray-reflections", "cube-reflections")]),
}

# For the pairs in weather/: each half's enlargement, and its command.
WEATHER_PAIRS = {
    "ocean": [(1, f"gallery storm --start 31 --still --set weather={preset}")
              for preset in ("few-clouds", "thunderstorm")],
    "consoles": [(2, "game --console psx --weather storm --frames 200"),
                 (1, "game --console gx --weather storm --frames 130")],
}

# The tiles of atmosphere/buffers.png, in rows of three.
BUFFERS_SCENE = "peaks"
BUFFERS = [f"--view {name}" for name in (
    "frame", "depth", "sky-table", "cloud-map", "height-table", "cloud-opacity", "march-steps", "cloud-shadow",
    "terrain-shadow", "far-air", "cascades --start 72", "froxel-light --start 72")]

# The tiles of gallery-views.png, in rows of three.
VIEWS_SCENE = "cavern --start 3"
VIEWS = ["", "--view wireframe", "--view overdraw", "--view alpha --draws 110", "--view depth",
         "--freeze --camera 9,8,9,0,3,4"]
TILE = (400, 225)

PANEL = "island --start 1"


class Studio:
    def __init__(self, build, scratch):
        self.build = build
        self.scratch = scratch

    def command(self, line):
        program, *arguments = line.split()
        return [self.build / f"retroraster-{program}", *arguments]

    def draw(self, line, times=1):
        out = self.scratch / "picture.png"
        subprocess.run([*self.command(line), "--out", out], check=True, stdout=subprocess.DEVNULL)
        with Image.open(out) as picture:
            return picture.convert("RGB").resize((picture.width * times, picture.height * times), Image.NEAREST)

    def tile(self, arguments):
        return self.draw(f"gallery {arguments} --size {TILE[0]}x{TILE[1]} --frames 8")

    def views(self, scene, views, columns=3):
        sheet = Image.new("RGB", (columns * TILE[0], len(views) // columns * TILE[1]))
        for index, arguments in enumerate(views):
            tile = self.tile(f"{scene} {arguments}").resize(TILE, Image.BILINEAR)
            sheet.paste(tile, (index % columns * TILE[0], index // columns * TILE[1]))
        return sheet

    def side_by_side(self, halves):
        left, right = (self.draw(line, times) for times, line in halves)
        sheet = Image.new("RGB", (left.width + right.width, max(left.height, right.height)))
        sheet.paste(left, (0, 0))
        sheet.paste(right, (left.width, 0))
        return sheet

    def window(self):
        """The gallery with its panel, on a display of its own that it just fills."""
        with subprocess.Popen(["Xvfb", "-displayfd", "1", "-screen", "0", "1600x960x24", "-nolisten", "tcp"],
                              stdout=subprocess.PIPE, text=True) as server:
            try:
                display = f":{int(server.stdout.readline())}"
                environment = {**os.environ, "DISPLAY": display, "SDL_VIDEODRIVER": "x11"}
                with subprocess.Popen(self.command(f"gallery {PANEL}"), env=environment) as gallery:
                    try:
                        time.sleep(3)
                        if gallery.poll() is not None:
                            sys.exit("the gallery did not open its window")
                        return ImageGrab.grab(xdisplay=display)
                    finally:
                        gallery.terminate()
            finally:
                server.terminate()


def main():
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    with tempfile.TemporaryDirectory() as scratch:
        studio = Studio(Path(sys.argv[1]).resolve(), Path(scratch))
        recipes = {name: (studio.draw, line, times) for name, times, line in WHOLE}
        recipes |= {f"classic/{name}": (studio.tile, arguments) for name, arguments in EFFECTS.items()}
        recipes |= {f"atmosphere/{name}": (studio.draw, f"gallery {arguments} --still", times)
                    for name, (times, arguments) in ATMOSPHERE.items()}
        recipes |= {f"weather/{name}": (studio.draw, f"gallery {arguments} --still")
                    for name, arguments in WEATHER.items()}
        recipes |= {f"weather/{name}": (studio.views, "", tiles, columns)
                    for name, (columns, tiles) in WEATHER_SHEETS.items()}
        recipes |= {f"weather/{name}": (studio.side_by_side, halves) for name, halves in WEATHER_PAIRS.items()}
        recipes |= {"atmosphere/buffers": (studio.views, BUFFERS_SCENE, BUFFERS),
                    "gallery-views": (studio.views, VIEWS_SCENE, VIEWS), "gallery-panel": (studio.window,)}
        names = []
        for wanted in sys.argv[2:]:
            names += [name for name in recipes if name.startswith(f"{wanted}/")] or [wanted]
        for name in names or recipes:
            if name not in recipes:
                sys.exit(f"there is no picture called {name}; choose from: {', '.join(recipes)}")
            make, *arguments = recipes[name]
            path = IMAGES / f"{name}.png"
            path.parent.mkdir(exist_ok=True)
            make(*arguments).save(path, optimize=True)
            print(path, flush=True)


if __name__ == "__main__":
    main()
