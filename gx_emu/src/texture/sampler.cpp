// Samples a texture for a queue of pixels: finds each one's texels and weights, and then fetches and filters.

#include <algorithm>
#include <array>
#include <bit>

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

/// Brings positions into levels whose last texels are `last`. With `linear`, all ones, the results are
/// measured from the centre of texel 0. Documented: repeating is a bitwise AND, whatever the size.
HWY_INLINE Wide wrap(Wrap mode, const Wide& positions, const Wide& last, const Wide& linear) {
    const auto each = [&](const auto& function) HWY_ATTR {
        const auto of = [&](std::size_t half) HWY_ATTR {
            return function(positions[half], hn::ShiftLeft<fraction_bits>(last[half]), linear[half]);
        };
        return Wide{of(0), of(1)};
    };
    const auto centred = [](Ints position, Ints is_linear)
                             HWY_ATTR { return position - (is_linear & ints(texel / 2)); };
    const auto clamp = [&](Ints position, Ints last_start, Ints is_linear)
                           HWY_ATTR { return clamped(centred(position, is_linear), ints(0), last_start); };
    if (mode == Wrap::repeat) {
        return each([&](Ints position, Ints last_start, Ints is_linear)
                        HWY_ATTR { return centred(position, is_linear) & (last_start | ints(texel - 1)); });
    }
    if (mode == Wrap::clamp) {
        return each(clamp);
    }
    // A reflected pair of texels is the same pair with its weights swapped, which negating gives.
    return each([&](Ints position, Ints last_start, Ints is_linear) HWY_ATTR {
        const Ints reflected = hn::VecFromMask(di, (position & (last_start + ints(texel))) != ints(0));
        const Ints folded = (position ^ reflected) & (last_start | ints(texel - 1));
        return clamp(folded - (reflected & is_linear), last_start, is_linear);
    });
}

/// A large texture is far away in memory. One pixel of each row of a fragment stands for the others.
HWY_INLINE void prefetch_texels(const std::uint8_t* texels, const std::int32_t* offsets) {
    for (int pixel = 0; pixel < short_lanes; pixel += 8) {
        prefetch_to_read(texels + static_cast<std::uint32_t>(offsets[pixel]));
        prefetch_to_read(texels + static_cast<std::uint32_t>(offsets[pixel + 7]));
    }
}

/// Fills in the queue's `texel_offsets` and `weights`. With `PerPixel`, each pixel has its own filter, and a
/// level that is `level` past its own. Otherwise all have `level` and the magnification filter.
template <bool PerPixel>
HWY_NOINLINE HWY_FLATTEN void locate(PixelQueue& queue, const PixelQueue::Position& position,
                                     const BoundTexture& texture, int level) {
    constexpr std::size_t bytes_worth_prefetching = 384 << 10;
    const Texels& texels = *texture.texels;
    const std::uint8_t* const distant =
        (texels.byte_count() >> (PerPixel ? 0 : 2 * level)) > bytes_worth_prefetching ? texels.data()
                                                                                      : nullptr;
    const Wrap wrap_s = texture.sampler.wrap_s;
    const Wrap wrap_t = texture.sampler.wrap_t;
    const Wide last_column{ints(texels.size().width - 1), ints(texels.size().width - 1)};
    const Wide last_row{ints(texels.size().height - 1), ints(texels.size().height - 1)};
    const Shorts last_level = shorts(texels.levels() - 1);
    const Ints row_span = ints(texels.row_span());
    const Ints pitch = ints(texels.pitch());
    const int entry_shift = std::countr_zero(static_cast<unsigned>(texels.entry_bytes()));
    const Shorts magnify = shorts(texture.sampler.magnify == Filter::linear ? -1 : 0);

    for (int first = 0, end = queue.count; first < end; first += short_lanes) {
        const Shorts linear = PerPixel ? hn::Load(ds, &queue.linear[first]) : magnify;
        const Wide levels = to_wide(
            hn::Min((PerPixel ? hn::ShiftRight<lod_bits>(hn::Load(ds, &queue.lods[first])) : shorts(0)) +
                        shorts(level),
                    last_level));
        // SSE4 cannot shift lanes by different amounts at once.
        const auto shrunk = [&](const Wide& values) HWY_ATTR {
            return PerPixel
                       ? Wide{values[0] >> levels[0], values[1] >> levels[1]}
                       : Wide{hn::ShiftRightSame(values[0], level), hn::ShiftRightSame(values[1], level)};
        };
        const Wide s =
            wrap(wrap_s, shrunk(load_wide(position[0], first)), shrunk(last_column), to_wide(linear));
        const Wide t = wrap(wrap_t, shrunk(load_wide(position[1], first)), shrunk(last_row), to_wide(linear));
        const Wide rows_after = shrunk({row_span, row_span});
        for (int half = 0; half < 2; ++half) {
            const Ints first_row = row_span - rows_after[half] + levels[half];
            hn::Store((hn::ShiftRight<fraction_bits>(t[half]) + first_row) * pitch +
                          hn::ShiftLeftSame(hn::ShiftRight<fraction_bits>(s[half]), entry_shift),
                      di, &queue.texel_offsets[first + half * lanes]);
        }
        if (distant != nullptr) {
            prefetch_texels(distant, &queue.texel_offsets[first]);
        }
        const Shorts fraction = linear & shorts(texel - 1);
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

/// For each channel of the left column and then of the right, each pixel's upper and lower texel. A gray
/// texture has two channels, and the compiler drops the work for the last four results.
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

/// How the texels of a footprint become one.
enum class Footprint : std::uint8_t {
    nearest,  ///< Every weight is 0, so each pixel has the top left one.
    bilinear,
    second_level,  ///< Bilinear, and then blended with what the first level left.
};

/// For texels of so many `Channels`, of which alpha is the last.
template <Footprint How, std::size_t Channels, bool OnlyAlpha>
HWY_NOINLINE HWY_FLATTEN void filter(PixelQueue& queue, const std::uint8_t* texels, Outputs out) {
    // Outputs that nothing reads share the first plane.
    const std::int16_t* const read_color = std::max({out[0], out[1], out[2]});
    for (int first = 0, end = queue.count; first < end; first += short_lanes) {
        const std::array<Shorts, 8> footprint = fetch(texels, &queue.texel_offsets[first]);
        const Shorts across = hn::Load(ds, &queue.weights[0][first]);
        const Shorts down = hn::Load(ds, &queue.weights[1][first]);
        const Shorts share = hn::Load(ds, &queue.lods[first]) & shorts((1 << lod_bits) - 1);
        const auto filtered = [&](std::size_t channel, const std::int16_t* plane) HWY_ATTR {
            if constexpr (How == Footprint::nearest) {
                return footprint[channel] & shorts(0xFF);
            }
            const Shorts value = bilinear(footprint[channel], footprint[Channels + channel], across, down);
            const Shorts finer = hn::Load(ds, plane + first);
            return How == Footprint::bilinear ? value
                                              : finer + hn::ShiftRight<lod_bits>((value - finer) * share);
        };
        if constexpr (!OnlyAlpha && Channels == 4) {
            for (std::size_t channel = 0; channel < 3; ++channel) {
                hn::Store(filtered(channel, out[channel]), ds, out[channel] + first);
            }
        } else if constexpr (!OnlyAlpha) {
            const Shorts intensity = filtered(0, read_color);
            for (std::size_t channel = 0; channel < 3; ++channel) {
                hn::Store(intensity, ds, out[channel] + first);
            }
        }
        hn::Store(filtered(Channels - 1, out[3]), ds, out[3] + first);
    }
}

/// How much of the general case a queue needs.
struct Needs {
    Levels levels;
    bool only_alpha;
};

template <Footprint How>
HWY_INLINE void sample_level(PixelQueue& queue, const PixelQueue::Position& position,
                             const BoundTexture& texture, Needs needs, const Outputs& out) {
    static constexpr std::array filters{filter<How, 4, false>, filter<How, 4, true>, filter<How, 2, false>,
                                        filter<How, 2, true>};
    const int further = How == Footprint::second_level ? 1 : 0;
    if (needs.levels.shared) {
        locate<false>(queue, position, texture,
                      std::min(*needs.levels.shared + further, texture.texels->levels() - 1));
    } else {
        locate<true>(queue, position, texture, further);
    }
    filters[(texture.texels->gray() ? 2 : 0) + (needs.only_alpha ? 1 : 0)](queue, texture.texels->data(),
                                                                           out);
}

void sample_at(PixelQueue& queue, const PixelQueue::Position& position, const BoundTexture& texture,
               Needs needs, const Outputs& out) {
    if (needs.levels.shared && texture.sampler.magnify == Filter::nearest) {
        sample_level<Footprint::nearest>(queue, position, texture, needs, out);
    } else {
        sample_level<Footprint::bilinear>(queue, position, texture, needs, out);
    }
    if (needs.levels.blended) {
        sample_level<Footprint::second_level>(queue, position, texture, needs, out);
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
    const Needs needs{
        .levels = texture.slopes == Slopes::none ? Levels{} : choose_levels(queue, step, texture),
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
