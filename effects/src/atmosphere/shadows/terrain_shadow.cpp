#include "atmosphere/shadows/terrain_shadow.hpp"

#include <retroraster/checks.hpp>
#include <retroraster/fail.hpp>
#include <retroraster/kit/material.hpp>
#include <retroraster/kit/math.hpp>

#include "atmosphere/shadows/shadow_heights.hpp"
#include "kit/vectors.hpp"

namespace rr::fx::atmos {
namespace {

constexpr int largest_terrain_side = 8192;
constexpr float greatest_terrain_height = 1e5F;
/// Radians from the middle of the shadow's edge to either side. It is twice the sun's radius, for its halo.
constexpr float terrain_penumbra = 0.01F;

Land checked_land(const HeightField& terrain) {
    const Size size = terrain.heights.size();
    if (std::min(size.width, size.height) < 2 || std::max(size.width, size.height) > largest_terrain_side) {
        fail("HeightField::heights is {}x{}, but each side must be from 2 to {}", size.width, size.height,
             largest_terrain_side);
    }
    require_finite("HeightField::center", terrain.center);
    require_within("HeightField::extent", terrain.extent.x, 0.01, 1e7);
    require_within("HeightField::extent", terrain.extent.y, 0.01, 1e7);
    Land land{{size, {}}, terrain.center, terrain.extent, greatest_terrain_height, -greatest_terrain_height};
    land.heights.values.reserve(size.area());
    for (int y = 0; y < size.height; ++y) {
        for (int x = 0; x < size.width; ++x) {
            const float height = terrain.heights(x, y);
            if (!(std::abs(height) <= greatest_terrain_height)) {
                fail("HeightField::heights is {} at ({}, {}), but must be within {} of sea level", height, x,
                     y, greatest_terrain_height);
            }
            land.heights.values.push_back(height);
            land.lowest = std::min(land.lowest, height);
            land.highest = std::max(land.highest, height);
        }
    }
    return land;
}

int shadow_grid_side(const Land& land, Quality quality) {
    constexpr std::array most{256, 384, 1024};
    const int wanted = std::max({land.heights.size.width, land.heights.size.height, 64}) * 3 / 2;
    return std::min(wanted / ShadowHeights::strip * ShadowHeights::strip,
                    most[static_cast<std::size_t>(quality)]);
}

/// Every quantity is continuous in the light's direction, so the shadow follows it without a pop.
void lay_out_shadow_grid(ShadowHeights& shadow, const Land& land, glm::vec3 to_key) {
    const glm::vec3 level = unit_or({-to_key.x, 0, -to_key.z}, {0, 0, 1});
    shadow.along = {level.x, level.z};
    shadow.across = {level.z, -level.x};
    constexpr int margin = 5;
    shadow.spacing = glm::vec2(glm::dot(glm::abs(shadow.across), land.extent),
                               glm::dot(glm::abs(shadow.along), land.extent)) /
                     static_cast<float>(shadow.side - 1 - 2 * margin);
    const float elevation = std::clamp(math::asin(std::clamp(to_key.y, -1.0F, 1.0F)), -0.5F, 1.5F);
    shadow.falls = {math::tan(elevation + terrain_penumbra) * shadow.spacing.y,
                    math::tan(elevation - terrain_penumbra) * shadow.spacing.y};
    shadow.slack = 0.15F * std::max(shadow.spacing.x, shadow.spacing.y);
    shadow.highest = land.highest + std::max(-shadow.falls[1], 0.0F) * static_cast<float>(shadow.side);
}

}  // namespace

struct TerrainShadow::Parts final : Occluder {
    explicit Parts(const Workers& workers)
        : scheduler(workers.scheduler), kernels(shadow_height_kernels_for(workers.isa)) {}

    void shade(const Points& points, Values& visibility) const override {
        kernels.shade(shadow, points, visibility);
    }

    raster::Scheduler& scheduler;
    ShadowHeightKernels kernels;
    Land land;
    ShadowHeights shadow;
    std::optional<glm::vec3> swept_for;
};

TerrainShadow::TerrainShadow(const Workers& workers) : parts_(std::make_unique<Parts>(workers)) {}

TerrainShadow::~TerrainShadow() = default;

void TerrainShadow::set_terrain(const HeightField& terrain) {
    parts_->land = terrain.heights.size().empty() ? Land{} : checked_land(terrain);
    parts_->swept_for.reset();
}

const Occluder* TerrainShadow::update(const Moment& moment, glm::vec3 to_key) {
    const Land& land = parts_->land;
    ShadowHeights& shadow = parts_->shadow;
    if (land.heights.values.empty() || !moment.techniques.terrain_shadows) {
        parts_->swept_for.reset();
        return nullptr;
    }
    const int side = shadow_grid_side(land, moment.quality);
    if (parts_->swept_for != to_key || side != shadow.side) {
        shadow.cells.resize(Size{side, side}.area());
        shadow.side = side;
        lay_out_shadow_grid(shadow, land, to_key);
        parts_->scheduler.for_each(side / ShadowHeights::strip, true, [&](int strip, int /*thread*/) {
            parts_->kernels.sweep(land, strip, shadow);
        });
        parts_->swept_for = to_key;
    }
    shadow.eye = moment.view.eye() - glm::vec3(land.center.x, 0, land.center.y);
    return parts_.get();
}

Image<Rgba8> TerrainShadow::picture() const {
    constexpr int side = batch_capacity;
    Image<Rgba8> picture({side, side}, white);
    const Land& land = parts_->land;
    const Size size = land.heights.size;
    Points points{};
    points.count = side;
    for (int y = 0; y < side && parts_->swept_for; ++y) {
        for (int x = 0; x < side; ++x) {
            const int column = x * size.width / side;
            const int row = y * size.height / side;
            const glm::vec2 place =
                (glm::vec2(column, row) / glm::vec2(size.width - 1, size.height - 1) - 0.5F) * land.extent;
            points.x[x] = place.x - parts_->shadow.eye.x;
            points.y[x] = land.heights.values[row * size.width + column] - parts_->shadow.eye.y;
            points.z[x] = place.y - parts_->shadow.eye.z;
        }
        Values lit;
        Occluders{.terrain = parts_.get()}.visibility(points, lit);
        for (int x = 0; x < side; ++x) {
            const float height =
                (points.y[x] + parts_->shadow.eye.y - land.lowest) / (land.highest - land.lowest + 1);
            picture(x, y) = Rgba8::from_rgb(to_rgb8(
                glm::mix(glm::vec3(0.2F, 0.25F, 0.4F), glm::vec3(1), lit[x]) * (0.6F + 0.4F * height)));
        }
    }
    return picture;
}

}  // namespace rr::fx::atmos
