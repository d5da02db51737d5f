#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include <retroraster/classic/waterline.hpp>

#include "classic/common/brush.hpp"

namespace rr::fx {

void check_waterline(std::string_view field, const Waterline& line);

/// Sets a brush up to blend something that lies on the water or the ground, without fighting it for depth.
void use_water_decal(const Brush& brush, const View& view);

/// How a texture lies on a strip: s = along * repeats + shift, and t = (metres out - start) / length.
struct StripMapping {
    float along = 1;
    float shift = 0;
    float start = 0;
    float length = 1;
};

/// Sets the first texgens, and their count.
void use_strip_mappings(const Brush& brush, std::initializer_list<StripMapping> mappings);

/// Rows of vertices that run beside a waterline.
class Strip {
public:
    /// `offsets` are each row's metres out over the water, in rising order. A closed line takes a whole
    /// number of repeats. Returns false at once if it has this shape already.
    bool shape(const Waterline& line, std::span<const float> offsets, float repeat);

    /// As (x, z), row by row.
    [[nodiscard]] std::span<const glm::vec2> plan() const { return plan_; }
    /// Puts each vertex at `place(index)`.
    void place(const auto& place) {
        bounds_ = {};
        for (std::size_t index = 0; index < plan_.size(); ++index) {
            const glm::vec3 position = place(index) + glm::vec3(0, lift, 0);
            bounds_.include(position);
            placed_[index] = position;
        }
    }
    [[nodiscard]] const Bounds& bounds() const { return bounds_; }

    /// Draws the part from `from` to `to` metres out, each row in `color(its offset)`. An open line fades out
    /// at its ends.
    void draw(const Brush& brush, float from, float to, const auto& color) {
        const float first = std::max(from, offsets_.front());
        const float last = std::min(to, offsets_.back());
        if (first >= last) {
            return;
        }
        add_row(0, first, color(first));
        std::size_t rows = 1;
        for (const float offset : offsets_) {
            if (offset > first && offset < last) {
                add_row(rows++, offset, color(offset));
            }
        }
        add_row(rows, last, color(last));
        draw_rows(brush, rows + 1);
    }

private:
    /// Clears the small differences between the strip's triangles and those that it lies on.
    static constexpr float lift = 0.02F;

    void measure();
    [[nodiscard]] glm::vec2 point_at(float distance) const;
    void add_row(std::size_t row, float offset, Rgba8 color);
    void draw_rows(const Brush& brush, std::size_t rows) const;

    Waterline line_;
    std::vector<float> offsets_;
    float repeat_ = 0;

    std::vector<float> corners_;  ///< The distance along the line of each point, and of a closed one's end.
    std::vector<float> columns_;  ///< The same for each column of vertices.
    std::vector<glm::vec2> plan_;
    std::vector<glm::vec3> placed_;
    std::vector<float> tapers_;  ///< The opacity of each column.
    float repeats_per_metre_ = 0;
    Bounds bounds_;

    // The rows of one draw.
    std::vector<gx::Vec3> positions_;
    std::vector<gx::Vec2> uvs_;  ///< Repeats along, and metres out.
    std::vector<Rgba8> colors_;
    std::vector<std::uint32_t> indices_;
};

}  // namespace rr::fx
