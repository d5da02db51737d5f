"""Builds and runs a project that embeds retroraster, outside the checkout, in each of the documented ways."""

import argparse
import json
import os
import re
import shlex
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
OPTIONAL_PACKAGES = """glm PkgConfig TinyGLTF tinyobjloader tomlplusplus kissfft embree SDL2 doctest CLI11
    nlohmann_json OpenSSL OpenGL""".split()
# Hiding a package from CMake leaves its headers where the compiler finds them.
OPTIONAL_HEADERS = re.compile(r"/(glm|stb|SDL2|doctest|CLI|nlohmann|imgui|toml\+\+|kissfft|embree3)/|/tiny_(gltf|obj_loader)\.h")
# What is tried is the build, so the kernels are compiled unoptimised and for one instruction set.
QUICK_FLAG = "-DHWY_COMPILE_ONLY_EMU128"


def expect(condition, fault):
    if not condition:
        sys.exit(f"embedding: {fault}")


def run(*command, succeeds=True, **options):
    """Returns what `command` prints, with single spaces, since CMake wraps its messages."""
    process = subprocess.run(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, check=False, **options)
    outcome = f"{shlex.join(map(str, command))} exited with {process.returncode}:\n{process.stdout}"
    expect((process.returncode == 0) == succeeds, outcome)
    return " ".join(process.stdout.split())


def expect_mentions(output, *texts):
    for text in texts:
        expect(str(text) in output, f'"{text}" is not in: {output}')


def hiding_all_but(*kept):
    return [f"-DCMAKE_DISABLE_FIND_PACKAGE_{name}=ON" for name in OPTIONAL_PACKAGES if name not in kept]


class Project:
    """A copy of .ci/embedding, in a folder with a space in its name."""

    def __init__(self, scratch, jobs):
        self.source = shutil.copytree(ROOT / ".ci/embedding", scratch / "a game")
        self.build = scratch / "a game's build"
        self.jobs = jobs

    def configure(self, programs, *options, succeeds=True):
        shutil.rmtree(self.build, ignore_errors=True)
        folders = ["-S", self.source, "-B", self.build]
        return run("cmake", "-GNinja", *folders, f"-DPROGRAMS={programs}", *options, succeeds=succeeds)

    def compile(self, programs, *options):
        self.configure(programs, *options)
        self.check_flags()
        run("cmake", "--build", self.build, "--parallel", str(self.jobs))

    def check_flags(self):
        """The project's own files get include folders, C++20 and the project's own flags, and nothing else."""
        for entry in json.loads((self.build / "compile_commands.json").read_text(encoding="utf-8")):
            if Path(entry["file"]).parent == self.source:
                words = shlex.split(entry["command"])
                for word in words[1 : words.index("-o")]:
                    allowed = word.startswith(("-I", "-isystem", "/", "-std=")) or word == QUICK_FLAG
                    expect(allowed and not word.endswith(("/src", "/internal")), f"{word} leaks into {entry['file']}")

    def check_psx_alone(self, libraries):
        run(self.build / "psx_alone")
        built = {library.name for library in self.build.rglob("lib*.a")}
        expect(built == libraries, f"it compiled {built}")
        header = OPTIONAL_HEADERS.search(run("ninja", "-C", self.build, "-t", "deps"))
        expect(not header, f"it includes {header and header[0]}")

    def check_goldens(self):
        def test(succeeds, **variables):
            environment = {**os.environ, "RETRORASTER_UPDATE_GOLDENS": "0", **variables}
            return run(self.build / "golden_alone", succeeds=succeeds, env=environment, cwd="/")

        folder = self.source / "golden"
        expect_mentions(test(False), folder / "orange.png", "missing")
        test(True, RETRORASTER_UPDATE_GOLDENS="1")
        pictures = [folder / "orange.actual.png", folder / "orange.diff.png"]
        expect_mentions(test(False, SPOIL="1"), "1 of 32 pixels", "(5, 2)", *pictures)
        expect(all(picture.exists() for picture in pictures), "a failure left no pictures")
        test(True)
        expect(os.listdir(folder) == ["orange.png"], "a pass left the pictures of a failure")


def try_installed(project, build, scratch):
    run("cmake", "--install", build, "--prefix", scratch / "first prefix")
    prefix = (scratch / "first prefix").rename(scratch / "moved prefix")
    for file in prefix.rglob("*.cmake"):
        expect(not re.search(f"first prefix|{re.escape(str(ROOT))}", file.read_text("utf-8")), f"{file} has a fixed path")
    for program in ["retroraster", "retroraster-gallery"]:
        run(prefix / "bin" / program, "--version")

    found = f"-DCMAKE_PREFIX_PATH={prefix}"
    project.compile("psx_alone", found, "-DCOMPONENTS=psx", *hiding_all_but())
    project.check_psx_alone(set())
    project.compile("golden_alone", found, "-DCOMPONENTS=testing", *hiding_all_but("PkgConfig"))
    project.check_goldens()
    project.compile("sky_alone", found, "-DCOMPONENTS=atmosphere", *hiding_all_but("glm"))
    run(project.build / "sky_alone")
    weather_only = hiding_all_but("glm", "tomlplusplus", "kissfft")
    project.compile("weather_alone", found, "-DCOMPONENTS=weather", *weather_only)
    run(project.build / "weather_alone")
    project.compile("whole_kit;rays", found)
    run(project.build / "rays")
    run(project.build / "whole_kit", cwd=scratch, env={**os.environ, "SDL_VIDEODRIVER": "dummy"})

    project.configure("psx_alone", found, *hiding_all_but())
    for request in ["-DCOMPONENTS=psx;sdl", "-DCOMPONENTS="]:
        output = project.configure("whole_kit", found, request, "-DCMAKE_DISABLE_FIND_PACKAGE_SDL2=ON", succeeds=False)
        expect_mentions(output, "retroraster::sdl needs SDL2", "libsdl2-dev")
    output = project.configure("rays", found, *weather_only, succeeds=False)
    expect_mentions(output, "retroraster::weather_rays needs embree", "libembree-dev")
    expect_mentions(project.configure("", found, "-DCOMPONENTS=n64", succeeds=False), 'no component "n64"')


def publish(repository):
    """Commits the checkout's files as they are now to a new repository, and returns its URL."""
    run("git", "init", "--bare", "--initial-branch=main", repository)
    git = ["git", f"--git-dir={repository}", f"--work-tree={ROOT}", "-c", "user.name=CI", "-c", "user.email="]
    run(*git, "add", "--all", cwd=ROOT)
    run(*git, "commit", "--no-gpg-sign", "--message=The checkout", cwd=ROOT)
    return repository.as_uri()


def try_sources(project, scratch):
    fetched = f"-DGIT_URL={publish(scratch / 'retroraster.git')}"
    project.compile("psx_alone", fetched, f"-DCMAKE_CXX_FLAGS={QUICK_FLAG}", *hiding_all_but())
    project.check_psx_alone({"libretroraster_core.a", "libretroraster_psx.a"})
    output = project.configure("whole_kit", fetched, "-DCMAKE_DISABLE_FIND_PACKAGE_SDL2=ON", succeeds=False)
    expect_mentions(output.partition("CMake Error")[2], "retroraster::sdl needs SDL2", "libsdl2-dev")

    # With every package at hand, it still plans to compile only what is linked.
    for program, wanted in [("psx_alone", "core psx"), ("whole_kit", "assets core gx kit psx sdl testing")]:
        project.configure(program, f"-DCHECKOUT={ROOT}")
        project.check_flags()
        planned = set(re.findall(r"CMakeFiles/([\w-]+)\.dir", run("ninja", "-C", project.build, "-t", "commands")))
        expect(planned == {program, *(f"retroraster_{name}" for name in wanted.split())}, f"it would compile {planned}")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=Path, help="a finished build, to install from")
    parser.add_argument("--jobs", type=int, default=os.cpu_count())
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        scratch = Path(folder).resolve()
        project = Project(scratch, options.jobs)
        try_installed(project, options.build, scratch)
        try_sources(project, scratch)
    print("embedding: find_package, FetchContent and add_subdirectory work")


if __name__ == "__main__":
    main()
