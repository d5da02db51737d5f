#include "kit/render/cards.hpp"

#include <retroraster/kit/math.hpp>

#include "kit/vectors.hpp"

namespace rr {
namespace {

/// Of length 1.
struct CardAxes {
    glm::vec3 right;
    glm::vec3 up;
};

CardAxes unturned_axes(const Billboard& billboard, glm::vec3 from_eye, const View& view) {
    if (billboard.facing == Billboard::Facing::camera) {
        return {view.right(), view.up()};
    }
    const glm::vec3 axis = unit_or(billboard.axis, {0, 1, 0});
    if (billboard.facing == Billboard::Facing::about_axis) {
        return {unit_or(glm::cross(view.orthographic() ? view.forward() : from_eye, axis), view.right()),
                axis};
    }
    const glm::mat3 axes = axes_along(axis, {0, 1, 0});
    return {axes[0], axes[1]};
}

CardAxes turned_clockwise(const CardAxes& axes, float radians) {
    if (radians == 0) {
        return axes;
    }
    const float cosine = math::cos(radians);
    const float sine = math::sin(radians);
    return {axes.right * cosine - axes.up * sine, axes.up * cosine + axes.right * sine};
}

}  // namespace

bool may_show(const Billboard& billboard, const View& view) {
    const glm::vec2 reach = glm::abs(billboard.size) * (glm::abs(billboard.anchor - 0.5F) + 0.5F);
    const float radius = reach.x + reach.y;
    return std::isfinite(radius + billboard.rotation) && view.sees(billboard.position, radius);
}

CardRun::CardRun(std::span<const Billboard> billboards, std::span<const std::uint32_t> chosen,
                 const View& view, bool with_normals, Arena& arena)
    : billboards_(billboards),
      chosen_(arena.take<std::uint32_t>(chosen.size()), chosen.size()),
      view_(&view),
      quads_(arena, chosen.size()) {
    std::ranges::copy(chosen, chosen_.begin());
    if (with_normals) {
        normals_ = {arena.take<glm::vec3>(4 * chosen.size()), 4 * chosen.size()};
    }
}

Geometry CardRun::geometry() const {
    Geometry geometry = quads_.geometry();
    geometry.normals = normals_;
    return geometry;
}

void CardRun::write() const {
    // No store can change a copy, so less is reloaded.
    const View view = *view_;
    const QuadWriter quads = quads_;
    for (std::size_t quad = 0; quad < chosen_.size(); ++quad) {
        const Billboard& billboard = billboards_[chosen_[quad]];
        if (!normals_.empty()) {
            constexpr glm::vec3 upwards{0, 1, 0};
            const bool fixed = billboard.facing == Billboard::Facing::along_axis;
            std::fill_n(&normals_[4 * quad], 4, fixed ? unit_or(billboard.axis, upwards) : upwards);
        }
        const glm::vec3 from_eye = billboard.position - view.eye();
        const CardAxes axes = turned_clockwise(unturned_axes(billboard, from_eye, view), billboard.rotation);
        const glm::vec3 across = axes.right * billboard.size.x;
        const glm::vec3 down = axes.up * -billboard.size.y;
        quads.set(quad, from_eye - across * billboard.anchor.x - down * billboard.anchor.y, across, down,
                  billboard.uv_low, billboard.uv_high, billboard.color);
    }
}

}  // namespace rr
