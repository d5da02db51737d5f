#include <retroraster/assets/png.hpp>
#include <retroraster/psx/gpu.hpp>
#include <retroraster/testing/doctest.hpp>

#include "frame/scene.hpp"
#include "support/program_run.hpp"
#include "support/scratch_folder.hpp"

namespace rr::test {
namespace {

ProgramRun run_gallery(std::vector<std::string> arguments) {
    return run_program("retroraster-gallery", std::move(arguments));
}

TEST_CASE("the gallery lists its scenes, and the switches that are on in one") {
    CHECK(run_gallery({"--list"}).out.starts_with("island "));
    CHECK(run_gallery({"ps1-courtyard", "--list"}).out.starts_with("dither "));
    CHECK(run_gallery({"--off", "dither,depth-cue", "ps1-courtyard", "--list"})
              .out.starts_with("subdivision "));
    CHECK(run_gallery({"ps1-courtyard", "--list"}).out.find("split-screen") == std::string::npos);
    CHECK(run_gallery({"ps1-courtyard", "--on", "split-screen", "--list"}).out.find("split-screen") !=
          std::string::npos);
}

TEST_CASE("the gallery prints the history of a pixel on either console") {
    const auto check_history = [](const char* scene, const char* pixel,
                                  std::initializer_list<const char*> words) {
        const ProgramRun run = run_gallery({scene, "--pixel", pixel, "--off", "dither"});
        REQUIRE(run.exit_code == 0);
        std::size_t place = 0;
        for (const char* word : words) {
            place = run.out.find(word, place);
            REQUIRE_MESSAGE(place != std::string::npos, word, " is not in its place in:\n", run.out);
        }
    };
    check_history("ps1-courtyard", "160,230", {"sky", "floor tile", " -> #", "ms/frame"});
    // Beside its porthole, the paper hides the starfish's sea bed.
    check_history("gx-lab", "26,296", {"paper", "starfish", "failed the depth test", "ms/frame"});
}

TEST_CASE("the gallery saves the last of N steps of a sixtieth of a second") {
    const ScratchFolder folder;
    const ProgramRun run =
        run_gallery({"ps1-courtyard", "--frames", "3", "--size", "256x224", "--set", "fov=50", "--off",
                     "dither", "--out", (folder / "last.PNG").string()});
    REQUIRE(run.exit_code == 0);
    CHECK(run.last_line().ends_with(" ms/frame"));

    const gallery::SceneInfo& info = gallery::find_scene("ps1-courtyard");
    gallery::Settings settings(info.switches, info.parameters);
    settings.set("fov", 50);
    settings.turn("dither", false);
    const auto scene = info.create({256, 224}, {});
    for (int step = 1; step <= 3; ++step) {
        scene->draw(step * gallery::step_seconds, scene->tour(step * gallery::step_seconds), settings);
    }
    CHECK_SAME_PIXELS(load_png(folder / "last.PNG"), scene->picture(0).pixels);
}

TEST_CASE("a recording of the courtyard replays to the same VRAM and picture") {
    const ScratchFolder folder;
    const gallery::SceneInfo& info = gallery::find_scene("ps1-courtyard");
    const std::string file = (folder / "tour.psxgpu").string();
    REQUIRE(run_gallery({"ps1-courtyard", "--frames", "5", "--record", file}).exit_code == 0);
    const psx::Recording recording = psx::Recording::load(file);
    CHECK(recording.frame_count() == 5);
    psx::Gpu gpu;
    psx::Player(recording, gpu).play_rest();

    const auto scene = info.create(info.size, {});
    for (int step = 1; step <= 5; ++step) {
        const double time = step * gallery::step_seconds;
        scene->draw(time, scene->tour(time), {info.switches, info.parameters});
    }
    CHECK_SAME_PIXELS(gpu.scan_out(), scene->picture(0).pixels);
    const Image<psx::Pixel> replayed(gpu.vram());
    CHECK(std::ranges::equal(replayed.pixels(), Image<Rgba8>(scene->picture(1).pixels).pixels(), {},
                             psx::to_rgb, &Rgba8::rgb));
}

TEST_CASE("the gallery answers an unknown name with the choices") {
    check_failure(run_gallery({"castle"}), 2, {"castle", "ps1-courtyard"});
    check_failure(run_gallery({"ps1-courtyard", "--off", "dither,bloom"}), 2, {"bloom", "trails"});
    check_failure(run_gallery({"ps1-courtyard", "--set", "zoom=2"}), 2, {"zoom", "fov"});
}

TEST_CASE("the gallery answers a bad value with what it takes") {
    const std::vector<std::vector<std::string>> cases{
        {"--set", "fov=500", "30 to 100"}, {"--set", "fov=nan", "30 to 100"},
        {"--set", "fov=wide", "number"},   {"--set", "fov", "number"},
        {"--size", "big", "320x240"},      {"--size", "320x", "320x240"},
        {"--size", "5000x240", "4096"},    {"--size", "320x0", "48"},
        {"--pixel", "320,0", "319,239"},   {"--pixel", "5", "X,Y"},
        {"--on", "bloom", "split-screen"}, {"--frames", "0", "--frames"},
        {"--start", "-1", "--start"},      {"--out", "a.jpg", ".png"},
        {"--record", "a.dff", ".psxgpu"}};
    for (const std::vector<std::string>& bad : cases) {
        CAPTURE(bad[1]);
        check_failure(run_gallery({"ps1-courtyard", bad[0], bad[1]}), 2, {bad[2]});
    }
}

TEST_CASE("the gallery refuses a recording of gx-lab that is too long or too large") {
    const ScratchFolder folder;
    const std::string file = (folder / "lab.dff").string();
    check_failure(run_gallery({"gx-lab", "--record", file, "--frames", "181"}), 2, {"180"});
    check_failure(run_gallery({"gx-lab", "--record", file, "--frames", "1", "--size", "800x600"}), 1,
                  {"640x528"});
    CHECK(folder.file_count() == 0);
}

TEST_CASE("the gallery refuses to record what a PlayStation cannot draw") {
    const ScratchFolder folder;
    const std::string file = (folder / "a.psxgpu").string();
    check_failure(run_gallery({"ps1-courtyard", "--record", file, "--frames", "1", "--on", "split-screen"}),
                  2, {"split-screen"});
    check_failure(
        run_gallery({"ps1-courtyard", "--record", file, "--frames", "1", "--off", "ordering-table"}), 2,
        {"ordering-table"});
    check_failure(run_gallery({"ps1-courtyard", "--record", file, "--frames", "1", "--size", "800x600"}), 1,
                  {"640x480"});
    CHECK(folder.file_count() == 0);
}

TEST_CASE("the gallery refuses to record what no console draws") {
    check_failure(run_gallery({"peaks", "--record", "a.dff"}), 2, {"no console", "--out"});
    check_failure(run_gallery({"island", "--on", "atmosphere", "--record", "a.dff"}), 2, {"atmosphere"});
}

TEST_CASE("the gallery refuses weather that it cannot read or show") {
    const ScratchFolder folder;
    const std::string missing = (folder / "missing.toml").string();
    check_failure(run_gallery({"storm", "--frames", "1", "--weather", missing}), 1, {"missing.toml"});
    check_failure(run_gallery({"island", "--frames", "1", "--weather", missing}), 2, {"--weather", "storm"});
}

TEST_CASE("the gallery writes nothing if one of its outputs has no folder") {
    const ScratchFolder folder;
    check_failure(run_gallery({"ps1-courtyard", "--record", (folder / "a.psxgpu").string(), "--out",
                               (folder / "missing" / "a.png").string()}),
                  1, {"a.png"});
    CHECK(folder.file_count() == 0);
}

TEST_CASE("the gallery says so when there is no display") {
    check_failure(run_gallery({}), 1, {"no display"});
}

}  // namespace
}  // namespace rr::test
