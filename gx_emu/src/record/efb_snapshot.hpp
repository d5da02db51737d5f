#pragma once

// The EFB at the start of a recording, and how commands bring it back.

#include <array>
#include <cstdint>
#include <optional>

#include <retroraster/core/image.hpp>

#include "pipeline/pipeline.hpp"

namespace rr::gx {

class EfbSnapshot {
public:
    /// A quad over the whole viewport.
    static constexpr std::array<Vec3, 4> corners{
        {{-1, 1, -0.5F}, {1, 1, -0.5F}, {1, -1, -0.5F}, {-1, -1, -0.5F}}};
    static constexpr std::array<Vec2, 4> corner_texcoords{{{0, 0}, {1, 0}, {1, 1}, {0, 1}}};

    EfbSnapshot(const Efb& efb, EfbFormat format);

    [[nodiscard]] EfbFormat format() const { return format_; }
    /// The fill that brings it back, if every pixel is the same.
    [[nodiscard]] std::optional<EfbFill> as_fill() const;
    /// The state in which the quad brings it back.
    [[nodiscard]] State as_state() const;

private:
    EfbFormat format_;
    Image<Rgba8> colors_;
    Image<std::uint32_t> depths_;
};

}  // namespace rr::gx
