#include <doctest/doctest.h>

#include <array>

#include <retroraster/psx/display.hpp>
#include <retroraster/psx/primitives.hpp>
#include <retroraster/psx/recording.hpp>

#include "command/transport.hpp"
#include "support/scratch_folder.hpp"

namespace rr::cli {
namespace {

/// Plays 20 frames that each add one level of red to the top left pixel.
class ReplayWindow {
public:
    explicit ReplayWindow(const psx::Display& display = {})
        : playback_(open(display)), transport_(*playback_) {}

    void wait(int sixtieths) {
        for (int tick = 0; tick < sixtieths; ++tick) {
            transport_.update({}, 1.0F / 60);
        }
    }
    void press(Key key) {
        Buttons<Key> keys;
        keys.set(key, true);
        transport_.update(keys, 0);
    }

    [[nodiscard]] ImageView<const Rgba8> picture() { return playback_->picture(transport_.view()).pixels; }
    [[nodiscard]] int frames_drawn() { return picture()(0, 0).r >> 3; }
    [[nodiscard]] std::string status() const { return transport_.status(); }

private:
    static std::unique_ptr<Playback> open(const psx::Display& display) {
        using Type = psx::Recording::Type;
        constexpr auto add_dot = std::to_array<std::uint32_t>({0xe1000020, 0x6a000008, 0x00000000});
        psx::Recording recording;
        recording.append(Type::gp1, encode(display));
        recording.append(Type::trace_begin);
        for (int frame = 0; frame < 20; ++frame) {
            recording.append(Type::gp0, add_dot);
            recording.append(Type::vsync);
        }
        const test::ScratchFolder folder;
        recording.save(folder / "dots.psxgpu");
        return open_psx_playback(folder / "dots.psxgpu", {.threads = 1});
    }

    std::unique_ptr<Playback> playback_;
    Transport transport_;
};

TEST_CASE("the replay window plays 60 frames a second for NTSC and 50 for PAL") {
    ReplayWindow ntsc;
    ReplayWindow pal({.standard = psx::VideoStandard::pal});
    ntsc.wait(12);
    pal.wait(12);
    CHECK(ntsc.frames_drawn() == 1 + 12);
    CHECK(pal.frames_drawn() == 1 + 10);
}

TEST_CASE("the replay window starts again from power-on, after the last frame or on R") {
    ReplayWindow window;
    window.wait(19);
    CHECK(window.frames_drawn() == 20);
    window.wait(3);
    CHECK(window.frames_drawn() == 3);
    window.press(Key::r);
    CHECK(window.frames_drawn() == 1);
}

TEST_CASE("the replay window pauses, steps and goes on") {
    ReplayWindow window;
    window.press(Key::space);
    window.wait(5);
    CHECK(window.frames_drawn() == 1);
    window.press(Key::n);
    window.wait(5);
    CHECK(window.frames_drawn() == 2);
    CHECK(window.status() == "frame 2 of 20, paused");
    window.press(Key::space);
    window.wait(5);
    CHECK(window.frames_drawn() == 7);
}

TEST_CASE("the replay window switches between the display and VRAM") {
    ReplayWindow window;
    CHECK(window.picture().size() == Size{320, 240});
    window.press(Key::v);
    CHECK(window.picture().size() == psx::vram_size);
    window.press(Key::v);
    CHECK(window.picture().size() == Size{320, 240});
}

TEST_CASE("the replay window shows VRAM while the display is off") {
    CHECK(ReplayWindow({.enabled = false}).picture().size() == psx::vram_size);
}

}  // namespace
}  // namespace rr::cli
