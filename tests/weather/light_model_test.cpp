#include <algorithm>
#include <cmath>
#include <memory>
#include <numbers>

#include <doctest/doctest.h>

#include <retroraster/kit/random.hpp>

#include "weather/lighting/light_sources.hpp"

namespace rr::fx::weather {
namespace {

constexpr float half_turn = std::numbers::pi_v<float>;
constexpr std::size_t swatch_pixels = atmos::batch_capacity;

const LobeTables& swatch_tables() {
    static const LobeTables tables = [] {
        raster::Scheduler scheduler({.threads = 1});
        return LobeTables(scheduler);
    }();
    return tables;
}

void put_triple(atmos::Triples& planes, std::size_t at, glm::vec3 value) {
    planes.x[at] = value.x;
    planes.y[at] = value.y;
    planes.z[at] = value.z;
}

/// One of a grid of small lights that make up an area light: the way to it, and its strength as w.
glm::vec4 piece_of(const AreaLight& area, std::size_t side, std::size_t index) {
    const float step = 2 / static_cast<float>(side);
    const glm::vec2 place = (glm::vec2(index % side, index / side) + 0.5F) * step - 1.0F;
    const glm::vec3 point = area.center + area.right * place.x + area.up * place.y;
    const glm::vec3 way = glm::normalize(point);
    return {way, -glm::dot(glm::cross(area.right, area.up), way) * step * step / glm::dot(point, point) /
                     half_turn};
}

struct SwatchMaterial {
    float roughness = 1;
    float metallic = 0;
    float albedo = 1;
    float leaf = 0;
    ModelSwitches switches{};
};

/// A tile of one material at the origin, which faces up and is seen from +x, far off.
struct Swatch {
    Swatch(const SwatchMaterial& material, float view_cosine, Isa isa = Isa::best)
        : to_eye(std::sqrt(1 - view_cosine * view_cosine), view_cosine, 0),
          switches(material.switches),
          model(model_kernels_for(isa)),
          sources(source_kernels_for(isa)) {
        tile.whole = true;
        tile.position.count = swatch_pixels;
        for (std::size_t at = 0; at < swatch_pixels; ++at) {
            tile.place[at] = static_cast<std::int32_t>(at);
            put_triple(tile.normal, at, {0, 1, 0});
            put_triple(tile.albedo, at, glm::vec3(material.albedo));
        }
        tile.roughness.fill(material.roughness);
        tile.metallic.fill(material.metallic);
        foliage.fill(material.leaf);
        describe();
    }

    void describe() {
        const Onlooker onlooker{.position = to_eye, .nearness = 0};
        model.steady_highlights(onlooker, tile);
        model.describe(swatch_tables(), onlooker, switches, foliage, tile, response);
    }

    /// The sum over `count` small lights. `source(i)` gives the way to one, and its strength as w.
    [[nodiscard]] double sum_of(std::size_t count, float half_radius, const auto& source) const {
        double sum = 0;
        Incoming incoming{};
        incoming.half_radius.fill(half_radius);
        incoming.on_body.fill(1);
        incoming.on_coat.fill(1);
        for (std::size_t first = 0; first < count; first += swatch_pixels) {
            for (std::size_t at = 0; at < swatch_pixels; ++at) {
                const glm::vec4 one = first + at < count ? source(first + at) : glm::vec4(0);
                put_triple(incoming.way, at, one);
                incoming.visibility[at] = one.w;
            }
            atmos::Colors light{};
            model.reflect(swatch_tables(), response, tile.normal, incoming, glm::vec3(1), light);
            for (std::size_t at = 0; at < swatch_pixels; ++at) {
                sum += light.y[at];
            }
        }
        return sum;
    }

    [[nodiscard]] double lit_from(glm::vec3 way, float half_radius = 0) const {
        return sum_of(1, half_radius, [&](std::size_t) { return glm::vec4(glm::normalize(way), 1); });
    }

    /// Under a radiance of 1 from all round. The lights are placed by their halfway vectors, closest together
    /// at the normal, so that the narrowest lobe is resolved.
    [[nodiscard]] double in_furnace(float half_radius = 0) const {
        constexpr std::size_t rings = 128;
        constexpr std::size_t spokes = 48;
        constexpr float bunching = 7;
        return sum_of(rings * spokes, half_radius, [&](std::size_t i) {
            const std::size_t ring = i / spokes;
            const float out = bunching * (static_cast<float>(ring) + 0.5F) / rings;
            const float tilt = half_turn / 2 * std::sinh(out) / std::sinh(bunching);
            const float step = half_turn / 2 * std::cosh(out) / std::sinh(bunching) * bunching / rings;
            const float turn = half_turn * (static_cast<float>(i % spokes) + 0.5F) / spokes;
            const glm::vec3 halfway{std::sin(tilt) * std::cos(turn), std::cos(tilt),
                                    std::sin(tilt) * std::sin(turn)};
            const float facing = glm::dot(halfway, to_eye);
            return glm::vec4(2 * facing * halfway - to_eye, 4 * facing * std::sin(tilt) * step * 2 / spokes);
        });
    }

    [[nodiscard]] Receiver receiver() const { return {swatch_tables(), model, tile, response}; }

    [[nodiscard]] double under(const AreaLight& area) const {
        atmos::Colors light{};
        const std::array areas{PlacedArea(area, {0, 0, 0})};
        sources.areas(receiver(), areas, light);
        return light.y[0];
    }

    /// The same from a grid of small lights.
    [[nodiscard]] double under_pieces_of(const AreaLight& area) const {
        constexpr std::size_t side = 64;
        return sum_of(side * side, 0, [&](std::size_t i) { return piece_of(area, side, i); });
    }

    [[nodiscard]] glm::vec3 mirror_way() const { return {-to_eye.x, to_eye.y, 0}; }

    glm::vec3 to_eye;
    ModelSwitches switches;
    ModelKernels model;
    SourceKernels sources;
    atmos::SurfaceTile tile{};
    atmos::Values foliage{};
    Response response{};
};

/// A light that faces the origin, with `up` in the plane of the view.
AreaLight panel_towards(glm::vec3 way, float distance, glm::vec2 half_size) {
    way = glm::normalize(way);
    const glm::vec3 up = glm::normalize(glm::cross(way, glm::vec3(0, 0, 1)));
    return {way * distance, glm::cross(way, up) * half_size.x, up * half_size.y, glm::vec3(1), 1e4F};
}

TEST_CASE("a white surface in a furnace returns 1, whatever its roughness, metal or not") {
    for (const float roughness : {0.0F, 0.1F, 0.23F, 0.4F, 0.61F, 0.8F, 1.0F}) {
        for (const float metallic : {0.0F, 0.5F, 1.0F}) {
            for (const float cosine : {1.0F, 0.7F, 0.35F, 0.1F}) {
                INFO("roughness ", roughness, ", metallic ", metallic, ", cosine ", cosine);
                const Swatch swatch({roughness, metallic}, cosine);
                CHECK(std::abs(swatch.in_furnace() - 1) < 0.03);
                CHECK(swatch.response.glossy_albedo.y[0] + swatch.response.diffuse_albedo.y[0] ==
                      doctest::Approx(1).epsilon(1e-3));
            }
        }
    }
    const ModelSwitches single{.multiple_scattering = false};
    CHECK(Swatch({.metallic = 1, .switches = single}, 0.9F).in_furnace() < 0.4);
    CHECK(Swatch({.switches = single}, 0.9F).in_furnace() < 0.92);
}

TEST_CASE("even light is returned as the sum of many small lights would be") {
    for (const float roughness : {0.15F, 0.5F, 0.9F}) {
        for (const float metallic : {0.0F, 1.0F}) {
            for (const float cosine : {0.9F, 0.2F}) {
                INFO("roughness ", roughness, ", metallic ", metallic, ", cosine ", cosine);
                const Swatch swatch({roughness, metallic, 0.2F}, cosine);
                const double tabled =
                    swatch.response.glossy_albedo.y[0] + swatch.response.diffuse_albedo.y[0];
                CHECK(std::abs(swatch.in_furnace() / tabled - 1) < 0.03);
            }
        }
    }
}

TEST_CASE("a point's highlight is GGX with Smith's masking and Schlick's reflectance") {
    const Swatch swatch({0.5F, 1, 0.3F, 0, {.multiple_scattering = false}}, 0.4F);
    for (const glm::vec3 to : {glm::vec3(-2, 1, 0), glm::vec3(-3, 1, 1), glm::vec3(1, 2, -1)}) {
        const glm::dvec3 way = glm::normalize(glm::dvec3(to));
        const glm::dvec3 halfway = glm::normalize(way + glm::dvec3(swatch.to_eye));
        constexpr double width_squared = 0.0625;
        const auto lambda = [](double cosine) {
            return (std::sqrt(1 + width_squared * (1 / (cosine * cosine) - 1)) - 1) / 2;
        };
        const double facets = width_squared / std::pow(halfway.y * halfway.y * (width_squared - 1) + 1, 2);
        const double reflectance = 0.3 + 0.7 * std::pow(1 - glm::dot(halfway, way), 5);
        const double expected = facets * reflectance / (1 + lambda(way.y) + lambda(0.4)) / (4 * 0.4);
        CHECK(std::abs(swatch.lit_from(to) / expected - 1) < 1e-3);
    }
}

TEST_CASE("a mirror shows a round light as a disc, with the energy of a point") {
    constexpr float radius = 0.06F;
    for (const float cosine : {0.9F, 0.3F}) {
        CAPTURE(cosine);
        const Swatch mirror({0, 1}, cosine);
        for (const glm::vec3 side : {glm::vec3(0, 0, 1), glm::vec3(cosine, mirror.to_eye.x, 0)}) {
            const auto at = [&](float radii) {
                return mirror.lit_from(mirror.mirror_way() + side * (radii * radius), radius / 2) * radius *
                       radius;
            };
            CHECK(at(0) == doctest::Approx(1).epsilon(0.08));
            CHECK(at(0.7F) == doctest::Approx(1).epsilon(0.08));
            CHECK(at(1.4F) < 0.05);
        }
        for (const float roughness : {0.0F, 0.2F, 0.6F}) {
            CHECK(std::abs(Swatch({roughness, 1}, cosine).in_furnace(radius / 2) - 1) < 0.05);
        }
    }
}

TEST_CASE("an area light's diffuse share is the view factor, also when the horizon cuts it") {
    const Swatch swatch({}, 0.6F);
    Swatch matte = swatch;
    matte.response.glossy_albedo = {};
    matte.response.diffuse_albedo.y.fill(1);
    // The view factor of a rectangle from under its corner.
    const auto corner = [](double a, double b) {
        const auto part = [](double x, double y) {
            return x / std::hypot(1, x) * std::atan(y / std::hypot(1, x));
        };
        return (part(a, b) + part(b, a)) / (2 * std::numbers::pi);
    };
    for (const float size : {0.02F, 0.5F, 3.0F, 40.0F}) {
        const double share = matte.under(panel_towards({0, 1, 0}, 1, {size, size / 2}));
        CHECK(std::abs(share / (4 * corner(size, size / 2)) - 1) < 0.01);
    }
    CHECK(matte.under(panel_towards({1, 0, 0}, 0.01F, {100, 100})) == doctest::Approx(0.5).epsilon(0.005));
    const double upper_half = matte.under({{2, 0.5F, 0}, {0, 0, 1}, {0, 0.5F, 0}});
    const double slant = std::sqrt(5.0);
    CHECK(std::abs(upper_half * std::numbers::pi / (std::atan(0.5) - 2 / slant * std::atan(1 / slant)) - 1) <
          0.01);
    CHECK(std::abs(matte.under({{2, 0, 0}, {0, 0, 1}, {0, 1, 0}}) / upper_half - 1) < 0.01);
    CHECK(swatch.under({{2, 1, 0}, {0, 0, -1}, {0, 1, 0}}) == 0);
    CHECK(swatch.under({{2, -1.1F, 0}, {0, 0, 1}, {0, 1, 0}}) == 0);
    CHECK(swatch.under({{2, 1, 0}, {0, 0, 1}, {0, 1, 0}, glm::vec3(1), 1.9F}) == 0);
}

TEST_CASE("an area light's diffuse share is near to dense integration, wherever it hangs") {
    Swatch matte({}, 0.6F);
    matte.response.glossy_albedo = {};
    matte.response.diffuse_albedo.y.fill(1);
    constexpr std::size_t side = 24;
    Random random(3);
    const auto any_way = [&] {
        return glm::normalize(
            glm::vec3{random.between(-1.0F, 1.0F), random.between(-1.0F, 1.0F), random.between(-1.0F, 1.0F)});
    };
    double worst = 0;
    for (int trial = 0; trial < 2000; ++trial) {
        const float distance = random.between(1.5F, 6.0F);
        const float half_height = random.between(0.1F, 1.0F);
        AreaLight area{.center = any_way() * distance, .right = any_way(), .range = 1e4F};
        area.up = glm::normalize(glm::cross(area.right, any_way())) * half_height;
        // Within 2 mm of its plane is the wall that it is set in, which it leaves dark.
        if (std::abs(glm::dot(area.center, glm::cross(area.right, area.up))) < 0.0021F * half_height) {
            continue;
        }
        // It is weighed against what it would give from overhead, since the horizon may leave any sliver.
        double expected = 0;
        double overhead = 0;
        for (std::size_t i = 0; i < side * side; ++i) {
            const glm::vec4 piece = piece_of(area, side, i);
            expected += std::max(piece.w, 0.0F) * std::max(piece.y, 0.0F);
            overhead += std::abs(piece.w);
        }
        worst = std::max(worst, std::abs(matte.under(area) - expected) / overhead);
    }
    CHECK(worst < 0.03);
}

TEST_CASE("an area light's highlight is near to dense integration") {
    double total_error = 0;
    double total = 0;
    for (const float roughness : {0.2F, 0.35F, 0.5F, 0.75F, 1.0F}) {
        for (const float cosine : {0.97F, 0.7F, 0.4F, 0.2F}) {
            const Swatch swatch({roughness, 1, 1, 0, {.multiple_scattering = false}}, cosine);
            double worst = 0;
            double brightest = 0;
            for (const glm::vec3 aside : {glm::vec3(0), glm::vec3(0, 0.3F, 0), glm::vec3(0, 0, 0.3F),
                                          glm::vec3(-0.3F, 0, 0.1F), glm::vec3(0.5F, 0.5F, 0)}) {
                const AreaLight area = panel_towards(swatch.mirror_way() + aside, 3, {0.8F, 0.5F});
                const double expected = swatch.under_pieces_of(area);
                const double error = std::abs(swatch.under(area) - expected);
                worst = std::max(worst, error);
                brightest = std::max(brightest, expected);
                total_error += error;
                total += expected;
            }
            INFO("roughness ", roughness, ", cosine ", cosine);
            CHECK(worst < 0.25 * brightest);
        }
    }
    CHECK(total_error < 0.04 * total);
}

TEST_CASE("a smooth surface's highlight has the area light's shape") {
    const Swatch swatch({0.05F, 1}, 0.5F);
    const auto seen = [&](glm::vec2 half_size, float right, float up) {
        AreaLight area = panel_towards(swatch.mirror_way(), 4, half_size);
        area.center += glm::normalize(area.right) * right + glm::normalize(area.up) * up;
        return swatch.under(area);
    };
    CHECK(seen({1, 0.2F}, 0.85F, 0.1F) > 0.9);
    CHECK(seen({1, 0.2F}, 0, 0.35F) < 0.02);
    CHECK(seen({1, 0.2F}, 1.15F, 0) < 0.02);
    CHECK(seen({0.2F, 1}, 0.1F, 0.85F) > 0.9);
    CHECK(seen({0.2F, 1}, 0.35F, 0) < 0.02);
}

TEST_CASE("a leaf glows with the light behind it, and returns no more than it gets") {
    const SwatchMaterial leaf{.albedo = 0.3F, .leaf = 1};
    const AreaLight behind = panel_towards({0, -1, 0}, 1, {1, 1});
    CHECK(Swatch(leaf, 0.8F).lit_from({0, -1, 0}) == doctest::Approx(0.3 / (1 + leaf_wrap)).epsilon(0.01));
    CHECK(Swatch(leaf, 0.8F).lit_from({1, 0, 0}) > 0.08);
    CHECK(Swatch(leaf, 0.8F).under(behind) > 0.15);
    for (const SwatchMaterial& opaque :
         {SwatchMaterial{.albedo = 0.3F},
          {.albedo = 0.3F, .leaf = 1, .switches = {.translucent_foliage = false}}}) {
        CHECK(Swatch(opaque, 0.8F).lit_from({0, -1, 0}) == 0);
        CHECK(Swatch(opaque, 0.8F).under(behind) == 0);
    }
    for (const float albedo : {0.5F, 0.8F, 1.0F}) {
        CHECK(std::abs(Swatch({.albedo = albedo, .leaf = 1}, 1).in_furnace() - 1) < 0.03);
    }
}

TEST_CASE("a lamp's highlight runs on past its range, but only on smooth ground") {
    const auto seen = [](float roughness, float range) {
        const Swatch swatch({roughness, 0, 0.1F}, 0.2F);
        const std::array lamps{
            atmos::ShadowedLamp{{{.position = swatch.mirror_way() * 15.0F, .range = range}, glm::vec3(0)}}};
        atmos::Colors light{};
        swatch.sources.lamps(swatch.receiver(), lamps, light);
        return light.y[0];
    };
    CHECK(seen(0.3F, 1000) > 0.1);
    CHECK(seen(0.3F, 12) > 0.9 * seen(0.3F, 1000));
    CHECK(seen(0.3F, 4.9F) == 0);
    CHECK(seen(0.8F, 1000) > 0);
    CHECK(seen(0.8F, 12) == 0);
}

TEST_CASE("ripples finer than a pixel widen a highlight and steady it, but a crease does not") {
    const auto rippled = [](Swatch& swatch, float phase) {
        for (std::size_t at = 0; at < swatch_pixels; ++at) {
            const std::size_t row = at / 32;
            const glm::vec3 normal{0.1F * std::sin(1.9F * static_cast<float>(at % 32) + phase), 1,
                                   0.1F * std::sin(2.3F * static_cast<float>(row) + 3 * phase)};
            put_triple(swatch.tile.normal, at, glm::normalize(normal));
        }
    };
    const auto flicker = [&](bool steadied) {
        double least = 1e30;
        double most = 0;
        for (int frame = 0; frame < 12; ++frame) {
            Swatch swatch({0.05F, 1}, 0.7F);
            rippled(swatch, 0.3F * static_cast<float>(frame));
            if (steadied) {
                swatch.describe();
            }
            swatch.model.describe(swatch_tables(), {swatch.to_eye, 0}, {}, swatch.foliage, swatch.tile,
                                  swatch.response);
            const double sum = swatch.sum_of(swatch_pixels, 0,
                                             [&](std::size_t) { return glm::vec4(swatch.mirror_way(), 1); });
            least = std::min(least, sum);
            most = std::max(most, sum);
        }
        return most / least;
    };
    CHECK(flicker(false) > 10);
    CHECK(flicker(true) < 1.3);

    Swatch creased({0.1F, 1}, 0.7F);
    for (std::size_t at = 0; at < swatch_pixels; ++at) {
        put_triple(creased.tile.normal, at,
                   at % 32 < 13 || at < 96 ? glm::vec3(0, 1, 0) : glm::vec3(1, 0, 0));
    }
    creased.describe();
    CHECK(*std::max_element(creased.tile.roughness.begin(), creased.tile.roughness.end()) < 0.101F);
}

TEST_CASE("the lighting model is the same on every instruction set, and finite at its limits") {
    const auto lit_by = [](Isa isa) {
        Swatch swatch({.albedo = 0.6F}, 0.3F, isa);
        Random random(5);
        for (std::size_t at = 0; at < swatch_pixels; ++at) {
            const float x = static_cast<float>(at % 32) / 8;
            const float z = static_cast<float>(at - at % 32) / 64;
            put_triple(swatch.tile.position, at, {x, 0, z});
            put_triple(swatch.tile.normal, at, glm::normalize(glm::vec3(0.05F * x * x, 1, -0.1F * z)));
            swatch.tile.roughness[at] = std::max(random.between(-0.2F, 1), 0.0F);
            swatch.tile.metallic[at] = at % 7 == 0 ? 1 : 0;
            swatch.foliage[at] = at % 11 == 0 ? 1 : 0;
        }
        put_triple(swatch.tile.normal, 40, swatch.to_eye);
        put_triple(swatch.tile.normal, 80, -swatch.to_eye);
        swatch.describe();
        // The second of each kind touches the first pixel.
        const std::array lamps{
            atmos::ShadowedLamp{{{.position = {-6, 2, 1}, .range = 8}, glm::vec3(0)}},
            atmos::ShadowedLamp{{{.color = glm::vec3(1e9F), .range = 0.1F}, glm::vec3(0)}}};
        const std::array areas{PlacedArea({{-2, 0.5F, 1}, {0, 0, -1}, {0, 1, 0}}, glm::vec3(0)),
                               PlacedArea({{0, 0, 0}, {1e4F, 0, 0}, {0, 1e-3F, 0}}, glm::vec3(0))};
        atmos::Colors light{};
        swatch.sources.lamps(swatch.receiver(), lamps, light);
        swatch.sources.areas(swatch.receiver(), areas, light);
        return light.y;
    };
    const atmos::Values best = lit_by(Isa::best);
    CHECK(std::ranges::count_if(best, [](float value) { return value > 1e-3F; }) > 128);
    for (const Isa isa : available_isas()) {
        CAPTURE(isa_name(isa));
        CHECK(std::ranges::equal(lit_by(isa), best, [](float a, float b) {
            return a >= 0 && std::abs(a - b) <= 1e-4F + 2e-3F * b;
        }));
    }
}

}  // namespace
}  // namespace rr::fx::weather
