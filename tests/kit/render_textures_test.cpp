// Textures on both consoles: wrapping, edges, alpha, and the PlayStation's VRAM.

#include <retroraster/kit/psx_renderer.hpp>
#include <retroraster/kit/random.hpp>
#include <retroraster/kit/shapes.hpp>
#include <retroraster/testing/doctest.hpp>

#include "support/errors.hpp"
#include "support/kit_stage.hpp"

namespace rr::test {
namespace {

int wrapped_texel(int texel, int size, Wrap wrap) {
    if (wrap == Wrap::clamp) {
        return std::clamp(texel, 0, size - 1);
    }
    const int within_two = (texel % (2 * size) + 2 * size) % (2 * size);
    return wrap == Wrap::mirror && within_two >= size ? 2 * size - 1 - within_two : within_two % size;
}

/// The texels from `first` on, each way by `step`.
Image<Rgba8> texel_run(const Image<Rgba8>& image, Size size, Point first, Point step, Wrap wrap) {
    Image<Rgba8> run(size);
    for (int y = 0; y < size.height; ++y) {
        for (int x = 0; x < size.width; ++x) {
            run(x, y) = image(wrapped_texel(first.x + x * step.x, image.width(), wrap),
                              wrapped_texel(first.y + y * step.y, image.height(), wrap));
        }
    }
    return run;
}

/// Puts white textures in VRAM, to be the neighbours that must never show.
void add_white_neighbours(Stage& stage) {
    for (int i = 0; i < 3; ++i) {
        stage.add_card(Rect::at({i, 0}, {1, 1}), unlit(Texture(Image<Rgba8>({40, 40}, white))));
    }
}

TEST_CASE("white vertices leave a texture as it is, between tinted ones of the same material") {
    for (const Console console : both_consoles) {
        Stage stage(console);
        const Material material = unlit(Texture(Image<Rgba8>({8, 8}, {255, 255, 0})));
        const std::array<glm::vec3, 3> positions{{{0, 0, 0}, {0, -30, 0}, {30, 0, 0}}};
        const std::array<glm::vec2, 3> uvs{};
        const std::array<std::uint16_t, 3> indices{0, 1, 2};
        const std::array tints{white, paint::red, white, paint::green};
        for (int index = 0; index < std::ssize(tints); ++index) {
            const std::vector colors(3, tints[index]);
            stage.scene.add(Geometry{positions, {}, uvs, colors, indices}, material,
                            {.position = {40 * index, 0, 0}});
        }
        const Image<Rgba8> picture = stage.shot();
        for (int index = 0; index < std::ssize(tints); ++index) {
            CHECK(picture(40 * index + 5, 5) == Rgba8{tints[index].r, tints[index].g, 0});
        }
    }
}

TEST_CASE("coordinates beyond 0 to 1 repeat, mirror or clamp, texel for texel") {
    rr::Random random(4);
    for (const Console console : both_consoles) {
        Stage stage(console, {400, 300});
        for (const Size size : {Size{64, 64}, {32, 128}, {256, 256}, {8, 16}, {48, 40}}) {
            if (console == Console::gx && size.width == 48) {
                continue;  // It resamples a texture that must repeat to a power of two.
            }
            const Image<Rgba8> image = speckled(size, random.next());
            const Texture texture(image);
            for (const Wrap wrap : {Wrap::repeat, Wrap::mirror, Wrap::clamp}) {
                const Rect area{10, 10, 390, 290};
                const Point first{-random.below(300), -random.below(200)};
                const glm::vec2 texels{size.width, size.height};
                stage.scene.clear();
                add_white_neighbours(stage);
                stage.add_card(area, unlit(texture, wrap), glm::vec2(first.x, first.y) / texels,
                               glm::vec2(first.x + area.width(), first.y + area.height()) / texels);
                add_white_neighbours(stage);
                INFO(console_name(console), " ", size.width, "x", size.height, " wrap ",
                     static_cast<int>(wrap));
                const Image<Rgba8> shot = stage.shot();
                // Where the PlayStation's pieces snap apart, a sliver of one nearby texel closes the crack.
                const PixelTolerance slivers{.pixels = console == Console::psx ? 380 * 280 / 100 : 0};
                CHECK_SAME_PIXELS(shot.view().crop(area), texel_run(image, area.size(), first, {1, 1}, wrap),
                                  slivers);
                CHECK(count_of(shot.view().crop(area), paint::magenta) +
                          count_of(shot.view().crop(area), white) ==
                      0);
            }
        }
    }
}

TEST_CASE("a slanted, repeating texture shows nothing of the VRAM next door") {
    rr::Random random(9);
    for (const Look look : {Look{.dither = false}, {false, false, false, true, false}}) {
        Stage stage(Console::psx, {160, 120}, look);
        for (const Size size : {Size{64, 64}, {256, 256}, {50, 37}}) {
            const Texture texture(Image<Rgba8>(size, paint::green));
            for (int turn_number = 0; turn_number < 12; ++turn_number) {
                stage.scene.clear();
                add_white_neighbours(stage);
                Material material = unlit(texture, static_cast<Wrap>(turn_number % 3));
                material.two_sided = true;
                material.map.transform = {{random.between(-9, 9), random.between(-9, 9)}, random.unit()};
                const glm::vec3 axis{random.between(-1, 1), random.between(-1, 1), random.between(-1, 1)};
                stage.scene.add(
                    Mesh(shapes::plane({150, 150}, {1, 1}, glm::vec2(random.between(1, 30)))), material,
                    {.position = {80, -60, -40}, .rotation = turn(random.between(0.5F, 2.5F), axis)});
                add_white_neighbours(stage);
                const Image<Rgba8> shot = stage.shot();
                const ImageView<const Rgba8> below = shot.view().crop({0, 1, 160, 120});
                CHECK(count_of(below, paint::green) + count_of(below, paint::magenta) == below.size().area());
            }
        }
    }
}

TEST_CASE("a texture's first and last rows and columns show, either way round") {
    for (const Console console : both_consoles) {
        Stage stage(console, {320, 288});
        for (const Size size : {Size{64, 64}, {256, 256}, {255, 100}, {33, 47}, {2, 2}}) {
            const Image<Rgba8> image = speckled(size, size.width);
            const Texture texture(image);
            for (const Point step : {Point{1, 1}, {-1, 1}, {1, -1}, {-1, -1}}) {
                const Rect area = Rect::at({21, 13}, size);
                const glm::vec2 start{step.x < 0, step.y < 0};
                stage.scene.clear();
                stage.add_card(area, unlit(texture, Wrap::clamp), start, 1.0F - start);
                INFO(console_name(console), " ", size.width, "x", size.height, " step ", step.x, ",", step.y);
                const Point first{step.x < 0 ? size.width - 1 : 0, step.y < 0 ? size.height - 1 : 0};
                const Image<Rgba8> shot = stage.shot();
                CHECK_SAME_PIXELS(shot.view().crop(area), texel_run(image, size, first, step, Wrap::clamp));
            }
        }
    }
}

TEST_CASE("an enlarged texture has its border on all four sides") {
    for (const Console console : both_consoles) {
        Stage stage(console, {640, 480});
        for (const int side : {4, 64, 256}) {
            Image<Rgba8> image({side, side}, paint::red);
            for (int y = 1; y < side - 1; ++y) {
                std::ranges::fill(image.view().row(y).subspan(1, side - 2), paint::blue);
            }
            for (const int pixels : {300, 387, 470}) {
                stage.scene.clear();
                stage.add_card(Rect::at({5, 5}, {pixels, pixels}), unlit(Texture(image)));
                const Image<Rgba8> shot = stage.shot();
                INFO(console_name(console), " ", side, " texels over ", pixels);
                const int last = 5 + pixels - 1;
                for (const Point edge : {Point{5, 150}, {last, 150}, {150, 5}, {150, last}}) {
                    CHECK(shot(edge.x, edge.y) == paint::red);
                }
            }
        }
    }
}

TEST_CASE("opaque black is no hole, and alpha 0 leaves the background alone") {
    Image<Rgba8> image({96, 32}, paint::black);
    for (int y = 0; y < 32; ++y) {
        std::ranges::fill(image.view().row(y).subspan(32, 32), Rgba8{255, 255, 255, 0});
        std::ranges::fill(image.view().row(y).subspan(64), Rgba8{0, 255, 0, 128});
    }
    const Texture texture(image);
    for (const Console console : both_consoles) {
        for (const Blending blending : {Blending::opaque, Blending::cutout, Blending::alpha, Blending::add,
                                        Blending::subtract, Blending::shadow}) {
            INFO(console_name(console), " blending ", static_cast<int>(blending));
            Stage stage(console, {96, 32}, {});
            stage.add_card({0, 0, 96, 32}, unlit(texture, Wrap::clamp, blending));
            const Image<Rgba8> shot = stage.shot();
            if (blending <= Blending::alpha) {
                // The PlayStation's nearest to black, where black must not blend, is one of 31 levels.
                CHECK(distance_between(shot(16, 16), paint::black) <= (blending == Blending::alpha ? 8 : 0));
            }
            const std::size_t untouched = count_of(shot.view().crop({32, 0, 64, 32}), paint::magenta);
            CHECK(untouched == (blending == Blending::opaque ? 0 : 32 * 32));
            if (blending == Blending::alpha) {
                CHECK(distance_between(shot(80, 16), {127, 127, 127}) <= 12);
            }
        }
        Stage stage(console, {96, 32}, {});
        stage.add_card({0, 0, 48, 32}, unlit({255, 255, 255, 0}, Blending::alpha));
        stage.add_card({48, 0, 96, 32}, unlit(texture), {0, 0}, {1, 1}, 0, {.tint = {255, 255, 255, 0}});
        CHECK(count_of(stage.shot(), paint::magenta) == 96 * 32);
    }
}

TEST_CASE(
    "the PlayStation takes the smallest depth that holds a texture's colours, and quantises where it must") {
    const auto bytes_for = [](const Image<Rgba8>& image, const PixelTolerance& tolerance,
                              Blending blending = Blending::opaque) {
        Stage stage(Console::psx, image.size());
        stage.add_card(image.view().bounds(), unlit(Texture(image), Wrap::clamp, blending));
        CHECK_SAME_PIXELS(stage.shot(), image, tolerance);
        return stage.renderer->stats().texture_bytes;
    };
    CHECK(bytes_for(speckled({64, 64}, 1, 16), {}) == 64 * 64 / 2 + 16 * 2);
    CHECK(bytes_for(speckled({64, 64}, 2, 256), {}) == 64 * 64 + 256 * 2);
    Image<Rgba8> ramps({128, 128});
    for (int y = 0; y < 128; ++y) {
        for (int x = 0; x < 128; ++x) {
            ramps(x, y) = {static_cast<std::uint8_t>(2 * x), static_cast<std::uint8_t>(2 * y), 99};
        }
    }
    CHECK(bytes_for(ramps, {.levels = 7}) == 128 * 128 * 2);
    // A cut-out needs its four palettes. 1,024 colours in 256 entries are two of the console's levels apart
    // each way, which is 16 of 255.
    CHECK(bytes_for(ramps, {.levels = 24}, Blending::cutout) == 128 * 128 + 4 * 256 * 2);
}

TEST_CASE("textures that overflow VRAM are shrunk, and each keeps its own texels") {
    constexpr int count = 60;
    std::vector<Texture> textures;
    for (int i = 0; i < count; ++i) {
        Image<Rgba8> image = speckled({256, 256}, i);
        for (int y = 0; y < 256; ++y) {
            std::ranges::fill(image.view().row(y).first(128), speckled({1, 1}, 100 + i)(0, 0));
        }
        textures.emplace_back(std::move(image), "noise");
    }
    const auto fill = [&](Stage& stage) {
        for (int i = 0; i < count; ++i) {
            stage.add_card(Rect::at({i % 10 * 32, i / 10 * 32}, {32, 32}), unlit(textures[i]));
        }
    };
    Stage stage(Console::psx);
    fill(stage);
    const Image<Rgba8> shot = stage.shot();
    for (int i = 0; i < count; ++i) {
        CHECK(distance_between(shot(i % 10 * 32 + 6, i / 10 * 32 + 16), textures[i].image()(0, 0)) <= 8);
    }
    CHECK(stage.renderer->stats().texture_bytes > 600'000);
    CHECK_SAME_PIXELS(stage.shot(), shot);
    CHECK(stage.renderer->stats().texture_uploads == 0);

    Stage strict(std::make_unique<PsxRenderer>(RendererDescription{}, PsxOptions{.fit = Fit::refuse}));
    fill(strict);
    CHECK_REFUSED(strict.shot(), "60 textures in view do not fit");
    strict.scene.clear();
    strict.add_card({0, 0, 9, 9}, unlit(Texture(Image<Rgba8>({1024, 1024}), "crypt")));
    CHECK_REFUSED(strict.shot(), "texture \"crypt\" is 1024x1024, but a PS1 page holds 256x256; set .fit");

    // A texture that lasts one frame costs the others nothing.
    for (int frame = 0; frame < 3; ++frame) {
        stage.scene.clear();
        fill(stage);
        stage.add_card({0, 200, 32, 232}, unlit(Texture(speckled({32, 32}, frame, 4))));
        static_cast<void>(stage.shot());
        CHECK((frame == 0 || stage.renderer->stats().texture_uploads == 1));
    }
    // Once the others are gone, one is whole again.
    const Texture last = textures.back();
    stage.scene.clear();
    textures.clear();
    stage.add_card({0, 0, 256, 256}, unlit(last));
    const Image<Rgba8> alone = stage.shot();
    CHECK_SAME_PIXELS(alone.view().crop({0, 0, 256, 240}), last.image().crop({0, 0, 256, 240}));
}

TEST_CASE("textures come and go without end, and an update shows") {
    for (const Console console : both_consoles) {
        Stage stage(console, {256, 256});
        Texture changing(speckled({64, 64}, 0));
        for (std::uint32_t frame = 1; frame < 20; ++frame) {
            const Image<Rgba8> fresh = speckled({256, 256}, frame);
            const Image<Rgba8> update = speckled({frame % 5 == 0 ? 32 : 64, 64}, frame);
            changing.update(update);
            stage.scene.clear();
            stage.add_card({0, 0, 256, 256}, unlit(Texture(fresh)), {0, 0}, {1, 1}, 5);
            stage.add_card(update.view().bounds(), unlit(changing));
            const Image<Rgba8> shot = stage.shot();
            CHECK_SAME_PIXELS(shot.view().crop(update.view().bounds()), update);
            CHECK_SAME_PIXELS(shot.view().crop({64, 0, 256, 256}), fresh.view().crop({64, 0, 256, 256}));
            CHECK(stage.renderer->stats().texture_bytes < 2 * 256 * 256 * 4);
        }
    }
}

TEST_CASE("a scene drawn into a texture shows in another") {
    for (const Console console : both_consoles) {
        Stage inner(console, {256, 256});
        const Image<Rgba8> image = speckled({64, 64}, 5);
        inner.add_card({0, 0, 256, 256}, unlit(Texture(image)), {0, 0}, {4, 4});
        const Image<Rgba8> expected = inner.shot();

        Stage outer(console, {200, 150});
        Texture screen(Image<Rgba8>({256, 256}));
        outer.renderer->begin_frame();
        outer.renderer->render(inner.scene, screen);
        CHECK_SAME_PIXELS(screen.image(), expected);
        outer.add_card({0, 0, 256, 256}, unlit(screen));
        Image<Rgba8> aside({200, 150});
        outer.renderer->render_aside(outer.scene, PixelBuffer::of(aside));
        CHECK_SAME_PIXELS(aside, expected.view().crop({0, 0, 200, 150}));
        outer.renderer->draw(outer.scene);
        Texture copy;
        outer.renderer->copy_to_texture(copy, Rect{10, 20, 60, 90});
        CHECK_SAME_PIXELS(outer.renderer->end_frame(), expected.view().crop({0, 0, 200, 150}));
        CHECK_SAME_PIXELS(copy.image(), expected.view().crop({10, 20, 60, 90}));
    }
}

}  // namespace
}  // namespace rr::test
