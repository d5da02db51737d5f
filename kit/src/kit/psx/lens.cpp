#include "kit/psx/lens.hpp"

#include <retroraster/psx/fine_triangle.hpp>

#include "kit/vectors.hpp"

namespace rr {
namespace {

/// Pixels either way from the middle of the picture. With rounding, a triangle within them spans no more than
/// the GPU's 1023 by 511.
constexpr glm::vec2 native_guard{508, 252};
constexpr float last_native_position = 1020;
constexpr float large_frame_margin = 256;

/// Longer lenses leave the GTE too few bits.
constexpr float longest_gte_focal_length = 4096;

/// Affine mapping may put the middle of an edge this share of the picture's height from its place: 2.5 pixels
/// in 240. It is lax on purpose, since what is left is the console's look.
constexpr float tolerated_share = 2.5F / 240;

}  // namespace

psx::Normal to_fixed12(glm::vec3 vector) {
    constexpr float largest = 32767;
    const glm::vec<3, std::int16_t> raw(
        glm::floor(glm::clamp(vector * float{psx::Fixed12::scale}, -largest, largest) + 0.5F));
    return {psx::Fixed12::from_raw(raw.x), psx::Fixed12::from_raw(raw.y), psx::Fixed12::from_raw(raw.z)};
}

Lens::Lens(const View& view, Size frame, bool snap_vertices, bool subdivide)
    : across(view.right() * view.focal_length().x),
      down(-view.up() * view.focal_length().y),
      forward(view.forward()),
      center(view.center()),
      near_depth(view.near_depth()),
      far_depth(view.far_depth()),
      orthographic(view.orthographic()),
      snap(snap_vertices) {
    const Rect area = intersection(view.viewport(), Rect::at({}, frame));
    const glm::vec2 low{area.left, area.top};
    const glm::vec2 high{area.right, area.bottom};
    const glm::vec2 middle = (low + high) / 2.0F;
    visible = {low - 1.0F - center, high + 1.0F - center};
    guard = is_native(frame)
                ? glm::vec4(middle - native_guard - center,
                            glm::min(middle + native_guard, last_native_position) - center)
                : glm::vec4(low - large_frame_margin - center, high + large_frame_margin - center);

    const float focal_length = std::max(view.focal_length().x, view.focal_length().y);
    const bool centered = glm::length(center - middle) <= native_guard.x / 2;
    uses_gte =
        snap && is_native(frame) && centered && (orthographic || focal_length <= longest_gte_focal_length);
    projection_distance = static_cast<int>(std::ceil(std::min(focal_length, longest_gte_focal_length)));
    // A longer ray has a finer direction, but leaves fewer bits in the GTE's quotient of H by z.
    ray_length = std::clamp(30 * focal_length, 4096.0F, 32000.0F);

    if (subdivide && !orthographic) {
        subdivision = {1.0F / 24, tolerated_share * static_cast<float>(view.viewport().height()) /
                                      view.focal_length().y};
    }
    widest_pixel = 1 / std::min(view.focal_length().x, view.focal_length().y);
    const glm::vec2 corner =
        glm::max(glm::abs(glm::vec2(guard.x, guard.y)), glm::abs(glm::vec2(guard.z, guard.w)));
    longest_ray = glm::length(glm::vec3(corner / view.focal_length(), 1));
}

void Lens::configure(psx::Gte& gte) const {
    // The GTE rounds down, so half a pixel more gives the nearest.
    const auto offset = [](float pixels) {
        return Fixed<16>::from_raw(static_cast<std::int64_t>((pixels + 0.5F) * Fixed<16>::scale));
    };
    gte.set_screen_offset(offset(center.x), offset(center.y));
    if (orthographic) {
        gte.set_rotation(psx::Matrix::identity());
        gte.set_projection_distance(flat_depth >> flat_bits);
    } else {
        const auto distance = static_cast<float>(projection_distance);
        gte.set_rotation(psx::Matrix::from_rows(to_fixed12(across / distance), to_fixed12(down / distance),
                                                to_fixed12(forward)));
        gte.set_projection_distance(projection_distance);
    }
}

std::uint32_t Lens::stored_depth(float depth) const {
    const double share = orthographic ? (double{depth} - near_depth) / (double{far_depth} - near_depth)
                                      : 1 - double{near_depth} / depth;
    // The plane's own farthest value is kept for where nothing was drawn.
    return static_cast<std::uint32_t>(std::clamp<double>(share * psx::max_depth, 0, psx::max_depth - 1));
}

DistanceCurve Lens::distance_curve() const {
    static_assert(psx::max_depth == empty_depth);
    constexpr float steps = empty_depth;
    // A value stands for the middle of its step.
    const float step = (far_depth - near_depth) / steps;
    return orthographic ? DistanceCurve{.top = far_depth + step / 2, .top_step = -step, .bottom = 1}
                        : DistanceCurve{.top = near_depth * steps, .bottom = -0.5F, .bottom_step = 1};
}

}  // namespace rr
