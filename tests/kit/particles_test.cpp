#include <retroraster/kit/particles.hpp>

#include <array>
#include <cmath>
#include <numbers>

#include "support/allocations.hpp"
#include "support/errors.hpp"
#include "support/space.hpp"

namespace rr::test {
namespace {

using Shape = Emitter::Shape;

glm::vec3 place_of(const ParticleSystem& system, std::size_t index) {
    const auto all = system.arrays();
    return {all.x[index], all.y[index], all.z[index]};
}

glm::vec3 velocity_of(const ParticleSystem& system, std::size_t index) {
    const auto all = system.arrays();
    return {all.velocity_x[index], all.velocity_y[index], all.velocity_z[index]};
}

/// The part of the particles for whose index `test` holds.
double share_of(const ParticleSystem& system, const auto& test) {
    double count = 0;
    for (std::size_t index = 0; index < system.size(); ++index) {
        count += test(index) ? 1 : 0;
    }
    return count / static_cast<double>(system.size());
}

void run_in_steps(ParticleSystem& system, double seconds, int steps) {
    for (int step = 0; step < steps; ++step) {
        system.update(seconds / steps);
    }
}

std::vector<Billboard> cards_of(const ParticleSystem& system) {
    std::vector<Billboard> cards(system.size());
    system.write_billboards(cards);
    return cards;
}

TEST_CASE("particles fly by the closed form, in steps of any length") {
    const glm::dvec3 gravity{1, -9, 0};
    const glm::dvec3 wind{0, 0, 2};
    const glm::dvec3 start{3, 5, -1};
    for (const double drag : {0.0, 0.01, 1.5, 300.0}) {
        for (const int steps : {1, 7, 180}) {
            ParticleSystem system(
                {.emitter = {.rate = 0}, .forces = {gravity, wind, static_cast<float>(drag)}});
            system.spawn({.velocity = start, .lifetime = forever, .spin = 5});
            run_in_steps(system, 3, steps);
            const double coasting = drag == 0 ? 3 : -std::expm1(-3 * drag) / drag;
            const double falling = drag == 0 ? 4.5 : (3 - coasting) / drag;
            CHECK(gap(place_of(system, 0), start * coasting + gravity * falling + wind * 3.0) < 3e-4);
            CHECK(gap(velocity_of(system, 0), start * std::exp(-3 * drag) + gravity * coasting) < 2e-4);
            CHECK(std::abs(system.arrays().angle[0] - (15 - 4 * std::numbers::pi)) < 1e-4);
        }
    }
}

TEST_CASE("births are evenly spaced in time and along the emitter's way, at any frame rate") {
    for (const int steps : {1, 3, 250}) {
        ParticleSystem system({.emitter = {.rate = 100, .spread = 0, .speed = 1, .lifetime = 1.0025F}});
        system.update(0);
        for (int step = 1; step <= steps; ++step) {
            system.emitter.position.x = 2.005F * static_cast<float>(step) / static_cast<float>(steps);
            system.update(2.005 / steps);
        }
        REQUIRE(system.size() == 100);
        for (std::size_t index = 0; index < 100; ++index) {
            const double born = static_cast<double>(101 + index) / 100;
            REQUIRE(gap(place_of(system, index), {born, 2.005 - born, 0}) < 1e-4);
        }
    }
}

TEST_CASE("an emitter lends its velocity, and a jump leaves no trail") {
    ParticleSystem system({.emitter = {.rate = 10, .speed = 0, .inherit = 0.5F, .lifetime = forever}});
    system.update(0);
    system.jump_to({50, 0, 0});
    system.update(1);
    CHECK(share_of(system,
                   [&](std::size_t index) { return place_of(system, index) == glm::vec3(50, 0, 0); }) == 1);
    system.emitter.position.y = 4;
    system.update(1);
    CHECK(velocity_of(system, 19) == glm::vec3(0, 2, 0));
}

TEST_CASE("bursts come once or repeat, until the duration is over") {
    for (const int steps : {1, 8, 77}) {
        ParticleSystem system(
            {.emitter = {.rate = 0, .bursts = {{100}, {7, 0.5F, 0.25F}}, .duration = 1.5F, .lifetime = 3}});
        CHECK_FALSE(system.finished());
        run_in_steps(system, 2, steps);
        CHECK(system.size() == 128);
        CHECK_FALSE(system.finished());
        system.update(3);
        CHECK(system.finished());
    }
}

TEST_CASE("a full system makes no more, however much is asked of it") {
    ParticleSystem system({.capacity = 37, .emitter = {.rate = 1e12F, .bursts = {{1 << 30, 0, 1e-5F}}}});
    system.update(1e6);
    CHECK(system.size() == 37);
    CHECK(system.burst(5) == 0);
    CHECK_FALSE(system.spawn({}));
    system.reset();
    CHECK(system.burst(50) == 37);
    ParticleSystem none({.capacity = 0});
    none.update(1);
    CHECK(cards_of(none).empty());
}

TEST_CASE("the dead leave the others in order, with all that is theirs") {
    for (const Isa isa : available_isas()) {
        ParticleSystem system({.emitter = {.rate = 0}, .isa = isa});
        rr::Random random(6);
        std::vector<std::uint32_t> survivors;
        for (std::uint32_t id = 0; id < 250; ++id) {
            const auto mark = static_cast<float>(id);
            system.spawn({.position = glm::vec3(mark),
                          .lifetime = 2,
                          .width = mark,
                          .color = {static_cast<std::uint8_t>(id)}});
            if (id / 40 == 2 || (id / 40 != 4 && random.below(2) == 0)) {
                survivors.push_back(id);
            } else {
                system.arrays().lifetime[id] = 0;
            }
        }
        system.update(1);
        const auto all = system.arrays();
        REQUIRE(std::ranges::equal(all.id, survivors));
        CHECK(share_of(system, [&](std::size_t index) {
                  const auto mark = static_cast<float>(all.id[index]);
                  return place_of(system, index) == glm::vec3(mark) && all.width[index] == mark &&
                         all.color[index].r == all.id[index];
              }) == 1);
    }
}

TEST_CASE("emitters fill their shapes and cones evenly") {
    struct Case {
        Shape shape;
        int dimensions;
        float (*reach)(glm::vec3);  ///< 1 on the shape's surface.
    };
    const std::array<Case, 4> cases{{
        {Shape::box, 3,
         [](glm::vec3 at) { return std::max({std::abs(at.x), std::abs(at.y), std::abs(at.z)}); }},
        {Shape::sphere, 3, [](glm::vec3 at) { return glm::length(at); }},
        {Shape::disc, 2, [](glm::vec3 at) { return std::hypot(at.x, at.z) + 1e3F * std::abs(at.y); }},
        {Shape::cylinder, 3, [](glm::vec3 at) { return std::max(std::hypot(at.x, at.z), std::abs(at.y)); }},
    }};
    for (const Case& given : cases) {
        ParticleSystem system(
            {.capacity = 4000,
             .emitter = {
                 .shape = given.shape, .size = {2, 4, 6}, .direction = {0, 0, 2}, .spread = 2, .speed = 3}});
        const auto within = [&](float limit) {
            return share_of(system, [&](std::size_t index) {
                return given.reach(place_of(system, index) / glm::vec3(1, 2, 3)) < limit;
            });
        };
        const auto heading_within = [&](double angle) {
            return share_of(system, [&](std::size_t index) {
                return velocity_of(system, index).z > 3 * std::cos(angle);
            });
        };
        system.burst(4000);
        CHECK(within(1.001F) == 1);
        CHECK(std::abs(within(0.8F) - std::pow(0.8, given.dimensions)) < 0.03);
        CHECK(heading_within(2.001) == 1);
        CHECK(std::abs(heading_within(1) - (1 - std::cos(1)) / (1 - std::cos(2))) < 0.03);
        system.reset();
        system.emitter.hollow = true;
        system.burst(500);
        CHECK(within(1.001F) - within(0.999F) == 1);
    }
}

TEST_CASE("an emitter turns as a whole, and can throw outwards") {
    ParticleSystem system({.emitter = {.shape = Shape::disc,
                                       .size = {2, 0, 2},
                                       .hollow = true,
                                       .rotation = turn(std::numbers::pi_v<float> / 2, {1, 0, 0}),
                                       .spread = 0,
                                       .speed = 5,
                                       .outward_speed = 2}});
    system.burst(50);
    CHECK(share_of(system, [&](std::size_t index) {
              const glm::vec3 at = place_of(system, index);
              return std::abs(at.z) < 1e-5 &&
                     gap(velocity_of(system, index), at * 2.0F + glm::vec3(0, 0, 5)) < 1e-5;
          }) == 1);
}

TEST_CASE("a particle bounces to the height that theory gives, and comes to rest") {
    ParticleSystem system(
        {.emitter = {.rate = 0},
         .forces = {.gravity = {0, -10, 0},
                    .ground = ParticleGround{.plane = {{0, 1, 0}, {0, 3, 0}}, .bounce = 0.5F}}});
    system.spawn({.position = {0, 6, 0}, .velocity = {1, 0, 0}, .lifetime = forever});
    run_in_steps(system, 1.5, 900);
    CHECK(std::abs(place_of(system, 0).y - 2.25) < 0.02);
    system.update(8);
    const glm::vec3 resting = place_of(system, 0);
    run_in_steps(system, 1, 60);
    CHECK(gap(place_of(system, 0), resting) < 1e-5);
    CHECK(resting.y == doctest::Approx(1));
    CHECK(system.landings().empty());
}

TEST_CASE("a ground that kills says where each particle came down") {
    ParticleSystem system(
        {.emitter = {.rate = 0}, .forces = {.wind = {2, 0, 0}, .ground = ParticleGround{.kills = true}}});
    system.spawn({.position = {0, 1, 7}, .velocity = {0, -4, 0}, .lifetime = 9});
    system.spawn({.position = {0, 9, 0}, .velocity = {0, -4, 0}, .lifetime = 9});
    system.update(1);
    CHECK(system.size() == 1);
    REQUIRE(system.landings().size() == 1);
    CHECK(system.landings()[0] == glm::vec3(0.5F, 0, 7));
}

TEST_CASE("wrapped particles stay evenly round an emitter that moves at any speed") {
    for (const bool round : {false, true}) {
        ParticleSystem rain({.capacity = 4000,
                             .emitter = {.shape = round ? Shape::cylinder : Shape::box,
                                         .size = {20, 10, 20},
                                         .rate = 0,
                                         .bursts = {{4000}},
                                         .direction = {0, -1, 0},
                                         .speed = 9,
                                         .lifetime = forever},
                             .forces = {.wind = {3, 0, 1}, .wrap = ParticleVolume{{20, 10, 20}, round}}});
        for (const float stride : {0.0F, 0.7F, 13.0F, 333.0F}) {
            for (int step = 0; step < 10; ++step) {
                rain.emitter.position += glm::vec3(1, 0.3F, -0.6F) * stride;
                rain.update(0.05);
            }
            const auto within = [&](float limit) {
                return share_of(rain, [&](std::size_t index) {
                    const glm::vec3 at = glm::abs(place_of(rain, index) - rain.emitter.position);
                    return std::max(round ? std::hypot(at.x, at.z) : std::max(at.x, at.z), 2 * at.y) <
                           10 * limit;
                });
            };
            CHECK(rain.size() == 4000);
            CHECK(within(1.001F) == 1);
            CHECK(std::abs(within(0.8F) - 0.512) < 0.03);
            CHECK(std::abs(within(0.4F) - 0.064) < 0.015);
        }
    }
}

TEST_CASE("billboards take their colour, size and frame from the particle's age") {
    ParticleSystem system(
        {.emitter = {.rate = 0},
         .look = {
             .colors = {{0.25F, {0, 255, 255, 255}}, {0.75F, {200, 255, 55, 255}}, {0.75F, {0, 0, 0, 0}}},
             .sizes = {{0, 1}, {1, 5}},
             .aspect = 2,
             .flip_book = {.grid = {4, 2}, .frames = 6}}});
    system.spawn(
        {.position = {1, 2, 3}, .lifetime = 8, .width = 0.5F, .angle = 1, .color = {255, 80, 255, 100}});
    system.update(1);
    CHECK(cards_of(system)[0].color == Rgba8{0, 80, 255, 100});
    system.update(3);
    const Billboard card = cards_of(system)[0];
    CHECK(card.position == glm::vec3(1, 2, 3));
    CHECK(card.color == Rgba8{100, 80, 155, 100});
    CHECK(card.size == glm::vec2(1.5F, 3));
    CHECK(card.rotation == 1);
    CHECK(card.uv_low == glm::vec2(0.75F, 0));
    CHECK(card.uv_high == glm::vec2(1, 0.5F));
    system.update(3.5);
    CHECK(cards_of(system)[0].color == Rgba8{0, 0, 0, 0});
    CHECK(cards_of(system)[0].uv_low == glm::vec2(0.25F, 0.5F));
}

TEST_CASE("a flip book loops at its rate, or gives each particle one frame") {
    ParticleSystem system({.emitter = {.rate = 0, .lifetime = forever},
                           .look = {.flip_book = {.grid = {4, 1}, .per_second = 8}}});
    system.burst(100);
    for (const FlipBook::Play play : {FlipBook::Play::looping, FlipBook::Play::random}) {
        system.look.flip_book.play = play;
        const std::vector<Billboard> before = cards_of(system);
        system.update(0.625);
        const std::vector<Billboard> after = cards_of(system);
        const float shift = play == FlipBook::Play::looping ? 0.25F : 0;
        CHECK(share_of(system, [&](std::size_t index) {
                  return after[index].uv_low.x == std::fmod(before[index].uv_low.x + shift, 1.0F);
              }) == 1);
        CHECK(std::abs(share_of(system, [&](std::size_t index) { return after[index].uv_low.x == 0; }) -
                       0.25) < 0.05);
    }
}

TEST_CASE("streaks slant with the wind, and fade near the walls of their volume") {
    ParticleSystem system(
        {.forces = {.wind = {3, 0, 0}, .wrap = ParticleVolume{.fade = 5}}, .look = {.stretch = 0.5F}});
    system.spawn({.position = {0, 0, 9}, .velocity = {0, -4, 0}, .width = 0.25F});
    const Billboard card = cards_of(system)[0];
    CHECK(card.facing == Billboard::Facing::about_axis);
    CHECK(gap(card.axis, {0.6, -0.8, 0}) < 1e-6);
    CHECK(card.size == glm::vec2(0.25F, 2.75F));
    CHECK(card.color.a == 51);
}

TEST_CASE("particles are the same on every instruction set, and running them allocates nothing") {
    const auto bytes_after_a_while = [](Isa isa, std::uint64_t seed) {
        ParticleSystem system(
            {.seed = seed,
             .emitter = {.shape = Shape::sphere,
                         .rate = 700,
                         .spread = 3,
                         .spin = {-3, 3},
                         .other_color = Rgba8{200, 0, 9}},
             .forces = {{0, -9, 0}, {1, 0, 0}, 9, ParticleGround{}, ParticleVolume{{2, 9, 2}, true, 0.3F}},
             .look = {.sizes = {{0, 1}, {1, 3}},
                      .stretch = 0.1F,
                      .flip_book = {{3, 3}, 7, FlipBook::Play::looping}},
             .isa = isa});
        std::vector<Billboard> cards(system.capacity());
        CHECK(allocations_in([&] {
                  run_in_steps(system, 2, 50);
                  system.write_billboards(cards);
              }) == 0);
        std::vector<std::byte> bytes;
        for (const Billboard& card : cards) {
            const auto fields = std::as_bytes(std::span(&card, 1)).first(offsetof(Billboard, facing));
            bytes.insert(bytes.end(), fields.begin(), fields.end());
        }
        std::ranges::copy(std::as_bytes(system.landings()), std::back_inserter(bytes));
        return bytes;
    };
    const std::vector<std::byte> expected = bytes_after_a_while(Isa::portable, 1);
    for (const Isa isa : available_isas()) {
        CHECK(std::ranges::equal(bytes_after_a_while(isa, 1), expected));
    }
    CHECK_FALSE(std::ranges::equal(bytes_after_a_while(Isa::best, 2), expected));
}

TEST_CASE("a soft dot is solid in the middle and clear all round its edge") {
    const Texture dot = soft_dot(17);
    CHECK(dot.image()(8, 8) == white);
    CHECK(dot.image()(4, 8).a == 128);
    CHECK(dot.image()(0, 8).a == 0);
    CHECK(dot.image()(8, 16).a == 0);
}

TEST_CASE("senseless particle settings are refused by name") {
    CHECK_REFUSED(ParticleSystem({.capacity = std::size_t{1} << 30}), "capacity");
    CHECK_REFUSED(ParticleSystem({.emitter = {.rate = -1}}), "emitter.rate");
    CHECK_REFUSED(ParticleSystem({.emitter = {.bursts = {{1, 0, 0}}}}), "every");
    CHECK_REFUSED(ParticleSystem({.emitter = {.lifetime = {1, forever}}}), "emitter.lifetime");
    CHECK_REFUSED(ParticleSystem({.look = {.sizes = {{0.5F, 1}, {0.2F, 1}}}}), "look.sizes");
    CHECK_REFUSED(ParticleSystem({.look = {.flip_book = {{2, 2}, 5}}}), "frames");
    ParticleSystem system;
    CHECK_REFUSED(system.update(-1), "step");
    CHECK_REFUSED(system.spawn({.position = {NAN, 0, 0}}), "position");
    system.burst(3);
    CHECK_REFUSED(system.write_billboards({}), "3 particles");
    system.forces.drag = NAN;
    CHECK_REFUSED(system.update(1), "forces.drag");
}

}  // namespace
}  // namespace rr::test
