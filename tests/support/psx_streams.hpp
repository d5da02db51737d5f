#pragma once

// Seeded GP0 traffic, and ways to play it and compare the results.

#include <cstddef>
#include <functional>
#include <vector>

#include <retroraster/psx/gpu.hpp>

#include "support/bytes.hpp"
#include "support/random.hpp"

namespace rr::test {

/// A position or size as GP0 takes it.
constexpr std::uint32_t xy(int x, int y) {
    return place<0, 16>(x) | place<16, 16>(y);
}

/// GP0(E3) and GP0(E4).
Words drawing_area(const Rect& area);

/// A GPU that may draw anywhere in a VRAM of noise. A quarter of the words are 0, and so transparent.
psx::Gpu make_noisy_gpu(const Execution& execution = {.threads = 1});

/// Where a stream works. Parts that stick out of VRAM wrap, as far as the commands do.
struct Layout {
    Rect canvas{};    ///< What is drawn into.
    Rect textures{};  ///< The words that are sampled.
    Rect palettes{};  ///< Where palettes start.
    int primitive_size = 24;
    bool always_blends = false;
    /// One command in this many changes the drawing area or window, fills, copies, uploads or clears the
    /// cache. With 0, none does.
    int disturbance = 0;
};

/// One whole command: any polygon, line or rectangle, in any mode.
Words random_primitive(Random& random, const Layout& layout);
/// GP0(E1), GP0(E2) and GP0(E6), in that order.
Words random_settings(Random& random, const Layout& layout);

/// Whole commands.
using Frame = std::vector<Words>;
using Stream = std::vector<Frame>;
Stream random_stream(std::uint32_t seed, const Layout& layout, int frames, int commands_per_frame);

/// A hash of all of VRAM.
std::size_t fingerprint(psx::Gpu& gpu);

using Sender = std::function<void(psx::Gpu&, const Frame&)>;
void send_whole(psx::Gpu& gpu, const Frame& frame);
/// Leaves the queue nothing to reorder, so this is what the other ways must equal.
void send_flushing(psx::Gpu& gpu, const Frame& frame);

/// The fingerprint after each frame, starting from make_noisy_gpu().
std::vector<std::size_t> play(const Stream& stream, const Execution& execution,
                              const Sender& send = send_whole);

}  // namespace rr::test
