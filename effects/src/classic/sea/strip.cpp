#include "classic/sea/strip.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

#include <glm/geometric.hpp>

#include <retroraster/checks.hpp>
#include <retroraster/fail.hpp>
#include <retroraster/kit/math.hpp>

namespace rr::fx {
namespace {

/// 1 if the water is on the right of someone who walks the line, and -1 if it is on the left.
float water_hand(const Waterline& line) {
    float area = 0;
    for (std::size_t index = 2; line.closed && index < line.points.size(); ++index) {
        const glm::vec2 from = line.points[index - 1] - line.points[0];
        const glm::vec2 to = line.points[index] - line.points[0];
        area += from.x * to.y - from.y * to.x;
    }
    return (area > 0) == (line.water == WaterSide::inside) ? 1 : -1;
}

/// Of rising `marks`, the second of the two that `value` lies between.
std::size_t interval_end(const std::vector<float>& marks, float value) {
    return static_cast<std::size_t>(std::upper_bound(marks.begin() + 1, marks.end() - 1, value) -
                                    marks.begin());
}

}  // namespace

Waterline Waterline::ellipse(glm::vec2 center, glm::vec2 radii, WaterSide water) {
    constexpr int corners = 48;
    Waterline line{.water = water};
    for (int corner = 0; corner < corners; ++corner) {
        const float angle = 2 * std::numbers::pi_v<float> * static_cast<float>(corner) / corners;
        line.points.push_back(center + radii * glm::vec2(math::cos(angle), math::sin(angle)));
    }
    return line;
}

void check_waterline(std::string_view field, const Waterline& line) {
    const std::size_t fewest = line.closed ? 3 : 2;
    if (line.points.size() < fewest || line.points.size() > 2048) {
        fail("{} has {} points, but must have from {} to 2048", field, line.points.size(), fewest);
    }
    float extent = 0;
    for (const glm::vec2 point : line.points) {
        require_finite(field, glm::vec3(point, 0));
        extent = std::max(extent, glm::distance(point, line.points[0]));
    }
    if (extent < 1e-4F) {
        fail("{} has all its points in one place; spread them along the water's edge", field);
    }
}

void use_water_decal(const Brush& brush, const View& view) {
    // Shrinking the world about the eye brings it nearer, and moves nothing on the screen.
    const float shrink = view.orthographic() ? 1 : 0.996F;
    brush.use_world(Transform{.position = view.eye() * (1 - shrink), .scale = glm::vec3(shrink)}.matrix());
    brush.use_fog();
    brush->set(gx::ZMode{.write = false});
    brush->set(gx::BlendMode{.op = gx::BlendOp::blend});
}

void use_strip_mappings(const Brush& brush, std::initializer_list<StripMapping> mappings) {
    std::array<gx::TexGen, gx::max_texgens> texgens{};
    std::size_t count = 0;
    for (const StripMapping& mapping : mappings) {
        const gx::MatrixSlot slot = gx::texture_slot(static_cast<int>(count));
        brush->load_texture_matrix({{{mapping.along, 0, 0, mapping.shift},
                                     {0, 1 / mapping.length, 0, -mapping.start / mapping.length},
                                     {0, 0, 1, 0}}},
                                   slot);
        texgens[count++].matrix = slot;
    }
    brush->set_texgens(std::span(texgens).first(count));
}

void Strip::measure() {
    const std::vector<glm::vec2>& points = line_.points;
    corners_.assign(1, 0);
    for (std::size_t index = 1; index < points.size() + (line_.closed ? 1 : 0); ++index) {
        corners_.push_back(corners_.back() + glm::distance(points[index - 1], points[index % points.size()]));
    }
    // Long sides are split, so that the strip can turn round corners and follow the ground.
    const float breadth = offsets_.back() - offsets_.front();
    const float spacing = std::max(std::min(breadth / 4, 1.5F), corners_.back() / 1024);
    columns_.assign(1, 0);
    for (std::size_t index = 1; index < corners_.size(); ++index) {
        const float length = corners_[index] - corners_[index - 1];
        const int steps = static_cast<int>(std::ceil(length / spacing));
        for (int step = 1; step <= steps; ++step) {
            columns_.push_back(corners_[index] -
                               length * static_cast<float>(steps - step) / static_cast<float>(steps));
        }
    }
    const float total = corners_.back();
    const float taper = std::min(breadth / 2, total / 4);
    tapers_.clear();
    for (const float distance : columns_) {
        tapers_.push_back(line_.closed ? 1
                                       : math::smoothstep(0, taper, std::min(distance, total - distance)));
    }
}

glm::vec2 Strip::point_at(float distance) const {
    const float total = corners_.back();
    const float along =
        std::clamp(line_.closed ? distance - total * std::floor(distance / total) : distance, 0.0F, total);
    const std::size_t end = interval_end(corners_, along);
    const float length = corners_[end] - corners_[end - 1];
    const glm::vec2 from = line_.points[end - 1];
    const glm::vec2 to = line_.points[end % line_.points.size()];
    return length > 0 ? from + (to - from) * ((along - corners_[end - 1]) / length) : from;
}

bool Strip::shape(const Waterline& line, std::span<const float> offsets, float repeat) {
    if (line == line_ && std::ranges::equal(offsets, offsets_) && repeat == repeat_) {
        return false;
    }
    line_ = line;
    offsets_.assign(offsets.begin(), offsets.end());
    repeat_ = repeat;
    measure();

    const float total = corners_.back();
    // Texture coordinates hold only so many repeats.
    const float repeats =
        std::min(line.closed ? std::max(std::round(total / repeat), 1.0F) : total / repeat, 120.0F);
    const float hand = water_hand(line);
    repeats_per_metre_ = repeats / total;
    plan_.clear();
    for (const float offset : offsets) {
        // A row turns with a chord as long as it is far out, so it rounds capes and does not fold in corners.
        const float window = std::min(std::abs(offset), total / 6);
        for (const float distance : columns_) {
            const glm::vec2 chord = point_at(distance + window) - point_at(distance - window);
            const float length = glm::length(chord);
            const glm::vec2 out = length > 0 ? glm::vec2(-chord.y, chord.x) * (hand / length) : glm::vec2(0);
            plan_.push_back(point_at(distance) + out * offset);
        }
    }
    placed_.resize(plan_.size());
    positions_.resize(plan_.size());
    uvs_.resize(plan_.size());
    colors_.resize(plan_.size());

    indices_.clear();
    const auto across = static_cast<std::uint32_t>(columns_.size());
    for (std::uint32_t first = 0; first + across < plan_.size(); ++first) {
        if (first % across != across - 1) {
            indices_.insert(indices_.end(), {first, first + 1, first + across + 1, first + across});
        }
    }
    return true;
}

void Strip::add_row(std::size_t row, float offset, Rgba8 color) {
    const std::size_t outer = interval_end(offsets_, offset);
    const float gap = offsets_[outer] - offsets_[outer - 1];
    const float share = gap > 0 ? (offset - offsets_[outer - 1]) / gap : 0;
    const std::size_t across = columns_.size();
    for (std::size_t column = 0; column < across; ++column) {
        const std::size_t index = row * across + column;
        const std::size_t beyond = outer * across + column;
        positions_[index] = to_gx(placed_[beyond - across] * (1 - share) + placed_[beyond] * share);
        uvs_[index] = {columns_[column] * repeats_per_metre_, offset};
        colors_[index] = Rgba8::from_rgb(
            color.rgb(), static_cast<std::uint8_t>(static_cast<float>(color.a) * tapers_[column]));
    }
}

void Strip::draw_rows(const Brush& brush, std::size_t rows) const {
    brush->draw(gx::Primitive::quads,
                {.positions = std::span(positions_).first(rows * columns_.size()),
                 .colors = {colors_},
                 .texcoords = {uvs_}},
                std::span(indices_).first(4 * (columns_.size() - 1) * (rows - 1)));
}

}  // namespace rr::fx
