// Samples a texture for a queue of pixels: finds each one's texels and weights, and then fetches and filters.

#include <algorithm>
#include <array>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "texture/sampler.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "texture/locate-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace rr::gx::HWY_NAMESPACE {
namespace {

/// Where the four channels go.
using Outputs = std::array<std::int16_t*, 4>;

template <typename Lane>
HWY_INLINE std::array<Shorts, 2> interleave(Shorts a, Shorts b) {
    const hn::Repartition<Lane, ShortTag> d;
    return {hn::BitCast(ds, hn::InterleaveLower(d, hn::BitCast(d, a), hn::BitCast(d, b))),
            hn::BitCast(ds, hn::InterleaveUpper(d, hn::BitCast(d, a), hn::BitCast(d, b)))};
}

/// For each channel of the left column and then of the right, each pixel's upper and lower texel. A gray
/// texture has two channels, and the compiler drops the work for the last four results.
template <std::size_t EntryBytes>
HWY_INLINE std::array<Shorts, 8> fetch(const std::uint8_t* texels, const std::int32_t* entries) {
    // One load has all eight for a pixel, so this is the transpose of an 8x8 matrix in each block.
    const auto footprints = [&](std::size_t lane) HWY_ATTR {
        return hn::BitCast(
            ds, ops::load_blocks(hn::Repartition<std::uint8_t, ShortTag>(), [&](std::size_t block) HWY_ATTR {
                return texels + EntryBytes * static_cast<std::uint32_t>(
                                                 entries[lane % 2 * lanes + 4 * block + lane / 2]);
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
    return hn::ShiftRight<texel_fraction_bits>(hn::MulHigh(minus_left - minus_right, across) - minus_start);
}

/// How the texels of a footprint become one.
enum class Footprint : std::uint8_t {
    nearest,  ///< Every weight is 0, so each pixel has the top left one.
    bilinear,
    second_level,  ///< Bilinear, and then blended with what the first level left.
};

/// For texels of so many `Channels`, of which alpha is the last.
template <Footprint How, std::size_t Channels, bool OnlyAlpha>
HWY_NOINLINE HWY_FLATTEN void filter(PixelQueue& queue, const std::uint8_t* texels, const Outputs& outputs) {
    const Outputs out{outputs[0], outputs[1], outputs[2], outputs[3]};
    // Outputs that nothing reads share the first plane.
    const std::int16_t* const read_color = std::max({out[0], out[1], out[2]});
    for (int first = 0, end = queue.count; first < end; first += short_lanes) {
        const std::array<Shorts, 8> footprint = fetch<2 * Channels>(texels, &queue.entries[first]);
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
                             const BoundTexture& texture, const Needs& needs, const Outputs& out) {
    static constexpr std::array filters{filter<How, 4, false>, filter<How, 4, true>, filter<How, 2, false>,
                                        filter<How, 2, true>};
    locate(queue, position, texture, needs.levels, How == Footprint::second_level ? 1 : 0);
    filters[(texture.texels->gray() ? 2 : 0) + (needs.only_alpha ? 1 : 0)](queue, texture.texels->data(),
                                                                           out);
}

void sample_at(PixelQueue& queue, const PixelQueue::Position& position, const BoundTexture& texture,
               const Needs& needs, const Outputs& out) {
    if (needs.levels.are_shared && texture.sampler.magnify == Filter::nearest) {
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

void average_taps(PixelQueue& queue, const Step& step, const BoundTexture& texture, const Needs& needs,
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
