#include <limits>

#include "atmosphere/fog_rig.hpp"
#include "support/errors.hpp"

namespace rr::fx::atmos::fog_test {
namespace {

double layer_extinction(double density, double top, double falloff, double height) {
    return density * std::min(1.0, std::exp((top - height) / falloff));
}

/// In standard deviations.
float eddy_at(const Turbulence& turbulence, int axis, glm::ivec3 cell) {
    cell &= Turbulence::side - 1;
    const std::int64_t corners =
        turbulence.components[axis]
            .cells[(cell.z * Turbulence::side + cell.y) * (Turbulence::side + 1) + cell.x];
    return (static_cast<float>(corners & 0xFF) - Turbulence::middle) / Turbulence::spread;
}

}  // namespace

TEST_CASE("each channel of a fog map alters its own term of the height profile") {
    FogRig rig;
    rig.moment.conditions.fog = {.density = 0.04F, .top = 10, .falloff = 30, .patchiness = 0};
    rig.look({700, 50, -300}, {0, 0, 0});
    Image<Rgba8> image({2, 2}, {0, 255, 255, 255});
    image(1, 0).r = 102;
    image(0, 1).g = 51;
    image(1, 1).b = 51;
    rig.fog.set_map({.image = image, .center = {500, 100}, .extent = {200, 400}, .lift = 100});
    rig.fog.update(rig.moment, rig.light);
    for (const float y : {-20.0F, 9.0F, 25.0F, 48.0F, 70.0F}) {
        CAPTURE(y);
        CHECK(relative_gap(rig.extinction_at({450, y, 0}), layer_extinction(0.04, 10, 30, y)) < 0.005);
        CHECK(relative_gap(rig.extinction_at({550, y, 0}), layer_extinction(0.04, 50, 30, y)) < 0.005);
        CHECK(relative_gap(rig.extinction_at({450, y, 200}), layer_extinction(0.04, 10, 6, y)) < 0.005);
        CHECK(relative_gap(rig.extinction_at({9000, y, 9000}), layer_extinction(0.008, 10, 30, y)) < 0.005);
        CHECK(relative_gap(rig.extinction_at({500, y, 0}), layer_extinction(0.04, 30, 30, y)) < 0.005);
    }
    CHECK(rig.extinction_at({550, rig.fog.ceiling(), 0}) < 2e-5F);

    rig.moment.techniques.fog_map = false;
    rig.fog.update(rig.moment, rig.light);
    CHECK(relative_gap(rig.extinction_at({550, 48, 0}), layer_extinction(0.04, 10, 30, 48)) < 0.005);
}

TEST_CASE("fog is averaged exactly over a stretch that crosses its top") {
    FogRig rig;
    rig.moment.conditions.fog = {.density = 0.1F, .top = 10, .falloff = 4, .patchiness = 0};
    rig.fog.update(rig.moment, rig.light);
    for (const float rise : {0.5F, -30.0F, 400.0F}) {
        double sum = 0;
        for (int i = 0; i < 4000; ++i) {
            sum += layer_extinction(0.1, 10, 4, 18 + rise * ((i + 0.5) / 4000 - 0.5));
        }
        CHECK(relative_gap(rig.extinction_at({0, 18, 0}, rise), sum / 4000) < 0.005);
    }
}

TEST_CASE("the wind carries the fog's patches, far from the origin and after ten hours") {
    FogRig rig;
    rig.moment.conditions.fog.patchiness = 0.8F;
    rig.moment.time = 36000;
    rig.look({10000, 0, 10000}, {0, 0, 0});
    const auto line = [&](double drift, float shift) {
        rig.moment.fog_drift = {144000 + drift, 0, 36000};
        rig.fog.update(rig.moment, rig.light);
        std::vector<float> values(100);
        for (std::size_t i = 0; i < values.size(); ++i) {
            values[i] = rig.extinction_at({9900 + shift + 2 * static_cast<float>(i), 0, 10000});
        }
        return values;
    };
    const std::vector<float> before = line(0, 0);
    const auto change = [&](const std::vector<float>& after) {
        float sum = 0;
        for (std::size_t i = 0; i < before.size(); ++i) {
            sum += std::abs(after[i] - before[i]);
        }
        return sum;
    };
    CHECK(std::ranges::max(before) > 2 * std::ranges::min(before));
    CHECK(change(line(12, 12)) < 0.15F * change(line(12, 0)));
    CHECK(change(line(0.05, 0)) < 0.02F * change(line(12, 0)));
}

TEST_CASE("cloud cover fades the fog when overcast skies keep their contrast") {
    FogRig rig;
    const auto density = [&](float cover, bool contrast) {
        rig.moment.conditions.clouds.cover = cover;
        rig.moment.techniques.overcast_contrast = contrast;
        rig.fog.update(rig.moment, rig.light);
        return rig.extinction_at({0, 0, 0});
    };
    CHECK(relative_gap(density(0.5F, true), 0.01) < 0.001);
    CHECK(relative_gap(density(1, true), 0.005) < 0.001);
    CHECK(relative_gap(density(1, false), 0.01) < 0.001);
}

TEST_CASE("turbulence has unit strength and neither gathers nor spreads") {
    const Turbulence turbulence(3);
    float energy = 0;
    float divergence = 0;
    float slopes = 0;
    constexpr int count = Turbulence::side * Turbulence::side * Turbulence::side;
    for (int i = 0; i < count; ++i) {
        const glm::ivec3 cell{i, i / Turbulence::side, i / (Turbulence::side * Turbulence::side)};
        float outflow = 0;
        for (int axis = 0; axis < 3; ++axis) {
            glm::ivec3 step{0, 0, 0};
            step[axis] = 1;
            const float slope =
                eddy_at(turbulence, axis, cell + step) - eddy_at(turbulence, axis, cell - step);
            outflow += slope;
            slopes += slope * slope;
            energy += eddy_at(turbulence, axis, cell) * eddy_at(turbulence, axis, cell);
        }
        divergence += outflow * outflow;
    }
    CHECK(relative_gap(energy / (3 * count), 1) < 0.15);
    // Unrelated components would make the two equal.
    CHECK(divergence < 0.1F * slopes);
}

TEST_CASE("bad fog, maps, media and lamps are refused by name") {
    constexpr float nan = std::numeric_limits<float>::quiet_NaN();
    CHECK_REFUSED(check(FogLayer{.density = -1}), "fog.density");
    CHECK_REFUSED(check(FogLayer{.top = nan}), "fog.top");
    CHECK_REFUSED(check(FogLayer{.falloff = 0}), "fog.falloff");
    CHECK_REFUSED(check(FogLayer{.patchiness = 2}), "fog.patchiness");
    CHECK_REFUSED(check(FogLayer{.albedo = {1, 2, 1}}), "fog.albedo");

    FogRig rig;
    const Image<Rgba8> thin({1, 1}, {0, 255, 51, 255});
    const Image<Rgba8> wide({4097, 1});
    rig.fog.set_map({.image = thin});
    CHECK_REFUSED(rig.fog.set_map({.image = wide}), "fog map's width");
    CHECK_REFUSED(rig.fog.set_map({.image = {nullptr, {4, 4}}}), "no pixels");
    CHECK_REFUSED(rig.fog.set_map({.extent = {0, 10}}), "extent");
    CHECK_REFUSED(rig.fog.set_map({.lift = nan}), "lift");

    std::vector<Medium> media{smoke_puff({0, 0, -10}, 3)};
    rig.froxels.set_media(media);
    rig.run();
    const std::vector<glm::vec4> before = rig.picture();
    media.emplace_back();
    CHECK_REFUSED(rig.froxels.set_media(media), "media[1].bounds");
    media[1] = smoke_plume({0, 0, -20}, 8);
    media[1].densities[7] = nan;
    CHECK_REFUSED(rig.froxels.set_media(media), "media[1].densities");
    media[1].densities.pop_back();
    CHECK_REFUSED(rig.froxels.set_media(media), "32x64x32 cells need 65536");
    media[1].cells.y = 1 << 30;
    CHECK_REFUSED(rig.froxels.set_media(media), "media[1].cells");
    CHECK_REFUSED(smoke_puff({0, 0, 0}, 0), "radius");
    CHECK_REFUSED(smoke_plume({nan, 0, 0}, 5), "foot");
    rig.run();
    CHECK(rig.picture() == before);
    CHECK(relative_gap(rig.extinction_at({0, 0, 0}), 0.002) < 0.001);

    const auto second = [](const Lamp& lamp) { check(std::vector{Lamp{}, lamp}); };
    CHECK_REFUSED(second({.position = {nan, 0, 0}}), "lamps[1].position");
    CHECK_REFUSED(second({.color = {-1, 0, 0}}), "lamps[1].color");
    CHECK_REFUSED(second({.range = 0}), "lamps[1].range");
    CHECK_REFUSED(second({.cone = 120}), "lamps[1].cone");
    CHECK_REFUSED(second({.direction = {0, 0, 0}, .cone = 20}), "lamps[1].direction");
    CHECK_REFUSED(second({.softness = 3}), "lamps[1].softness");
    CHECK_REFUSED(check(std::vector<Lamp>(max_lamps + 1)), "1025 lamps");
}

}  // namespace rr::fx::atmos::fog_test
