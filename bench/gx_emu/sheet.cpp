#include "gx_emu/sheet.hpp"

#include <algorithm>
#include <array>
#include <memory>
#include <random>

namespace rr::bench {

Image<Rgba8> grainy_image(Size size, std::uint32_t seed) {
    std::minstd_rand random(seed);
    const auto level = [&](int ramp) {
        return static_cast<std::uint8_t>(ramp + static_cast<int>(random() % 32));
    };
    Image<Rgba8> image(size);
    for (int y = 0; y < size.height; ++y) {
        for (int x = 0; x < size.width; ++x) {
            const int across = 224 * x / size.width;
            const int down = 224 * y / size.height;
            const int from_middle = (across - 112) * (across - 112) + (down - 112) * (down - 112);
            image(x, y) = {level(across), level(down), level(223 - across * down / 224),
                           static_cast<std::uint8_t>(std::clamp(from_middle / 2 - 1000, 0, 255))};
        }
    }
    return image;
}

Sheet::Sheet(Size size, const Execution& execution, std::uint32_t seed)
    : context({.efb_size = size, .execution = execution}) {
    context.set(gx::Projection::orthographic(0, static_cast<float>(size.height), 0,
                                             static_cast<float>(size.width), 0, 1));
    context.set(gx::Cull::none);
    context.set_texgens({gx::TexGen{}});
    context.set_tev({gx::TevStage::modulate()});
    context.set_texture(0, gx::Texture(grainy_image({64, 64}, seed)), {gx::Wrap::repeat, gx::Wrap::repeat});
    cover();
}

void Sheet::draw(const Rect& area, float texels_per_pixel) {
    const Size texels = context.state().texture_units[0].texture.size();
    const std::array<Point, 4> corners{
        {{area.left, area.top}, {area.right, area.top}, {area.right, area.bottom}, {area.left, area.bottom}}};
    std::array<gx::Vec3, 4> positions;
    std::array<gx::Vec2, 4> texcoords;
    for (std::size_t i = 0; i < corners.size(); ++i) {
        const auto x = static_cast<float>(corners[i].x);
        const auto y = static_cast<float>(corners[i].y);
        positions[i] = {x, y, -0.25F - y / 8192};
        texcoords[i] = {(0.96F * x + 0.28F * y) * texels_per_pixel / static_cast<float>(texels.width),
                        (0.96F * y - 0.28F * x) * texels_per_pixel / static_cast<float>(texels.height)};
    }
    context.draw(gx::Primitive::quads, {.positions = positions,
                                        .colors = {gx::Attribute<Rgba8>::constant({250, 240, 230, 200})},
                                        .texcoords = {texcoords}});
}

void Sheet::cover(float texels_per_pixel) {
    draw(Rect::at({}, context.efb_size()), texels_per_pixel);
    context.flush();
}

void measure_on_sheet(Bench& bench, std::string_view name, Size size,
                      const std::function<void(Sheet&)>& set_up, const std::function<void(Sheet&)>& run) {
    bench.measure(name, Threads::each, [&](const Execution& execution) {
        const auto sheet = std::make_shared<Sheet>(size, execution, bench.seed());
        if (set_up) {
            set_up(*sheet);
        }
        return Contest{.ours = {.run = [sheet, &run] { run(*sheet); }}};
    });
}

}  // namespace rr::bench
