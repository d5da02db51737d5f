#include "weather/ocean/wave_kernels.hpp"

#include <algorithm>
#include <cmath>
#include <span>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "weather/ocean/wave_kernels.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include <retroraster/simd/dispatch.hpp>
#include <retroraster/simd/transpose-inl.hpp>

#include "weather/ocean/turns-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace rr::fx::weather::ocean::HWY_NAMESPACE {
namespace {

void stir_waves(const SeaState& sea, float loop_phase, Waves& waves) {
    for (std::size_t at = 0; at < waves.count; at += float_lanes) {
        const Floats length = splat(sea.peak) / load(&waves.wavenumber[at]);
        const Floats downwind = fused(load(&waves.way_x[at]), splat(sea.heading.x / 2),
                                      fused(load(&waves.way_z[at]), splat(sea.heading.y / 2), splat(0.5F)));
        // What is all but nothing becomes nothing, so that it can be skipped and never goes subnormal.
        const Floats share = hn::Max(
            fused(downwind * downwind * downwind * downwind,
                  transmitted(hn::Min(length * length * splat(0.625F), splat(20.0F))), splat(-0.004F)),
            splat(0.0F));
        const Floats amplitude = load(&waves.weight[at]) * share * splat(sea.vigour);
        const Floats phase =
            within_turn(load(&waves.first_phase[at]) - load(&waves.cycles[at]) * splat(loop_phase));
        store(amplitude, &waves.amplitude[at]);
        store(phase, &waves.phase[at]);
        store(amplitude * cosine_of(phase), &waves.real[at]);
        store(amplitude * sine_of(phase), &waves.imaginary[at]);
    }
}

/// A wave of whole numbers takes only `layer_side` heights, and each row of it is the one above, slid along.
/// If it has 2^n times an odd number across, that holds for every 2^n rows, and the sums are only loads.
void sum_sharp_waves(const Waves& waves, Field& height) {
    constexpr int mask = layer_side - 1;
    constexpr int most_patterns = 16;
    std::array<std::array<float, std::size_t{2} * layer_side>, most_patterns> patterns;
    for (int y = 0; y < layer_side; ++y) {
        std::fill_n(height.row(y), layer_side, 0.0F);
    }
    for (std::size_t i = 0; i < waves.count; ++i) {
        if (waves.amplitude[i] == 0) {
            continue;
        }
        const auto across = static_cast<int>(waves.across[i]);
        const auto down = static_cast<int>(waves.down[i]);
        const Floats amplitude = splat(waves.amplitude[i]);
        const auto profile = [&](Floats steps) HWY_ATTR {
            // A sine's crest, squared: it has the same variance, with narrow crests and wide troughs.
            const Floats rise =
                fused(cosine_of(fused(steps, splat(1.0F / layer_side), splat(waves.phase[i]))), splat(0.5F),
                      splat(0.5F));
            return amplitude * fused(rise * rise, splat(1.94F), splat(-1.94F * 3 / 8));
        };
        if (across == 0) {
            for (int y = 0; y < layer_side; ++y) {
                const Floats level = profile(splat(static_cast<float>(down * y)));
                for (int x = 0; x < layer_side; x += pixel_lanes) {
                    store(load(height.row(y) + x) + level, height.row(y) + x);
                }
            }
            continue;
        }
        const int period = across & -across;
        for (int first = 0; first < period; ++first) {
            for (int x = 0; x < layer_side; x += pixel_lanes) {
                const Floats rise = profile(fused(positions_from(x), splat(waves.across[i]),
                                                  splat(static_cast<float>(down * first))));
                store(rise, &patterns[first][x]);
                store(rise, &patterns[first][x + layer_side]);
            }
        }
        // Modulo 64, an odd number's inverse is its fifteenth power.
        const int odd = across / period & mask;
        const int cube = odd * odd * odd & mask;
        const int slide = down * (cube * cube * cube * cube * cube & mask);
        for (int y = 0; y < layer_side; ++y) {
            const float* const pattern = &patterns[y & (period - 1)][y / period * slide & mask];
            float* const row = height.row(y);
            for (int x = 0; x < layer_side; x += pixel_lanes) {
                store(load(row + x) + load(pattern + x), row + x);
            }
        }
    }
}

void break_crests(const SeaState& sea, float scale, float kept, Relief& relief) {
    const float thin_kept = std::sqrt(std::sqrt(kept));
    for (int y = 0; y < layer_side; ++y) {
        for (int x = 0; x < layer_side; x += pixel_lanes) {
            const Floats fresh =
                saturate(fused(load(relief.squeeze.row(y) + x), splat(scale), splat(-sea.breaking_point)) *
                         splat(1.4F));
            // Thin foam lasts longest. The step down ends it before it goes subnormal.
            const Floats old = load(relief.foam.row(y) + x);
            const Floats left = hn::Max(old * splat(kept), hn::Min(old, splat(0.3F)) * splat(thin_kept)) -
                                splat((1 - kept) / 100);
            store(hn::Max(fresh * splat(sea.whiteness), left), relief.foam.row(y) + x);
        }
    }
}

void describe_layer(WaveLayer& layer, Channels& channels) {
    constexpr int stride = layer_side + 1;
    const Relief& relief = layer.relief;
    const Floats per_step = splat(layer_side / layer.plan.span / 12 / layer.slope_unit);
    const Floats per_sway = splat(1 / layer.sway_unit);
    const Floats level = splat(level_byte);
    const Floats cosine = splat(layer.axis.x);
    const Floats sine = splat(layer.axis.y);
    for (int y = 0; y < layer_side; ++y) {
        Quartet* const offsets = &layer.offsets[y * stride];
        for (int x = 0; x < layer_side; x += pixel_lanes) {
            const auto height = [&](int right, int down)
                                    HWY_ATTR { return load(relief.height.row(y + down) + x + right); };
            // The sway crowds the slopes together at the crests.
            const Floats scale = per_step / hn::Max(hn::NegMulAdd(load(relief.squeeze.row(y) + x),
                                                                  splat(layer.choppiness), splat(1.0F)),
                                                    splat(0.4F));
            const Floats across =
                fused(height(1, 0) - height(-1, 0), splat(8.0F), height(-2, 0) - height(2, 0)) * scale;
            const Floats down =
                fused(height(0, 1) - height(0, -1), splat(8.0F), height(0, -2) - height(0, 2)) * scale;
            const Floats sway_x = load(relief.sway_x.row(y) + x);
            const Floats sway_z = load(relief.sway_z.row(y) + x);
            store(fused(across, cosine, hn::NegMulAdd(down, sine, level)), channels[0].row(y) + x);
            store(fused(across, sine, fused(down, cosine, level)), channels[1].row(y) + x);
            store(fused(sway_x, per_sway, level), channels[2].row(y) + x);
            store(fused(sway_z, per_sway, level), channels[3].row(y) + x);
            simd::HWY_NAMESPACE::store_records(
                floats, sway_x, height(0, 0), sway_z, level,
                [&](std::size_t lane) { return offsets[x + lane].values.data(); });
        }
        offsets[layer_side] = offsets[0];
    }
    std::copy_n(layer.offsets.begin(), stride, layer.offsets.end() - stride);
}

/// Rows narrower than a vector spill into the next, which is written later.
HWY_NOINLINE void pack_level(std::span<const Field> channels, int side, std::int32_t* words) {
    for (int y = 0; y < side; ++y) {
        for (int x = 0; x < side; x += pixel_lanes) {
            const auto word = [&](std::size_t channel) HWY_ATTR {
                const auto corner = [&](int right, int down) HWY_ATTR {
                    return round_to_int(load(channels[channel].row(y + down) + x + right));
                };
                return simd::HWY_NAMESPACE::join_clamped_bytes(
                    std::array{corner(0, 0), corner(1, 0), corner(0, 1), corner(1, 1)});
            };
            std::int32_t* const cells = words + (y * side + x) * std::ssize(channels);
            if (channels.size() == 1) {
                hn::StoreU(word(0), ints, cells);
            } else if (channels.size() == 2) {
                hn::StoreInterleaved2(word(0), word(1), ints, cells);
            } else {
                hn::StoreInterleaved4(word(0), word(1), word(2), word(3), ints, cells);
            }
        }
    }
}

HWY_NOINLINE void halve_field(Field& field, int side) {
    for (int y = 0; y < side / 2; ++y) {
        for (int x = 0; x < side / 2; x += pixel_lanes) {
            const auto rows = [&](int first) HWY_ATTR {
                return load(field.row(2 * y) + first) + load(field.row(2 * y + 1) + first);
            };
            const Floats left = rows(2 * x);
            const Floats right = rows(2 * x + pixel_lanes);
            store((hn::ConcatEven(floats, right, left) + hn::ConcatOdd(floats, right, left)) * splat(0.25F),
                  field.row(y) + x);
        }
    }
}

void pack_map(Channels& all, WaveMap& map) {
    const std::span<Field> channels = std::span(all).first(std::size_t{1} << map.channel_bits);
    for (int level = 0; level <= map.last_level(); ++level) {
        const int side = map.side() >> level;
        for (Field& field : channels) {
            if (level > 0) {
                halve_field(field, 2 * side);
            }
            field.wrap(side);
        }
        pack_level(channels, side, &map.words[map.words.size() - (map.words.size() >> level)]);
    }
}

}  // namespace
}  // namespace rr::fx::weather::ocean::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace rr::fx::weather::ocean {

WaveKernels wave_kernels_for(Isa isa) {
    return {RR_KERNEL_FOR(isa, stir_waves), RR_KERNEL_FOR(isa, sum_sharp_waves),
            RR_KERNEL_FOR(isa, break_crests), RR_KERNEL_FOR(isa, describe_layer),
            RR_KERNEL_FOR(isa, pack_map)};
}

}  // namespace rr::fx::weather::ocean
#endif
