#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

#include <retroraster/arena.hpp>
#include <retroraster/kit/mesh.hpp>

namespace rr {

/// Gathers rectangles into geometry.
class QuadWriter {
public:
    /// As many as 16-bit indices reach.
    static constexpr std::size_t max_quads = 16384;

    /// Room for `capacity` of them, up to max_quads.
    QuadWriter(Arena& arena, std::size_t capacity)
        : positions_(arena.take<glm::vec3>(4 * capacity)),
          uvs_(arena.take<glm::vec2>(4 * capacity)),
          colors_(arena.take<Rgba8>(4 * capacity)),
          indices_(arena.take<std::uint16_t>(6 * capacity)) {}

    /// From its top left corner, and its top and left edges.
    void add(glm::vec3 corner, glm::vec3 across, glm::vec3 down, glm::vec2 uv_low, glm::vec2 uv_high,
             Rgba8 color) {
        const std::size_t first = 4 * count_;
        std::ranges::copy(std::array{corner, corner + across, corner + down, corner + across + down},
                          positions_ + first);
        std::ranges::copy(
            std::array<glm::vec2, 4>{uv_low, {uv_high.x, uv_low.y}, {uv_low.x, uv_high.y}, uv_high},
            uvs_ + first);
        std::fill_n(colors_ + first, 4, color);
        std::ranges::transform(std::array{0, 2, 1, 1, 2, 3}, indices_ + 6 * count_,
                               [first](int offset) { return static_cast<std::uint16_t>(first + offset); });
        ++count_;
    }

    [[nodiscard]] std::size_t size() const { return count_; }
    [[nodiscard]] Geometry geometry() const {
        return {.positions = {positions_, 4 * count_},
                .uvs = {uvs_, 4 * count_},
                .colors = {colors_, 4 * count_},
                .indices = {indices_, 6 * count_}};
    }

private:
    glm::vec3* positions_;
    glm::vec2* uvs_;
    Rgba8* colors_;
    std::uint16_t* indices_;
    std::size_t count_ = 0;
};

}  // namespace rr
