#include <limits>
#include <ostream>

#include <doctest/doctest.h>

#include "gx_emu/random_state.hpp"
#include "support/gx_canvas.hpp"
#include "support/same_pictures.hpp"

namespace rr::gx {
namespace {

/// Not a whole number of tiles, quads or vectors.
constexpr Size efb_size{149, 83};

/// Puts finite but absurd numbers into the parts of the state that are floats.
void spoil(test::Random& random, State& state) {
    const auto maybe_spoil = [&](float& number) {
        if (random.one_in(12)) {
            number =
                test::one_of(random, {0.0F, 1e-40F, 1e-9F, 3e3F, 1e9F, std::numeric_limits<float>::max()});
            number *= test::one_of(random, {-1.0F, 1.0F});
        }
    };
    for (Vec3* vector :
         {&state.projection.scale, &state.projection.shift, &state.viewport.scale, &state.viewport.centre,
          &state.lights[0].position, &state.lights[1].distance_falloff}) {
        maybe_spoil(vector->x);
        maybe_spoil(vector->y);
        maybe_spoil(vector->z);
    }
    for (MatrixRow& row : state.matrices.rows) {
        maybe_spoil(row[test::index_below(random, 4)]);
    }
    maybe_spoil(state.fog.a);
    maybe_spoil(state.fog.c);
    state.fog.b = random.bits() & max_depth;
    state.fog.shift = test::index_below(random, 32);
}

void draw_wild(Context& context, test::Random& random, const std::optional<Scissor>& scissor = {}) {
    State state = test::any_state(random, efb_size);
    if (random.one_in(2)) {
        spoil(random, state);
    }
    if (scissor) {
        state.scissor = *scissor;
        state.format = context.state().format;
    }
    test::RandomMesh mesh(random, 24);
    mesh.spoil(random);
    context.set(state);
    const Primitive primitive = test::any_up_to(random, Primitive::points);
    context.draw(primitive, mesh.vertices(random.one_in(2)));
}

/// Checks that `scene(context, random)` gives the same frames however the work is done.
void check_same_everywhere(auto scene) {
    const auto frames = [&](int tile_side, const Execution& execution) {
        Context context({.efb_size = efb_size, .tile_side = tile_side, .execution = execution});
        test::Random random(10);
        std::vector<test::GxPicture> pictures(25);
        for (test::GxPicture& picture : pictures) {
            scene(context, random);
            picture = test::picture_of(context);
        }
        return pictures;
    };
    const std::vector<test::GxPicture> expected = frames(64, {.threads = 1});
    const auto check_same = [&](int tile_side, const Execution& execution) {
        INFO(isa_name(execution.isa), ", ", execution.threads, " threads, tiles of ", tile_side);
        const std::vector<test::GxPicture> actual = frames(tile_side, execution);
        for (std::size_t frame = 0; frame < expected.size(); ++frame) {
            CAPTURE(frame);
            REQUIRE_SAME_EFB(actual[frame], expected[frame]);
        }
    };
    check_same(32, {.threads = 2});
    check_same(128, {.threads = 5});
    for (const Isa isa : available_isas()) {
        check_same(64, {.threads = 1, .isa = isa});
    }
    CHECK_FALSE(test::painted_area(expected.back().colors).empty());
}

TEST_CASE("arbitrary GX scenes give the same bytes on every instruction set, thread count and tile size") {
    check_same_everywhere(
        [](Context& context, test::Random& random) { test::draw_arbitrary_scene(context, random, 6); });
}

TEST_CASE("NaN, infinite and huge GX vertices give the same bytes everywhere too") {
    check_same_everywhere([](Context& context, test::Random& random) {
        for (int draw = 0; draw < 4; ++draw) {
            draw_wild(context, random);
        }
    });
}

TEST_CASE("no GX vertex or state draws outside the scissor") {
    test::Random random(11);
    Context context({.efb_size = efb_size, .format = EfbFormat::rgba6, .execution = {.threads = 2}});
    int rounds_that_drew = 0;
    for (int round = 0; round < 60; ++round) {
        const Point offset{2 * random.between(-9, 9), 2 * random.between(-9, 9)};
        const Rect area{random.between(0, 70), random.between(0, 40), random.between(71, efb_size.width),
                        random.between(41, efb_size.height)};
        const Clear background{test::any_color(random), max_depth / 2};
        context.clear(background);
        const test::GxPicture before = test::picture_of(context);
        for (int draw = 0; draw < 10; ++draw) {
            draw_wild(context, random, Scissor{area.moved(offset), offset});
        }
        rounds_that_drew += context.read_colors() != before.colors ? 1 : 0;
        context.clear(background, area);
        REQUIRE_SAME_EFB(test::picture_of(context), before);
    }
    CHECK(rounds_that_drew > 50);
}

}  // namespace
}  // namespace rr::gx
