// Samples a texture for a queue of pixels: finds each one's texels and weights, and then fetches and filters.

#include <array>

#include <retroraster/prefetch.hpp>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "texture/sampler.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "texture/lod-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace rr::gx::HWY_NAMESPACE {
namespace {

/// Positions have this many bits below a texel.
constexpr int fraction_bits = 7;
constexpr int texel = 1 << fraction_bits;

/// Where the four channels go.
using Outputs = std::array<std::int16_t*, 4>;

/// Brings a position into a level whose last texel is `last`. With `linear`, all ones, the result is measured
/// from the centre of texel 0. Documented: repeating is a bitwise AND, whatever the size.
HWY_INLINE Ints wrap(Wrap mode, Ints position, Ints last, Ints linear) {
    const Ints last_start = hn::ShiftLeft<fraction_bits>(last);
    const Ints inside = last_start | ints(texel - 1);
    const Ints to_centre = linear & ints(texel / 2);
    if (mode == Wrap::repeat) {
        return (position - to_centre) & inside;
    }
    if (mode == Wrap::mirror) {
        // A reflected pair of texels is the same pair with its weights swapped, which negating gives.
        const Ints reflected = hn::VecFromMask(di, (position & (last_start + ints(texel))) != ints(0));
        position = ((position ^ reflected) & inside) - (reflected & linear);
    }
    return clamped(position - to_centre, ints(0), last_start);
}

/// Fills in the queue's `texel_offsets` and `weights`, for the level that is `further` past each pixel's own.
/// Unless `PerPixel`, all pixels use level 0 and the magnification filter.
template <bool PerPixel>
HWY_NOINLINE HWY_FLATTEN void locate(PixelQueue& queue, const PixelQueue::Position& position,
                                     const BoundTexture& texture, int further) {
    const Texels& texels = *texture.texels;
    const std::uint8_t* const bytes = texels.data();
    const Wrap wrap_s = texture.sampler.wrap_s;
    const Wrap wrap_t = texture.sampler.wrap_t;
    const Ints last_column = ints(texels.size().width - 1);
    const Ints last_row = ints(texels.size().height - 1);
    const Ints last_level = ints(texels.levels() - 1);
    const Ints row_span = ints(texels.row_span());
    const Ints pitch = ints(texels.pitch());
    const Ints magnify = ints(texture.sampler.magnify == Filter::linear ? -1 : 0);

    for (int first = 0, end = queue.count; first < end; first += short_lanes) {
        Wide s = load_wide(position[0], first);
        Wide t = load_wide(position[1], first);
        const Wide linear = PerPixel ? load_wide(queue.linear, first) : Wide{magnify, magnify};
        for (int half = 0; half < 2; ++half) {
            Ints first_row = ints(0);
            if constexpr (PerPixel) {
                const Ints level = hn::Min(
                    hn::ShiftRight<lod_bits>(hn::Load(di, &queue.lods[first + half * lanes])) + ints(further),
                    last_level);
                s[half] = wrap(wrap_s, s[half] >> level, last_column >> level, linear[half]);
                t[half] = wrap(wrap_t, t[half] >> level, last_row >> level, linear[half]);
                first_row = row_span - (row_span >> level) + level;
            } else {
                s[half] = wrap(wrap_s, s[half], last_column, magnify);
                t[half] = wrap(wrap_t, t[half], last_row, magnify);
            }
            hn::Store((hn::ShiftRight<fraction_bits>(t[half]) + first_row) * pitch +
                          hn::ShiftLeft<3>(hn::ShiftRight<fraction_bits>(s[half])),
                      di, &queue.texel_offsets[first + half * lanes]);
        }
        // A large texture is far away in memory. One pixel of each row of a block stands for the others.
        for (int pixel = first; pixel < first + short_lanes; pixel += 8) {
            prefetch_to_read(bytes + static_cast<std::uint32_t>(queue.texel_offsets[pixel]));
            prefetch_to_read(bytes + static_cast<std::uint32_t>(queue.texel_offsets[pixel + 7]));
        }
        static_assert(Texels::entry_bytes == 1 << 3);
        const Shorts fraction = low_halves(linear) & shorts(texel - 1);
        const Shorts down = low_halves(t) & fraction;
        // Across: the fraction in the top bits. Down: both rows' weights as bytes, negated so that 128 fits.
        hn::Store(hn::ShiftLeft<16 - fraction_bits>(low_halves(s) & fraction), ds, &queue.weights[0][first]);
        hn::Store(down + shorts(texel) - hn::ShiftLeft<8>(down), ds, &queue.weights[1][first]);
    }
}

template <typename Lane>
HWY_INLINE std::array<Shorts, 2> interleave(Shorts a, Shorts b) {
    const hn::Repartition<Lane, ShortTag> d;
    return {hn::BitCast(ds, hn::InterleaveLower(d, hn::BitCast(d, a), hn::BitCast(d, b))),
            hn::BitCast(ds, hn::InterleaveUpper(d, hn::BitCast(d, a), hn::BitCast(d, b)))};
}

/// For each channel of the left column and then of the right, each pixel's upper and lower texel.
HWY_INLINE std::array<Shorts, 8> fetch(const std::uint8_t* texels, const std::int32_t* offsets) {
    // One load has all eight for a pixel, so this is the transpose of an 8x8 matrix in each block.
    const auto footprints = [&](std::size_t lane) HWY_ATTR {
        return hn::BitCast(
            ds, ops::load_blocks(hn::Repartition<std::uint8_t, ShortTag>(), [&](std::size_t block) HWY_ATTR {
                return texels + static_cast<std::uint32_t>(offsets[lane % 2 * lanes + 4 * block + lane / 2]);
            }));
    };
    const auto pair = [&](std::size_t lane) HWY_ATTR {
        return interleave<std::uint16_t>(footprints(lane), footprints(lane + 1));
    };
    const std::array<std::array<Shorts, 2>, 4> pairs{pair(0), pair(2), pair(4), pair(6)};
    std::array<Shorts, 8> result;
    for (std::size_t column = 0; column < 2; ++column) {
        const auto front = interleave<std::uint32_t>(pairs[0][column], pairs[1][column]);
        const auto back = interleave<std::uint32_t>(pairs[2][column], pairs[3][column]);
        for (std::size_t half = 0; half < 2; ++half) {
            const auto channels = interleave<std::uint64_t>(front[half], back[half]);
            result[4 * column + 2 * half] = channels[0];
            result[4 * column + 2 * half + 1] = channels[1];
        }
    }
    return result;
}

/// Exactly the sum of four texels times their 14-bit weights, rounded down.
HWY_INLINE Shorts bilinear(Shorts left, Shorts right, Shorts across, Shorts down) {
    const Shorts minus_left = ops::multiply_add_bytes(left, down);
    const Shorts minus_right = ops::multiply_add_bytes(right, down);
    // From one half on, `across` reads as negative: the way back from the right column.
    const Shorts minus_start = hn::IfThenElse(across < shorts(0), minus_right, minus_left);
    return hn::ShiftRight<fraction_bits>(hn::MulHigh(minus_left - minus_right, across) - minus_start);
}

/// Filters the channels from `FirstChannel` on. For the `SecondLevel`, blends with what the first left.
template <std::size_t FirstChannel, bool SecondLevel>
HWY_NOINLINE HWY_FLATTEN void filter(PixelQueue& queue, const std::uint8_t* texels, Outputs out) {
    for (int first = 0, end = queue.count; first < end; first += short_lanes) {
        const std::array<Shorts, 8> footprint = fetch(texels, &queue.texel_offsets[first]);
        const Shorts across = hn::Load(ds, &queue.weights[0][first]);
        const Shorts down = hn::Load(ds, &queue.weights[1][first]);
        const Shorts share =
            SecondLevel ? low_halves(load_wide(queue.lods, first)) & shorts((1 << lod_bits) - 1) : shorts(0);
        for (std::size_t channel = FirstChannel; channel < 4; ++channel) {
            Shorts value = bilinear(footprint[channel], footprint[4 + channel], across, down);
            if constexpr (SecondLevel) {
                const Shorts finer = hn::Load(ds, out[channel] + first);
                value = finer + hn::ShiftRight<lod_bits>((value - finer) * share);
            }
            hn::Store(value, ds, out[channel] + first);
        }
    }
}

/// The same where every weight is 0, so that each pixel has the top left texel of its footprint.
template <std::size_t FirstChannel>
HWY_NOINLINE HWY_FLATTEN void pick_nearest(PixelQueue& queue, const std::uint8_t* texels, Outputs out) {
    for (int first = 0, end = queue.count; first < end; first += short_lanes) {
        const std::array<Shorts, 8> footprint = fetch(texels, &queue.texel_offsets[first]);
        for (std::size_t channel = FirstChannel; channel < 4; ++channel) {
            hn::Store(footprint[channel] & shorts(0xFF), ds, out[channel] + first);
        }
    }
}

/// How much of the general case a queue needs.
struct Needs {
    bool per_pixel;
    bool second_level;
    bool only_alpha;
};

void sample_at(PixelQueue& queue, const PixelQueue::Position& position, const BoundTexture& texture,
               Needs needs, const Outputs& out) {
    const std::uint8_t* const texels = texture.texels->data();
    (needs.per_pixel ? locate<true> : locate<false>)(queue, position, texture, 0);
    if (!needs.per_pixel && texture.sampler.magnify == Filter::nearest) {
        (needs.only_alpha ? pick_nearest<3> : pick_nearest<0>)(queue, texels, out);
        return;
    }
    (needs.only_alpha ? filter<3, false> : filter<0, false>)(queue, texels, out);
    if (needs.second_level) {
        locate<true>(queue, position, texture, 1);
        (needs.only_alpha ? filter<3, true> : filter<0, true>)(queue, texels, out);
    }
}

/// Sets the queue's `tap` to the step's position, `half_gaps` along from the middle, and shrunk.
void place_tap(PixelQueue& queue, const Step& step, int half_gaps) {
    for (std::size_t axis = 0; axis < 2; ++axis) {
        for (int first = 0; first < queue.count; first += lanes) {
            const Ints position = hn::Load(di, &queue.positions[step.coordinate][axis][first]) +
                                  hn::Load(di, &queue.tap_step[axis][first]) * ints(half_gaps);
            hn::Store(hn::ShiftRightSame(position, step.shrink[axis]), di, &queue.tap[axis][first]);
        }
    }
}

void average_taps(PixelQueue& queue, const Step& step, const BoundTexture& texture, Needs needs,
                  const Outputs& out) {
    const int log2_taps = static_cast<int>(texture.sampler.anisotropy);
    const int last = (1 << log2_taps) - 1;
    auto& colors = queue.tap_colors;
    for (int tap = 0; tap <= last; ++tap) {
        place_tap(queue, step, 2 * tap - last);
        sample_at(queue, queue.tap, texture, needs,
                  {colors[0].data(), colors[1].data(), colors[2].data(), colors[3].data()});
        for (std::size_t channel = 0; channel < 4; ++channel) {
            for (int first = 0; first < queue.count; first += short_lanes) {
                const Shorts before = tap == 0 ? shorts(0) : hn::Load(ds, out[channel] + first);
                const Shorts sum = before + hn::Load(ds, &colors[channel][first]);
                hn::Store(hn::ShiftRightSame(sum, tap == last ? log2_taps : 0), ds, out[channel] + first);
            }
        }
    }
}

}  // namespace

void sample_texture(PixelQueue& queue, const Step& step, const BoundTexture& texture) {
    const Outputs out{queue.plane(step.out[0]), queue.plane(step.out[1]), queue.plane(step.out[2]),
                      queue.plane(step.out[3])};
    if (texture.texels == nullptr) {
        for (std::int16_t* plane : out) {
            std::fill_n(plane, PixelQueue::row_size, std::int16_t{0});
        }
        return;
    }
    const Sampler& sampler = texture.sampler;
    const int lods = texture.slopes == Slopes::none ? 0 : choose_levels(queue, step, texture);
    const Needs needs{.per_pixel = lods != 0 || sampler.minify != sampler.magnify,
                      .second_level = (lods & 1) != 0,
                      .only_alpha = !step.gives_color()};
    if (sampler.anisotropy != Anisotropy::one) {
        average_taps(queue, step, texture, needs, out);
    } else if (step.shrink[0] != 0 || step.shrink[1] != 0) {
        place_tap(queue, step, 0);
        sample_at(queue, queue.tap, texture, needs, out);
    } else {
        sample_at(queue, queue.positions[step.coordinate], texture, needs, out);
    }
}

}  // namespace rr::gx::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
