#include <algorithm>
#include <filesystem>
#include <memory>
#include <set>
#include <string>
#include <vector>

#include <SDL.h>
#include <doctest/doctest.h>

#include "support/program_run.hpp"
#include "support/scratch_folder.hpp"
#include "support/shared_data.hpp"

namespace {

/// Runs a tutorial on SDL's dummy display, which saves what it shows, and closes it after two frames.
/// Returns how many colours are in a row near the middle of the first.
std::size_t colors_shown_by(const std::string& tutorial, std::vector<std::string> arguments = {}) {
    constexpr const char* script = R"(cd "$0"
        SDL_VIDEODRIVER=dummy SDL_VIDEO_DUMMY_SAVE_FRAMES=1 "$@" &
        while kill -0 $! && [ ! -e *-00000002.bmp ]; do sleep 0.02; done
        kill $!; wait $!)";
    const rr::test::ScratchFolder folder;
    arguments = rr::test::command_for("tutorial-" + tutorial, std::move(arguments));
    arguments.insert(arguments.begin(), {"-c", script, folder.path().string()});
    const rr::test::ProgramRun run = rr::test::run_program("/bin/sh", arguments);
    REQUIRE_MESSAGE(run.exit_code == 0, run.err);

    const std::set<std::filesystem::path> frames(std::filesystem::directory_iterator(folder.path()), {});
    REQUIRE(frames.size() >= 2);
    const std::unique_ptr<SDL_Surface, void (*)(SDL_Surface*)> frame(SDL_LoadBMP(frames.begin()->c_str()),
                                                                     SDL_FreeSurface);
    REQUIRE(frame != nullptr);
    std::set<std::string> colors;
    const int pixel_bytes = frame->format->BytesPerPixel;
    for (int x = 0; x < frame->w; ++x) {
        colors.emplace(
            static_cast<const char*>(frame->pixels) + frame->h * 9 / 20 * frame->pitch + x * pixel_bytes,
            pixel_bytes);
    }
    return colors.size();
}

}  // namespace

TEST_SUITE("tutorials") {
    TEST_CASE("each tutorial with a window shows a picture, and ends cleanly when it is closed") {
        CHECK(colors_shown_by("psx-triangle") > 20);
        CHECK(colors_shown_by("gx-triangle") > 20);
        CHECK(colors_shown_by("spinning-model") > 8);
        CHECK(colors_shown_by("sdl-loop") > 1);  // The band, and the cube in front of it.
    }

    TEST_CASE("the animated-model tutorial shows a Blender export" *
              rr::test::needs_shared("assets/gltf/greenman")) {
        const std::string model = rr::test::shared_path("assets/gltf/greenman/greenman.glb").string();
        CHECK(colors_shown_by("animated-model", {model}) > 8);
        rr::test::check_failure(rr::test::run_program("tutorial-animated-model", {model, "wing"}), 1,
                                {"wing"});
    }

    TEST_CASE("the pixel-test tutorial passes") {
        const rr::test::ProgramRun run = rr::test::run_program("tutorial-pixel-test", {});
        CHECK_MESSAGE(run.exit_code == 0, run.out);
    }
}
