#pragma once

#include <array>
#include <cstdint>

#include <retroraster/kit/psx_renderer.hpp>

namespace gallery::courtyard {

/// Trails by feedback. Texels that have the mask bit leave it in the frame buffer, so a finished frame knows
/// which of its pixels are flame or moth, and not hidden. Those are lifted out, with the frame as a texture,
/// into a small buffer that fades and drifts upwards from frame to frame, and is added over each new one.
class Trails {
public:
    explicit Trails(rr::psx::VramAllocator& vram);

    /// What has been drawn in `area` so far will leave no trails.
    static void exclude(rr::PsxRenderer& renderer, const rr::Rect& area);
    /// Makes the last frame drawn part of the trails. Without it, draw() gives the same picture again.
    void advance();
    /// Takes the glow of the frame so far, and lays the trails over it.
    void draw(rr::PsxRenderer& renderer);
    /// Starts the next draw() with no trails.
    void forget();

private:
    /// Shrinks the frame into this frame's buffer, and leaves raw draws going there.
    void take_frame(rr::PsxRenderer& renderer);

    std::array<rr::psx::VramTexture, 2> buffers_;  ///< This frame's, and the last one's.
    std::uint64_t age_ = 0;                        ///< Frames since the trails began.
    bool drawn_ = false;                           ///< Whether this frame's buffer is filled.
    rr::Image<rr::psx::Pixel> samples_;            ///< Of a frame that lies outside VRAM.
};

}  // namespace gallery::courtyard
