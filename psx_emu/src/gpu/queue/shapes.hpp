#pragma once

// Sprites and lines in the rasterizer's terms: edges and planes.

#include <cstdint>
#include <cstdlib>

#include <retroraster/core/bits.hpp>

#include "gpu/render/batch.hpp"

namespace rr::psx {

/// A vertex as GP0 gives it, moved by the drawing offset.
struct Corner {
    Point position;
    std::uint32_t color = 0;
    std::uint32_t uv = 0;
};

constexpr int byte_of(std::uint32_t word, std::size_t index) {
    return static_cast<int>((word >> (8 * index)) & 0xFF);
}

/// The plane that has `value` at `anchor`, and these steps. All are in a Plane's format.
constexpr Plane plane_through(Point anchor, std::int32_t value, std::int32_t per_x, std::int32_t per_y) {
    return {
        per_x, per_y,
        static_cast<std::int32_t>(value - std::int64_t{per_x} * anchor.x - std::int64_t{per_y} * anchor.y)};
}

/// A sprite has one colour, and moves by `uv_step`, 1 or -1 each way, from the texel at its top left corner.
constexpr void set_sprite_planes(Planes& planes, const Corner& corner, Point uv_step) {
    constexpr int one = 1 << Plane::fraction_bits;
    for (std::size_t i = 0; i < 3; ++i) {
        planes.color[i].offset = byte_of(corner.color, i) * one;
    }
    planes.uv[0] = plane_through(corner.position, byte_of(corner.uv, 0) * one, uv_step.x * one, 0);
    planes.uv[1] = plane_through(corner.position, byte_of(corner.uv, 1) * one, 0, uv_step.y * one);
}

/// A line takes whole steps along its longer axis, from its left end, and on the other axis draws the pixel
/// nearest to the true line. As measured on consoles, a tie goes left in x, and away from the start in y.
class LineWalk {
public:
    constexpr LineWalk(const Corner& first, const Corner& second)
        : start_(starts_at_second(first, second) ? second : first),
          end_(starts_at_second(first, second) ? first : second) {
        const Point travel = end_.position - start_.position;
        const Point down{0, travel.y < 0 ? -1 : 1};
        steep_ = std::abs(travel.y) > travel.x;
        along_ = steep_ ? down : Point{1, 0};
        across_ = steep_ ? Point{1, 0} : down;
        steps_ = std::max({travel.x, std::abs(travel.y), 1});
        drift_ = std::min(travel.x, std::abs(travel.y));
    }

    /// After i steps, the pixel m across is drawn if 0 <= 2 i drift - 2 m steps + steps - tie < 2 steps.
    [[nodiscard]] constexpr raster::Edges edges() const {
        const int per_x = 2 * (drift_ * along_.x - steps_ * across_.x);
        const int per_y = 2 * (drift_ * along_.y - steps_ * across_.y);
        const int offset = plane_through(start_.position, steps_ - (steep_ ? 1 : 0), per_x, per_y).offset;
        return {{per_x, -per_x}, {per_y, -per_y}, {offset, 2 * steps_ - 1 - offset}};
    }

    [[nodiscard]] constexpr Planes planes() const {
        constexpr int hardware_one = 1 << Plane::hardware_fraction_bits;
        constexpr int one = 1 << Plane::fraction_bits;
        Planes planes;
        for (std::size_t i = 0; i < 3; ++i) {
            const int level = byte_of(start_.color, i);
            const int step = (byte_of(end_.color, i) - level) * hardware_one / steps_ * (one / hardware_one);
            planes.color[i] =
                plane_through(start_.position, level * one + one / 2, step * along_.x, step * along_.y);
        }
        return planes;
    }

private:
    /// Guessed: an upright line starts at its second vertex.
    static constexpr bool starts_at_second(const Corner& first, const Corner& second) {
        return first.position.x >= second.position.x && first.position != second.position;
    }

    Corner start_;
    Corner end_;
    bool steep_;
    Point along_;
    Point across_;
    int steps_;
    int drift_;
};

}  // namespace rr::psx
