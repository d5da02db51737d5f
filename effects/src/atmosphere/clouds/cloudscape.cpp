#include "atmosphere/clouds/cloudscape.hpp"

#include <algorithm>
#include <atomic>
#include <optional>

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include <retroraster/checks.hpp>
#include <retroraster/kit/math.hpp>

#include "atmosphere/clouds/daylight.hpp"
#include "atmosphere/clouds/noises.hpp"
#include "atmosphere/clouds/shadow.hpp"

namespace rr::fx::atmos {
namespace {

/// Metres after which each noise repeats.
constexpr double billow_period = 2500;
constexpr double detail_period = 640;
constexpr double system_period = 3e6;
/// Metres a second at which each moves through the cloud, so that the cloud boils as it drifts.
constexpr glm::dvec3 billow_current{0.5, 1.6, -0.3};
constexpr glm::dvec3 detail_current{-0.7, 2.6, 0.9};

constexpr float standard_extinction = 0.075F;
constexpr int near_samples = 8;

/// `eye` is its place in the grid's own space, in metres.
GridPlacement place_grid(glm::dvec3 eye, double period, int side_bits) {
    const double cells = 1 << side_bits;
    return {static_cast<float>(cells / period), glm::fract(eye / period) * cells};
}

CloudPace pace_of(const Moment& moment, float overcast, float eye_height) {
    constexpr std::array<float, 3> by_quality{1.6F, 1, 0.65F};
    // The underside of a closed deck has no sharp edge, and no sky behind it.
    const float under_deck = math::smoothstep(0.9F, 1, overcast) * math::smoothstep(0, -300, eye_height);
    const float scale =
        by_quality[static_cast<std::size_t>(moment.quality)] * moment.step_scale * (1 + 1.2F * under_deck);
    return {.nearest = 14 * scale * moment.conditions.clouds.scale,
            .growth = 0.006F * scale,
            // From high up, far rays are steep, and must not step over the layer.
            .longest = math::lerp(900, 120, math::smoothstep(5e3F, 3e4F, eye_height)) * scale,
            .stride = 1.3F * moment.step_scale,
            .swelling = 0.14F,
            .lit_weight = 0.4F * scale};
}

Rgba8 cloud_gray(float value) {
    const auto byte = static_cast<std::uint8_t>(std::clamp(value, 0.0F, 1.0F) * 255);
    return {byte, byte, byte, 255};
}

}  // namespace

void check(const CloudLayer& layer) {
    require_within("CloudLayer::cover", layer.cover, 0, 1);
    require_within("CloudLayer::bottom", layer.bottom, -1000, 20000);
    require_within("CloudLayer::thickness", layer.thickness, 50, 20000);
    require_within("CloudLayer::kind", layer.kind, 0, 1);
    require_within("CloudLayer::density", layer.density, 0, 10);
    require_within("CloudLayer::billows", layer.billows, 0, 2);
    require_within("CloudLayer::detail", layer.detail, 0, 2);
    require_within("CloudLayer::curl", layer.curl, 0, 2);
    require_within("CloudLayer::gloom", layer.gloom, 0, 1);
    require_within("CloudLayer::scale", layer.scale, 0.25, 2);
}

struct Cloudscape::Parts {
    Workers workers;
    CloudKernels kernels;
    ByteVolume billows;
    ByteVolume detail;
    CloudMap built_in_map;
    CloudShadow shadow;
    std::optional<CloudMap> users_map{};
    std::optional<ProfileTable::Nodes> users_table{};
    CloudProfile profile{};
    std::optional<CloudLayer> profiled{};  ///< The layer that the profile was built for.
    CloudField field{};
    bool cloudy = false;
    bool casts = false;

    [[nodiscard]] const CloudMap& map() const { return users_map ? *users_map : built_in_map; }

    /// They keep the mean and the spread of the built-in map's levels.
    [[nodiscard]] glm::vec3 level_weights() const {
        const float broad = map().built_in ? profile.broadness : 0;
        const float small = std::sqrt(1 - broad * broad);
        return {small, broad, (1 - small - broad) * mean_heap * 256};
    }

    [[nodiscard]] CloudShape shape_at(const Moment& moment) const {
        const CloudLayer& layer = moment.conditions.clouds;
        glm::dvec3 eye = glm::dvec3(moment.view.eye()) - moment.cloud_drift;
        eye.y = 0;
        // A user's map is centred on the origin.
        const glm::dvec3 map_corner(-map().side / 2);
        const bool built_in = map().built_in;
        return {.map = &map().channels,
                .level_weights = level_weights(),
                .density_weights = built_in ? glm::vec3(0.5F / 255, 0, 0.5F) : glm::vec3(0, 1.0F / 255, 0),
                .envelope = &profile.envelope,
                .overhead = &profile.overhead,
                .billows = &billows,
                .detail = &detail,
                .map_placement = place_grid(eye - map_corner, map().side, map().channels.side_bits),
                .billow_placement = place_grid(eye - billow_current * moment.time,
                                               billow_period * layer.scale, cloud_noise_bits),
                .detail_placement = place_grid(eye - detail_current * moment.time,
                                               detail_period * layer.scale, cloud_noise_bits),
                .system_placement = place_grid(eye, system_period, cloud_noise_bits),
                .system_bend = built_in ? 1.5e5F : 0,
                .system_thinning = built_in ? math::smoothstep(1e4F, 6e4F, moment.view.eye().y) *
                                                  math::smoothstep(1, 0.7F, layer.cover)
                                            : 0,
                .bottom = layer.bottom,
                .eye_height = moment.view.eye().y - layer.bottom,
                .thickness = layer.thickness,
                .top = profile.top,
                .billow_depth = profile.billow_depth,
                .detail_depth = profile.detail_depth,
                .swirl = 60 * layer.curl * layer.scale,
                .base_slope = profile.base_slope,
                .base_lift = profile.base_lift,
                .firm_height = 400 * profile.scale,
                .shore_level = profile.shore_level,
                .firm_levels = profile.firm_levels,
                .wispy_sharpness = 1 / (480 * profile.scale),
                .firm_sharpness = 1 / (36 * profile.scale),
                .softening_distance = 14000,
                .close_distance = 2200 * layer.scale,
                .extinction = standard_extinction * layer.density / layer.scale,
                .light_reach = layer.scale};
    }
};

Cloudscape::Cloudscape(const Workers& workers, std::uint32_t seed) {
    const CloudKernels kernels = cloud_kernels(workers.isa);
    parts_ = std::make_unique<Parts>(Parts{workers, kernels, make_billow_noise(workers, seed),
                                           make_detail_noise(workers, seed),
                                           built_in_cloud_map(workers, seed), CloudShadow(workers, kernels)});
}

Cloudscape::~Cloudscape() = default;

void Cloudscape::set_maps(const CloudMaps& maps) {
    check(maps);
    Parts& parts = *parts_;
    parts.users_map =
        maps.map.width() > 0 ? std::optional(import_cloud_map(maps.map, maps.map_side)) : std::nullopt;
    parts.users_table =
        maps.height_table.width() > 0 ? std::optional(import_height_table(maps.height_table)) : std::nullopt;
    parts.profiled.reset();
    parts.shadow.forget();
    // The field points into the old map until the next update.
    parts.cloudy = false;
    parts.casts = false;
}

OutdoorLight Cloudscape::update(const Moment& moment, const OutdoorLight& clear, const Occluder* terrain) {
    Parts& parts = *parts_;
    const CloudLayer& layer = moment.conditions.clouds;
    if (parts.profiled != layer) {
        parts.profile.build(layer, parts.map(), parts.users_table);
        parts.profiled = layer;
    }
    CloudField& field = parts.field;
    field.shape = parts.shape_at(moment);
    parts.cloudy = moment.techniques.clouds && layer.cover > 0 && layer.density > 0 && field.shape.top > 1;
    parts.casts = parts.cloudy && moment.techniques.cloud_shadows;
    if (!parts.casts) {
        parts.shadow.forget();
    }
    if (!parts.cloudy) {
        return clear;
    }

    const CloudCeiling ceiling =
        ceiling_of(moment, parts.map(), parts.profile, field.shape.extinction, clear.to_key);
    field.lighting = light_on_clouds(moment, clear, ceiling);
    field.lighting.terrain = terrain;
    field.pace = pace_of(moment, ceiling.overcast, field.shape.eye_height);
    if (parts.casts) {
        parts.shadow.update(moment, field.shape, clear.to_key, 1 - ceiling.key_through);
    }
    return light_with_clouds(clear, ceiling,
                             math::smoothstep(0, 0.75F * field.shape.top, field.shape.eye_height));
}

const Occluder* Cloudscape::shadow() const {
    return parts_->casts ? &parts_->shadow : nullptr;
}

std::size_t Cloudscape::march(const Rays& rays, Veils& veils) const {
    if (parts_->cloudy) {
        return parts_->kernels.march(parts_->field, rays, veils);
    }
    veils = {};
    veils.distance.fill(froxel_reach);
    return 0;
}

void Cloudscape::sample_near(const Columns& columns, NearCloud& near_cloud) const {
    const Parts& parts = *parts_;
    // Even with no cloud near, so that flying into one allocates nothing.
    for (std::vector<float>* plane :
         {&near_cloud.extinction, &near_cloud.red, &near_cloud.green, &near_cloud.blue}) {
        plane->resize(static_cast<std::size_t>(columns.count.height) * near_samples * columns.stride);
    }
    near_cloud.samples = 0;
    const CloudShape& shape = parts.field.shape;
    if (!parts.cloudy || shape.eye_height < -froxel_reach || shape.eye_height > shape.top + froxel_reach) {
        return;
    }
    near_cloud.samples = near_samples;
    std::atomic<bool> met_cloud = false;
    parts.workers.scheduler.for_each(columns.count.height, true, [&](int row, int /*thread*/) {
        if (parts.kernels.sample_near(parts.field, columns, row, near_cloud)) {
            met_cloud = true;
        }
    });
    near_cloud.samples = met_cloud ? near_samples : 0;
}

const CloudField& Cloudscape::field() const {
    return parts_->field;
}

Image<Rgba8> Cloudscape::picture_of_map() const {
    const CloudMap& map = parts_->map();
    const int side = 1 << map.channels.side_bits;
    Image<Rgba8> picture({side, side});
    for (std::size_t i = 0; Rgba8 & pixel : picture.pixels()) {
        // The thickness of the cloud that the weather makes of the map.
        const auto word = map.channels.words[i + i / side];
        ++i;
        const glm::vec3 terms(word[0], word[2], 1);
        const int level = std::clamp(static_cast<int>(glm::dot(terms, parts_->level_weights())), 0, 255);
        pixel = cloud_gray(std::sqrt(parts_->profile.columns[level * ProfileTable::side / 256] /
                                     std::max(parts_->profile.top, 1.0F)));
    }
    return picture;
}

Image<Rgba8> Cloudscape::picture_of_height_table() const {
    constexpr int side = ProfileTable::side;
    const CloudProfile& profile = parts_->profile;
    Image<Rgba8> picture({side, side});
    for (int y = 0; y < side; ++y) {
        for (int x = 0; x < side; ++x) {
            const float metres = static_cast<float>(profile.envelope.cells[y * side + x].front()) /
                                 ProfileTable::units_per_metre;
            picture(x, side - 1 - y) = cloud_gray(metres / (800 * profile.scale));
        }
    }
    return picture;
}

Image<Rgba8> Cloudscape::picture_of_shadow() const {
    return parts_->shadow.picture();
}

}  // namespace rr::fx::atmos
