#pragma once

#include <array>
#include <cstdint>

#include <retroraster/psx/gpu.hpp>
#include <retroraster/psx/vram_allocator.hpp>

namespace gallery::courtyard {

/// Trails by feedback. Blended texels leave the mask bit in the frame buffer, so a finished frame knows which
/// of its pixels are flame or moth, and not hidden. Those are lifted out, with the frame as a texture, into a
/// small buffer that fades and drifts upwards from frame to frame, and is added over each new one.
class Trails {
public:
    explicit Trails(rr::psx::VramAllocator& vram);

    /// Takes the glow of the finished `frame`, and lays the trails so far over it.
    void draw(rr::psx::Gpu& gpu, const rr::Rect& frame);
    /// Starts the next draw() with no trails.
    void forget() { age_ = 0; }

private:
    std::array<rr::psx::VramTexture, 2> buffers_;
    std::uint64_t age_ = 0;  ///< Frames drawn since the trails began.
};

}  // namespace gallery::courtyard
