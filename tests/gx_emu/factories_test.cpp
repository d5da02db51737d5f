#include <cmath>
#include <limits>
#include <numbers>
#include <ostream>

#include "gx_emu/random_state.hpp"
#include "support/errors.hpp"
#include "support/gx_canvas.hpp"

namespace rr::gx {
namespace {

using doctest::Approx;

constexpr float quiet_nan = std::numeric_limits<float>::quiet_NaN();

/// Where the header's formulas put a point of eye space: pixels, and depth from 0 to 1.
Vec3 on_screen(const Projection& projection, const Viewport& viewport, Vec3 eye) {
    const bool perspective = projection.type == Projection::Type::perspective;
    const float shifted = perspective ? eye.z : 1;
    const float w = perspective ? -eye.z : 1;
    return {viewport.centre.x +
                viewport.scale.x * (projection.scale.x * eye.x + projection.shift.x * shifted) / w,
            viewport.centre.y +
                viewport.scale.y * (projection.scale.y * eye.y + projection.shift.y * shifted) / w,
            (viewport.centre.z + viewport.scale.z * (projection.scale.z * eye.z + projection.shift.z) / w) /
                max_depth};
}

void check_near(Vec3 actual, Vec3 expected) {
    CHECK(actual.x == Approx(expected.x).epsilon(1e-4));
    CHECK(actual.y == Approx(expected.y).epsilon(1e-4));
    CHECK(actual.z == Approx(expected.z).epsilon(1e-4));
}

/// How bright one light makes a point at `eye` that faces along `normal`.
double brightness(const Light& light, LightControl control, Vec3 eye, Vec3 normal = {0, 0, 1}) {
    Context context = test::make_gx_canvas({.efb_size = {4, 4}});
    context.set(Projection{.scale = {}, .shift = {0, 0, -0.5F}});
    context.set(LinesAndPoints{.point_size = 24});
    control.lit = true;
    control.lights = 1;
    context.set_color_control(0, control);
    context.set_light(0, light);
    context.begin(Primitive::points);
    context.position(eye).normal(normal).end();
    return context.peek_color({2, 2}).r / 255.0;
}

TEST_CASE("GX projections take their volume's corners to the viewport's") {
    const Viewport viewport = Viewport::over({10, 20, 110, 70}, 0.25F, 0.75F);
    const Projection frustum = Projection::frustum(3, -1, -2, 5, 2, 20);
    check_near(on_screen(frustum, viewport, {-2, 3, -2}), {10, 20, 0.25F});
    check_near(on_screen(frustum, viewport, {50, -10, -20}), {110, 70, 0.75F});
    const Projection box = Projection::orthographic(3, -1, -2, 5, -2, 20);
    check_near(on_screen(box, viewport, {-2, 3, 2}), {10, 20, 0.25F});
    check_near(on_screen(box, viewport, {5, -1, -20}), {110, 70, 0.75F});
}

TEST_CASE("a GX perspective has the field of view asked for") {
    for (const float degrees : {0.5F, 30.0F, 90.0F, 133.0F, 179.0F}) {
        const Projection projection = Projection::perspective(degrees, 2, 1, 10);
        const double cotangent = 1 / std::tan(degrees * std::numbers::pi / 360);
        CHECK(projection.scale.y / cotangent == Approx(1).epsilon(1e-7));
        CHECK(projection.scale.x == projection.scale.y / 2);
    }
}

TEST_CASE("GX lights fall off as their factories say") {
    const auto about = [](double share) { return Approx(share).epsilon(0.006); };
    CHECK(brightness(Light::directional({0, 3, 4}, test::white), {}, {5000, -900, 70}) == about(0.8));
    CHECK(brightness(Light::point({0, 0, 30}, test::white, 30), {}, {}) == about(0.5));

    const Light spot = Light::spot({0, 0, 10}, {0, 0, -3}, 45, test::white, 1e6F);
    const LightControl cone_only{.diffuse = Diffuse::none};
    CHECK(brightness(spot, cone_only, {}) == about(1));
    CHECK(brightness(spot, cone_only, {9, 0, 0}) > 0.1);
    CHECK(brightness(spot, cone_only, {10.1F, 0, 0}) == 0);

    const LightControl highlight{.diffuse = Diffuse::none, .attenuation = Attenuation::specular};
    const Vec3 halfway{std::sqrt(0.5F), 0, std::sqrt(0.5F)};
    const Vec3 aside{0.6F, 0, 0.8F};
    CHECK(brightness(Light::specular({1, 0, 0}, test::white, 64), highlight, {}, halfway) == about(1));
    CHECK(brightness(Light::specular({1, 0, 0}, test::white, 64), highlight, {}, aside) <
          brightness(Light::specular({1, 0, 0}, test::white, 8), highlight, {}, aside) - 0.2);
}

TEST_CASE("GX fog runs from its start to its end in both projections") {
    for (const Projection& projection :
         {Projection::perspective(60, 1, 1, 500), Projection::perspective(60, 1, 9, 100),
          Projection::orthographic(1, -1, -1, 1, -20, 300)}) {
        Context context = test::make_gx_canvas();
        context.set(projection);
        context.set(ZMode{.test = false});
        context.set(Fog::between(FogCurve::linear, 20, 70, test::white.rgb(), projection));
        for (const float distance : {10.0F, 20.0F, 30.0F, 45.0F, 65.0F, 90.0F}) {
            test::draw_rect(context, {-1, -1, 1, 1}, {0, 0, 0, 255}, -distance);
            CHECK(std::abs(context.peek_color({32, 32}).r -
                           255 * std::clamp((distance - 20) / 50.0, 0.0, 1.0)) <= 2);
        }
    }
}

TEST_CASE("the usual first TEV stages replace, modulate and decal") {
    Context context = test::make_gx_canvas();
    test::show_texture(context, Texture(Image<Rgba8>({1, 1}, {255, 255, 0, 0})));
    const auto result = [&](const TevStage& stage) {
        context.set_tev({stage});
        test::draw_rect(context, {0, 0, 4, 4}, {0, 255, 255, 255});
        return context.peek_color({1, 1}).rgb();
    };
    CHECK(result(TevStage::replace()) == Rgb8{255, 255, 0});
    CHECK(result(TevStage::modulate()) == Rgb8{0, 255, 0});
    CHECK(result(TevStage::decal()) == Rgb8{0, 255, 255});
}

TEST_CASE("an indirect matrix keeps ten bits of its largest element") {
    test::Random random(5);
    for (int exponent = -15; exponent < 14; ++exponent) {
        const float largest = std::ldexp(test::any_float(random, 0.5F, 1), exponent);
        const std::array<std::array<float, 3>, 2> rows{
            {{largest, 0, largest / 3}, {-largest / 7, -largest, 0}}};
        const IndirectMatrix matrix = IndirectMatrix::of(rows);
        for (std::size_t index = 0; index < 6; ++index) {
            const double held = std::ldexp(matrix.rows[index / 3][index % 3].raw(), matrix.exponent - 10);
            CHECK(std::abs(held - rows[index / 3][index % 3]) <= largest / 1023);
        }
    }
}

TEST_CASE("GX factories name the argument that is wrong") {
    CHECK_REFUSED(Projection::perspective(180, 1, 1, 2), "fov_y");
    CHECK_REFUSED(Projection::perspective(60, quiet_nan, 1, 2), "aspect");
    CHECK_REFUSED(Projection::perspective(60, 1, 0, 2), "near_z is 0");
    CHECK_REFUSED(Projection::frustum(1, 1, 0, 1, 1, 2), "bottom and top are both 1");
    CHECK_REFUSED(Projection::orthographic(1, 0, 0, quiet_nan, 1, 2), "right is nan");
    CHECK_REFUSED(Viewport::over({4, 4, 4, 8}), "area is 0x4");
    CHECK_REFUSED(Viewport::over({0, 0, 8, 8}, 0, 2), "far_depth is 2");
    CHECK_REFUSED(Light::directional({}, test::white), "towards is zero");
    CHECK_REFUSED(Light::point({}, test::white, 0), "half_distance");
    CHECK_REFUSED(Light::spot({}, {0, 0, 1}, 91, test::white, 1), "cutoff");
    CHECK_REFUSED(Light::specular({0, 0, 1}, test::white, -1), "shininess");
    CHECK_REFUSED(Fog::between(FogCurve::linear, 5, 5, {}, {}), "start and end are both 5");
    CHECK_REFUSED(FogRange::of({}, {.scale = {}}), "viewport.scale.x");
    CHECK_REFUSED(IndirectMatrix::of({{{16384, 0, 0}}}), "too large");
    CHECK_REFUSED(IndirectMatrix::of({{{0, quiet_nan, 0}}}), "rows[0][1]");
}

}  // namespace
}  // namespace rr::gx
