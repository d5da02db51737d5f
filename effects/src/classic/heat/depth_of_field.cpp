#include <retroraster/classic/depth_of_field.hpp>

#include <algorithm>
#include <array>
#include <cmath>

#include <retroraster/checks.hpp>

#include "classic/heat/cards.hpp"
#include "classic/heat/sampling.hpp"

// The depth copy is an indirect texture: the matrix joins its two bytes into one offset along a linear ramp.
// A matrix can do that exactly only for powers of two, so the TEV supplies the rest of the slope.

namespace rr::fx {
namespace {

constexpr int blur_ramp_texels = 256;
constexpr float z16_steps = 65536;

/// What the Z buffer holds at that distance along the view, from 0 to 1.
float stored_depth(const View& view, float distance) {
    const float depth = std::clamp(distance, view.near_depth(), view.far_depth());
    const float linear = (depth - view.near_depth()) / (view.far_depth() - view.near_depth());
    return view.orthographic() ? linear : linear * (view.far_depth() / depth);
}

struct BlurSlope {
    gx::IndirectMatrix matrix;
    float origin;       ///< The ramp's coordinate where the offset is 0.
    std::uint8_t gain;  ///< In 64ths.
};

/// From nothing at the 16-bit depth `first` to everything at `last`.
BlurSlope blur_slope(float first, float last) {
    // Within the last 256 depths the high byte is always 255 and is left out. That leaves room for steep
    // slopes in a texture coordinate, which ends at 65,536 texels.
    constexpr float last_page = z16_steps - 256;
    const bool low_byte_only = first >= last_page;
    const float span = std::max(last - first, 1.0F);
    float texels_per_step = low_byte_only ? 128 : 1;
    while (span * texels_per_step >= blur_ramp_texels) {
        texels_per_step /= 2;
    }
    const float skipped = low_byte_only ? first - last_page : first;
    const float high_weight = low_byte_only ? 0 : 256 * texels_per_step;
    return {
        .matrix = gx::IndirectMatrix::of({{{texels_per_step, high_weight, 0}, {0, 0, 0}}}),
        .origin = (0.5F - skipped * texels_per_step) / blur_ramp_texels,
        .gain = static_cast<std::uint8_t>(std::min(std::ceil(255 * 64 / (span * texels_per_step)), 255.0F))};
}

gx::Texture make_blur_ramp() {
    return heat::painted_texture({blur_ramp_texels, 1}, {.format = gx::TextureFormat::i8},
                                 [](glm::vec2 uv) { return glm::vec4(uv.x); });
}

}  // namespace

DepthOfField::DepthOfField(const DepthOfFieldDescription& description) : ramp_(make_blur_ramp()) {
    set(description);
}

void DepthOfField::set(const DepthOfFieldDescription& description) {
    require_not_negative("start", description.start);
    require_within("end", description.end, description.start, largest_quantity);
    require_within("strength", description.strength, 0, 1);
    description_ = description;
}

void DepthOfField::draw(const Canvas& canvas, Grab& grab) const {
    heat::require_taken(grab);
    const View& view = canvas.view;
    if (description_.strength == 0 || description_.start >= view.far_depth()) {
        return;
    }
    grab.take_depth(canvas);
    const auto z16_at = [&](float distance) {
        return std::min(std::floor(stored_depth(view, distance) * z16_steps), z16_steps - 1);
    };
    // The last step is kept for the blur, so that the sky has it however coarse the depths are.
    const float first = std::min(z16_at(description_.start), z16_steps - 2);
    const BlurSlope slope = blur_slope(first, z16_at(description_.end));

    const Brush brush(canvas);
    brush.use_screen();
    const gx::Sampler unfiltered{.magnify = gx::Filter::nearest, .minify = gx::Filter::nearest};
    brush->set_texture(1, grab.depth(), unfiltered);
    brush->set_texture(2, ramp_, unfiltered);
    brush->set_texgens({heat::lay_grab_on_screen(brush, grab, view),
                        heat::lay_on_screen(brush, view, heat::copied_area(canvas), gx::texture_slot(1)),
                        {}});
    brush->set_indirect_stages({{.texcoord = 1, .texture = 1}});
    brush->set_indirect_matrix(0, slope.matrix);
    brush->set_konst(0, {slope.gain, 0, 0, to_rgba8(glm::vec4(description_.strength)).a});
    using enum gx::AlphaInput;
    brush->set_tev({{.color = {},
                     .alpha = {.b = texture, .c = konst, .scale = gx::TevScale::four},
                     .texture = 2,
                     .texcoord = 2,
                     .alpha_konst = gx::Konst::k0_red,
                     .indirect = {.kind = gx::IndirectMatrixKind::constant}},
                    {.color = {.d = gx::ColorInput::texture},
                     .alpha = {.b = previous, .c = konst},
                     .texture = 0,
                     .alpha_konst = gx::Konst::k0_alpha}});
    brush->set(gx::BlendMode{.op = gx::BlendOp::blend});

    // The quad stands just behind the focus, so the depth test spares all that is sharp.
    brush->set(gx::ZMode{.write = false});
    const float z = -(first + 0.5F) / z16_steps;
    const std::array<gx::Vec3, 4> corners{{{0, 0, z}, {1, 0, z}, {1, 1, z}, {0, 1, z}}};
    const gx::Vec2 origin{slope.origin, 0.5F};
    brush->draw(gx::Primitive::quads,
                {.positions = corners, .texcoords = {gx::Attribute<gx::Vec2>::constant(origin)}});
}

}  // namespace rr::fx
