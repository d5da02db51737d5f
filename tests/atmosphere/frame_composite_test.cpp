#include <atomic>

#include <doctest/doctest.h>
#include <glm/geometric.hpp>

#include "atmosphere/common/blue_noise.hpp"
#include "atmosphere/common/distances.hpp"
#include "frame_stage.hpp"

namespace rr::test {
namespace {

using fx::atmos::LightTile;

/// Surfaces whose light is given for each pixel, as the film will see it.
struct PaintedSurfaces final : fx::atmos::SurfaceLight {
    explicit PaintedSurfaces(Size size) : exposed(size) {}

    void shade(LightTile& tile) const override {
        for (int at = 0; at < LightTile::width * LightTile::height; ++at) {
            const float light = exposed(std::min(tile.left + at % LightTile::width, exposed.width() - 1),
                                        std::min(tile.top + at / LightTile::width, exposed.height() - 1));
            tile.light.x[at] = tile.light.y[at] = tile.light.z[at] =
                tile.rays.limit[at] < fx::atmos::endless ? light / exposure : 0;
        }
    }

    Image<float> exposed;
    float exposure = 1;
};

/// Counts what the composite hands to overlays.
struct TileInspector final : fx::atmos::Overlay {
    void draw(LightTile& tile) const override {
        for (std::size_t at = 0; at < fx::atmos::batch_capacity; ++at) {
            const float sum =
                tile.light.x[at] + tile.light.y[at] + tile.light.z[at] + tile.cloud_distance[at];
            const float opacity = tile.cloud_opacity[at];
            const float scattering = tile.cloud_scattering[at];
            unsound += static_cast<int>(!std::isfinite(sum) ||
                                        !(scattering >= 0 && scattering <= opacity && opacity <= 1.001F));
            glowing += static_cast<int>(scattering > 0.01F && tile.cloud_distance[at] > 500 &&
                                        tile.cloud_distance[at] < 2e4F);
        }
    }

    mutable std::atomic<int> unsound = 0;
    mutable std::atomic<int> glowing = 0;
};

Image<Rgba8> inspect_sky(fx::Atmosphere& atmosphere, const View& view, const TileInspector& inspector) {
    const OpenFrame frame(view.viewport().size());
    const PaintedSurfaces none(frame.colors.size());
    const std::array<const fx::atmos::Overlay*, 1> overlays{&inspector};
    Image<Rgba8> picture(frame.colors.size());
    for (int count = 0; count < 2; ++count) {
        atmosphere.stages().prepare(view, nullptr);
        atmosphere.stages().compose(
            {.depths = frame.depths, .light = none, .overlays = overlays, .cloud_scattering = true},
            PixelBuffer::of(picture));
    }
    return picture;
}

TEST_CASE("blue noise is even, and has little in its low frequencies") {
    const fx::atmos::BlueNoise noise;
    std::array<int, 16> counts{};
    float squares = 0;
    for (int y = 0; y < 64; ++y) {
        for (int x = 0; x < 64; ++x) {
            ++counts.at(static_cast<std::size_t>(*noise.at(x, y) * 16));
            float mean = 0;
            for (int tap = 0; tap < 16; ++tap) {
                mean += (noise.at(x, y + tap / 4)[tap % 4] - 0.5F) / 16;
            }
            squares += mean * mean / 4096;
        }
    }
    CHECK(std::ranges::count(counts, 256) == 16);
    const float of_white_noise = 1.0F / 12 / 16;
    CHECK(squares < of_white_noise / 4);
}

TEST_CASE("a column knows the nearest and farthest of the pixels that read it") {
    raster::Scheduler scheduler({.threads = 1});
    const fx::atmos::Workers workers{scheduler, Isa::best};
    const View view = view_towards({0, 0, 0}, {0, 0, -1}, {45, 20});
    Image<float> depths({45, 20}, 50);
    depths(17, 9) = 3;
    depths(44, 19) = std::numeric_limits<float>::infinity();
    const fx::atmos::Columns columns = fx::atmos::columns_of(workers, view, depths);
    REQUIRE(columns.count == Size{7, 4});
    for (int row = 0; row < 4; ++row) {
        for (int column = 0; column < 7; ++column) {
            const int at = row * columns.stride + column;
            const glm::vec3 direction = view.ray_through(glm::vec2(column, row) * 8.0F).direction;
            CHECK(glm::distance(direction, {columns.x[at], columns.y[at], columns.z[at]}) < 1e-5F);
            CHECK((columns.nearest[at] < 4) == Rect{2, 1, 4, 3}.contains(Point{column, row}));
            CHECK((columns.farthest[at] == fx::atmos::endless) == (column >= 5 && row >= 2));
        }
    }
    CHECK(fx::atmos::columns_of(workers, view_towards({0, 0, 0}, {0, 0, -1}, {1920, 1080})).count ==
          Size{121, 69});
}

TEST_CASE("far clouds take the air's colour, and near fog covers them") {
    const OpenFrame frame({96, 16});
    const View view = view_towards({0, 10, 0}, {0, 0.12F, -1}, frame.colors.size(), 6);
    // How little the clouds change the picture, in decibels.
    const auto faintness = [&](const fx::Conditions& conditions) {
        fx::Atmosphere& atmosphere = reset_atmosphere(conditions);
        atmosphere.set_techniques({.cirrus = false, .cloud_shadows = false});
        const Image<Rgba8> picture = frame.drawn(atmosphere, view);
        const glm::vec3 mean = mean_color(picture);
        const Rgba8 flat{static_cast<std::uint8_t>(mean.r), static_cast<std::uint8_t>(mean.g),
                         static_cast<std::uint8_t>(mean.b)};
        return peak_signal_to_noise(picture, Image<Rgba8>(picture.size(), flat));
    };
    const double clear = faintness({.air = {.haze = 0}});
    CHECK(faintness({.air = {.haze = 10}}) > clear + 6);
    CHECK(faintness({.air = {.haze = 0},
                     .fog = {.density = 0.05F, .top = 60, .falloff = 2, .patchiness = 0}}) > clear + 12);
}

TEST_CASE("overlays learn where the cloud is and how it would glow") {
    for (const fx::Quality quality : {fx::Quality::low, fx::Quality::standard}) {
        fx::Atmosphere& atmosphere = reset_atmosphere({.clouds = {.cover = 1}});
        atmosphere.set_quality(quality);
        const TileInspector inspector;
        inspect_sky(atmosphere, view_towards({0, 10, 0}, {0, 1, -1}, {32, 16}), inspector);
        CHECK(inspector.unsound == 0);
        CHECK(inspector.glowing > 32 * 16);
    }
}

TEST_CASE("light stays finite and the picture lit, wherever the camera and the sun are") {
    const fx::Conditions foggy{.fog = {.density = 0.01F}};
    const fx::Conditions midnight{.heavens = fx::heavens_at(0, {.moon_age = 0})};
    const fx::Conditions empty{.air = {0, 0, 0}, .cirrus = {0, 0}, .clouds = {.density = 0}};
    const std::array<CloudFlight, 8> places{{{"underground", -500, 0, foggy},
                                             {"in orbit", 4e5F, -0.6F, foggy},
                                             {"far out", 1e7F, -20, foggy},
                                             {"in a cloud", 1500, 0, {.clouds = {.cover = 1}}},
                                             {"straight up", 2, 1e4F, {}},
                                             {"twilight", 2, 0.2F, {.heavens = fx::heavens_at(19)}},
                                             {"moonless", 2, 0.2F, midnight},
                                             {"no density", 2, 0.2F, empty}}};
    for (const CloudFlight& place : places) {
        CAPTURE(place.name);
        for (const Size size : {Size{33, 17}, Size{1, 1}}) {
            const TileInspector inspector;
            const View view = view_towards({1e4F, place.height, 0}, {0, place.pitch, -1}, size);
            const glm::vec3 mean =
                mean_color(inspect_sky(reset_atmosphere(place.conditions), view, inspector));
            CHECK(inspector.unsound == 0);
            CHECK(mean.b > 8);
        }
    }
}

TEST_CASE("noon is bright, a storm is dark, and night is a readable blue") {
    const OpenFrame frame({48, 24});
    const View view = view_towards({0, 10, 0}, {0, 0.5F, -1}, frame.colors.size());
    const auto seen = [&](const fx::Conditions& conditions) {
        return mean_color(frame.drawn(reset_atmosphere(conditions), view));
    };
    const glm::vec3 noon = seen({.heavens = fx::heavens_at(12)});
    const glm::vec3 storm =
        seen({.heavens = fx::heavens_at(12), .clouds = {.cover = 1, .thickness = 4000, .gloom = 1}});
    const glm::vec3 night = seen({.heavens = fx::heavens_at(0)});
    CHECK(noon.g > 120);
    CHECK(storm.g < noon.g * 0.7F);
    CHECK(storm.g > 30);
    CHECK(night.g < noon.g * 0.5F);
    CHECK(night.b > 30);
    CHECK(night.b > night.r * 1.3F);
}

TEST_CASE("jittered edges are antialiased over frames, and leave no trail when they move") {
    constexpr Size size{640, 16};
    const View view = view_towards({0, 5, 0}, {0, 0, -1}, size, 1);
    const Image<float> depths(size, 20);
    PaintedSurfaces surfaces(size);
    fx::Atmosphere& atmosphere = reset_atmosphere(cloudless);
    fx::atmos::Stages& stages = atmosphere.stages();
    Image<Rgba8> picture(size);
    // White to the left of an edge that crosses one pixel from the top to the bottom.
    const auto draw_edge = [&](float edge) {
        surfaces.exposure = stages.prepare(view, nullptr).exposure;
        const glm::vec2 jitter = stages.jitter();
        for (int y = 0; y < size.height; ++y) {
            for (int x = 0; x < size.width; ++x) {
                const bool lit = static_cast<float>(x) + 0.5F - jitter.x <
                                 edge + (static_cast<float>(y) + 0.5F) / size.height;
                surfaces.exposed(x, y) = lit ? 100 : 0;
            }
        }
        stages.compose({.depths = depths, .light = surfaces, .jitter = jitter}, PixelBuffer::of(picture));
    };
    const auto worst_error = [&] {
        float worst = 0;
        for (int y = 0; y < size.height; ++y) {
            worst = std::max(worst, std::abs(static_cast<float>(picture(31, y).g) / 255 -
                                             (static_cast<float>(y) + 0.5F) / size.height));
        }
        return worst;
    };
    for (int count = 0; count < 32; ++count) {
        draw_edge(31);
    }
    CHECK(worst_error() < 0.2F);
    draw_edge(20);
    CHECK(mean_color(picture.view().crop({23, 0, 64, 16})).g == 0);
    stages.draw_still([&] { draw_edge(31); });
    CHECK(worst_error() < 0.1F);
    atmosphere.set_techniques({.antialiasing = false});
    draw_edge(31);
    draw_edge(31);
    CHECK(worst_error() > 0.4F);
}

TEST_CASE("a frame that ends within a tile has no dark edge while the camera backs away") {
    constexpr Size size{75, 44};
    const Image<float> depths(size, 5);
    PaintedSurfaces surfaces(size);
    // Only pixels among contrast take from the last frame.
    for (int y = 0; y < size.height; ++y) {
        for (int x = 0; x < size.width; ++x) {
            surfaces.exposed(x, y) = (x + y) % 2 == 0 ? 0.6F : 0.3F;
        }
    }
    fx::atmos::Stages& stages = reset_atmosphere(cloudless).stages();
    Image<Rgba8> picture(size);
    for (int count = 0; count < 12; ++count) {
        const View view = view_towards({0, 5, 0.15F * static_cast<float>(count)}, {0, 0, -1}, size);
        surfaces.exposure = stages.prepare(view, nullptr).exposure;
        stages.compose({.depths = depths, .light = surfaces, .jitter = stages.jitter()},
                       PixelBuffer::of(picture));
    }
    const auto green_in = [&](Rect part) { return mean_color(picture.view().crop(part)).g; };
    CHECK(std::abs(green_in({0, 43, 75, 44}) - green_in({0, 0, 75, 1})) < 4);
    CHECK(std::abs(green_in({74, 0, 75, 44}) - green_in({0, 0, 1, 44})) < 4);
}

TEST_CASE("a face of the sky matches the frame, has no sun's disc, and leaves the history alone") {
    constexpr Size size{32, 32};
    const OpenFrame frame(size);
    const View view = view_towards({0, 10, 0}, {0, 0.5F, -1}, size);
    fx::Atmosphere& atmosphere = reset_atmosphere();
    std::ignore = frame.drawn(atmosphere, view);
    const Image<Rgba8> second = frame.drawn(atmosphere, view);
    std::ignore = frame.drawn(reset_atmosphere(), view);
    Image<glm::vec3> face(size);
    atmosphere.stages().draw_sky(view, face);
    CHECK(frame.drawn(atmosphere, view) == second);
    const Image<Rgba8> still = frame.still(atmosphere, view);
    // Wherever the frame is much brighter on one side than on the other, so is the face.
    int contrasts = 0;
    int agreeing = 0;
    for (int y = 0; y < size.height; ++y) {
        for (int x = 0; x < size.width; ++x) {
            const int mirrored = size.width - 1 - x;
            if (still(x, y).r > still(mirrored, y).r + 40) {
                ++contrasts;
                agreeing += static_cast<int>(face(x, y).r > face(mirrored, y).r);
            }
        }
    }
    CHECK(contrasts > 30);
    CHECK(agreeing > contrasts * 9 / 10);

    std::ignore = frame.drawn(reset_atmosphere(cloudless), view);
    atmosphere.stages().draw_sky(view_towards({0, 0, 0}, fx::Heavens{}.sun, size, 8), face);
    CHECK(face(16, 16).g > 0);
    CHECK(face(16, 16).g < 2 * face(0, 0).g);
}

}  // namespace
}  // namespace rr::test
