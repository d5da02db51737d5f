#include "frame/session.hpp"

#include "examples/playing.hpp"
#include "frame/named.hpp"
#include "support/errors.hpp"
#include "support/scratch_folder.hpp"

namespace gallery {
namespace {

Show small_courtyard() {
    const SceneInfo& info = find_scene("ps1-courtyard");
    return {&info, {info.switches, info.parameters}, {160, 120}};
}

const Switch& switch_called(const Session& session, std::string_view name) {
    return session.info().switches[index_of(session.info().switches, name, "switch")];
}

TEST_CASE("a paused session draws one frame for each change, and no more") {
    Session session(small_courtyard());
    session.paused = true;
    const auto frames_after = [&](const auto& change) {
        const std::int64_t before = session.frames_drawn();
        change();
        CHECK_FALSE(session.at_rest());
        for (int tick = 0; tick < 3; ++tick) {
            session.update({}, 0.02F);
        }
        CHECK(session.at_rest());
        return session.frames_drawn() - before;
    };
    CHECK(frames_after([] {}) == 1);
    CHECK(frames_after([&] { session.toggle(switch_called(session, "dither")); }) == 1);
    CHECK(frames_after([&] { session.set(session.info().parameters[0], 40); }) == 1);
    CHECK(frames_after([&] { session.watch(rr::Point{3, 4}); }) == 1);
    CHECK_FALSE(session.history().empty());
    CHECK(frames_after([&] { session.step(); }) == 1);
    CHECK(session.time() == step_seconds);
    CHECK(session.frame_milliseconds() > 0);
}

TEST_CASE("a session keeps its settings at a new size, and drops them for a new scene") {
    Session session(small_courtyard());
    session.toggle(switch_called(session, "dither"));
    session.watch(rr::Point{150, 4});
    session.inspector.view = 1;
    CHECK_REFUSED(session.resize({10, 10}), "10x10");
    session.resize({96, 64});
    CHECK_FALSE(session.settings().on("dither"));
    CHECK_FALSE(session.watched());

    session.open(find_scene("gx-lab"));
    session.update({}, 0.02F);
    CHECK(session.settings().on("dither"));
    CHECK(session.inspector.view == 0);
    CHECK(session.picture().pixels.size() == rr::Size{640, 480});
}

TEST_CASE("a session refuses what its recording could not hold, until that is saved") {
    const rr::test::ScratchFolder folder;
    Show show = small_courtyard();
    show.record = folder / "a.psxgpu";
    Session session(show);
    session.update({}, 0.02F);
    CHECK_REFUSED(session.toggle(switch_called(session, "split-screen")), "recording");
    CHECK_REFUSED(session.resize({320, 240}), "recording");
    CHECK_REFUSED(session.open(find_scene("gx-lab")), "recording");
    session.toggle(switch_called(session, "dither"));

    CHECK(exists(session.finish_recording()));
    session.toggle(switch_called(session, "split-screen"));
    CHECK(session.settings().on("split-screen"));
}

}  // namespace
}  // namespace gallery
