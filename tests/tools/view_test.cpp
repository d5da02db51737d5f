#include <doctest/doctest.h>

#include <retroraster/assets/png.hpp>
#include <retroraster/testing/doctest.hpp>

#include "command/view/model_viewer.hpp"
#include "support/model_files.hpp"
#include "support/program_run.hpp"
#include "support/silhouette.hpp"

namespace rr::test {
namespace {

/// A triangle that faces +z. "slide" takes it 6 along x in 2 seconds, and "rise" 6 along y.
std::string sliding_triangle() {
    GltfText gltf = gltf_triangle();
    gltf.floats({0, 2}, "SCALAR", 2);
    gltf.floats({0, 0, 0, 6, 0, 0}, "VEC3", 2);
    gltf.floats({0, 0, 0, 0, 6, 0}, "VEC3", 2);
    const std::string channels = "'channels':[{'sampler':0,'target':{'node':0,'path':'translation'}}]";
    return gltf.json(
        "'nodes':[{'mesh':0}],'meshes':[{'primitives':[{'attributes':{'POSITION':0}}]}],'animations':["
        "{'name':'slide','samplers':[{'input':1,'output':2}]," +
        channels + "},{'name':'rise','samplers':[{'input':1,'output':3}]," + channels + "}]");
}

Image<Rgba8> viewed(const std::filesystem::path& file, std::vector<std::string> options = {}) {
    const ScratchFolder folder;
    options.insert(options.begin(), "view");
    options.insert(options.end(), {file.string(), "--out", (folder / "out.png").string()});
    const ProgramRun run = run_program("retroraster", options);
    REQUIRE_MESSAGE(run.exit_code == 0, run.err);
    CHECK(run.err.empty());
    return load_png(folder / "out.png");
}

TEST_CASE("view frames the whole of a clip, and shows the moment asked for") {
    ModelFolder folder;
    const auto file = folder.write("a.gltf", sliding_triangle());
    const Rect start = silhouette(viewed(file));
    const Rect end = silhouette(viewed(file, {"--time", "1.999"}));
    CHECK((start.left > 8 && start.left < 24));
    CHECK((end.right > 296 && end.right < 312));
    CHECK(start.top == end.top);
    CHECK(silhouette(viewed(file, {"--clip", "rise"})).top > 180);
    CHECK_SAME_PIXELS(viewed(file, {"--clip", "1", "--time", "2.5"}),
                      viewed(file, {"--clip", "rise", "--time", "0.5"}));
    CHECK(silhouette(viewed(file, {"--clip", "none"})).height() > 205);
    CHECK(run_program("retroraster", {"view", file.string(), "--list-clips"}).out ==
          "slide\t2.00 s\nrise\t2.00 s\n");
}

TEST_CASE("view shows a one-sided sheet from its front, at any size and place") {
    ModelFolder folder;
    for (const std::string placement :
         {"'rotation':[0,1,0,0],'scale':[0.001,0.001,0.001]", "'scale':[900,900,-900]",
          "'rotation':[0.7071,0,0,0.7071],'translation':[5000,0,0]"}) {
        CAPTURE(placement);
        const cli::Exhibit sheet{folder.load(
            "a.gltf",
            replaced(sliding_triangle(), "\"mesh\":0", replaced("'mesh':0," + placement, "'", "\"")))};
        for (const Console console : {Console::psx, Console::gx}) {
            cli::ModelViewer viewer(
                sheet, {.file = "a.gltf", .console = console, .size = Size{100, 200}, .clip = "none"},
                {.threads = 1});
            const Rect shown = silhouette(viewer.draw());
            CHECK(std::abs(shown.width() - 90) <= 3);
            CHECK(std::abs(shown.height() - 90) <= 3);
        }
    }
}

TEST_CASE("view obeys its options") {
    ModelFolder folder;
    const auto file = folder.write("a.gltf", sliding_triangle());
    const Image<Rgba8> usual = viewed(file);
    CHECK(usual.size() == Size{320, 240});
    CHECK(viewed(file, {"--console", "gx"}).size() == Size{640, 480});
    CHECK(viewed(file, {"--size", "200x100"}).size() == Size{200, 100});
    CHECK(viewed(file, {"--off", "dither,snap"}) != usual);
    CHECK(viewed(file, {"--yaw", "40", "--pitch", "-20"}) != usual);
    CHECK(silhouette(viewed(file, {"--yaw", "180"})).empty());
    CHECK_SAME_PIXELS(viewed(file, {"--threads", "3", "--isa", "portable"}), usual);
}

TEST_CASE("view shows a picture upright, with a chequerboard through its holes") {
    const ScratchFolder folder;
    Image<Rgba8> picture({2, 2}, {0, 0, 0});
    picture(0, 0) = {255, 0, 0};
    picture(1, 1) = {0, 255, 0, 0};
    save_png(folder / "A.PNG", picture);
    for (const std::string console : {"psx", "gx"}) {
        const Image<Rgba8> frame = viewed(folder / "A.PNG", {"--console", console, "--size", "320x240"});
        CHECK((frame(100, 60).r > 240 && frame(100, 60).g == 0));
        CHECK(frame(220, 60) == Rgba8{0, 0, 0});
        CHECK(std::abs(frame(207, 167).g - frame(220, 167).g) > 30);
        CHECK(frame(207, 167).r == frame(207, 167).g);
    }
}

TEST_CASE("view warns of a missing file and goes on, but refuses a bad one") {
    ModelFolder folder;
    const std::string out = (folder.path() / "out.png").string();
    const auto run = [&](const std::string& name, const std::string& text,
                         std::vector<std::string> options = {}) {
        options.insert(options.begin(), {"view", folder.write(name, text).string()});
        return run_program("retroraster", options);
    };
    const std::string obj = "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n";
    check_failure(run("bad.obj", obj + "f 1 2 9", {"--out", out}), 1, {"bad.obj", "line 5"});
    check_failure(run("dots.obj", "v 0 0 0", {"--out", out}), 1, {"dots.obj", "no triangles"});
    check_failure(run("a.obj", obj), 1, {"a.obj", "--out"});
    check_failure(run("a.obj", obj, {"--out", out, "--clip", "run"}), 2, {"\"run\"", "--list-clips"});
    check_failure(run("a.obj", obj, {"--out", out + ".gif"}), 2, {".png"});
    for (const auto& [option, value] : {std::pair{"--console", "n64"},
                                        {"--size", "9"},
                                        {"--size", "0x5"},
                                        {"--size", "5x5000"},
                                        {"--time", "nan"},
                                        {"--off", "fog"},
                                        {"--pitch", "91"}}) {
        check_failure(run("a.obj", obj, {"--out", out, option, value}), 2, {option});
    }
    CHECK(!std::filesystem::exists(out));

    check_failure(run("a.obj", "mtllib gone.mtl\n" + obj, {"--out", out}), 0, {"warning", "gone.mtl"});
    CHECK(!silhouette(load_png(out)).empty());
    check_failure(run_program("retroraster", {"view", out, "--out", out}), 2, {"also an input"});
}

TEST_CASE("the viewer's keys and mouse work") {
    const cli::Exhibit exhibit{ModelFolder().load("a.gltf", sliding_triangle())};
    cli::ModelViewer viewer(exhibit, {.file = "a.gltf"}, {.threads = 1});
    const auto press = [&viewer](Key key, float seconds = 0) {
        Input input;
        input.keys.set(key, true);
        viewer.update(input, seconds);
        return silhouette(viewer.draw());
    };
    const Rect start = press(Key::z);
    const Rect moved = press(Key::z, 1);
    CHECK(moved.left > start.left + 100);
    CHECK(press(Key::space, 0.5F) == moved);
    CHECK(viewer.still());
    CHECK(viewer.status().find("slide (1 of 2), 1.00 of 2.00 s, paused") != std::string::npos);
    CHECK(press(Key::equals, 0.5F).width() > moved.width());
    CHECK(press(Key::r) == moved);

    Input drag;
    drag.mouse.buttons.set(MouseButton::left, true);
    drag.mouse.motion = {150, 0};
    viewer.update(drag, 0);
    CHECK(silhouette(viewer.draw()).width() < moved.width() * 3 / 4);

    press(Key::digit1);
    press(Key::left_bracket);
    CHECK(viewer.status().find("at rest\nsnap off") != std::string::npos);
    press(Key::tab);
    CHECK(viewer.status().starts_with("GameCube 640x480"));
}

}  // namespace
}  // namespace rr::test
