#include "scenes/ps1_courtyard/render/lens.hpp"

#include <tuple>

namespace gallery::courtyard {
namespace {

constexpr float screen_aspect = 4.0F / 3;
constexpr float near_plane = 4;  // In units.

/// Pixels from the middle of the screen. Projected vertices within the first are used as they are. Cuts are
/// made a little farther out, so that rounding never has one triangle cut an edge that its neighbour keeps.
constexpr rr::Point trusted_band{494, 245};
constexpr vec2 guard_band{510, 254};
/// How far the GTE's rounding may move a vertex, in pixels.
constexpr int rounding_margin = 3;

std::uint8_t side_bits(bool left, bool right, bool above, bool below) {
    return static_cast<std::uint8_t>((left ? 1 : 0) | (right ? 2 : 0) | (above ? 4 : 0) | (below ? 8 : 0));
}
constexpr std::uint8_t behind = 0x10;

vec3 to_float(const std::array<psx::Fixed12, 3>& row) {
    return vec3(row[0].raw(), row[1].raw(), row[2].raw()) / float{psx::Fixed12::scale};
}

/// A corner while it is being clipped.
struct Cut {
    vec3 view;
    vec3 color;
    vec2 uv;
    const Corner* original;  ///< Null if a cut made it.
};

struct Outline {
    std::array<Cut, std::tuple_size_v<Lens::Clipped>> cuts;
    std::size_t size = 0;

    void add(const Cut& cut) {
        if (size < cuts.size()) {
            cuts[size++] = cut;
        }
    }
};

/// The part of `outline` where dot(view, normal) >= offset (Sutherland and Hodgman).
Outline keep_inside(const Outline& outline, vec3 normal, float offset) {
    const auto height = [&](const Cut& cut) { return glm::dot(cut.view, normal) - offset; };
    Outline kept;
    for (std::size_t i = 0; i < outline.size; ++i) {
        const Cut& from = outline.cuts[i];
        const Cut& to = outline.cuts[(i + 1) % outline.size];
        const bool from_inside = height(from) >= 0;
        if (from_inside) {
            kept.add(from);
        }
        if (from_inside != (height(to) >= 0)) {
            // Always from the inside out, so that the result does not depend on the winding.
            const Cut& in = from_inside ? from : to;
            const Cut& out = from_inside ? to : from;
            const float t = height(in) / (height(in) - height(out));
            kept.add({glm::mix(in.view, out.view, t), glm::mix(in.color, out.color, t),
                      glm::mix(in.uv, out.uv, t), nullptr});
        }
    }
    return kept;
}

}  // namespace

Lens::Lens(const Pose& camera, rr::Size size, float field_of_view)
    : size_(size), middle_{size.width / 2, size.height / 2}, eye_(to_vec3(to_units(camera.eye))) {
    // Pixels need not be square. The finer axis sets the projection distance, and the matrix shrinks the
    // other.
    const float slope = math::tan(field_of_view * full_turn / 720);
    const vec2 focal = vec2(size.width, static_cast<float>(size.height) * screen_aspect) / (2 * slope);
    distance_ = nearest(std::max(focal.x, focal.y));
    const vec2 scale = focal / static_cast<float>(distance_);

    const vec3 right = camera.right();
    const vec3 up = camera.up();
    const vec3 forward = camera.forward();
    transform_.rotation =
        psx::Matrix::from_rows(to_fixed(right * scale.x), to_fixed(-up * scale.y), to_fixed(forward));
    std::ranges::transform(transform_.rotation.rows, axes_.begin(), to_float);
    const vec3 origin = to_view({0, 0, 0});
    transform_.translation = {nearest(origin.x), nearest(origin.y), nearest(origin.z)};

    const vec3 wide = forward * (slope * 1.05F);
    const vec3 tall = wide / screen_aspect;
    sides_ = {glm::normalize(wide + right), glm::normalize(wide - right), glm::normalize(tall + up),
              glm::normalize(tall - up)};
}

void Lens::configure(psx::Gte& gte) const {
    gte.set_transform(transform_);
    gte.set_screen_offset(middle_);
    gte.set_projection_distance(distance_);
}

bool Lens::sees(vec3 center, float radius) const {
    const vec3 offset = center - eye_ / units_per_metre;
    return std::ranges::all_of(sides_, [&](vec3 side) { return glm::dot(offset, side) > -radius; });
}

std::uint8_t Lens::classify(psx::ShortVector position, const psx::Projected& projected) const {
    const rr::Point at = projected.position;
    if (!projected.flags.has(psx::GteFlag::error) && std::abs(at.x - middle_.x) <= trusted_band.x &&
        std::abs(at.y - middle_.y) <= trusted_band.y) {
        return side_bits(at.x<0, at.x> size_.width, at.y<0, at.y> size_.height);
    }
    const vec3 view = to_view(to_vec3(position));
    const vec2 lateral = vec2(view) * static_cast<float>(distance_);
    const vec2 reach = vec2(middle_.x + rounding_margin, middle_.y + rounding_margin) * view.z;
    return needs_clipping | (view.z < near_plane ? behind : 0) |
           side_bits(lateral.x<-reach.x, lateral.x> reach.x, lateral.y<-reach.y, lateral.y> reach.y);
}

std::span<const Corner> Lens::clip(const std::array<Corner, 3>& triangle, Clipped& room) const {
    Outline outline;
    for (const Corner& corner : triangle) {
        const auto [red, green, blue] = corner.vertex.color;
        outline.add({to_view(to_vec3(corner.position)), vec3(red, green, blue) / 255.0F,
                     vec2(corner.vertex.uv.u, corner.vertex.uv.v), &corner});
    }
    const vec2 slope = guard_band / static_cast<float>(distance_);
    outline = keep_inside(outline, {0, 0, 1}, near_plane);
    for (const float sign : {-1.0F, 1.0F}) {
        outline = keep_inside(outline, {sign, 0, slope.x}, 0);
        outline = keep_inside(outline, {0, sign, slope.y}, 0);
    }

    const auto texel = [](float coordinate) { return static_cast<std::uint8_t>(nearest(coordinate)); };
    for (std::size_t i = 0; i < outline.size; ++i) {
        const Cut& cut = outline.cuts[i];
        if (cut.original != nullptr && (cut.original->outside & needs_clipping) == 0) {
            room[i] = *cut.original;
        } else {
            room[i] = {
                .position = {},
                .vertex = {to_screen(cut.view), to_rgb8(cut.color), {texel(cut.uv.x), texel(cut.uv.y)}},
                .depth = static_cast<std::uint16_t>(std::min(cut.view.z, 65535.0F))};
        }
    }
    return {room.data(), outline.size};
}

vec3 Lens::to_view(vec3 units) const {
    const vec3 offset = units - eye_;
    return {glm::dot(axes_[0], offset), glm::dot(axes_[1], offset), glm::dot(axes_[2], offset)};
}

rr::Point Lens::to_screen(vec3 view) const {
    const vec2 offset = glm::floor(vec2(view) * (static_cast<float>(distance_) / view.z));
    return middle_ + rr::Point{static_cast<int>(offset.x), static_cast<int>(offset.y)};
}

}  // namespace gallery::courtyard
