#include <doctest/doctest.h>

#include <retroraster/assets/png.hpp>
#include <retroraster/core/file.hpp>

#include "command/playback.hpp"
#include "support/dolphin.hpp"
#include "support/gx_commands.hpp"
#include "support/program_run.hpp"
#include "support/same_pictures.hpp"
#include "support/scratch_folder.hpp"

namespace rr::test {
namespace {

/// A log of two frames: a red square with alpha and depth, then a green one.
struct DffFixture {
    DffFixture() {
        GxCommands first;
        first.set_up().bp(0x43, 1).bp(0x40, 0x1F).rect({8, 4, 16, 12}, {255, 0, 0, 130});
        log.frames = {first.end_frame().frame(), GxCommands().rect({0, 0, 8, 8}, green).end_frame().frame()};
    }

    [[nodiscard]] ProgramRun replay(std::vector<std::string> options) const {
        log.save(file);
        options.insert(options.begin(), {"replay", file});
        return run_program("retroraster", options);
    }

    ScratchFolder folder;
    gx::FifoLog log;
    std::string file = folder / "記録 {0}.psxgpu";  // The content decides, not the name.
    std::filesystem::path out = folder / "new" / "frames";
};

TEST_CASE_FIXTURE(DffFixture, "replay saves three planes for each display copy of a FIFO log") {
    REQUIRE(replay({"--out", out}).exit_code == 0);
    CHECK(std::distance(std::filesystem::directory_iterator(out), {}) == 6);
    const std::vector<GxPicture> expected = play_log(log);
    CHECK(expected[0].colors(8, 4) == Rgba8{255, 0, 0, 130});
    CHECK_SAME_EFB(load_planes(out / "frame-0000"), expected[0]);
    CHECK_SAME_EFB(load_planes(out / "frame-0001"), expected[1]);

    constexpr std::size_t color_type_at = 25;
    constexpr std::byte rgb{2};
    constexpr std::byte grey{0};
    CHECK(read_file(out / "frame-0000.png")[color_type_at] == rgb);
    CHECK(read_file(out / "frame-0000.a.png")[color_type_at] == grey);
    CHECK(read_file(out / "frame-0000.z.png")[color_type_at] == rgb);
}

TEST_CASE_FIXTURE(DffFixture, "replay --repeat times a FIFO log") {
    const ProgramRun run = replay({"--repeat", "3"});
    REQUIRE(run.exit_code == 0);
    CHECK(std::stod(run.last_line()) > 0);
    CHECK(run.last_line().ends_with(" ms/frame"));
}

TEST_CASE_FIXTURE(DffFixture, "replay leaves nothing behind when a FIFO log fails as it plays") {
    std::string cause;
    SUBCASE("after a frame was saved") {
        log.frames[1].commands.pop_back();
        cause = "inside a command";
    }
    SUBCASE("with no picture") {
        log.frames.clear();
        cause = "no display copy";
    }
    check_failure(replay({"--out", out}), 1, {file, cause});
    CHECK(folder.file_count() == 1);

    std::filesystem::create_directories(out);
    write_file(out / "frame-0000.png", file_bytes("kept"));
    check_failure(replay({"--out", out}), 1, {file, cause});
    CHECK(read_file(out / "frame-0000.png") == file_bytes("kept"));
    CHECK(std::distance(std::filesystem::directory_iterator(out), {}) == 1);
}

TEST_CASE_FIXTURE(DffFixture, "replay leaves nothing behind after Ctrl-C") {
    log.frames.resize(5000, log.frames.back());
    log.save(file);
    const ProgramRun run = run_program("retroraster", {"replay", file, "--out", out}, [&] {
        return std::filesystem::exists(out / ".retroraster-0" / "frame-0001.png");
    });
    CHECK(run.exit_code == -1);
    CHECK(folder.file_count() == 1);
}

TEST_CASE_FIXTURE(DffFixture, "replay says that a foreign .dff is no FIFO log") {
    const std::string foreign = folder / "model.DFF";
    write_file(foreign, file_bytes("a RenderWare model"));
    check_failure(run_program("retroraster", {"replay", foreign, "--out", out}), 1,
                  {foreign, "not a FIFO log"});
}

TEST_CASE_FIXTURE(DffFixture, "replay names a folder that it cannot make") {
    write_file(folder / "new", {});
    check_failure(replay({"--out", out}), 1, {out});
}

TEST_CASE_FIXTURE(DffFixture, "replay warns of the commands that it skipped") {
    log.frames[1].commands.push_back(std::byte{0xFF});
    check_failure(replay({"--out", out}), 0, {"warning", file, "0xff"});
}

TEST_CASE_FIXTURE(DffFixture, "the window shows a FIFO log's last display copy, from before its clear") {
    log.save(file);
    const auto playback = cli::open_gx_playback(file, {}, cli::Audience::window);
    CHECK(!playback->has_signal());
    playback->play_frame();
    CHECK(playback->picture(cli::View::television).pixels.size() == GxCommands::screen.size());
    CHECK(playback->picture(cli::View::television).pixels(8, 4) == red);
    playback->play_rest();
    CHECK(playback->picture(cli::View::video_memory).pixels.size() == gx::FifoPlayer::efb_size);
    CHECK(playback->picture(cli::View::video_memory).pixels(0, 0) == green);
}

}  // namespace
}  // namespace rr::test
