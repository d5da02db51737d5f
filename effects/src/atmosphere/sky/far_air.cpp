#include "atmosphere/sky/far_air.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

#include <glm/common.hpp>

#include <retroraster/kit/math.hpp>

#include "atmosphere/fog/fog_field.hpp"
#include "atmosphere/sky/air_tables.hpp"
#include "atmosphere/sky/clear_sky.hpp"
#include "atmosphere/sky/far_march.hpp"

namespace rr::fx::atmos {
namespace {

int far_slice_count(const Moment& moment, bool foggy) {
    constexpr std::array clear_slices{20.0F, 26.0F, 40.0F};
    const float wanted =
        clear_slices[static_cast<int>(moment.quality)] * (foggy ? 1.4F : 1) / moment.step_scale;
    return static_cast<int>(std::clamp(wanted, 8.0F, static_cast<float>(most_far_slices)));
}

void lay_far_slices(const Moment& moment, const Skies& skies, bool foggy, AirVolume& volume) {
    const float to_horizon = -skies.horizon * (planet_radius + skies.altitude);
    const float reach = std::max(160e3F, to_horizon * skies.loftiness * 1.2F);
    volume.start = froxel_reach;
    volume.scale = 300;
    volume.slices = far_slice_count(moment, foggy);
    volume.growth = math::pow(1 + reach / volume.scale, 1 / static_cast<float>(volume.slices - 1));
}

/// Fog that is thick within a stretch takes several steps. It soon hides the rest, so few stretches pay.
void plan_far_steps(const Moment& moment, const AirVolume& volume, FarMarch& march) {
    float grown = 1;
    for (int slice = 0; slice <= volume.slices; ++slice, grown *= volume.growth) {
        march.distances[slice] = volume.start + volume.scale * (grown - 1);
    }
    const float most = moment.quality == Quality::high ? 4 : 3;
    for (int stretch = 0; stretch < volume.slices; ++stretch) {
        const float depth =
            moment.conditions.fog.density * (march.distances[stretch + 1] - march.distances[stretch]);
        march.fog_steps[stretch] = static_cast<int>(std::min(1 + depth, most));
    }
}

void plan_overcast(const Moment& moment, const OutdoorLight& light, FarMarch& march) {
    if (!moment.techniques.overcast_contrast) {
        return;
    }
    const CloudLayer& clouds = moment.conditions.clouds;
    const float under =
        math::smoothstep(clouds.bottom + 0.6F * clouds.thickness, clouds.bottom, march.eye_height);
    march.grey_low = under * math::smoothstep(0.5F, 0.92F, light.overcast);
    // While there are gaps overhead, the sky in them is blue.
    march.grey_high = under * math::smoothstep(0.99F, 0.9995F, light.overcast);
    const Illumination& ground = light.at_ground;
    march.grey = ground.above * 0.6F + ground.direct * (0.12F * light.key_through_clouds);
    march.key_through_clouds = light.key_through_clouds;
}

/// Whether the surfaces round a column are one, from 0 to 1: either they are all at nearly one depth, or the
/// reciprocals of their distances change evenly, as on a plane.
float surface_smoothness(const Columns& columns, int column, int row) {
    const std::size_t own = static_cast<std::size_t>(row) * columns.stride + column;
    if (columns.farthest[own] >= endless || columns.farthest[own] <= froxel_reach) {
        return 0;
    }
    const auto ease = [](float value) { return std::clamp(value, 0.0F, 1.0F); };
    const float level = ease((columns.nearest[own] / columns.farthest[own] - 0.86F) / 0.08F);
    if (level >= 1 || std::min(columns.count.width, columns.count.height) < 5) {
        return level;
    }
    // The frame's edge cuts short what the outer columns see.
    const std::size_t at =
        static_cast<std::size_t>(std::clamp(row, 2, columns.count.height - 3)) * columns.stride +
        std::clamp(column, 2, columns.count.width - 3);
    const auto bend = [&](const std::vector<float>& limits) {
        const auto nearness = [&](std::size_t index) { return 1 / (limits[index] + 1e-3F); };
        const float twice = 2 * nearness(at);
        return std::abs(nearness(at - 1) + nearness(at + 1) - twice) +
               std::abs(nearness(at - columns.stride) + nearness(at + columns.stride) - twice);
    };
    const float range = 1 / (columns.nearest[at] + 1e-3F) - 1 / (columns.farthest[at] + 1e-3F) + 1e-12F;
    return std::max(level, ease((0.7F - (bend(columns.nearest) + bend(columns.farthest)) / range) / 0.4F));
}

/// Metres along a column to its surface, if that is a plane.
float distance_to_plane(const Columns& columns, int column, int row) {
    // It is the reciprocal of the distance that is even across the screen.
    const auto nearness = [&](int x, int y) {
        const std::size_t at = static_cast<std::size_t>(y) * columns.stride + x;
        return (1 / (columns.nearest[at] + 1e-3F) + 1 / (columns.farthest[at] + 1e-3F)) / 2;
    };
    const float own = nearness(column, row);
    if (std::min(columns.count.width, columns.count.height) < 3) {
        return 1 / own;
    }
    // An outer column sees only its inner side.
    const int inner_column = std::clamp(column, 1, columns.count.width - 2);
    const int inner_row = std::clamp(row, 1, columns.count.height - 2);
    const bool outer = inner_column != column || inner_row != row;
    return 1 /
           (outer ? std::clamp(2 * own - nearness(inner_column, inner_row), own * 0.7F, own * 1.4F) : own);
}

void pin_row(const Columns& columns, int row, std::span<float> pins, std::span<float> surfaces) {
    for (int column = 0; column < columns.count.width; ++column) {
        const std::size_t at = static_cast<std::size_t>(row) * columns.stride + column;
        pins[at] = surface_smoothness(columns, column, row);
        surfaces[at] = pins[at] > 0 ? distance_to_plane(columns, column, row) : 0;
    }
}

/// Gives the slices just in front of each pinned surface the total at the surface, as those behind it have.
void pin_front_slices(const FarMarch& march, int row) {
    AirVolume& volume = *march.volume;
    const std::span<const float> distances = std::span(march.distances).first(volume.slices);
    const auto mixed = [](const AirCell& from, const AirCell& to, float amount) {
        const glm::vec4 sum = glm::mix(std::bit_cast<glm::vec4>(from), std::bit_cast<glm::vec4>(to), amount);
        return std::bit_cast<AirCell>(sum);
    };
    for (int column = 0; column < march.columns.count.width; ++column) {
        const std::size_t at = static_cast<std::size_t>(row) * volume.stride + column;
        const float pin = march.pins[at];
        const float surface = std::min(march.surfaces[at], march.columns.farthest[at]);
        if (pin <= 0 || surface <= distances[1] || surface >= distances.back()) {
            continue;
        }
        const auto back = static_cast<int>(std::ranges::lower_bound(distances, surface) - distances.begin());
        const auto cell = [&](int slice) -> AirCell& {
            return volume.cells[volume.locate(column, row, slice)];
        };
        const float before = surface - distances[back - 1];
        const AirCell total =
            mixed(cell(back - 1), cell(back), before / (before + (distances[back] - surface) * (1 - pin)));
        for (int slice = back - 1; slice > 0 && distances[slice + 1] > march.columns.nearest[at]; --slice) {
            cell(slice) = mixed(cell(slice), total, pin);
        }
    }
}

}  // namespace

struct FarAir::Parts {
    Workers workers;
    FarKernels kernels;
    AirVolume volume{};
    std::vector<AirCell> sky{};
    std::vector<float> pins{};
    std::vector<float> surfaces{};
    std::vector<float> shafts{};
};

FarAir::FarAir(const Workers& workers) : parts_(new Parts{workers, FarKernels::of(workers.isa)}) {}

FarAir::~FarAir() = default;

void FarAir::update(const Moment& moment, const Columns& columns, const ClearSky& sky, const FogField& fog,
                    const OutdoorLight& light, const Occluders& occluders) {
    const Techniques& techniques = moment.techniques;
    const Skies& skies = sky.air().skies();
    const bool foggy = techniques.far_fog && !fog.empty();
    const CloudLayer& clouds = moment.conditions.clouds;
    const int rows = columns.count.height;
    const std::size_t area = static_cast<std::size_t>(rows) * columns.stride;

    AirVolume& volume = parts_->volume;
    const Size before{volume.stride, volume.slices};
    lay_far_slices(moment, skies, foggy, volume);
    volume.stride = columns.stride;
    // So that the frame in which fog comes allocates nothing.
    const int foggy_slices = far_slice_count(moment, techniques.far_fog);
    volume.cells.reserve(area * foggy_slices);
    if (before != Size{volume.stride, volume.slices} || parts_->sky.size() != area) {
        volume.cells.assign(area * volume.slices, {});
        parts_->sky.resize(area);
    }
    parts_->pins.assign(area, 0);
    parts_->surfaces.resize(area);

    FarMarch march{
        .columns = columns, .air = sky.air(), .fog = foggy ? &fog : nullptr, .occluders = occluders};
    march.eye_height = moment.view.eye().y;
    march.haze =
        techniques.aerial_perspective ? math::lerp(moment.conditions.air.haze, 1, skies.loftiness) : 0;
    march.lead = math::lerp(1, volume.growth * volume.growth, skies.loftiness);
    constexpr float highest_land = 5000;
    march.shadow_ceiling = std::max(clouds.bottom + clouds.thickness, highest_land) - march.eye_height;
    march.pins = parts_->pins;
    march.surfaces = parts_->surfaces;
    march.volume = &volume;
    march.sky = parts_->sky;
    plan_far_steps(moment, volume, march);
    plan_overcast(moment, light, march);

    const bool cast =
        occluders.objects != nullptr || occluders.terrain != nullptr || occluders.clouds != nullptr;
    const bool shadowed = cast && techniques.light_shafts && skies.loftiness < 1;
    if (shadowed) {
        const int pitch = columns.stride + 2 * far_group;
        parts_->shafts.reserve(static_cast<std::size_t>(rows) * (foggy_slices - 1) * pitch);
        parts_->shafts.resize(static_cast<std::size_t>(rows) * (volume.slices - 1) * pitch, 1);
        march.shafts = {parts_->shafts.data(), volume.slices - 1, pitch};
    }
    raster::Scheduler& scheduler = parts_->workers.scheduler;
    scheduler.for_each(rows, foggy || shadowed, [&](int row, int) {
        if (foggy) {
            pin_row(columns, row, parts_->pins, parts_->surfaces);
        }
        if (shadowed) {
            parts_->kernels.find_shadows(march, row);
        }
    });
    scheduler.for_each(rows, true, [&](int row, int) {
        parts_->kernels.march(march, row);
        if (foggy) {
            pin_front_slices(march, row);
        }
    });
}

const AirVolume& FarAir::volume() const {
    return parts_->volume;
}

std::span<const AirCell> FarAir::sky() const {
    return parts_->sky;
}

}  // namespace rr::fx::atmos
