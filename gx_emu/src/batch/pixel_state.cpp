#include "batch/pixel_state.hpp"

#include <algorithm>

#include "batch/tev_program.hpp"

namespace rr::gx {
namespace {

constexpr bool holds(Compare compare, int value, int reference) {
    const int outcome = 1 + (value > reference ? 1 : 0) - (value < reference ? 1 : 0);
    return ((static_cast<int>(compare) >> outcome) & 1) != 0;
}

/// The outcome changes only next to a reference, so those are the alphas to try.
bool can_fail(const AlphaTest& test) {
    for (const int reference : {test.first_reference, test.second_reference}) {
        for (int alpha = std::max(reference - 1, 0); alpha <= std::min(reference + 1, 255); ++alpha) {
            const bool first = holds(test.first, alpha, test.first_reference);
            const bool second = holds(test.second, alpha, test.second_reference);
            if (!std::array{first && second, first || second, first != second,
                            first == second}[static_cast<std::size_t>(test.logic)]) {
                return true;
            }
        }
    }
    return false;
}

BlendKind kind_of(const BlendMode& blend) {
    const auto is = [&](BlendFactor source, BlendFactor destination) {
        return blend.source == source && blend.destination == destination;
    };
    switch (blend.op) {
    case BlendOp::subtract:
        return BlendKind::subtract;
    case BlendOp::logic:
        return blend.logic == LogicOp::copy ? BlendKind::replace : BlendKind::logic;
    case BlendOp::blend:
        if (is(BlendFactor::source_alpha, BlendFactor::inverse_source_alpha)) {
            return BlendKind::by_source_alpha;
        }
        if (is(BlendFactor::one, BlendFactor::one)) {
            return BlendKind::add;
        }
        return is(BlendFactor::one, BlendFactor::zero) ? BlendKind::replace : BlendKind::factors;
    default:
        return BlendKind::replace;
    }
}

bool blends_by_source_alpha(const BlendMode& blend) {
    const auto uses = [](BlendFactor factor) {
        return factor == BlendFactor::source_alpha || factor == BlendFactor::inverse_source_alpha;
    };
    return blend.op == BlendOp::blend && (uses(blend.source) || uses(blend.destination));
}

/// Does as much of the depth test as it can while rasterizing, where it saves shading.
void place_depth_test(PixelState& pixels, const ZMode& mode) {
    DepthUse use = mode.write ? DepthUse::test_and_write : DepthUse::test;
    if (!mode.test || (!mode.write && mode.compare == Compare::always)) {
        use = DepthUse::none;
    }
    const bool from_texture = pixels.z_texture.op != ZTexture::Op::off;
    if (mode.early || (!from_texture && !(pixels.tests_alpha && use == DepthUse::test_and_write))) {
        pixels.early_depth = use;
        return;
    }
    pixels.late_depth = use;
    // Writes that are still to come cannot turn a failure into a pass, except with "not equal".
    if (!from_texture && mode.compare != Compare::not_equal) {
        pixels.early_depth = DepthUse::test;
    }
}

}  // namespace

PixelState PixelState::of(const State& state) {
    const bool writes_alpha = state.write.alpha && state.format == EfbFormat::rgba6;
    PixelState pixels{.early_depth = DepthUse::none,
                      .late_depth = DepthUse::none,
                      .judges_depth = false,
                      .depth_window = Window<std::int32_t>::of(state.z_mode.compare),
                      .depth_bits = depth_bits_of(state.format),
                      .z_texture = state.z_texture,
                      .tests_alpha = can_fail(state.alpha_test),
                      .alpha_test = state.alpha_test,
                      .fog = state.fog,
                      .color_use = ColorUse::never,
                      .blend_kind = kind_of(state.blend),
                      .blend = state.blend,
                      .format = state.format,
                      .dither = state.write.dither,
                      .constant_alpha = state.write.constant_alpha,
                      .written_bits = (state.write.color ? color_bits : 0) | (writes_alpha ? alpha_bits : 0),
                      .wanted_for_color = 0,
                      .wanted_for_tests = 0};
    place_depth_test(pixels, state.z_mode);
    pixels.judges_depth =
        pixels.early_depth == DepthUse::test ||
        (pixels.early_depth == DepthUse::test_and_write && state.z_mode.compare != Compare::not_equal &&
         state.z_mode.compare != Compare::always);
    if (!state.write.color) {
        pixels.fog.curve = FogCurve::off;
    }
    if (pixels.written_bits != 0) {
        pixels.color_use = pixels.blend_kind == BlendKind::replace ? ColorUse::if_visible : ColorUse::at_once;
    }

    const bool from_texture = pixels.z_texture.op != ZTexture::Op::off;
    const bool needs_alpha = (writes_alpha && !pixels.constant_alpha) ||
                             (state.write.color && blends_by_source_alpha(state.blend));
    pixels.wanted_for_tests = (pixels.tests_alpha ? wanted::alpha : 0) |
                              (from_texture && pixels.late_depth != DepthUse::none ? wanted::last_texel : 0);
    pixels.wanted_for_color = (state.write.color ? wanted::color : 0) | (needs_alpha ? wanted::alpha : 0) |
                              (from_texture && pixels.fog.curve != FogCurve::off ? wanted::last_texel : 0);
    return pixels;
}

}  // namespace rr::gx
