#include <algorithm>

#include <doctest/doctest.h>

#include "atmosphere/common/distances.hpp"
#include "atmosphere/fog/fog_field.hpp"
#include "atmosphere/sky/far_air.hpp"
#include "atmosphere/sky_rig.hpp"
#include "support/allocations.hpp"
#include "support/executors.hpp"

namespace rr::test::sky {
namespace {

/// Shades what lies between two distances north of the eye.
class ShadowBand final : public Occluder {
public:
    ShadowBand(float from, float to) : from_(from), to_(to) {}

    void shade(const Points& points, Values& visibility) const override {
        for (std::size_t at = 0; at < points.count; ++at) {
            visibility[at] *= -points.z[at] >= from_ && -points.z[at] < to_ ? 0.0F : 1.0F;
        }
    }

private:
    float from_;
    float to_;
};

FogField& far_fog_field() {
    static FogField fog(sky_workers(), 0);
    return fog;
}

glm::vec3 light_of(const AirCell& cell) {
    return {cell.red, cell.green, cell.blue};
}

struct FarRig {
    Moment moment;
    Image<float> depths{};
    Occluders occluders{};
    bool overcast = false;
    FarAir air{sky_workers()};
    Columns columns{};
    OutdoorLight light{};

    void march() {
        light = shared_sky().update(moment);
        if (overcast) {
            light.overcast = 1;
            light.key_through_clouds = 0;
            light.at_ground.above = glm::vec3(0.1F);
        }
        far_fog_field().update(moment, light);
        columns = columns_of(sky_workers(), moment.view, depths);
        air.update(moment, columns, shared_sky(), far_fog_field(), light, occluders);
    }

    [[nodiscard]] glm::vec3 way(int column, int row) const {
        const int at = row * columns.stride + column;
        return {columns.x[at], columns.y[at], columns.z[at]};
    }
    [[nodiscard]] AirCell sky(int column, int row) const { return air.sky()[row * columns.stride + column]; }
    [[nodiscard]] AirCell cell(int column, int row, int slice) const {
        return air.volume().cells[air.volume().locate(column, row, slice)];
    }
    [[nodiscard]] float distance_to(int slice) const {
        const AirVolume& volume = air.volume();
        return volume.start + volume.scale * (std::pow(volume.growth, static_cast<float>(slice)) - 1);
    }
    [[nodiscard]] float transmittance_to(int column, int row, float distance) const {
        int slice = 0;
        while (distance_to(slice + 1) < distance) {
            ++slice;
        }
        return std::lerp(cell(column, row, slice).transmittance, cell(column, row, slice + 1).transmittance,
                         (distance - distance_to(slice)) / (distance_to(slice + 1) - distance_to(slice)));
    }
};

/// Its column (8, 4) is level, and points north.
Moment level_moment() {
    return sky_moment(30, sky_view(100, bearing_at(0)));
}

Moment moment_in_even_fog(float density) {
    Moment moment = level_moment();
    moment.conditions.fog = {.density = density, .top = 1e5F, .patchiness = 0};
    moment.techniques.aerial_perspective = false;
    return moment;
}

TEST_CASE("far air dims by its density times the haze, and becomes the sky") {
    FarRig rig{level_moment()};
    rig.march();
    const AirMix mix = shared_sky().air().skies().mix;
    const double extinction =
        mix.gas.y * std::exp(-100.0 / 8000) + mix.dust.y * std::exp(-0.05) + mix.vapour.y * std::exp(-0.1);
    for (const float haze : {1.0F, 12.0F}) {
        rig.moment.conditions.air.haze = haze;
        rig.march();
        CHECK(rig.cell(8, 4, 0).transmittance == 1);
        for (const int slice : {1, 6, 12}) {
            const double depth = -std::log(rig.cell(8, 4, slice).transmittance);
            CHECK(depth / (extinction * haze * (rig.distance_to(slice) - 200)) ==
                  doctest::Approx(1).epsilon(0.005));
        }
        for (int row = 0; row <= 4; ++row) {
            CHECK(color_error(light_of(rig.sky(8, row)), sky_color(rig.way(8, row))) < 0.002);
            CHECK(color_error(light_of(rig.cell(8, row, rig.air.volume().slices - 1)),
                              sky_color(rig.way(8, row))) < 0.03);
        }
    }
    rig.moment.techniques.aerial_perspective = false;
    rig.march();
    CHECK(rig.cell(8, 4, 20).transmittance == 1);
    CHECK(light_of(rig.cell(8, 4, 20)) == glm::vec3(0));
    CHECK(color_error(light_of(rig.sky(8, 2)), sky_color(rig.way(8, 2))) < 0.002);
}

TEST_CASE("even far fog follows its closed form, and a shadow takes out its share") {
    constexpr float density = 0.001F;
    FarRig rig{moment_in_even_fog(density)};
    rig.moment.conditions.fog.top = 100;
    rig.march();
    const auto through = [](float distance) { return std::exp(-density * (distance - 200)); };
    const glm::vec3 lit = light_of(rig.sky(8, 4));
    CHECK(rig.sky(8, 4).transmittance == 0);
    for (int slice = 1; slice < 12; ++slice) {
        const float expected = through(rig.distance_to(slice));
        CHECK(rig.cell(8, 4, slice).transmittance / expected == doctest::Approx(1).epsilon(0.005));
        CHECK(color_error(light_of(rig.cell(8, 4, slice)), lit * (1 - expected)) < 0.01);
    }

    const auto in_shadow = [&](float from, float to) {
        const ShadowBand band(from, to);
        rig.occluders.terrain = &band;
        rig.march();
        return light_of(rig.sky(8, 4));
    };
    const glm::vec3 dark = in_shadow(0, endless);
    CHECK(dark.y < 0.5F * lit.y);
    // A slice is 150 m thick here, so steps would be ten times the tolerance.
    for (int edge = 600; edge < 1000; edge += 20) {
        const auto from = static_cast<float>(edge);
        const float lost = (lit.y - in_shadow(from, endless).y) / (lit.y - dark.y);
        CHECK(std::abs(lost - through(from)) < 0.015F);
    }
    rig.moment.techniques.light_shafts = false;
    CHECK(in_shadow(0, endless) == lit);
    rig.moment.techniques.far_fog = false;
    rig.occluders = {};
    rig.march();
    CHECK(rig.sky(8, 4).transmittance == 1);
}

TEST_CASE("a shadow cuts a ray out of the clear sky") {
    FarRig rig{level_moment()};
    rig.march();
    const float lit = rig.sky(8, 3).green;
    const ShadowBand band(1000, 9000);
    rig.occluders.clouds = &band;
    rig.march();
    CHECK(rig.sky(8, 3).green < 0.85F * lit);
    CHECK(rig.sky(8, 3).green > 0.4F * lit);
}

TEST_CASE("a thin fog seen from kilometres above has no bands") {
    constexpr float height = 2000;
    const Size size{256, 360};
    FarRig rig{sky_moment(30, sky_view(height, bearing_at(-35), size)), Image<float>(size)};
    rig.moment.conditions.fog = {.density = 0.004F, .top = 30, .falloff = 20, .patchiness = 0};
    rig.moment.techniques.aerial_perspective = false;
    const View& view = rig.moment.view;
    for (int y = 0; y < size.height; ++y) {
        const glm::vec3 ray = view.ray_through({128, static_cast<float>(y) + 0.5F}).direction;
        std::ranges::fill(rig.depths.view().row(y), -height / ray.y * glm::dot(ray, view.forward()));
    }
    rig.march();
    // Half way between two rows of columns, as a pixel reads them.
    for (int row = 1; row + 2 < rig.columns.count.height; ++row) {
        CAPTURE(row);
        const float fall = -view.ray_through({80, static_cast<float>(row * 8 + 4)}).direction.y;
        const float found = (rig.transmittance_to(10, row, height / fall) +
                             rig.transmittance_to(10, row + 1, height / fall)) /
                            2;
        CHECK(std::abs(found - std::exp(-0.004F * (30 + 20) / fall)) < 0.01F);
    }
}

TEST_CASE("land in front of the foggy sea has no halo") {
    const Size size{128, 64};
    FarRig rig{sky_moment(30, sky_view(800, bearing_at(-10), size)), Image<float>(size, Bounds::infinity)};
    rig.moment.conditions.fog = {.density = 0.0003F, .patchiness = 0};
    rig.march();
    const AirCell open = rig.sky(8, 5);
    REQUIRE(open.transmittance > 0.3F);
    rig.depths(64, 40) = 900;
    rig.march();
    CHECK(rig.sky(8, 5).transmittance == doctest::Approx(open.transmittance));
    CHECK(color_error(light_of(rig.sky(8, 5)), light_of(open)) < 0.001);
}

TEST_CASE("under an overcast the air is grey down to the horizon") {
    FarRig rig{.moment = level_moment(), .overcast = true};
    rig.moment.conditions.clouds.cover = 1;
    const auto blueness = [&](int row) {
        rig.march();
        const AirCell near = rig.cell(2, row, 12);
        return std::max(rig.sky(2, row).blue / rig.sky(2, row).red, near.blue / near.red);
    };
    for (const int row : {2, 3, 4}) {
        CHECK(blueness(row) < 1.15F);
        CHECK(rig.sky(2, row).green < 0.1F);
    }
    rig.moment.techniques.overcast_contrast = false;
    CHECK(blueness(3) > 1.5F);
}

TEST_CASE("the far air is finite wherever the eye and the sun are") {
    const auto sound = [](const AirCell& cell) {
        return std::isfinite(cell.red + cell.green + cell.blue) &&
               std::min({cell.red, cell.green, cell.blue}) >= 0 && cell.transmittance >= 0 &&
               cell.transmittance <= 1.0001F;
    };
    for (const float height : {-5000.0F, 0.0F, 20e3F, 70e3F, 4e5F, 1e7F}) {
        for (const double sun : {90.0, 0.0, -90.0}) {
            for (const double pitch : {-89.9, 0.0}) {
                CAPTURE(height);
                CAPTURE(sun);
                FarRig rig{sky_moment(
                    sun, sky_view(height, bearing_at(pitch), pitch < 0 ? Size{1, 1} : Size{40, 40}, 170))};
                rig.moment.conditions.air = {1, 1, pitch < 0 ? 0.0F : 100.0F};
                rig.moment.conditions.fog.density = pitch < 0 ? 1.0F : 0.0F;
                rig.march();
                CHECK(std::ranges::all_of(rig.air.sky(), sound));
                CHECK(std::ranges::all_of(rig.air.volume().cells, sound));
                const Illumination& light = rig.light.at_eye;
                CHECK(std::isfinite(glm::length(light.direct + light.below + light.sunward + light.leeward)));
                CHECK(light.above.y > 0);
            }
        }
    }
}

TEST_CASE("the far air is the same on any number of threads, and a steady frame allocates nothing") {
    const ShadowBand band(700, 3000);
    FarRig rig{.moment = moment_in_even_fog(0.0005F), .occluders = {.terrain = &band}};
    rig.march();
    raster::Scheduler scheduler({.executor = std::make_shared<HostExecutor>(3, std::vector{0, 1, 2})});
    FarAir shared({scheduler, sky_workers().isa});
    shared.update(rig.moment, rig.columns, shared_sky(), far_fog_field(), rig.light, rig.occluders);
    CHECK(std::ranges::equal(shared.sky(), rig.air.sky(), {}, light_of, light_of));

    rig.moment.previous = rig.moment.view;
    rig.moment.conditions.heavens.sun = bearing_at(-30);
    rig.moment.conditions.air.humidity = 0.7F;
    CHECK(allocations_in([&] {
              const OutdoorLight light = shared_sky().update(rig.moment);
              rig.air.update(rig.moment, rig.columns, shared_sky(), far_fog_field(), light, rig.occluders);
          }) == 0);
}

}  // namespace
}  // namespace rr::test::sky
