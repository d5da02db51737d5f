#pragma once

#include <algorithm>
#include <cstdint>
#include <span>

#include <retroraster/arena.hpp>
#include <retroraster/kit/mesh.hpp>

namespace rr {

/// Gathers rectangles into geometry.
class QuadWriter {
public:
    static constexpr std::size_t max_quads = 2048;

    /// For `count` of them, up to max_quads.
    QuadWriter(Arena& arena, std::size_t count)
        : positions_(arena.take<glm::vec3>(4 * count)),
          uvs_(arena.take<glm::vec2>(4 * count)),
          colors_(arena.take<Rgba8>(4 * count)),
          count_(count) {}

    /// From its top left corner, and its top and left edges.
    void set(std::size_t quad, glm::vec3 corner, glm::vec3 across, glm::vec3 down, glm::vec2 uv_low,
             glm::vec2 uv_high, Rgba8 color) const {
        const auto put = [this, first = 4 * quad](std::size_t vertex, glm::vec3 position, glm::vec2 uv) {
            positions_[first + vertex] = position;
            uvs_[first + vertex] = uv;
        };
        put(0, corner, uv_low);
        put(1, corner + across, {uv_high.x, uv_low.y});
        put(2, corner + down, {uv_low.x, uv_high.y});
        put(3, corner + across + down, uv_high);
        std::fill_n(colors_ + 4 * quad, 4, color);
    }

    /// It may be taken before the quads are set.
    [[nodiscard]] Geometry geometry() const {
        return {.positions = {positions_, 4 * count_},
                .uvs = {uvs_, 4 * count_},
                .colors = {colors_, 4 * count_},
                .indices = quad_indices().first(6 * count_)};
    }

private:
    /// Those of max_quads.
    static std::span<const std::uint16_t> quad_indices();

    glm::vec3* positions_;
    glm::vec2* uvs_;
    Rgba8* colors_;
    std::size_t count_;
};

}  // namespace rr
