// Sprites, text and billboards on both consoles.

#include <retroraster/kit/random.hpp>
#include <retroraster/kit/text.hpp>
#include <retroraster/testing/doctest.hpp>

#include "support/errors.hpp"
#include "support/kit_stage.hpp"

namespace rr::test {
namespace {

/// Copies `source` to `corner`, `zoom` times as large, without its holes.
void stamp(Image<Rgba8>& picture, ImageView<const Rgba8> source, Point corner, int zoom, bool flip_x = false,
           bool flip_y = false) {
    const Rect area = intersection(Rect::at(corner, {source.width() * zoom, source.height() * zoom}),
                                   picture.view().bounds());
    for (int y = area.top; y < area.bottom; ++y) {
        for (int x = area.left; x < area.right; ++x) {
            const Point at{(x - corner.x) / zoom, (y - corner.y) / zoom};
            const Rgba8 texel =
                source(flip_x ? source.width() - 1 - at.x : at.x, flip_y ? source.height() - 1 - at.y : at.y);
            picture(x, y) = texel.a == 0 ? picture(x, y) : texel;
        }
    }
}

TEST_CASE("sprites show texel for texel, in order: cropped, flipped, zoomed, larger than a page, half off") {
    rr::Random random(21);
    std::vector<Texture> textures;
    for (const Size size : {Size{16, 16}, {5, 9}, {64, 100}, {256, 256}, {400, 300}}) {
        Image<Rgba8> image = speckled(size, random.next());
        image(1, 1) = paint::black;
        image(2, 1).a = 0;
        textures.emplace_back(std::move(image));
    }
    for (const Console console : both_consoles) {
        for (const Size frame : {Size{320, 240}, {640, 480}, {801, 333}}) {
            Stage stage(console, frame, frame.width == 320 ? Look::corrected() : Look{});
            Image<Rgba8> expected(frame, paint::magenta);
            for (int i = 0; i < 25; ++i) {
                const Texture& texture = textures[4 - i / 5];
                const Size size = texture.size();
                const Rect source = i % 2 == 0
                                        ? texture.image().bounds()
                                        : Rect{random.below(size.width / 2), random.below(size.height / 2),
                                               size.width - 1, size.height};
                const int zoom = size.width <= 16 ? 1 + random.below(5) : 1;
                const Point corner{random.below(frame.width) - 60, random.below(frame.height) - 60};
                const Sprite sprite{.texture = texture,
                                    .position = {corner.x, corner.y},
                                    .size = glm::vec2(source.width() * zoom, source.height() * zoom),
                                    .source = source,
                                    .flip_x = random.below(2) == 0,
                                    .flip_y = random.below(2) == 0};
                stage.scene.add(sprite);
                stamp(expected, texture.image().crop(source), corner, zoom, sprite.flip_x, sprite.flip_y);
            }
            INFO(console_name(console), " ", frame.width);
            CHECK_SAME_PIXELS(stage.shot(), expected);
        }
    }
}

TEST_CASE("a sprite turns clockwise about its anchor") {
    for (const Console console : both_consoles) {
        Stage stage(console, {64, 64});
        stage.scene.add(Sprite{.position = {32, 32},
                               .size = glm::vec2(20, 4),
                               .anchor = {0, 0.5F},
                               .rotation = 1.5707964F,
                               .color = paint::red});
        const Image<Rgba8> shot = stage.shot();
        CHECK(count_of(shot, paint::red) == 80);
        CHECK(count_of(shot.view().crop({30, 32, 34, 52}), paint::red) == 80);
    }
}

TEST_CASE("text is the built-in font's, at any scale, aligned and with its shadow") {
    for (const Console console : both_consoles) {
        for (const int scale : {1, 2, 3, 5}) {
            Stage stage(console, {320, 240}, {});
            stage.scene.add_text("Wq {%s}\n\xC3\xA9#", {160, 100},
                                 {paint::green, scale, {0.5F, 1}, paint::blue});
            Image<Rgba8> expected({320, 240}, paint::magenta);
            for (const auto& [color, shift] : {std::pair{paint::blue, scale}, {paint::green, 0}}) {
                Image<Rgba8> lines({42, 20}, {0, 0, 0, 0});
                draw_text(lines, {0, 0}, "Wq {%s}", color);
                draw_text(lines, {15, 10}, "\xC3\xA9#", color);
                stamp(expected, lines, {160 - 21 * scale + shift, 100 - 20 * scale + shift}, scale);
            }
            INFO(console_name(console), " ", scale);
            CHECK_SAME_PIXELS(stage.shot(), expected);
        }
    }
    Scene scene;
    CHECK_REFUSED(scene.add_text("x", {}, {.scale = 0}), "TextStyle::scale");
    CHECK_REFUSED(scene.add(Sprite{.texture = Texture(speckled({4, 4}, 0)), .source = Rect{0, 0, 5, 4}}),
                  "Sprite::source");
}

TEST_CASE("an outline rings a glyph") {
    for (const Console console : both_consoles) {
        Stage stage(console, {32, 32});
        stage.scene.add_text(".", {9, 9}, {.color = paint::green, .outline = paint::blue});
        const Image<Rgba8> shot = stage.shot();
        CHECK(count_of(shot, paint::green) == 2 * 2);
        CHECK(count_of(shot, paint::blue) == 4 * 4 - 2 * 2);
    }
}

TEST_CASE("a canvas makes text as large on a frame of twice the size") {
    for (const Console console : both_consoles) {
        Stage small(console, {160, 120});
        Stage large(console, {320, 240});
        large.scene.canvas = Size{160, 120};
        small.scene.add_text("Lives 3", {7, 9}, {.color = paint::green});
        large.scene.add_text("Lives 3", {7, 9}, {.color = paint::green});
        Image<Rgba8> expected({320, 240});
        stamp(expected, small.shot(), {}, 2);
        CHECK_SAME_PIXELS(large.shot(), expected);
    }
}

TEST_CASE("billboards face the camera, turn about an axis, or lie still") {
    for (const Console console : both_consoles) {
        Stage stage(console, {200, 200});
        const auto area = [&](Billboard::Facing facing, glm::vec3 from) {
            stage.scene.camera = {.position = from * 10.0F, .orthographic_height = 2};
            stage.scene.clear();
            stage.scene.add(Billboard{.facing = facing}, unlit(paint::red));
            return static_cast<double>(count_of(stage.shot(), paint::red)) / (100 * 100);
        };
        for (const glm::vec3 from : {glm::vec3(0, 0.6F, 0.8F), {-0.8F, 0.6F, 0}, {0.48F, -0.6F, -0.64F}}) {
            CHECK(area(Billboard::Facing::camera, from) == doctest::Approx(1).epsilon(0.01));
            CHECK(area(Billboard::Facing::about_axis, from) == doctest::Approx(0.8).epsilon(0.01));
            CHECK(area(Billboard::Facing::along_axis, from) == doctest::Approx(0.6).epsilon(0.01));
        }
    }
}

TEST_CASE("a billboard's texture is upright and the right way round") {
    const Image<Rgba8> image = speckled({32, 32}, 3);
    for (const Console console : both_consoles) {
        Stage stage(console, {64, 64});
        stage.scene.add(Billboard{.position = {10, -50, 0}, .size = {32, 32}, .anchor = {0, 1}},
                        unlit(Texture(image)));
        const Image<Rgba8> shot = stage.shot();
        CHECK_SAME_PIXELS(shot.view().crop({10, 18, 42, 50}), image);
    }
}

TEST_CASE("on the PlayStation, billboards show the same as quads as they do as triangles") {
    rr::Random random(22);
    std::vector<Billboard> cards(2500);
    for (Billboard& card : cards) {
        card = {.position = {random.between(-20, 340), random.between(-260, 20), random.between(-40, 40)},
                .size = {random.between(-4, 16), random.between(0, 16)},
                .rotation = random.below(2) == 0 ? 0 : random.between(0, 6),
                .color = Rgba8::from_rgb(Rgb8::from_hex(random.next()))};
        card.color.a = static_cast<std::uint8_t>(random.next());
    }
    const Texture texture(speckled({32, 32}, 5));
    for (const Blending blending : {Blending::opaque, Blending::cutout, Blending::alpha, Blending::add}) {
        Stage stage(Console::psx, {320, 240}, Look{});
        stage.scene.add(cards, unlit(texture, Wrap::repeat, blending));
        const Image<Rgba8> as_quads = stage.shot();
        CHECK(count_of(as_quads, paint::magenta) < 320 * 240 / 2);
        // While a pixel is watched, each triangle has a packet of its own.
        stage.renderer->watch_pixel(Point{});
        CHECK(stage.shot() == as_quads);
    }
}

}  // namespace
}  // namespace rr::test
