#include <doctest/doctest.h>

#include <retroraster/gx/fifo_player.hpp>

#include "frame/scene.hpp"
#include "support/dolphin.hpp"
#include "support/scratch_folder.hpp"

namespace rr::test {
namespace {

struct Recorded {
    gx::FifoLog log;
    std::vector<Image<Rgba8>> frames;
};

/// The whole poster, and then two close-ups from its tour.
Recorded record_lab() {
    const gallery::SceneInfo& info = gallery::find_scene("gx-lab");
    const auto scene = info.create(info.size, {});
    std::vector<Image<Rgba8>> frames;
    scene->start_recording();
    for (const double time : {1, 17, 41}) {
        scene->draw(time, scene->tour(time), {info.switches, info.parameters});
        frames.emplace_back(scene->picture(0).pixels);
    }
    const ScratchFolder folder;
    scene->save_recording(folder / "lab.dff");
    return {gx::FifoLog::load(folder / "lab.dff"), std::move(frames)};
}

TEST_CASE("Dolphin draws a recording of gx-lab within the close limit" * needs_dolphin()) {
    const Recorded ours = record_lab();
    const std::vector<GxPicture> theirs = play_in_dolphin(ours.log);
    REQUIRE(theirs.size() == ours.frames.size());
    for (std::size_t frame = 0; frame < theirs.size(); ++frame) {
        CAPTURE(frame);
        CHECK(share_off(ours.frames[frame], theirs[frame].colors, 8) <= 0.02);
    }
}

TEST_CASE("a recording of gx-lab replays to the same pictures") {
    const Recorded recorded = record_lab();
    gx::Context context({.efb_size = gx::FifoPlayer::efb_size});
    gx::FifoPlayer player(recorded.log, context);
    for (const Image<Rgba8>& frame : recorded.frames) {
        REQUIRE(player.play_frame());
        const Image<Rgba8> replayed = context.copy_to_display({.source = frame.view().bounds()});
        CHECK(share_off(replayed, frame, 0) == 0);
    }
}

}  // namespace
}  // namespace rr::test
