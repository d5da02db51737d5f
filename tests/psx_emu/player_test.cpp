#include <retroraster/psx/recording.hpp>

#include <doctest/doctest.h>

#include "support/bytes.hpp"
#include "support/errors.hpp"
#include "support/psx_canvas.hpp"

namespace rr::psx {
namespace {

using namespace rr::test;

/// A fresh GPU with a dump of `packets` ready to play.
struct Playback {
    explicit Playback(const Words& packets) : recording(Recording::parse(dump_bytes(packets))) {}

    Pixel corner() { return gpu.vram()(0, 0); }
    [[nodiscard]] Words reads() const { return {player.reads().begin(), player.reads().end()}; }

    Recording recording;
    Gpu gpu{{.threads = 1}};
    Player player{recording, gpu};
};

Words operator+(Words first, const Words& second) {
    first.insert(first.end(), second.begin(), second.end());
    return first;
}

Words set_corner(Pixel pixel) {
    return {0x00000004, 0xa0000000, 0, 0x00010001, pixel};
}

const Words vsync{0x02000000};
const Words trace_begin{0x05000000};
const Words interlaced_display{0x01000001, 0x08000027};

TEST_CASE("a player stops after the set-up, after each frame, and at the end") {
    Playback playback(set_corner(1) + trace_begin + set_corner(2) + vsync + set_corner(3));
    playback.player.play_setup();
    CHECK(playback.corner() == 1);
    CHECK(playback.player.play_frame());
    CHECK(playback.corner() == 2);
    CHECK(playback.player.play_frame());
    CHECK(playback.corner() == 3);
    CHECK(!playback.player.play_frame());
}

TEST_CASE("without a trace-begin packet there is no set-up to play") {
    Playback playback(set_corner(1) + vsync);
    playback.player.play_setup();
    CHECK(playback.corner() == 0);
}

TEST_CASE("a played command may span packets, with others between") {
    Playback playback(Words{0x00000002, 0xa0000000, 0} + Words{0x7f000001, 0xffffffff} + vsync +
                      Words{0x00000002, 0x00010001, 7});
    playback.player.play_rest();
    CHECK(playback.corner() == 7);
}

TEST_CASE("a player reports the reads that it is asked to, and skips the others") {
    const Words upload{0x00000006, 0xa0000000, 0, 0x00010006, 0x00020001, 0x00040003, 0x00060005};
    const Words download{0x00000003, 0xc0000000, 0, 0x00010006};
    const Words ask_version{0x01000001, 0x10000007};
    Playback playback(upload + download + Words{0x03000001, 1, 0x04000001, 2} + ask_version +
                      Words{0x04000001, 2});
    playback.player.play_rest();
    CHECK(playback.reads() == Words{0x00040003, 0x00060005, 2, 2});
}

TEST_CASE("discarding billions of reads costs only the pixels that are waiting") {
    Words packets{0x00000003, 0xc0000000, 0, 0x00100010};
    for (int i = 0; i < 1000; ++i) {
        packets.insert(packets.end(), {0x03000001, 0xffffffff});
    }
    Playback playback(packets);
    playback.player.play_rest();
    CHECK(!bit<27>(playback.gpu.status()));
}

TEST_CASE("reporting more reads than the limit is refused") {
    Playback playback({0x04000001, 1, 0x04000001, Player::max_reported_words});
    CHECK_REFUSED(playback.player.play_rest(), "the limit is 16777216");
    CHECK(playback.reads().size() == 1);
}

TEST_CASE("each played vsync moves an interlaced display on to its other field") {
    Playback playback(interlaced_display + vsync + vsync);
    playback.player.play_frame();
    const bool field = bit<31>(playback.gpu.status());
    playback.player.play_frame();
    CHECK(bit<31>(playback.gpu.status()) != field);
}

TEST_CASE("a stated interlace field decides which rows are skipped, whatever the vsyncs") {
    const Words white_column{0x00000005, 0xe1000000, 0xe407ffff, 0x60ffffff, 0, 0x00020001};
    for (const std::uint32_t field : {0U, 1U}) {
        for (const Words& syncs : {Words{}, vsync}) {
            Playback playback(interlaced_display + Words{0x07000001, field} + syncs + white_column);
            playback.player.play_rest();
            CHECK(playback.gpu.vram()(0, static_cast<int>(field)) == 0);
            CHECK(playback.gpu.vram()(0, 1 - static_cast<int>(field)) == grey_level(31));
        }
    }
}

}  // namespace
}  // namespace rr::psx
