#include <retroraster/weather/light_bake.hpp>

#include <retroraster/checks.hpp>
#include <retroraster/fail.hpp>

#include "kit/vectors.hpp"
#include "weather/bake/oven.hpp"

namespace rr::fx::weather {
namespace {

/// The sine of the lowest sun that is baked.
constexpr float lowest_sun = 0.08F;

void require_box(std::string_view field, const Bounds& bounds) {
    if (bounds.empty()) {
        fail("{} is empty, but must hold the places to light", field);
    }
    require_finite(field, bounds.low);
    require_finite(field, bounds.high);
}

void require_at_most(std::string_view field, std::size_t count, std::size_t most) {
    if (count > most) {
        fail("{} has {} entries, but may have at most {}", field, count, most);
    }
}

void check_description(const LightBakeDescription& description) {
    require_box("bounds", description.bounds);
    require_within("spacing", description.spacing, 0.1F, 1000);
    require_at_most("interiors", description.interiors.size(), LightBake::max_interiors);
    require_at_most("night_lamps", description.night_lamps.size(), max_lamps);
    require_at_most("cube_maps", description.cube_maps.size(), LightBake::max_cube_maps);
    require_at_most("suns", description.suns.size(), most_suns);
    for (const Bounds& interior : description.interiors) {
        require_box("one of interiors", interior);
    }
    try {
        atmos::check(description.night_lamps);
    } catch (const Error& error) {
        fail("night_{}", error.what());
    }
    for (const glm::vec3 position : description.cube_maps) {
        require_finite("one of cube_maps", position);
    }
    for (const glm::vec3 sun : description.suns) {
        require_finite("one of suns", sun);
        require_positive("the y of one of suns", sun.y);
    }
    check_cube_side(description.cube_side);
}

/// At even times from sunrise to sunset.
std::vector<glm::vec3> suns_of_day(const Almanac& almanac) {
    // A polar day's first and last suns stay apart, and a polar night still has a moon to bounce.
    double half_day = 11;
    while (half_day > 3 && heavens_at(12 + half_day, almanac).sun.y < lowest_sun) {
        half_day -= 1.0 / 16;
    }
    std::vector<glm::vec3> suns;
    for (std::size_t i = 0; i < most_suns; ++i) {
        const glm::vec3 sun =
            heavens_at(12 + half_day * (2 * static_cast<double>(i) / (most_suns - 1) - 1), almanac).sun;
        suns.emplace_back(sun.x, std::max(sun.y, lowest_sun), sun.z);
    }
    return suns;
}

BakedCube cube_at(const Oven& oven, glm::vec3 position) {
    const int side = oven.description.cube_side;
    BakedCube cube{position, side, std::vector<RayHit>(6 * side * side)};
    const auto place = [&](int texel) {
        return static_cast<float>(2 * texel + 1) / static_cast<float>(side) - 1;
    };
    oven.scheduler.for_each(6 * side, true, [&](int row, int /*thread*/) {
        std::array<glm::vec3, largest_cube_side> directions{};
        for (int column = 0; column < side; ++column) {
            directions[column] = glm::normalize(cube_direction(row / side, place(column), place(row % side)));
        }
        oven.look(position, std::span(directions).first(side), Bounds::infinity,
                  std::span(cube.texels).subspan(row * side));
    });
    return cube;
}

std::shared_ptr<const LightBake::Body> baked(const RayTracer& world,
                                             const LightBakeDescription& description) {
    check_description(description);
    std::vector<glm::vec3> suns =
        description.suns.empty() ? suns_of_day(description.almanac) : description.suns;
    for (glm::vec3& sun : suns) {
        sun = glm::normalize(sun);
    }
    raster::Scheduler scheduler(description.execution);
    const Oven oven{world, description, scheduler, bake_kernels_for(description.execution.isa)};

    auto body =
        std::make_shared<LightBake::Body>(LightBake::Body{description.bounds, Lattice(plan_grid(oven))});
    Survey survey = survey_from_sites(oven, body->lattice);
    find_walls(oven, body->lattice, survey);
    body->lattice.settle(survey.sights);
    body->frames = light_probes(oven, body->lattice, survey, suns);
    body->sights = std::move(survey.sights);
    body->suns = std::move(suns);
    for (const Lamp& lamp : description.night_lamps) {
        body->lamps.push_back({lamp.position, lamp.color});
    }
    std::ranges::sort(body->lamps, {}, [](const BakedLamp& lamp) {
        return std::array{lamp.position.x, lamp.position.y, lamp.position.z,
                          lamp.color.x,    lamp.color.y,    lamp.color.z};
    });
    for (const glm::vec3 position : description.cube_maps) {
        body->cubes.push_back(cube_at(oven, position));
    }
    return body;
}

}  // namespace

void check_cube_side(int side) {
    if (side < smallest_cube_side || side > largest_cube_side ||
        !std::has_single_bit(static_cast<unsigned>(side))) {
        fail("cube_side is {}, but must be a power of two from {} to {}", side, smallest_cube_side,
             largest_cube_side);
    }
}

std::span<const BakedCube> cubes_of(const LightBake& bake) {
    return bake ? std::span(bake.body()->cubes) : std::span<const BakedCube>{};
}

}  // namespace rr::fx::weather

namespace rr::fx {

LightBake::LightBake(const RayTracer& world, const LightBakeDescription& description)
    : body_(weather::baked(world, description)) {}

std::size_t LightBake::probe_count() const {
    return body_ ? std::ranges::count_if(body_->sights, &weather::Sight::live) : 0;
}

}  // namespace rr::fx
