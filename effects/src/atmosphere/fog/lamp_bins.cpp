#include "atmosphere/fog/lamp_bins.hpp"

#include <algorithm>
#include <cmath>

#include <glm/geometric.hpp>

#include "atmosphere/fog/fog_field.hpp"

namespace rr::fx::atmos {
namespace {

constexpr float steepest_view_slope = 1e6F;

/// The slopes of the two lines from the eye that touch a circle, `aside` from the view's axis at `depth`.
glm::vec2 tangent_slopes(float aside, float depth, float radius) {
    const float tangent_squared = aside * aside + depth * depth - radius * radius;
    if (tangent_squared <= 0) {
        return {-steepest_view_slope, steepest_view_slope};
    }
    const float tangent = std::sqrt(tangent_squared);
    const auto slope = [&](float side) {
        const float ahead = depth * tangent - side * aside * radius;
        return ahead > 0 ? (aside * tangent + side * depth * radius) / ahead : side * steepest_view_slope;
    };
    return {slope(-1), slope(1)};
}

/// The columns that may pass through a sphere about the eye.
Rect columns_through(const View& view, const Columns& columns, glm::vec3 center, float radius) {
    const float depth = glm::dot(center, view.forward());
    if (depth < -radius) {
        return {};
    }
    const auto spacing = static_cast<float>(columns.spacing);
    const auto span = [&](glm::vec3 along, int axis, int count) {
        const glm::vec2 slopes = tangent_slopes(glm::dot(center, along), depth, radius);
        const glm::vec2 places = (slopes * view.focal_length()[axis] + view.center()[axis]) / spacing;
        return glm::ivec2(glm::clamp(glm::ceil(places), 0.0F, static_cast<float>(count)));
    };
    const glm::ivec2 across = span(view.right(), 0, columns.count.width);
    const glm::ivec2 down = span(-view.up(), 1, columns.count.height);
    return {across[0], down[0], across[1], down[1]};
}

void measure_lamp_dimming(const FogField& fog, float share, std::span<BinnedLamp> bins) {
    Points points{};
    Values rises{};
    Values extinction;
    for (std::size_t first = 0; first < bins.size(); first += batch_capacity) {
        points.count = std::min(batch_capacity, bins.size() - first);
        for (std::size_t i = 0; i < points.count; ++i) {
            const PlacedLamp& lamp = bins[first + i].lamp;
            points.x[i] = lamp.position.x;
            points.y[i] = lamp.position.y;
            points.z[i] = lamp.position.z;
        }
        fog.extinction(points, rises, extinction);
        for (std::size_t i = 0; i < points.count; ++i) {
            bins[first + i].dimming = extinction[i] * share;
        }
    }
}

}  // namespace

bool lights_froxels(const Lamp& lamp, const Moment& moment) {
    return !(lamp.preintegrated && moment.techniques.preintegrated_lamps) && lamp.color != glm::vec3(0) &&
           glm::distance(lamp.position, moment.view.eye()) < froxel_reach + lamp.range;
}

void bin_lamps(const Moment& moment, const Columns& columns, const FroxelGrid& grid, const FogField& fog,
               const FroxelLighting& lighting, std::vector<BinnedLamp>& bins) {
    for (std::size_t i = 0; i < lighting.lamps.size(); ++i) {
        if (!lights_froxels(lighting.lamps[i], moment)) {
            continue;
        }
        const bool shadowed = moment.techniques.light_shafts && !lighting.lamp_shadows.empty();
        BinnedLamp bin{.lamp = PlacedLamp(lighting.lamps[i], moment.view.eye()),
                       .shadow = shadowed ? lighting.lamp_shadows[i] : nullptr,
                       .columns = Rect::at({}, columns.count),
                       .end_slice = grid.slices};
        bin.gap =
            moment.view.pixel_size(glm::length(bin.lamp.position)) * static_cast<float>(columns.spacing);
        if (moment.techniques.binned_lamps) {
            const float distance = glm::length(bin.lamp.center);
            bin.columns = columns_through(moment.view, columns, bin.lamp.center, bin.lamp.radius);
            bin.first_slice = grid.slice_at(distance - bin.lamp.radius);
            bin.end_slice = grid.slice_at(distance + bin.lamp.radius) + 1;
        }
        if (!bin.columns.empty()) {
            bins.push_back(bin);
        }
    }
    if (!fog.empty()) {
        measure_lamp_dimming(fog, lamp_dimming_share(moment.techniques), bins);
    }
}

}  // namespace rr::fx::atmos
