#include <retroraster/atmosphere/outdoor_renderer.hpp>

#include <cmath>

#include <doctest/doctest.h>

#include <retroraster/kit/shapes.hpp>
#include <retroraster/testing/doctest.hpp>

#include "atmosphere/geometry/lighting.hpp"
#include "support/allocations.hpp"
#include "support/errors.hpp"

namespace rr::fx {
namespace {

constexpr Size outdoor_test_size{70, 44};
constexpr Point outdoor_middle{35, 22};
const AtmosphereDescription plain_atmosphere{
    .quality = Quality::low, .techniques = {.cirrus = false, .clouds = false, .antialiasing = false}};

/// One for all the tests, since its tables take a while.
OutdoorRenderer& fresh_outdoor_renderer(const Conditions& conditions = {}) {
    static OutdoorRenderer renderer({.size = outdoor_test_size, .execution = {.threads = 2}},
                                    plain_atmosphere);
    renderer.resize(outdoor_test_size);
    renderer.watch_pixel(std::nullopt);
    renderer.atmosphere().update(0, conditions);
    renderer.atmosphere().cut();
    return renderer;
}

Scene level_scene() {
    Scene scene;
    scene.camera = {.position = {0, 2, 0}, .target = {0, 2, -5}};
    return scene;
}

/// A square that faces the camera of level_scene() and takes up the middle of its picture.
std::uint32_t add_screen(Scene& scene, float depth, const Material& material, const Style& style = {}) {
    return scene.add(Mesh(shapes::box({0.4F * depth, 0.4F * depth, 0.002F})), material,
                     {.position = {0, 2, -depth - 0.001F}}, style);
}

Material flat_color(std::uint32_t hex, Blending blending = Blending::opaque, std::uint8_t alpha = 255) {
    return {.color = Rgba8::from_hex(hex, alpha), .blending = blending, .lit = false};
}

int levels_from(Rgba8 color, Rgba8 other) {
    return std::max({std::abs(color.r - other.r), std::abs(color.g - other.g), std::abs(color.b - other.b)});
}

Rgba8 middle_pixel(ImageView<const Rgba8> picture) {
    return picture(outdoor_middle.x, outdoor_middle.y);
}

TEST_CASE("outdoors, unlit colours and sprites show as they are, and depths can be read") {
    OutdoorRenderer& renderer = fresh_outdoor_renderer();
    Scene scene = level_scene();
    add_screen(scene, 5, flat_color(0xE08020));
    Image<Rgba8> art({9, 7});
    for (int i = 0; i < 63; ++i) {
        art.pixels()[i] = Rgba8::from_hex(0x03F1D3U * static_cast<unsigned>(i));
    }
    scene.add(Sprite{.texture = Texture(art), .position = {28, 3}});
    scene.add(Sprite{.position = {0, 0}, .size = {{4, 4}}, .color = {200, 100, 0, 255}});
    scene.add(Sprite{.position = {0, 0}, .size = {{4, 4}}, .color = {0, 0, 250, 51}});
    const ImageView<const Rgba8> picture = renderer.render(scene);
    CHECK(levels_from(middle_pixel(picture), Rgba8::from_hex(0xE08020)) <= 1);
    CHECK_SAME_PIXELS(picture.crop({28, 3, 37, 10}), art);
    CHECK(picture(1, 1) == Rgba8{160, 80, 50, 255});
    CHECK(renderer.depth_at(outdoor_middle) == doctest::Approx(5));
    CHECK(std::isinf(renderer.read_depth()(0, 0)));
    CHECK(renderer.stats().triangles == 18);
}

TEST_CASE("outdoors, the sun lights the ground, a roof shades it, and a scene's light shines on it") {
    const auto ground_level = [](bool roofed, bool lamp) {
        Scene scene;
        scene.camera = {.position = {0, 2, 4}};
        scene.add(Mesh(shapes::plane({50, 50})), {.color = {128, 128, 128, 255}});
        if (roofed) {
            scene.add(Mesh(shapes::plane({4, 4})), {}, {.position = {0, 30, 0}});
        }
        if (lamp) {
            scene.lights.push_back({.kind = Light::Kind::point, .position = {0, 3, 0}});
        }
        return int{middle_pixel(fresh_outdoor_renderer({.heavens = {.sun = {0, 1, 0}}}).render(scene)).g};
    };
    const int shaded = ground_level(true, false);
    CHECK(shaded > 10);
    CHECK(ground_level(false, false) > shaded + 60);
    CHECK(ground_level(true, true) > shaded + 30);
}

TEST_CASE("outdoors, antialiasing does not smear a thing that the camera follows") {
    OutdoorRenderer renderer({.size = outdoor_test_size},
                             {.quality = Quality::low, .techniques = {.cirrus = false, .clouds = false}});
    const Mesh bar(shapes::box({0.25F, 2, 0.01F}));
    const auto darkest_at = [&](float metres_a_frame) {
        int sum = 0;
        for (int frame = 0; frame < 24; ++frame) {
            const float x = metres_a_frame * static_cast<float>(frame);
            Scene scene;
            scene.camera = {.position = {x, 2, 0}, .target = {x, 2, -5}};
            scene.add(Mesh(shapes::box({90, 90, 0.01F})), flat_color(0xC0C0C0), {.position = {0, 0, -6}});
            scene.add(bar, flat_color(0), {.position = {x, 2, -5}});
            renderer.atmosphere().update(frame / 60.0, {});
            const auto row = renderer.render(scene).row(outdoor_middle.y);
            sum += frame >= 16 ? std::ranges::min(row, {}, &Rgba8::g).g : 0;
        }
        return sum / 8;
    };
    CHECK(darkest_at(0.25F) < darkest_at(0) + 12);
}

TEST_CASE("outdoors, surfaces that blend are hidden by solids and have the fog of their own depth") {
    const Conditions foggy{.fog = {.density = 0.05F, .patchiness = 0}};
    const auto seen = [&](const Material& material, float depth, float wall_depth) {
        Scene scene = level_scene();
        add_screen(scene, depth, material);
        add_screen(scene, wall_depth, flat_color(0x0000FF));
        return middle_pixel(fresh_outdoor_renderer(foggy).render(scene));
    };
    const Material glass = flat_color(0, Blending::alpha);
    CHECK(levels_from(seen(glass, 4, 60), seen(flat_color(0), 4, 60)) <= 3);
    CHECK(levels_from(seen(glass, 4, 60), seen(glass, 30, 60)) > 20);
    CHECK(seen(glass, 8, 4) == seen(flat_color(0), 8, 4));

    const Rgba8 bare = seen(flat_color(0, Blending::alpha, 0), 3, 4);
    CHECK(seen(flat_color(0xFF0000, Blending::add), 3, 4).r > bare.r + 40);
    CHECK(seen(flat_color(0xFF0000, Blending::subtract), 3, 4).r < bare.r - 10);
    CHECK(seen(flat_color(0xFF0000, Blending::shadow), 3, 4).b < bare.b - 40);
}

TEST_CASE("outdoors, a decal shows on its surface, and a backdrop only where nothing solid is") {
    Scene scene = level_scene();
    Material decal = flat_color(0x00C000);
    decal.decal = true;
    Material backdrop = flat_color(0xC00000);
    backdrop.depth_test = false;
    add_screen(scene, 5.001F, decal);
    add_screen(scene, 5, flat_color(0x0000C0));
    scene.add(Mesh(shapes::box({9, 9, 0.1F})), backdrop, {.position = {0, 2, -1}});
    const ImageView<const Rgba8> picture = fresh_outdoor_renderer().render(scene);
    CHECK(levels_from(middle_pixel(picture), Rgba8::from_hex(0x00C000)) <= 2);
    CHECK(levels_from(picture(2, 2), Rgba8::from_hex(0xC00000)) <= 2);
}

TEST_CASE("outdoors, a second scene goes over the first by depth, and its pixels have a history") {
    OutdoorRenderer& renderer = fresh_outdoor_renderer();
    Scene first = level_scene();
    add_screen(first, 5, flat_color(0xC00000), {.id = 1});
    const Image<Rgba8> alone(renderer.render(first));
    for (const float depth : {3.0F, 8.0F}) {
        Scene second = level_scene();
        add_screen(second, depth, flat_color(0x00C000), {.id = 2});
        fresh_outdoor_renderer().watch_pixel(outdoor_middle);
        renderer.begin_frame();
        renderer.draw(first);
        renderer.draw(second);
        const ImageView<const Rgba8> picture = renderer.end_frame();
        CHECK(levels_from(middle_pixel(picture), Rgba8::from_hex(depth < 5 ? 0x00C000 : 0xC00000)) <= 2);
        CHECK_SAME_PIXELS(picture.crop({0, 0, 70, 8}), alone.view().crop({0, 0, 70, 8}));
        CHECK(renderer.depth_at(outdoor_middle) == doctest::Approx(std::min(depth, 5.0F)));
        const std::vector<PixelEvent> events = renderer.pixel_history();
        REQUIRE(events.size() == 2);
        CHECK(events[1].draw_id == 2);
        CHECK(events[1].fate == (depth < 5 ? PixelFate::written : PixelFate::depth_test));
        CHECK(events[1].after == middle_pixel(picture));
    }
}

TEST_CASE("outdoors, viewports, textures and cameras without perspective show the same scene") {
    OutdoorRenderer& renderer = fresh_outdoor_renderer();
    Scene scene = level_scene();
    add_screen(scene, 5, flat_color(0xC00000));
    const Image<Rgba8> whole(renderer.render(scene));
    Texture texture{Image<Rgba8>(outdoor_test_size)};
    renderer.render(scene, texture);
    CHECK_SAME_PIXELS(texture.image(), whole);

    scene.viewport = Rect::at({-20, 9}, outdoor_test_size);
    const ImageView<const Rgba8> moved = fresh_outdoor_renderer().render(scene);
    CHECK_SAME_PIXELS(moved.crop({0, 9, 50, 44}), whole.view().crop({20, 0, 70, 35}));
    CHECK(moved(60, 2).rgb() == scene.background);
    CHECK(renderer.depth_at({15, 31}) == doctest::Approx(5));
    scene.viewport = Rect{0, 0, 5000, 10};
    CHECK_REFUSED(renderer.render(scene), "Scene::viewport");

    scene.viewport.reset();
    scene.camera.orthographic_height = 4;
    CHECK(levels_from(middle_pixel(renderer.render(scene)), Rgba8::from_hex(0xC00000)) <= 1);
    CHECK(renderer.depth_at({45, 22}) == doctest::Approx(5));
    CHECK(std::isinf(renderer.depth_at({47, 22})));
    CHECK(levels_from(middle_pixel(renderer.render_still(scene)), Rgba8::from_hex(0xC00000)) <= 1);
    renderer.resize({1, 1});
    CHECK(levels_from(renderer.render(scene)(0, 0), Rgba8::from_hex(0xC00000)) <= 1);
}

TEST_CASE("outdoors, each half of a split screen can have its own atmosphere") {
    OutdoorRenderer& renderer = fresh_outdoor_renderer();
    Atmosphere misty(plain_atmosphere);
    misty.update(0, {.fog = {.density = 0.5F}});
    Scene scene = level_scene();
    add_screen(scene, 9, flat_color(0xC00000));
    renderer.begin_frame();
    scene.viewport = Rect{0, 0, 35, 44};
    renderer.draw(scene);
    scene.viewport = Rect{35, 0, 70, 44};
    renderer.draw(scene, misty);
    const ImageView<const Rgba8> picture = renderer.end_frame();
    CHECK(levels_from(picture(17, 22), Rgba8::from_hex(0xC00000)) <= 2);
    CHECK(picture(52, 22).b > 60);
    const Image<float> depths = renderer.read_depth();
    CHECK(depths(17, 22) == doctest::Approx(9));
    CHECK(depths(52, 22) == doctest::Approx(9));
}

/// Shows model space as green, and puts a wall of its own at the left.
class ProbingRenderer final : public OutdoorRenderer, atmos::Lighting {
public:
    explicit ProbingRenderer(int threads)
        : OutdoorRenderer({.size = outdoor_test_size, .execution = {.threads = threads}}, plain_atmosphere) {}

    void probe() { set_lighting(*this); }

private:
    [[nodiscard]] atmos::SurfacePlanes planes() const override { return {.model_position = true}; }
    atmos::LightingAdditions prepare(const atmos::UnlitScene& scene) override {
        scene.target.depths()(0, 0) = 2;
        return {};
    }
    void shade(atmos::SurfaceTile& tile, atmos::Colors& light) const override {
        for (std::size_t i = 0; i < tile.position.count; ++i) {
            light.x[i] = tile.surface[i] == atmos::no_surface && tile.position.z[i] < 0 ? 100 : 0;
            light.y[i] = tile.model_position.x[i] > 0 ? 100 : 0;
            light.z[i] = 0;
        }
    }
};

TEST_CASE(
    "outdoors, threads change no byte, a steady frame allocates nothing, and the lighting can be replaced") {
    Scene scene = level_scene();
    const Texture leaves(Image<Rgba8>({4, 4}, {90, 200, 90, 200}));
    add_screen(scene, 5, {.map = {leaves}, .blending = Blending::cutout}, {.outline = Outline{}});
    scene.add(Mesh(shapes::plane({50, 50}, {60, 60})), {.map = {leaves}});
    scene.add(Billboard{.position = {2, 2, -4}}, {.map = {leaves}, .blending = Blending::alpha});
    scene.add_text("Hi", {2, 30});
    scene.lights.push_back({.kind = Light::Kind::spot, .position = {0, 3, -3}});
    ProbingRenderer renderer(1);
    renderer.atmosphere().update(0, {});
    CHECK_SAME_PIXELS(renderer.render(scene), fresh_outdoor_renderer().render(scene));
    renderer.render(scene);
    CHECK(test::allocations_in([&] {
              renderer.render(scene);
              renderer.render(scene);
          }) == 0);

    renderer.probe();
    const ImageView<const Rgba8> picture = renderer.render_still(scene);
    CHECK(picture(38, 22).g == 255);
    CHECK(picture(31, 22).g < 20);
    CHECK(picture(0, 0).r == 255);
    CHECK(renderer.depth_at({0, 0}) == 2);
}

}  // namespace
}  // namespace rr::fx
