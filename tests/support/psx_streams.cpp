#include "support/psx_streams.hpp"

#include <string_view>

namespace rr::test {
namespace {

using psx::vram_size;

Point point_in(Random& random, const Rect& area) {
    return {random.between(area.left, area.right - 1), random.between(area.top, area.bottom - 1)};
}

std::uint32_t position_in(Random& random, const Rect& area) {
    const Point point = point_in(random, area);
    return xy(point.x, point.y);
}

Rect around(Point center, int size) {
    return Rect::at(center - Point{size / 2, size / 2}, {size, size});
}

std::uint32_t random_color(Random& random) {
    return field<0, 24>(random.bits());
}

/// A page, a blend mode and a depth, and some texels of that page that lie in the layout's textures.
struct TexturePlace {
    std::uint32_t mode;
    Rect texels;
};

TexturePlace random_texture(Random& random, const Layout& layout) {
    const int depth = random.between(0, 3);
    const int per_word = 4 >> std::min(depth, 2);
    const Point word = point_in(random, layout.textures);
    const int column = word.x / 64 - random.between(0, 4 / per_word - 1);
    const Rect words = intersection(around(word, 12), layout.textures).moved({-64 * column, -(word.y & 256)});
    return {place<0, 4>(column) | place<4, 1>(word.y / 256) | place<5, 2>(random.bits()) | place<7, 2>(depth),
            intersection({words.left * per_word, words.top, words.right * per_word, words.bottom},
                         {0, 0, 256, 256})};
}

std::uint32_t uv_word(Random& random, const TexturePlace& texture, std::uint32_t attribute) {
    const Point uv = point_in(random, texture.texels);
    return place<0, 8>(uv.x) | place<8, 8>(uv.y) | (attribute << 16);
}

std::uint32_t random_clut(Random& random, const Layout& layout) {
    const Point start = point_in(random, layout.palettes);
    return place<0, 6>(start.x / 16) | place<6, 9>(start.y);
}

void append_polygon(Words& words, Random& random, const Layout& layout, const Rect& reach) {
    const std::uint32_t command = words[0];
    const TexturePlace texture = random_texture(random, layout);
    for (int corner = 0; corner < (bit<27>(command) ? 4 : 3); ++corner) {
        if (corner > 0 && bit<28>(command)) {
            words.push_back(random_color(random));
        }
        words.push_back(position_in(random, reach));
        if (bit<26>(command)) {
            words.push_back(
                uv_word(random, texture, corner == 0 ? random_clut(random, layout) : texture.mode));
        }
    }
}

void append_line(Words& words, Random& random, const Rect& reach) {
    const bool polyline = bit<27>(words[0]);
    const int vertices = polyline ? random.between(2, 5) : 2;
    for (int vertex = 0; vertex < vertices; ++vertex) {
        if (vertex > 0 && bit<28>(words[0])) {
            words.push_back(random_color(random));
        }
        words.push_back(position_in(random, reach));
    }
    if (polyline) {
        words.push_back(0x55555555);
    }
}

void append_rectangle(Words& words, Random& random, const Layout& layout, const Rect& reach) {
    words.push_back(position_in(random, reach));
    if (bit<26>(words[0])) {
        const TexturePlace texture = random_texture(random, layout);
        words.push_back(uv_word(random, texture, random_clut(random, layout)));
    }
    if (field<27, 2>(words[0]) == 0) {
        words.push_back(position_in(random, Rect::at({}, reach.size())));
    }
}

std::uint32_t random_draw_mode(Random& random, const Layout& layout) {
    const std::uint32_t dither_and_flips = random.bits() & (random.one_in(3) ? 0x3200 : 0x0200);
    return 0xE1000000 | dither_and_flips | random_texture(random, layout).mode;
}

std::uint32_t random_window(Random& random) {
    return 0xE2000000 | (random.one_in(3) ? field<0, 20>(random.bits()) : 0);
}

std::uint32_t random_mask(Random& random) {
    return 0xE6000000 | (random.one_in(3) ? field<0, 2>(random.bits()) : 0);
}

Words random_disturbance(Random& random, const Layout& layout) {
    const std::array places{layout.canvas, layout.textures, layout.palettes};
    const auto somewhere = [&] { return places[random.between(0, 2)]; };
    const Size size{random.between(1, 24), random.between(1, 8)};
    switch (random.between(0, 6)) {
    case 0:
        return {0x02000000 | random_color(random), position_in(random, somewhere()),
                xy(size.width, size.height)};
    case 1:
        return {0x80000000, position_in(random, somewhere()), position_in(random, somewhere()),
                xy(size.width, size.height)};
    case 2: {
        Words words{0xA0000000, position_in(random, somewhere()), xy(size.width, size.height)};
        std::generate_n(std::back_inserter(words), (size.area() + 1) / 2, [&] { return random.bits(); });
        return words;
    }
    case 3:
        return {0x01000000};
    case 4:
        return {random_window(random)};
    default: {
        const Rect part = around(point_in(random, layout.canvas), layout.canvas.width() / 2);
        return drawing_area(random.one_in(3) ? layout.canvas : intersection(part, layout.canvas));
    }
    }
}

Words random_command(Random& random, const Layout& layout) {
    if (layout.disturbance != 0 && random.one_in(layout.disturbance)) {
        return random_disturbance(random, layout);
    }
    if (random.one_in(10)) {
        return {random.one_in(3) ? random_mask(random) : random_draw_mode(random, layout)};
    }
    return random_primitive(random, layout);
}

}  // namespace

Words drawing_area(const Rect& area) {
    const auto corner = [](int x, int y) {
        return place<0, 10>(std::clamp(x, 0, vram_size.width - 1)) |
               place<10, 10>(std::clamp(y, 0, vram_size.height - 1));
    };
    return {0xE3000000 | corner(area.left, area.top), 0xE4000000 | corner(area.right - 1, area.bottom - 1)};
}

psx::Gpu make_noisy_gpu(const Execution& execution) {
    static const Image<psx::Pixel> noise = [] {
        Random random(1);
        Image<psx::Pixel> image(vram_size);
        for (psx::Pixel& pixel : image.pixels()) {
            pixel = random.one_in(4) ? psx::Pixel{0} : random.bits<psx::Pixel>();
        }
        return image;
    }();
    psx::Gpu gpu(execution);
    gpu.upload({}, noise);
    gpu.write_gp0(drawing_area(Rect::at({}, vram_size)));
    return gpu;
}

Words random_primitive(Random& random, const Layout& layout) {
    const Rect reach = around(point_in(random, layout.canvas), layout.primitive_size);
    const int family = std::array{1, 1, 1, 2, 3, 3}[random.between(0, 5)];
    Words words{place<29, 3>(family) | field<0, 29>(random.bits()) | place<25, 1>(layout.always_blends)};
    if (family == 1) {
        append_polygon(words, random, layout, reach);
    } else if (family == 2) {
        append_line(words, random, reach);
    } else {
        append_rectangle(words, random, layout, reach);
    }
    return words;
}

Words random_settings(Random& random, const Layout& layout) {
    return {random_draw_mode(random, layout), random_window(random), random_mask(random)};
}

Stream random_stream(std::uint32_t seed, const Layout& layout, int frames, int commands_per_frame) {
    Random random(seed);
    Stream stream(frames, {drawing_area(layout.canvas), {random_draw_mode(random, layout)}});
    for (Frame& frame : stream) {
        std::generate_n(std::back_inserter(frame), commands_per_frame,
                        [&] { return random_command(random, layout); });
    }
    return stream;
}

std::size_t fingerprint(psx::Gpu& gpu) {
    const ImageView<const psx::Pixel> vram = gpu.vram();
    std::size_t hash = 0;
    for (int y = 0; y < vram.height(); ++y) {
        const std::string_view row(reinterpret_cast<const char*>(vram.row(y).data()),
                                   vram.row(y).size_bytes());
        hash = hash * 31 + std::hash<std::string_view>{}(row);
    }
    return hash;
}

void send_whole(psx::Gpu& gpu, const Frame& frame) {
    for (const Words& command : frame) {
        gpu.write_gp0(command);
    }
}

void send_flushing(psx::Gpu& gpu, const Frame& frame) {
    for (const Words& command : frame) {
        gpu.write_gp0(command);
        gpu.flush();
    }
}

std::vector<std::size_t> play(const Stream& stream, const Execution& execution, const Sender& send) {
    psx::Gpu gpu = make_noisy_gpu(execution);
    std::vector<std::size_t> fingerprints;
    for (const Frame& frame : stream) {
        send(gpu, frame);
        fingerprints.push_back(fingerprint(gpu));
    }
    return fingerprints;
}

}  // namespace rr::test
