#include "psx_emu/workloads.hpp"

#include <algorithm>
#include <array>
#include <memory>
#include <utility>

#include "common/psx_vram.hpp"

namespace rr::bench {
namespace {

using namespace psx;

// VRAM's layout: the frame buffer at the top left, palettes below it, and textures to its right.
constexpr Size small_screen{320, 240};
constexpr Size large_screen{640, 480};
constexpr int palette_row = 480;
constexpr int texture_column = 768;

constexpr int depth_buckets = 1024;

std::uint8_t random_byte(Random& random) {
    return static_cast<std::uint8_t>(random.next());
}

Rgb8 random_color(Random& random) {
    return Rgb8::from_hex(random.next());
}

/// Where something of `size` can start and still fit in `room`.
Point random_place(Random& random, Size room, Size size = {1, 1}) {
    return {random.below(room.width - size.width + 1), random.below(room.height - size.height + 1)};
}

/// One of eight paletted textures, as a game would have.
TexturePage random_material(Random& random) {
    const int index = random.below(8);
    return {.origin = {texture_column + index % 2 * 128, index / 2 % 2 * page_grid.height},
            .depth = index < 4 ? TextureDepth::bits4 : TextureDepth::bits8,
            .clut = {0, palette_row + index}};
}

Image<Pixel> noise(Random& random, Size size) {
    Image<Pixel> image(size);
    std::ranges::generate(image.pixels(),
                          [&] { return static_cast<Pixel>(random.below(16) == 0 ? 0 : random.next()); });
    return image;
}

/// A shaded square of about `side` pixels, bent as if seen at an angle, with a texel to a pixel or so.
Quad random_quad(Random& random, Size screen, int side) {
    const Point origin = random_place(random, screen) - Point{side / 2, side / 2};
    const int texels = std::min(side, 255);
    const Point first_texel = random_place(random, {255, 255}, {texels, texels});
    Quad quad;
    for (int corner = 0; corner < 4; ++corner) {
        const Point unit{corner % 2, corner / 2};
        const Point bend = random_place(random, {side / 2 + 1, side / 2 + 1});
        quad.vertices.at(corner) = {.position = origin + bend + Point{unit.x * side, unit.y * side},
                                    .color = random_color(random),
                                    .uv = {static_cast<std::uint8_t>(first_texel.x + unit.x * texels),
                                           static_cast<std::uint8_t>(first_texel.y + unit.y * texels)}};
    }
    return quad;
}

void begin_frame(Gpu& gpu, Size screen) {
    gpu.draw(DrawEnvironment{.area = Rect::at({}, screen)});
    gpu.draw(Fill{.area = Rect::at({}, screen), .color = {40, 60, 120}});
}

/// A frame that draws `count` commands from `make`, in order, over a cleared screen.
template <typename Make>
Frame frame_of(Size screen, int count, Make make) {
    std::vector<decltype(make())> commands(count);
    std::ranges::generate(commands, make);
    return [screen, commands = std::move(commands)](Gpu& gpu) {
        begin_frame(gpu, screen);
        for (const auto& command : commands) {
            gpu.draw(command);
        }
    };
}

template <Size screen, int quads, int mean_side>
Frame scene(Random& random) {
    return frame_of(screen, quads, [&] { return scene_quad(random, screen, mean_side); });
}

/// The same quads as scene(), sorted by a random depth in each frame.
template <Size screen, int quads, int mean_side>
Frame sorted_scene(Random& random) {
    std::vector<std::pair<int, Quad>> placed(quads);
    for (auto& entry : placed) {
        entry.second = scene_quad(random, screen, mean_side);
    }
    for (auto& entry : placed) {
        entry.first = random.below(depth_buckets);
    }
    return [placed = std::move(placed), table = OrderingTable(depth_buckets)](Gpu& gpu) mutable {
        table.clear();
        for (const auto& [depth, quad] : placed) {
            table.add(depth, quad);
        }
        begin_frame(gpu, screen);
        gpu.draw(table);
    };
}

/// What the least drawing costs, from the call to the pixels.
Frame one_triangle(Random& random) {
    const Triangle triangle{.vertices = {{{{100, 100}, random_color(random)},
                                          {{132, 108}, random_color(random)},
                                          {{110, 132}, random_color(random)}}}};
    return [triangle](Gpu& gpu) {
        gpu.draw(DrawEnvironment{});
        gpu.draw(triangle);
    };
}

Frame lines(Random& random) {
    constexpr Size reach{64, 64};
    return frame_of(small_screen, 2000, [&] {
        const Point corner = random_place(random, small_screen, reach);
        return Line{.vertices = {{{corner + random_place(random, reach), random_color(random)},
                                  {corner + random_place(random, reach), random_color(random)}}}};
    });
}

Frame points(Random& random) {
    return frame_of(small_screen, 2000, [&] {
        return psx::Sprite{
            .position = random_place(random, small_screen), .size = {1, 1}, .color = random_color(random)};
    });
}

/// They blend, so that none is hidden.
template <TextureDepth depth>
Frame textured_layers(Random& random) {
    return frame_of(small_screen, 20, [&] {
        Quad quad = random_quad(random, small_screen, 96);
        quad.texture = {.origin = {texture_column, 0}, .depth = depth, .clut = {0, palette_row}};
        quad.blend = Blend::average;
        return quad;
    });
}

/// Slivers that start on the screen and run far out of the drawing area.
Frame clipped_triangles(Random& random) {
    return frame_of(small_screen, 500, [&] {
        const Point tip = random_place(random, small_screen);
        const Point base = tip + Point{random.below(2) == 0 ? -700 : 700, random.below(900) - 450};
        return Triangle{.vertices = {{{tip, random_color(random)},
                                      {base, random_color(random)},
                                      {base + Point{0, 24}, random_color(random)}}}};
    });
}

Frame sprites(Random& random) {
    return frame_of(small_screen, 1000, [&] {
        return psx::Sprite{.position = random_place(random, small_screen),
                           .size = {16, 16},
                           .texture = random_material(random),
                           .uv = {random_byte(random), random_byte(random)}};
    });
}

template <int count, Size size>
Frame uploads(Random& random) {
    std::vector<Point> places(count);
    std::ranges::generate(places, [&] { return random_place(random, large_screen, size); });
    return [places = std::move(places), pixels = noise(random, size)](Gpu& gpu) {
        for (const Point place : places) {
            gpu.upload(place, pixels);
        }
    };
}

template <int count, Size size>
Frame copies(Random& random) {
    return frame_of(small_screen, count, [&] {
        const Point source = Point{texture_column, 0} + random_place(random, {256, 512}, size);
        return Copy{Rect::at(source, size), random_place(random, small_screen, size)};
    });
}

/// Each pass draws the last one's picture into the other of two pages, so none can start before the last
/// ends.
template <int passes, int side>
Frame texture_chain(Random& random) {
    constexpr Size size{side, side};
    constexpr auto last = static_cast<std::uint8_t>(side - 1);
    std::vector<std::pair<DrawEnvironment, Quad>> chain;
    Point source{texture_column, 0};
    for (int pass = 0; pass < passes; ++pass) {
        const Point target{pass % 2 * 256, 0};
        const Quad quad{.vertices = {{{{random.below(4), 0}, neutral, {0, 0}},
                                      {{side, random.below(4)}, neutral, {last, 0}},
                                      {{0, side}, neutral, {0, last}},
                                      {{side, side}, neutral, {last, last}}}},
                        .texture = TexturePage{.origin = std::exchange(source, target)}};
        chain.emplace_back(DrawEnvironment{.area = Rect::at(target, size)}, quad);
    }
    return [chain = std::move(chain)](Gpu& gpu) {
        for (const auto& [environment, quad] : chain) {
            gpu.draw(environment);
            gpu.draw(quad);
        }
    };
}

constexpr auto all_workloads = std::to_array<Workload>({
    {"one_triangle", one_triangle},
    {"scene_100", scene<small_screen, 100, 32>},
    {"scene_2000", scene<small_screen, 2000, 12>},
    {"scene_2000_ordering_table", sorted_scene<small_screen, 2000, 12>},
    {"scene_50000_640x480", scene<large_screen, 50000, 6>},
    {"lines_2000", lines},
    {"points_2000", points},
    {"sprites_1000", sprites},
    {"layers_4_bit", textured_layers<TextureDepth::bits4>},
    {"layers_8_bit", textured_layers<TextureDepth::bits8>},
    {"layers_15_bit", textured_layers<TextureDepth::bits15>},
    {"clipped_500", clipped_triangles},
    {"uploads_200_16x16", uploads<200, Size{16, 16}>},
    {"uploads_1_640x480", uploads<1, large_screen>},
    {"copies_200_16x16", copies<200, Size{16, 16}>},
    {"copies_4_256x240", copies<4, Size{256, 240}>},
    {"texture_chain_64_32x32", texture_chain<64, 32>},
    {"texture_chain_8_256x256", texture_chain<8, 256>},
});

}  // namespace

std::span<const Workload> workloads() {
    return all_workloads;
}

Quad scene_quad(Random& random, Size screen, int mean_side) {
    Quad quad = random_quad(random, screen, mean_side / 2 + random.below(mean_side + 1));
    if (random.below(5) != 0) {
        quad.texture = random_material(random);
    }
    if (random.below(10) == 0) {
        quad.blend = static_cast<Blend>(random.below(4));
    }
    return quad;
}

Image<Pixel> starting_vram(std::uint32_t seed) {
    Random random(seed);
    return noise(random, vram_size);
}

void start(Gpu& gpu, const Image<Pixel>& vram) {
    cli::power_cycle(gpu);
    gpu.upload({}, vram);
    gpu.flush();
}

}  // namespace rr::bench
