#include <array>
#include <bit>
#include <ostream>
#include <vector>

#include <doctest/doctest.h>

#include <retroraster/testing/doctest.hpp>

#include "gx_emu/random_state.hpp"
#include "support/gx_canvas.hpp"

namespace rr::gx {
namespace {

/// A grid of quads whose inner corners are moved about, in eye space, that fills `projection`'s view.
void draw_jittered_mesh(Context& context, test::Random& random, int cells, float reach) {
    std::vector<Vec3> corners;
    std::vector<std::uint32_t> indices;
    const auto jittered = [&](int line) {
        const float shift = line == 0 || line == cells ? 0 : test::any_float(random, -0.24F, 0.24F);
        return ((static_cast<float>(line) + shift) * 2 / static_cast<float>(cells) - 1) * reach;
    };
    for (int row = 0; row <= cells; ++row) {
        for (int column = 0; column <= cells; ++column) {
            const float distance = test::any_float(random, 2, 9);
            const auto index = static_cast<std::uint32_t>(corners.size());
            corners.push_back({jittered(column) * distance, jittered(row) * distance, -distance});
            if (row > 0 && column > 0) {
                indices.insert(indices.end(), {index, index - 1, index - cells - 2, index - cells - 1});
            }
        }
    }
    constexpr Rgba8 one_step{1, 1, 1, 255};
    context.draw(Primitive::quads, {.positions = corners, .colors = {Attribute<Rgba8>::constant(one_step)}},
                 indices);
}

TEST_CASE("a jittered GX mesh covers each pixel once, also where it is clipped") {
    test::Random random(9);
    for (const int cells : {2, 3, 11, 60, 250}) {
        for (const float reach : {1.1F, 5.0F, 300.0F}) {
            CAPTURE(cells);
            CAPTURE(reach);
            Context context = test::make_gx_canvas({.efb_size = {203, 131}});
            context.set(Projection::perspective(90, 1, 1, 10));
            context.set(ZMode{.test = false});
            context.set(BlendMode{BlendOp::blend, BlendFactor::one, BlendFactor::one});
            draw_jittered_mesh(context, random, cells, reach);
            CHECK_SAME_PIXELS(context.read_colors(), Image<Rgba8>(context.efb_size(), {1, 1, 1, 255}),
                              {.ignore_alpha = true});
        }
    }
}

TEST_CASE(
    "large GX triangles are tested and hidden as they are when cut too narrow to be done by the strip") {
    constexpr Size size{128, 64};
    const auto picture = [&](std::uint32_t seed, int slice) {
        test::Random random(seed);
        Context context =
            test::make_gx_canvas({.efb_size = size, .format = static_cast<EfbFormat>(seed % 3)});
        context.clear({.depth = 0x800000});
        for (int draw = 0; draw < 24; ++draw) {
            // Some are level and at the cleared depth, or within a few steps of it.
            const float relief = std::array{0.0F, 2e-7F, 0.02F, 0.45F}[random.between(0, 3)];
            const float middle = random.one_in(2) ? -0.5F : test::any_float(random, -0.54F, -0.46F);
            std::array<Vec3, 3> corners;
            for (Vec3& corner : corners) {
                corner = {test::any_float(random, -60, 190), test::any_float(random, -30, 90),
                          middle + relief * test::any_float(random, -1, 1)};
            }
            const auto color = std::bit_cast<Rgba8>(random.bits());
            context.set(ZMode{.compare = static_cast<Compare>(draw % 8), .write = random.one_in(3)});
            context.set(seed % 2 == 0 ? BlendMode{.op = BlendOp::blend} : BlendMode{});
            for (int left = 0; left < size.width; left += slice) {
                context.set(Scissor{.area = Rect::at({left, 0}, {slice, size.height})});
                context.draw(Primitive::triangles,
                             {.positions = corners, .colors = {Attribute<Rgba8>::constant(color)}});
            }
        }
        return test::picture_of(context);
    };
    for (std::uint32_t seed = 0; seed < 120; ++seed) {
        CAPTURE(seed);
        const test::GxPicture whole = picture(seed, size.width);
        const test::GxPicture sliced = picture(seed, 4);
        CHECK_SAME_PIXELS(whole.colors, sliced.colors);
        CHECK((whole.depths == sliced.depths));
    }
}

TEST_CASE("a GX clear keeps its order and its extent round a copy of a small part") {
    constexpr Size size{300, 200};
    const auto picture = [&](std::uint32_t seed, bool flushing) {
        test::Random random(seed);
        Context context = test::make_gx_canvas({.efb_size = size, .tile_side = 32});
        const auto any_area = [&](int most) {
            const Point corner{random.between(0, size.width - 1), random.between(0, size.height - 1)};
            return intersection(Rect::at(corner, {random.between(1, most), random.between(1, most)}),
                                Rect::at({}, size));
        };
        std::vector<Image<Rgba8>> seen;
        for (int step = 0; step < 12; ++step) {
            context.clear({.color = std::bit_cast<Rgba8>(random.bits())}, any_area(400));
            if (random.one_in(2)) {
                test::draw_rect(context, any_area(40), std::bit_cast<Rgba8>(random.bits()));
            }
            if (flushing) {
                context.flush();
            }
            Texture copy;
            context.copy_to_texture(copy, {.source = any_area(40),
                                           .filter = {.weights = CopyFilter::deflicker().weights,
                                                      .clamp_top = false,
                                                      .clamp_bottom = false}});
            seen.push_back(decode_texture(copy.data()));
        }
        seen.push_back(context.read_colors());
        return seen;
    };
    for (std::uint32_t seed = 0; seed < 40; ++seed) {
        CHECK((picture(seed, false) == picture(seed, true)));
    }
}

TEST_CASE("GX triangles are drawn on past the viewport, as far as the guard band") {
    const auto painted_by = [](const Rect& in_viewport, const Scissor& scissor = {}) {
        Context context = test::make_gx_canvas({.efb_size = {128, 128}});
        context.set(Viewport::over({48, 48, 80, 80}));
        context.set(test::pixel_projection({32, 32}));
        context.set(scissor);
        test::draw_rect(context, in_viewport);
        return test::painted_area(context.read_colors());
    };
    CHECK(painted_by({-10, 4, 40, 20}) == Rect{38, 52, 88, 68});
    CHECK(painted_by({-40, -40, 72, 72}) == Rect{32, 32, 96, 96});
    CHECK(painted_by({-40, -40, 72, 72}, {.area = {48, 48, 80, 80}}) == Rect{48, 48, 80, 80});
    CHECK(painted_by({-10, 4, -2, 20}).empty());
}

TEST_CASE("GX triangles are cut at the near and far planes, unless clipping is off") {
    for (const bool clip : {true, false}) {
        Context context = test::make_gx_canvas();
        context.set(RasterMode{.clip_depth = clip});
        context.begin(Primitive::quads);
        context.position({0, 0, 0.5F})
            .position({64, 0, -1.5F})
            .position({64, 8, -1.5F})
            .position({0, 8, 0.5F})
            .end();
        CHECK(test::painted_area(context.read_colors()) == (clip ? Rect{16, 0, 48, 8} : Rect{0, 0, 64, 8}));
        CHECK(context.peek_depth({4, 4}) == (clip ? max_depth : 0));
    }
}

TEST_CASE("a GX EFB of 1x1 is drawn, copied and read") {
    Context context = test::make_gx_canvas({.efb_size = {1, 1}, .execution = {.threads = 2}});
    test::draw_rect(context, {0, 0, 1, 1}, {10, 20, 30, 255}, 0);
    Texture copy;
    context.copy_to_texture(copy, {.half_scale = true, .clear = Clear{}});
    CHECK(context.peek_color({}) == Rgba8{});
    test::show_texture(context, copy);
    test::draw_rect(context, {0, 0, 1, 1}, test::white, 0);
    CHECK_SAME_PIXELS(context.copy_to_display(), Image<Rgba8>({1, 1}, {10, 20, 30, 255}));
    CHECK(context.peek_depth({}) == 0);
}

TEST_CASE("a GX EFB of 4096x4096 is drawn to its last pixel") {
    constexpr int side = max_efb_side;
    Context context = test::make_gx_canvas({.efb_size = {side, side}, .execution = {.threads = 2}});
    context.begin(Primitive::triangles);
    context.position({-2000, -2000, 0}).position({6000, 6000, 0}).position({-2000, 6000, 0}).end();
    test::draw_rect(context, {side - 1, 0, side, 1});
    for (int y = 1; y < side; y += 23) {
        CHECK(context.peek_color({0, y}) == test::white);
        CHECK(context.peek_color({y - 1, y}) == test::white);
        CHECK(context.peek_color({std::min(y + 1, side - 1), y - 1}) == Rgba8{});
    }
    CHECK(context.peek_color({side - 2, side - 1}) == test::white);
    CHECK(context.peek_color({side - 1, 0}) == test::white);
    CHECK(context.peek_color({side - 2, 0}) == Rgba8{});
}

}  // namespace
}  // namespace rr::gx
