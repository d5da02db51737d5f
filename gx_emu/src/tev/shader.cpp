// Runs a program over a queue of pixels, and what follows it: the Z texture, fog and the alpha test.

#include <array>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "tev/shader.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "tev/fog-inl.hpp"
#include "tev/indirect-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace rr::gx::HWY_NAMESPACE {
namespace {

HWY_FLATTEN void unpack(PixelQueue& queue, const Step& step) {
    const PixelQueue::Words& colors = queue.raster_colors[step.source];
    const std::array out{queue.plane(step.out[0]), queue.plane(step.out[1]), queue.plane(step.out[2]),
                         queue.plane(step.out[3])};
    for (int first = 0, end = queue.count; first < end; first += short_lanes) {
        const Wide words = load_wide(colors, first);
        const Shorts red_green = low_halves(words);
        const Shorts blue_alpha = high_halves(words);
        hn::Store(red_green & shorts(0xFF), ds, out[0] + first);
        hn::Store(shift_down<8>(red_green), ds, out[1] + first);
        hn::Store(blue_alpha & shorts(0xFF), ds, out[2] + first);
        hn::Store(shift_down<8>(blue_alpha), ds, out[3] + first);
    }
}

HWY_INLINE void run(PixelQueue& queue, const Step& step, const DrawState& state) {
    switch (step.kind) {
    case Step::Kind::combine:
        combine(queue, step);
        break;
    case Step::Kind::unpack:
        unpack(queue, step);
        break;
    case Step::Kind::sample:
        sample_texture(queue, step, (*state.textures)[step.source]);
        break;
    case Step::Kind::offset:
        offset_position(queue, step, *state.uniforms);
        break;
    case Step::Kind::bump:
        bump_alpha(queue, step);
        break;
    case Step::Kind::low_byte:
        for_each_vector(queue, step,
                        [](Shorts value, Shorts, Shorts, Shorts) HWY_ATTR { return value & shorts(0xFF); });
        break;
    default:
        compare(queue, step);
    }
}

HWY_FLATTEN void apply_z_texture(PixelQueue& queue, const Program& program, const ZTexture& mode) {
    const auto& [red, green, blue, alpha] = program.last_texel;
    // By format, the texel's channels from the lowest byte of the depth up.
    const std::array<Operand, 3> bytes =
        std::array<std::array<Operand, 3>, 3>{{{alpha, Operand::zero, Operand::zero},
                                               {red, alpha, Operand::zero},
                                               {blue, green, red}}}[static_cast<std::size_t>(mode.format)];
    Reader low(queue, bytes[0]);
    Reader middle(queue, bytes[1]);
    Reader high(queue, bytes[2]);
    const Ints kept = ints(mode.op == ZTexture::Op::add ? -1 : 0);
    for (int first = 0; first < queue.count; first += short_lanes) {
        const Wide texel = join_halves(low.next() | hn::ShiftLeft<8>(middle.next()), high.next());
        Wide depth = load_wide(queue.depths, first);
        for (std::size_t half = 0; half < 2; ++half) {
            depth[half] = ((depth[half] & kept) + texel[half] + ints(static_cast<std::int32_t>(mode.bias))) &
                          ints(max_depth);
        }
        store_wide(depth, queue.depths, first);
    }
}

template <bool Fogged>
HWY_FLATTEN void pack_colors(PixelQueue& queue, const Program& program, const Fog& fog) {
    std::array result{Reader(queue, program.result[0]), Reader(queue, program.result[1]),
                      Reader(queue, program.result[2]), Reader(queue, program.result[3])};
    const FogDensity density(fog);
    const std::array<Shorts, 3> fog_color{shorts(fog.color.r), shorts(fog.color.g), shorts(fog.color.b)};
    for (int first = 0, end = queue.count; first < end; first += short_lanes) {
        std::array<Shorts, 4> color{result[0].next(), result[1].next(), result[2].next(), result[3].next()};
        if constexpr (Fogged) {
            const Shorts amount = low_halves({density.at(queue, first), density.at(queue, first + lanes)});
            for (std::size_t i = 0; i < 3; ++i) {
                color[i] = shift_down<8>(hn::ShiftLeft<8>(color[i]) + (fog_color[i] - color[i]) * amount);
            }
        }
        store_wide(join_halves(color[0] | hn::ShiftLeft<8>(color[1]), color[2] | hn::ShiftLeft<8>(color[3])),
                   queue.colors, first);
    }
}

HWY_FLATTEN void test_alpha(PixelQueue& queue, const Program& program, const AlphaTest& test) {
    const auto comparison = [](Compare compare, int reference) HWY_ATTR {
        const auto window = Window<std::int16_t>::of(compare);
        return std::array{shorts(window.shift - reference), shorts(window.limit)};
    };
    const auto [first_shift, first_limit] = comparison(test.first, test.first_reference);
    const auto [second_shift, second_limit] = comparison(test.second, test.second_reference);
    // By logic, whether a pixel passes when none, one and both of the comparisons hold.
    const unsigned passes = std::array{0b100U, 0b110U, 0b010U, 0b101U}[static_cast<std::size_t>(test.logic)];
    const auto verdict = [passes](int holding)
                             HWY_ATTR { return shorts(((passes >> holding) & 1) != 0 ? 0 : -0x8000); };
    const std::array<Shorts, 3> verdicts{verdict(0), verdict(1), verdict(2)};

    Reader alphas(queue, program.result[3]);
    for (int first = 0, end = queue.count; first < end; first += short_lanes) {
        const Shorts alpha = alphas.next();
        const auto one = alpha + first_shift < first_limit;
        const auto other = alpha + second_shift < second_limit;
        const Wide failed = join_halves(
            shorts(0),
            hn::IfThenElse(hn::Xor(one, other), verdicts[1], hn::IfThenElse(one, verdicts[2], verdicts[0])));
        const Wide depth = load_wide(queue.depths, first);
        store_wide({(depth[0] & ints(max_depth)) | failed[0], (depth[1] & ints(max_depth)) | failed[1]},
                   queue.depths, first);
    }
}

}  // namespace

void shade(PixelQueue& queue, const DrawState& state, const Program& program, bool color, bool tests) {
    for (const Operand uniform : program.uniforms) {
        const auto number = static_cast<std::size_t>(uniform);
        hn::Store(shorts(state.uniforms->values[number]), ds, queue.uniforms[number].data());
    }
    for (const Step& step : program.steps) {
        run(queue, step, state);
    }
    const PixelState& pixels = *state.pixels;
    if (pixels.z_texture.op != ZTexture::Op::off) {
        apply_z_texture(queue, program, pixels.z_texture);
    }
    if (color) {
        (pixels.fog.curve == FogCurve::off ? pack_colors<false> : pack_colors<true>)(queue, program,
                                                                                     pixels.fog);
    }
    if (tests && pixels.tests_alpha) {
        test_alpha(queue, program, pixels.alpha_test);
    }
}

}  // namespace rr::gx::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
