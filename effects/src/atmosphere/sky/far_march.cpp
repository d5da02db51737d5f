// The sky's table gives the radiance that each ray's air would have if it were opaque. The march shares that
// out along the ray by the air's density, so what is far enough becomes exactly the sky behind it.

#include "atmosphere/sky/far_march.hpp"

#include <algorithm>

#include "atmosphere/sky/air_tables.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "atmosphere/sky/far_march.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include <retroraster/prefetch.hpp>
#include <retroraster/simd/dispatch.hpp>
#include <retroraster/simd/transpose-inl.hpp>

#include "atmosphere/fog/fog_light-inl.hpp"
#include "atmosphere/sky/air-inl.hpp"
#include "atmosphere/sky/far_group-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace rr::fx::atmos::HWY_NAMESPACE {
namespace {

/// Columns take their shadow samples at four depths in a 2x2 pattern. This blur has each depth equally, so it
/// leaves no trace of the pattern, and shafts are sampled four times as finely as the slices.
HWY_INLINE Floats shaft_visibility(const FarMarch& march, int column, int row, int stretch) {
    if (march.shafts.values == nullptr) {
        return splat(1.0F);
    }
    const auto across = [&](int y) HWY_ATTR {
        const float* const middle = march.shafts.at(column, y, stretch);
        return fused(load(middle), splat(2.0F), load(middle - 1) + load(middle + 1));
    };
    const int last = march.columns.count.height - 1;
    const Floats beside = across(row > 0 ? row - 1 : 1) + across(row < last ? row + 1 : last - 1);
    return fused(across(row), splat(2.0F), beside) * splat(1.0F / 16);
}

HWY_INLINE void store_air_cells(const Vectors& light, Floats transmittance, AirCell* cells) {
    simd::HWY_NAMESPACE::store_records(floats, light.x, light.y, light.z, transmittance,
                                       [&](std::size_t lane) { return &cells[lane].red; });
}

/// A part of a stretch, between two shares of it.
struct FarStep {
    int stretch;
    float from, to;
    int fog_at;  ///< Where the fog's batch has it, or -1.
};

struct FarSteps {
    static constexpr int capacity = 8;

    std::array<FarStep, capacity> steps;
    int count = 0;
    Values extinction;
    Values burial;
};

/// A vector of columns on its way out.
class FarColumns {
public:
    HWY_NOINLINE void start(const FarMarch& march, const Rays& rays, const SkyLight& sky, int first_lane) {
        const Skies& skies = march.air.skies();
        const Vectors ray = load(rays, first_lane);
        const Vectors one = splat(glm::vec3(1));
        lane_ = first_lane;
        rise_ = ray.y;
        // Gaps in the cloud close up towards the horizon.
        const Floats greyness =
            lerp(splat(march.grey_low), splat(march.grey_high), ease(ray.y * splat(6.0F)));
        const Vectors clear_depth = load(sky.depth, lane_);
        const Vectors depth = lerp(clear_depth, {clear_depth.y, clear_depth.y, clear_depth.y}, greyness);
        gas_ = lerp(splat(skies.mix.gas), splat(glm::vec3(skies.mix.gas.y)), greyness);
        const Vectors opacity = color_opacity(depth);
        final_opacity_ = color_opacity(depth * splat(std::max(march.haze, 1.0F)));

        // More haze brings the sky's colour nearer, but does not change it.
        const FloatMask below = ray.y < splat(skies.horizon);
        const Vectors hazed = final_opacity_ + splat(glm::vec3(1e-12F));
        const Vectors share =
            select(below, one, {opacity.x / hazed.x, opacity.y / hazed.y, opacity.z / hazed.z});
        const Floats dimmed = lerp(splat(1.0F), splat(march.key_through_clouds), greyness);
        direct_ = product(load(sky.direct, lane_), share) * (splat(1.0F) - greyness);
        ambient_ = lerp(product(load(sky.ambient, lane_), share), splat(march.grey), greyness);
        ground_ = load(sky.ground, lane_) * dimmed;
        // Land may lie below the sea, or past its horizon.
        deepest_ = depth * hn::IfThenElse(below, splat(1 / std::max(skies.loftiness, 1e-6F)), splat(1.0F));

        fog_phase_ = march.fog != nullptr ? droplet_phase(dot(ray, splat(march.fog->light().to_key))) : one.x;
        depth_ = splat(glm::vec3(0));
        light_ = depth_;
        air_through_ = one;
        fog_through_ = one.x;
    }

    HWY_NOINLINE void advance(const FarMarch& march, const FarGroup& group, const FarSteps& batch) {
        const int column = group.first_column() + lane_;
        for (const FarStep& step : std::span(batch.steps).first(batch.count)) {
            const Floats from = group.distance(step.stretch, step.from, lane_);
            const Floats length = group.distance(step.stretch, step.to, lane_) - from;
            const Floats visibility = shaft_visibility(march, column, group.row(), step.stretch);
            const Vectors air_before = air_through_;
            cross_air(march, from * splat(march.lead), length * splat(march.lead));
            const Vectors air_light =
                product(fused(direct_, visibility, ambient_), air_before - air_through_);
            if (step.fog_at < 0) {
                light_ = fused(air_light, fog_through_, light_);
            } else {
                const Floats depth = load(batch.extinction, step.fog_at + lane_) * length;
                const Floats passed = transmitted(depth);
                const Floats mean = mean_transmitted(depth, passed);
                // Of thick fog only the near end shows, and the light is that of the near end.
                const Floats unseen = depth * splat(0.5F) - (splat(1.0F) - passed / mean);
                const Floats burial =
                    hn::Max(fused(unseen, rise_, load(batch.burial, step.fog_at + lane_)), splat(0.0F));
                const FogLight& lit = march.fog->light();
                const Vectors radiance = fog_radiance(lit, fog_shares(lit, fog_phase_, rise_, burial),
                                                      visibility, splat(lit.ambient));
                const Vectors fog_share =
                    air_before * (splat(1.0F) - passed) - (air_before - air_through_) * (mean - passed);
                light_ = fused(fused(air_light, mean, product(radiance, fog_share)), fog_through_, light_);
                fog_through_ = fog_through_ * passed;
                fog_through_ = hn::IfThenElseZero(fog_through_ > splat(2e-4F), fog_through_);
            }
            if (step.to == 1) {
                AirVolume& volume = *march.volume;
                store_air_cells(light_, air_through_.y * fog_through_,
                                &volume.cells[volume.locate(column, group.row(), step.stretch + 1)]);
            }
        }
    }

    [[nodiscard]] bool sees_through_fog() const { return any(fog_through_ > splat(0.0F)); }

    /// Adds the air past the last step, and the planet.
    HWY_NOINLINE void finish(const FarMarch& march, AirCell* sky) const {
        const Vectors beyond = splat(glm::vec3(1)) - final_opacity_;
        const Vectors rest = product(ambient_ + direct_, air_through_ - beyond) + product(ground_, beyond);
        const Vectors light = fused(rest, fog_through_, light_) * splat(1 - march.air.skies().loftiness);
        const Floats zero = splat(0.0F);
        store_air_cells({hn::Max(light.x, zero), hn::Max(light.y, zero), hn::Max(light.z, zero)},
                        fog_through_, sky + lane_);
    }

private:
    HWY_INLINE void cross_air(const FarMarch& march, Floats from, Floats length) {
        const Skies& skies = march.air.skies();
        const Floats middle = fused(length, splat(0.5F), from);
        // Below the air's top, this differs from the true altitude by less than a hundredth of it.
        const Floats radial = rise_ * splat(2 * (skies.altitude + planet_radius));
        const Floats altitude =
            fused(middle, middle + radial, clearance_at(splat(skies.altitude))) * splat(0.5F / planet_radius);
        const AirDensities densities = AirDensities::at(hn::Max(altitude, splat(0.0F)));
        depth_ = fused(fused(gas_, densities.gas, densities.aerosol_extinction(skies.mix)), length, depth_);
        const Vectors held{hn::Min(depth_.x, deepest_.x), hn::Min(depth_.y, deepest_.y),
                           hn::Min(depth_.z, deepest_.z)};
        air_through_ = color_transmitted(held * splat(march.haze));
    }

    Floats rise_, fog_phase_;
    Vectors gas_;  ///< Its extinction, which is grey under an overcast.
    Vectors direct_, ambient_, ground_;
    Vectors deepest_, final_opacity_;

    Vectors depth_, light_, air_through_;
    Floats fog_through_;
    int lane_;
};

/// Takes the next stretches that fit in a batch, and returns the one after them.
HWY_NOINLINE int gather_far_steps(const FarMarch& march, const FarGroup& group, int stretch, bool fog_shows,
                                  FarSteps& batch) {
    Points points;
    Values rises;
    for (batch.count = 0; stretch < group.stretches(); ++stretch) {
        const bool foggy = fog_shows && group.dips_below(march.fog->ceiling() - march.eye_height, stretch);
        const int parts = foggy ? march.fog_steps[stretch] : 1;
        if (batch.count + parts > FarSteps::capacity) {
            break;
        }
        for (int part = 0; part < parts; ++part) {
            const FarStep step{stretch, static_cast<float>(part) / static_cast<float>(parts),
                               static_cast<float>(part + 1) / static_cast<float>(parts),
                               foggy ? static_cast<int>(points.count) : -1};
            batch.steps[batch.count++] = step;
            for (int lane = 0; foggy && lane < far_group; lane += far_lanes) {
                const Floats from = group.distance(stretch, step.from, lane);
                const Floats to = group.distance(stretch, step.to, lane);
                const Vectors ray = load(group.rays(), lane);
                store(ray * ((from + to) * splat(0.5F)), points, points.count);
                store(ray.y * (to - from), rises, points.count);
                points.count += float_lanes;
            }
        }
    }
    if (points.count > 0) {
        march.fog->extinction(points, rises, batch.extinction, &batch.burial);
    }
    return stretch;
}

void march_far_row(const FarMarch& march, int row) {
    for (int first = 0; first < march.columns.count.width; first += far_group) {
        const FarGroup group(march, first, row, 0);
        // The rows above came with the last row.
        for (int stretch = 0; march.shafts.values != nullptr && stretch < group.stretches(); ++stretch) {
            prefetch_to_read(march.shafts.at(first + far_group,
                                             std::min(row + 1, march.columns.count.height - 1), stretch));
        }
        SkyLight sky;
        march.air.look(group.rays(), sky);
        std::array<FarColumns, far_group / far_lanes> storage;
        const int wanted = (march.columns.count.width - first + far_lanes - 1) / far_lanes;
        const auto vectors = std::span(storage).first(std::min<std::size_t>(storage.size(), wanted));
        for (std::size_t index = 0; index < vectors.size(); ++index) {
            vectors[index].start(march, group.rays(), sky, static_cast<int>(index) * far_lanes);
        }
        FarSteps batch;
        for (int stretch = 0; stretch < group.stretches();) {
            const bool fog_shows =
                march.fog != nullptr && std::ranges::any_of(vectors, &FarColumns::sees_through_fog);
            stretch = gather_far_steps(march, group, stretch, fog_shows, batch);
            for (FarColumns& vector : vectors) {
                vector.advance(march, group, batch);
            }
        }
        for (const FarColumns& vector : vectors) {
            vector.finish(march, &march.sky[static_cast<std::size_t>(row) * march.columns.stride + first]);
        }
    }
}

void find_group_shadows(const FarMarch& march, const FarGroup& group) {
    constexpr int stretches_a_batch = batch_capacity / far_group;
    const FloatMask odd = hn::RebindMask(floats, hn::TestBit(hn::Iota(ints, 0), splat_int(1)));
    const Floats depth = group.row() % 2 == 0 ? hn::IfThenElse(odd, splat(0.625F), splat(0.125F))
                                              : hn::IfThenElse(odd, splat(0.375F), splat(0.875F));
    for (int stretch = 0; stretch < group.stretches();) {
        Points points;
        std::array<float*, stretches_a_batch> targets{};
        for (; stretch < group.stretches() && points.count < batch_capacity; ++stretch) {
            float* const target = march.shafts.at(group.first_column(), group.row(), stretch);
            if (!group.dips_below(march.shadow_ceiling, stretch)) {
                std::fill_n(target, far_group, 1.0F);
                continue;
            }
            targets[points.count / far_group] = target;
            for (int lane = 0; lane < far_group; lane += far_lanes) {
                store(load(group.rays(), lane) * group.open_distance(stretch, depth, lane), points,
                      points.count);
                points.count += float_lanes;
            }
        }
        Values visibility;
        march.occluders.visibility(points, visibility);
        for (std::size_t at = 0; at < points.count; at += far_group) {
            std::copy_n(&visibility[at], far_group, targets[at / far_group]);
        }
    }
}

void find_far_shadows(const FarMarch& march, int row) {
    const int width = march.columns.count.width;
    for (int first = 0; first < width; first += far_group) {
        find_group_shadows(march, FarGroup(march, first, row, 1));
    }
    // Mirrored edges keep the pattern.
    for (int stretch = 0; stretch < march.shafts.stretches; ++stretch) {
        float* const values = march.shafts.at(0, row, stretch);
        values[-1] = values[1];
        values[width] = values[width - 2];
    }
}

}  // namespace
}  // namespace rr::fx::atmos::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace rr::fx::atmos {

FarKernels FarKernels::of(Isa isa) {
    return {RR_KERNEL_FOR(isa, find_far_shadows), RR_KERNEL_FOR(isa, march_far_row)};
}

}  // namespace rr::fx::atmos
#endif
