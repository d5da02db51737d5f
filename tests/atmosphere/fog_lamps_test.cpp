#include <doctest/doctest.h>

#include <retroraster/kit/random.hpp>

#include "atmosphere/fog_rig.hpp"

namespace rr::fx::atmos::fog_test {
namespace {

/// The red of a lamp's glow in even fog, by small steps along a ray from the origin.
double dense_lamp_glow(const Lamp& lamp, double density, glm::dvec3 ray, double limit = 1e9) {
    const glm::dvec3 position = lamp.position;
    const double edge = std::cos(lamp.cone * std::numbers::pi / 180);
    const double end = std::min(limit, glm::length(position) + lamp.range);
    double sum = 0;
    for (double along = 0; along < end;) {
        const double step = std::min(glm::distance(position, ray * along) * 0.004 + 1e-3, end - along);
        const glm::dvec3 offset = position - ray * (along + step / 2);
        const double distance = glm::length(offset);
        const double inward = -glm::dot(offset, glm::normalize(glm::dvec3(lamp.direction))) / distance - edge;
        const double share = lamp.cone > 90 ? 1 : std::clamp(inward / ((1 - edge) * lamp.softness), 0.0, 1.0);
        if (share > 0 && distance < lamp.range) {
            const double window = std::pow(1 - std::pow(distance / lamp.range, 4), 2);
            sum += share * share * (3 - 2 * share) * window / (distance * distance) * density * step *
                   reference_droplet_phase(glm::dot(offset, ray) / distance) / 4 *
                   std::exp(-density * (distance + along + step / 2));
        }
        along += step;
    }
    return sum * lamp.color.r;
}

glm::vec3 ray_of_pixel(const FogRig& rig, int x, int y) {
    return rig.moment.view.ray_through(glm::vec2(x, y) + 0.5F).direction;
}

/// The red that the beams add to each pixel, behind a far cloud of that opacity at 300 m.
Image<float> beam_picture(const FogRig& rig, float cloud_opacity = 0) {
    Image<float> picture(rig.depths.size());
    LightTile tile{};
    tile.rays.count = batch_capacity;
    tile.cloud_opacity.fill(cloud_opacity);
    tile.cloud_distance.fill(300);
    for (int first = 0; first < static_cast<int>(picture.size().area()); first += batch_capacity) {
        tile.left = first / LightTile::height % picture.width();
        tile.top = first / LightTile::height / picture.width() * LightTile::height;
        for (int i = 0; i < int{batch_capacity}; ++i) {
            const Point pixel{tile.left + i % LightTile::width, tile.top + i / LightTile::width};
            const glm::vec3 ray = ray_of_pixel(rig, pixel.x, pixel.y);
            tile.rays.x[i] = ray.x;
            tile.rays.y[i] = ray.y;
            tile.rays.z[i] = ray.z;
            tile.rays.limit[i] = std::min(rig.depths(pixel.x, pixel.y) / -ray.z, endless);
        }
        const std::span limits(tile.rays.limit.data(), batch_capacity);
        tile.nearest = std::ranges::min(limits);
        tile.farthest = std::ranges::max(limits);
        tile.light.x.fill(0);
        if (const Overlay* const beams = rig.froxels.beams()) {
            beams->draw(tile);
        }
        for (int i = 0; i < int{batch_capacity}; ++i) {
            picture(tile.left + i % LightTile::width, tile.top + i / LightTile::width) = tile.light.x[i];
        }
    }
    return picture;
}

float total_of(const Image<float>& picture) {
    float sum = 0;
    for (const float pixel : picture.pixels()) {
        sum += pixel;
    }
    return sum;
}

/// The error of found values beside their references.
struct GlowErrors {
    std::vector<glm::dvec2> pairs;

    [[nodiscard]] double overall() const {
        glm::dvec2 sums{0, 0};
        for (const glm::dvec2 pair : pairs) {
            sums += glm::dvec2(std::abs(pair.x - pair.y), pair.y);
        }
        return sums.x / sums.y;
    }

    /// Relative. Those dimmer than the mean of the lit, such as at a cone's very edge, count against that
    /// mean.
    [[nodiscard]] double worst() const {
        glm::dvec2 lit{0, 0};
        for (const glm::dvec2 pair : pairs) {
            lit += glm::dvec2(pair.y, pair.y > 0 ? 1 : 0);
        }
        double largest = 0;
        for (const glm::dvec2 pair : pairs) {
            largest = std::max(largest, std::abs(pair.x - pair.y) / std::max(pair.y, lit.x / lit.y));
        }
        return largest;
    }
};

/// Whether a ray is more than that many pixels from the lamp, beyond the blur of its bulb.
bool clear_of_bulb(const FogRig& rig, glm::vec3 ray, float pixels) {
    return glm::distance(ray, glm::normalize(rig.lamps[0].position)) > pixels * rig.moment.view.pixel_size(1);
}

}  // namespace

TEST_CASE("a lamp's glow in the froxels matches dense integration") {
    FogRig rig({640, 320});
    for (const Lamp& lamp :
         {Lamp{.position = {1, 1, -12}, .range = 15},
          Lamp{.position = {-9, 12, -40}, .range = 40, .direction = {1, -1, 0.4F}, .cone = 25}}) {
        rig.lamps = {lamp};
        rig.run();
        GlowErrors errors;
        for (int at = 0; at < 81 * 41; at += 13) {
            if (const glm::vec3 ray = rig.ray(at % 81, at / 81); clear_of_bulb(rig, ray, 40)) {
                errors.pairs.emplace_back(rig.seen(at % 81, at / 81).r, dense_lamp_glow(lamp, 0.01, ray));
            }
        }
        CHECK(errors.overall() < 0.03);
        CHECK(errors.worst() < 0.05);
    }
}

TEST_CASE("64 binned lamps equal brute force with under a quarter of the evaluations") {
    FogRig rig({320, 176});
    Random random(5);
    for (int i = 0; i < 64; ++i) {
        rig.lamps.push_back(
            {.position = {random.between(-50, 50), random.between(-10, 10), random.between(-120, 8)},
             .color = {random.unit(), random.unit(), random.unit()},
             .range = random.between(5, 25),
             .direction = {random.between(-1, 1), -0.3F, random.between(-1, 1)},
             .cone = i % 2 == 0 ? 180 : random.between(10, 90)});
    }
    rig.run();
    const std::vector<glm::vec4> binned = rig.picture();
    const std::size_t evaluations = rig.froxels.lamp_evaluations();
    rig.moment.techniques.binned_lamps = false;
    rig.run();
    CHECK(std::ranges::count_if(binned, [](glm::vec4 cell) { return cell.r > 0; }) > 500);
    CHECK(std::ranges::equal(binned, rig.picture(), [](glm::vec4 a, glm::vec4 b) {
        return glm::distance(glm::vec3(a), glm::vec3(b)) <= 1e-4F * glm::length(glm::vec3(b)) + 1e-9F;
    }));
    CHECK(evaluations < rig.froxels.lamp_evaluations() / 4);

    rig.moment.techniques.binned_lamps = true;
    const std::vector<Lamp> once = rig.lamps;
    rig.lamps.insert(rig.lamps.end(), once.begin(), once.end());
    rig.run();
    CHECK(rig.froxels.lamp_evaluations() == 2 * evaluations);
}

TEST_CASE("a bulb does not sparkle as it moves among the froxels") {
    FogRig rig({320, 176});
    std::vector<float> totals;
    for (int step = 0; step < 24; ++step) {
        const float moved = static_cast<float>(step) * 0.08F;
        rig.lamps = {{.position = {moved, moved / 3, -30 - moved}, .range = 12}};
        rig.run();
        float total = 0;
        for (const glm::vec4 cell : rig.picture()) {
            total += cell.r;
        }
        totals.push_back(total * (30 + moved) * (30 + moved) * std::exp(0.01F * moved));
    }
    CHECK(std::ranges::max(totals) < 1.04F * std::ranges::min(totals));
}

TEST_CASE("a lamp's shadow settles over time, and its light leaves no trail") {
    FogRig rig({320, 176});
    const ShadowRule behind(rig.moment, [](glm::vec3 place) { return place.z < -19; });
    rig.lamps = {{.position = {0, 3, -20}, .range = 12}};
    rig.lamp_shadows = {&behind};
    rig.run(24);
    const double expected = dense_lamp_glow(rig.lamps[0], 0.01, rig.ray(20, 12), 19 / -rig.ray(20, 12).z);
    CHECK(relative_gap(rig.seen(20, 12).r, expected) < 0.05);
    rig.lamps[0].position.x = 14;
    rig.run();
    CHECK(rig.seen(20, 12).r == 0);
}

TEST_CASE("preintegrated lamps are within 5% of dense integration") {
    struct Case {
        const char* name;
        Lamp lamp;
        float density;
    };
    const std::array cases{
        Case{"across",
             {.position = {-8, 3, -20}, .range = 25, .direction = {1, -0.3F, 0.2F}, .cone = 20},
             0.01F},
        Case{"towards", {.position = {2, 1, -25}, .range = 40, .direction = {0, 0, 1}, .cone = 30}, 0.02F},
        Case{
            "torch", {.position = {0.4F, -0.4F, 0}, .range = 30, .direction = {0, 0, -1}, .cone = 18}, 0.03F},
        Case{
            "from behind", {.position = {1, 2, 12}, .range = 50, .direction = {0, 0, -1}, .cone = 35}, 0.02F},
        Case{"far",
             {.position = {-250, 60, -450}, .range = 600, .direction = {1, -0.2F, 0.4F}, .cone = 5},
             0.003F},
        Case{"in thick fog",
             {.position = {5, 9, 150}, .range = 900, .direction = {0, 0, -1}, .cone = 10},
             0.1F},
        Case{"hard", {.position = {0, 5, -14}, .range = 14, .cone = 60, .softness = 0.3F}, 0.01F},
        Case{"point", {.position = {2, 1, -12}, .range = 10}, 0.01F}};
    FogRig rig({640, 320});
    for (const Case& each : cases) {
        const std::string name = each.name;
        CAPTURE(name);
        rig.lamps = {each.lamp};
        rig.lamps[0].preintegrated = true;
        rig.moment.conditions.fog.density = each.density;
        rig.run();
        const Image<float> picture = beam_picture(rig);
        GlowErrors errors;
        for (int at = 0; at < 640 * 320; at += 397) {
            if (const glm::vec3 ray = ray_of_pixel(rig, at % 640, at / 640); clear_of_bulb(rig, ray, 12)) {
                errors.pairs.emplace_back(picture.pixels()[at],
                                          dense_lamp_glow(each.lamp, each.density, ray));
            }
        }
        CHECK(errors.overall() < 0.03);
        CHECK(errors.worst() < 0.05);
        CHECK(rig.froxels.lamp_evaluations() == 0);
    }
}

TEST_CASE("a beam is cut by each pixel's own depth") {
    FogRig rig;
    rig.lamps = {
        {.position = {-25, 0, -20}, .range = 60, .direction = {1, 0, 0}, .cone = 20, .preintegrated = true}};
    for (int y = 0; y < 64; ++y) {
        rig.depths(70, y) = 2;
        rig.depths(80, y) = 2;
        rig.depths(91, y) = 20;
    }
    rig.run();
    const Image<float> picture = beam_picture(rig);
    CHECK(picture(70, 31) == 0);
    CHECK(picture(80, 31) == 0);
    for (const int x : {69, 71, 79, 81, 90, 91}) {
        const glm::vec3 ray = ray_of_pixel(rig, x, 31);
        CHECK(relative_gap(picture(x, 31),
                           dense_lamp_glow(rig.lamps[0], 0.01, ray, rig.depths(x, 31) / -ray.z)) < 0.05);
    }
}

TEST_CASE("a moved beam leaves no trail, and without its tables it goes through the froxels") {
    FogRig rig;
    rig.lamps = {{.position = {-6, 8, -20}, .cone = 20, .preintegrated = true}};
    rig.run(3);
    CHECK(beam_picture(rig)(43, 32) > 0);
    rig.lamps[0].position.x = 6;
    rig.run();
    const Image<float> moved = beam_picture(rig);
    CHECK(moved(43, 32) == 0);
    rig.moment.previous.reset();
    rig.run();
    CHECK(beam_picture(rig) == moved);

    rig.moment.techniques.preintegrated_lamps = false;
    rig.run();
    CHECK(rig.froxels.beams() == nullptr);
    CHECK(relative_gap(rig.seen(10, 5).r, moved(80, 40)) < 0.25);
}

TEST_CASE("multiple scattering gives a narrow beam a faint sheath") {
    FogRig rig;
    rig.lamps = {
        {.position = {-60, 0, -50}, .range = 150, .direction = {1, 0, 0}, .cone = 3, .preintegrated = true}};
    rig.run();
    CHECK(beam_picture(rig)(64, 24) == 0);
    rig.moment.techniques.multiple_scattering = true;
    rig.run();
    const Image<float> picture = beam_picture(rig);
    CHECK(picture(64, 24) > 0.01F * picture(64, 32));
    CHECK(picture(64, 24) < 0.15F * picture(64, 32));
}

TEST_CASE("a beam glows inside cloud, and is hidden by cloud in front") {
    FogRig rig;
    rig.moment.conditions.fog.density = 0;
    rig.lamps = {
        {.position = {-60, 0, -50}, .range = 150, .direction = {1, 0, 0}, .cone = 8, .preintegrated = true}};
    rig.run();
    CHECK(total_of(beam_picture(rig)) == 0);
    const std::vector<float> even(rig.columns.x.size(), 0.002F);
    rig.cloud = {1, even, even, even, even};
    rig.run();
    const double expected =
        dense_lamp_glow(rig.lamps[0], 0.002, ray_of_pixel(rig, 64, 32)) * std::exp(0.002 * 60);
    CHECK(relative_gap(beam_picture(rig)(64, 32), expected) < 0.05);

    rig.cloud = {};
    rig.lamps[0].position.z = -300;
    rig.run();
    CHECK(total_of(beam_picture(rig, 0.8F)) > 0);
    rig.moment.conditions.fog.density = 0.001F;
    rig.lamps[0].position.z = -600;
    rig.run();
    CHECK(relative_gap(total_of(beam_picture(rig, 0.8F)), 0.2 * total_of(beam_picture(rig))) < 0.01);
}

}  // namespace rr::fx::atmos::fog_test
