#include <numbers>
#include <tuple>

#include <doctest/doctest.h>

#include <retroraster/testing/doctest.hpp>

#include "support/allocations.hpp"
#include "weather/rain_rig.hpp"

namespace rr::fx::weather::rain_test {
namespace {

using Kind = Flock::Kind;
constexpr glm::vec3 ahead{0, 0, -1};

/// A floor 1.5 m below the eye, and a shed whose top is 0.5 m below it and whose wall faces it.
void build_yard(RainRig& rig, glm::vec3 eye = {0, 0, 0}) {
    rig.boxes = {{eye + glm::vec3(-90, -9, -90), eye + glm::vec3(90, -1.5F, 90)},
                 {eye + glm::vec3(0, -2, -6), eye + glm::vec3(3, -0.5F, -3)}};
    rig.look(eye, {0, -0.3F, -1});
}

double streak_count(const RainRig& rig) {
    return static_cast<double>(rig.streaks().size());
}

/// The mean and the standard deviation of the slopes of the streaks near the middle of the picture.
glm::dvec2 slant_of_streaks(const RainRig& rig) {
    glm::dvec3 sums(0);
    for (const Stroke& stroke : rig.streaks()) {
        if (glm::distance(stroke.center, rig.moment.view.center()) < 30) {
            sums += glm::dvec3(1, stroke.slope, stroke.slope * stroke.slope);
        }
    }
    REQUIRE(sums.x > 100);
    sums /= sums.x;
    return {sums.y, std::sqrt(std::max(sums.z - sums.y * sums.y, 0.0))};
}

TEST_CASE("strokes are sorted stably by pass and from far to near, however many they and the threads are") {
    Random random(5);
    for (const int threads : {1, 3}) {
        raster::Scheduler scheduler({.threads = threads});
        for (const std::size_t room : {0, 7, 3000}) {
            std::array<StrokeRun, 23> runs;
            StrokeList list(runs.size() * room);
            std::vector<std::uint32_t> expected;
            for (std::size_t index = 0; index < runs.size(); ++index) {
                runs[index] = {index * room, random.next() % (room + 1)};
                for (std::size_t i = 0; i < runs[index].count; ++i) {
                    expected.push_back(static_cast<std::uint32_t>(runs[index].first + i));
                    list.keys[expected.back()] = {static_cast<float>(random.below(32768)) / 512,
                                                  static_cast<std::int16_t>(i), 0,
                                                  static_cast<RainPass>(random.next() % rain_pass_count)};
                }
            }
            std::ranges::sort(expected, {}, [&](std::uint32_t number) {
                return std::tuple(list.keys[number].pass, -list.keys[number].distance, number);
            });
            list.sort(runs, scheduler);
            std::vector<std::uint32_t> sorted;
            for (std::size_t which = 0; which < rain_pass_count; ++which) {
                const StrokeList::Pass pass = list.pass(static_cast<RainPass>(which));
                sorted.insert(sorted.end(), pass.numbers.begin(), pass.numbers.end());
                CHECK(std::ranges::equal(pass.numbers, std::span(pass.tops, pass.numbers.size()),
                                         [&](std::uint32_t number, int top) {
                                             return list.keys[number].top == top &&
                                                    list.keys[number].pass == static_cast<RainPass>(which);
                                         }));
            }
            CHECK(sorted == expected);
        }
    }
}

TEST_CASE("each of the rain's passes runs from far to near, and is the same on any number of threads") {
    RainRig alone({320, 180});
    RainRig shared({320, 180}, 3);
    for (RainRig* rig : {&alone, &shared}) {
        rig->rainfall = {.drops = 20000, .width = 3};
        rig->fall.eddies = 0.5F;
        build_yard(*rig);
        rig->advance(5);
    }
    const StrokeList& list = shared.downpour->strokes();
    for (std::size_t index = 0; index < rain_pass_count; ++index) {
        CAPTURE(index);
        const auto pass = static_cast<RainPass>(index);
        const std::span numbers = list.pass(pass).numbers;
        CHECK(numbers.size() >= 5);
        CHECK(std::ranges::equal(numbers, alone.downpour->strokes().pass(pass).numbers));
        CHECK(std::ranges::all_of(numbers,
                                  [&](std::uint32_t number) { return list.keys[number].pass == pass; }));
        CHECK(std::ranges::adjacent_find(numbers, [&](std::uint32_t first, std::uint32_t second) {
                  return list.strokes[second].distance > list.strokes[first].distance + 0.002F;
              }) == numbers.end());
    }
    CHECK_SAME_PIXELS(shared.paint(list), alone.paint(alone.downpour->strokes()));
    CHECK(test::allocations_in([&] { shared.advance(20); }) == 0);
}

TEST_CASE("as many drops are in view at any speed of the camera") {
    RainRig rig;
    rig.look({0, 0, 0}, ahead);
    rig.advance();
    const double at_rest = streak_count(rig);
    glm::vec3 eye(0);
    for (const float speed : {2.0F, 40.0F, 900.0F, 30000.0F}) {
        for (int frame = 0; frame < 20; ++frame) {
            eye += glm::vec3(0.6F, 0.1F, -0.8F) * (speed / 60);
            rig.look(eye, ahead);
            rig.advance();
        }
        CAPTURE(speed);
        CHECK(rig.places_of(Kind::drops).size() == rig.rainfall.drops);
        CHECK(streak_count(rig) == doctest::Approx(at_rest).epsilon(0.08));
    }
}

TEST_CASE("the number of streaks follows the amount of rain, and each comes in faintly") {
    RainRig rig;
    rig.look({0, 0, 0}, ahead);
    rig.advance();
    const double in_full = streak_count(rig);
    rig.moment.step = 0;
    double last_light = 0;
    for (int step = 0; step <= 10; ++step) {
        rig.fall.amount = 0.25F + 0.001F * static_cast<float>(step);
        rig.downpour->advance(rig.frame());
        const double light = light_in(rig.paint(rig.downpour->strokes()));
        CHECK((step == 0 || (light >= last_light && light < 1.01 * last_light)));
        last_light = light;
    }
    CHECK(streak_count(rig) == doctest::Approx(0.26 * in_full).epsilon(0.12));
}

TEST_CASE("streaks slant as the rain does, and eddies scatter them") {
    for (const float slant : {-0.45F, 0.0F, 0.2F}) {
        RainRig rig;
        rig.fall.velocity.x = 9 * slant;
        rig.look({0, 0, 0}, ahead);
        rig.advance(8);
        CHECK(std::abs(slant_of_streaks(rig).x - double{slant}) < 0.01);
        CHECK(slant_of_streaks(rig).y < 0.035);
        rig.fall.eddies = 0.9F;
        rig.advance(8);
        CHECK(slant_of_streaks(rig).y == doctest::Approx(0.11).epsilon(0.25).scale(0));
    }
}

TEST_CASE("no rain falls or splashes under a roof, and its edge drips") {
    RainRig rig;
    build_yard(rig);
    rig.roofs = {{{-50, 2, -8}, {50, 2.1F, 50}}};
    rig.look({0, 0, 0}, ahead);
    rig.advance(20);
    const std::vector<Stroke> streaks = rig.streaks();
    CHECK(streaks.size() > 300);
    const atmos::Lens lens = atmos::Lens::of(rig.moment.view);
    CHECK(std::ranges::none_of(streaks, [&](const Stroke& stroke) {
        const glm::vec3 middle = glm::normalize(lens.at(stroke.center.x, stroke.center.y)) * stroke.distance;
        return middle.z > -7.95F && middle.y < 2;
    }));
    const std::vector<glm::dvec3> crowns = rig.places_of(Kind::crowns);
    CHECK(crowns.size() > 20);
    CHECK(std::ranges::all_of(crowns, [](glm::dvec3 place) { return place.z < -8; }));
    const std::vector<glm::dvec3> drips = rig.places_of(Kind::drips);
    CHECK(drips.size() > 20);
    CHECK(std::ranges::all_of(
        drips, [](glm::dvec3 place) { return std::abs(place.z + 8) < 0.06 && place.y < 2.1; }));
}

/// The hits of a second in the yard.
struct HitTally {
    int floor = 0, roof = 0, elsewhere = 0;
    int in_patch = 0;  ///< 3 square metres of the floor.

    explicit HitTally(RainTechniques techniques) {
        RainRig rig({320, 180});
        rig.rainfall.techniques = techniques;
        rig.fall.velocity.z = -4;  // Into the shed's wall.
        build_yard(rig);
        for (int frame = 0; frame < 60; ++frame) {
            rig.advance();
            for (const Flock& flock : rig.downpour->flocks()) {
                std::ranges::for_each(flock.hits, [this](const DropHit& hit) { add(hit.position); });
            }
        }
    }

    void add(glm::vec3 at) {
        if (std::abs(at.y + 1.5F) < 0.02F) {
            ++floor;
        } else if (std::abs(at.y + 0.5F) < 0.02F && at.x > -0.05F && at.z < -2.95F) {
            ++roof;
        } else {
            ++elsewhere;
        }
        in_patch += at.x > -1.7F && at.x < -0.2F && at.z < -2.5F && at.z > -4.5F ? 1 : 0;
    }
};

TEST_CASE("drops splash on floors and roofs at the rate that they fall, and never on walls") {
    const HitTally usual(RainTechniques{});
    CHECK(usual.floor > 300);
    CHECK(usual.roof > 50);
    CHECK(usual.elsewhere == 0);
    CHECK(HitTally(RainTechniques{.slope_test = false}).elsewhere > 15);
    CHECK(HitTally(RainTechniques{.splashes = false}).floor == 0);

    // Each cylinder's drops over its volume, times their speed and the patch's area.
    const double near = 0.17 / (4 * 4 * 5.5);
    const double others = 0.43 / (11 * 11 * 11) + 0.4 / (27 * 27 * 22);
    const double flow = 6000 / std::numbers::pi * 9 * 3;
    CHECK(usual.in_patch == doctest::Approx((near + others) * flow).epsilon(0.25));
    CHECK(HitTally(RainTechniques{.near_drops = false}).in_patch < usual.in_patch / 3);
}

TEST_CASE("a drop between a red and a blue lamp is red on one side and blue on the other") {
    RainRig rig;
    rig.look({0, 0, 0}, ahead);
    rig.light.sky = {0, 0, 0};
    const std::array<atmos::ShadowedLamp, 2> lamps{
        {{{{.position = {-1, 0, -1}, .color = {1, 0, 0}}, {0, 0, 0}}},
         {{{.position = {1, 0, -1}, .color = {0, 0, 1}}, {0, 0, 0}}}}};
    rig.light.lamps = lamps;
    const Image<Rgba8> picture = rig.paint(rig.strokes_of_drop({0, -0.1F, -1}, 0.06F));
    const ImageView<const Rgba8> left = picture.view().crop({0, 0, 80, 96});
    const ImageView<const Rgba8> right = picture.view().crop({80, 0, 160, 96});
    CHECK(light_in(left, &Rgba8::r) > 2 * light_in(left, &Rgba8::b));
    CHECK(light_in(right, &Rgba8::b) > 2 * light_in(right, &Rgba8::r));
    CHECK(light_in(picture) == 0);
}

TEST_CASE("a lamp lights a drop most from behind, and a lamp behind the eye hardly at all") {
    RainRig rig;
    rig.look({0, 0, 0}, ahead);
    rig.light.sky = {0, 0, 0};
    // Each is 3 m from the drop, where a white wall would have a radiance of about 0.1.
    const auto lit_from = [&](float z) {
        const std::array<atmos::ShadowedLamp, 1> lamp{
            {{{{.position = {0, 0, z}, .color = {1, 1, 1}}, {0, 0, 0}}}}};
        rig.light.lamps = lamp;
        return rig.strokes_of_drop({0, 0, -1}, 0.003F).strokes[0].color.g;
    };
    const float against_lamp = lit_from(-4);
    const float with_lamp = lit_from(2);
    rig.light.lamps = {};
    rig.light.sky = glm::vec3(0.01F);
    CHECK(with_lamp > 0);
    CHECK(against_lamp > 15 * with_lamp);
    CHECK(with_lamp < rig.strokes_of_drop({0, 0, -1}, 0.003F).strokes[0].color.g);
}

/// The first three bands of the real spherical harmonics.
std::array<double, 9> nine_harmonics(glm::dvec3 v) {
    return {0.282095,
            0.488603 * v.y,
            0.488603 * v.z,
            0.488603 * v.x,
            1.092548 * v.x * v.y,
            1.092548 * v.y * v.z,
            0.315392 * (3 * v.z * v.z - 1),
            1.092548 * v.x * v.z,
            0.546274 * (v.x * v.x - v.y * v.y)};
}

TEST_CASE("each vertex of a drop holds the light of all nine harmonics, for every normal that it can have") {
    RainRig rig;
    rig.look({0, 0, 0}, ahead);
    rig.light.sky = {0, 0, 0};
    const glm::vec3 lamp_at{0.4F, 0.5F, -0.6F};
    const std::array<atmos::ShadowedLamp, 1> lamp{{{{{.position = lamp_at}, {0, 0, 0}}}}};
    rig.light.lamps = lamp;
    const StrokeList list = rig.strokes_of_drop({0, 0, -1}, 0.06F);
    REQUIRE(list.pass(RainPass::near_drops).numbers.size() == 1);
    for (const bool head : {true, false}) {
        const auto& terms = head ? list.lights[0].head : list.lights[0].tail;
        const auto source = nine_harmonics(glm::normalize(lamp_at - glm::vec3(0, head ? 0 : 0.235F, -1)));
        const auto share_at = [&](double u) {
            const double w = std::sqrt(1 - u * u);
            const auto normal = nine_harmonics({u, 0, w});
            double expected = 0;
            for (std::size_t i = 0; i < 9; ++i) {
                constexpr std::array<double, 9> bands{1, 0.4, 0.4, 0.4, 0.1, 0.1, 0.1, 0.1, 0.1};
                expected += bands[i] * source[i] * normal[i];
            }
            const std::array basis{1.0, u, w, u * w, u * u - w * w};
            double found = 0;
            for (std::size_t i = 0; i < equator_terms; ++i) {
                found += basis[i] * double{terms[i].g};
            }
            return found / expected;
        };
        for (const double u : {-1.0, -0.6, 0.3, 0.9}) {
            CHECK(share_at(u) == doctest::Approx(share_at(0)).epsilon(0.002));
        }
    }
    CHECK(list.lights[0].tail[0].g > 1.1F * list.lights[0].head[0].g);
}

TEST_CASE("a streak's light goes by its area, wherever it falls among the pixels or on a wide screen") {
    RainRig rig({420, 90});
    rig.look({0, 0, 0}, ahead, 45);
    const auto area = [](float width) { return double{width * (0.235F + width)}; };
    for (const float slant : {0.0F, 0.4F, 2.5F}) {
        rig.fall.velocity = glm::normalize(glm::vec3(slant, -1, 0)) * 9.0F;
        const double usual = light_in(rig.paint(rig.strokes_of_drop({0, 0, -1}, 0.005F))) / area(0.005F);
        REQUIRE(usual > 0);
        for (const float width : {0.002F, 0.005F, 0.016F}) {
            for (const float x : {0.002F, 0.005F, 0.9F, -1.55F, 1.8F}) {
                CAPTURE(slant);
                CAPTURE(width);
                CAPTURE(x);
                CHECK(light_in(rig.paint(rig.strokes_of_drop({x, 0, -1}, width))) / area(width) ==
                      doctest::Approx(usual).epsilon(0.03));
            }
        }
    }
}

TEST_CASE("a streak is hidden by nearer surfaces, pixel by pixel, and dimmed by fog") {
    RainRig rig;
    rig.look({0, 0, 0}, ahead);
    const auto drop = [&] { return rig.paint(rig.strokes_of_drop({0, -0.12F, -2}, 0.01F)); };
    CHECK(rig.strokes_of_drop({0, 0.55F, -1}, 0.003F).keys[0].bottom < 0);  // Just above the frame.
    const Image<Rgba8> whole = drop();
    rig.boxes = {{{-1, -1, -1.5F}, {1, 0, -1.4F}}};
    rig.look({0, 0, 0}, ahead);
    const Image<Rgba8> half = drop();
    CHECK(light_in(half) == light_in(whole.view().crop({0, 0, 160, 48})));
    CHECK(light_in(half) > 0.3 * light_in(whole));
    CHECK(light_in(half) < 0.7 * light_in(whole));

    rig.fog = {.slices = 4, .stride = rig.columns.stride, .cells = {}};
    rig.fog.cells.assign(rig.fog.locate(0, rig.columns.count.height, 0), {.transmittance = 0.5F});
    CHECK(light_in(drop()) == doctest::Approx(0.55 * light_in(half)).epsilon(0.1));
}

TEST_CASE("after ten hours and 10 km, drops move as evenly and splash as truly as at the start") {
    const glm::vec3 eye{8000, 20, -6000};
    RainRig rig;
    rig.moment.time = 36000;
    rig.look({0, 0, 0}, ahead);
    rig.advance();
    build_yard(rig, eye);
    rig.advance(15);
    const std::vector<glm::dvec3> before = rig.places_of(Kind::drops);
    rig.fall.velocity.x = 0.006F;  // A tenth of what a float can tell apart there, in a frame.
    rig.advance();
    const std::vector<glm::dvec3> after = rig.places_of(Kind::drops);
    std::size_t even = 0;
    for (std::size_t i = 0; i < after.size(); ++i) {
        even += std::abs(after[i].x - before[i].x - 1e-4) < 5e-6 ? 1 : 0;
    }
    CHECK(even > after.size() * 99 / 100);
    const std::vector<glm::dvec3> crowns = rig.places_of(Kind::crowns);
    CHECK(crowns.size() > 50);
    CHECK(std::ranges::all_of(
        crowns, [](glm::dvec3 place) { return std::abs(std::abs(place.y - 19) - 0.5) < 0.02; }));
}

TEST_CASE("every instruction set draws the same rain") {
    const auto picture_on = [](Isa isa) {
        RainRig rig({160, 96}, 1, isa);
        rig.rainfall.width = 4;
        rig.rainfall.techniques.splashes = false;
        rig.fall = {.amount = 0.7F, .velocity = {3, -9, 1}, .eddies = 0.5F};
        build_yard(rig);
        rig.advance(3);
        return rig.paint(rig.downpour->strokes());
    };
    const Image<Rgba8> best = picture_on(Isa::best);
    for (const Isa isa : available_isas()) {
        CHECK_SAME_PIXELS(picture_on(isa), best, PixelTolerance{.levels = 2, .pixels = 15});
    }
}

}  // namespace
}  // namespace rr::fx::weather::rain_test
