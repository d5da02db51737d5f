#pragma once

// Ways to see how a frame is made. They change what is drawn, but not the state, and are not for recording.

#include <cstddef>
#include <cstdint>
#include <optional>

namespace rr::gx {

struct Inspection {
    enum class Show : std::uint8_t {
        picture,
        wireframe,  ///< Each triangle's edges, and nothing else.
        overdraw,   ///< Each pixel's red is overdraw_step times the primitives that cover it.
    };
    static constexpr int overdraw_step = 8;

    Show show = Show::picture;
    bool filtering = true;  ///< Off, every texture is read at the nearest texel of its largest level.
    /// Draws after this many are left out, for stepping through a frame.
    std::optional<std::size_t> draw_limit{};

    bool operator==(const Inspection&) const = default;
};

}  // namespace rr::gx
