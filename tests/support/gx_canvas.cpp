#include "support/gx_canvas.hpp"

#include <algorithm>

#include <retroraster/testing/compare.hpp>

namespace rr::test {

gx::Projection pixel_projection(Size size) {
    return gx::Projection::orthographic(0, static_cast<float>(size.height), 0, static_cast<float>(size.width),
                                        0, 1);
}

gx::Context make_gx_canvas(gx::ContextDescription description) {
    description.execution.threads = std::max(description.execution.threads, 1);
    gx::Context context(description);
    context.set(pixel_projection(description.efb_size));
    return context;
}

std::array<gx::Vec3, 4> corners_of(const Rect& area, float z) {
    const auto corner = [z](int x, int y) {
        return gx::Vec3{static_cast<float>(x), static_cast<float>(y), z};
    };
    return {corner(area.left, area.top), corner(area.right, area.top), corner(area.right, area.bottom),
            corner(area.left, area.bottom)};
}

void draw_rect(gx::Context& context, const Rect& area, Rgba8 color, float z) {
    static constexpr std::array<gx::Vec2, 4> texcoords{{{0, 0}, {1, 0}, {1, 1}, {0, 1}}};
    context.draw(gx::Primitive::quads, {.positions = corners_of(area, z),
                                        .colors = {gx::Attribute<Rgba8>::constant(color)},
                                        .texcoords = {texcoords}});
}

void show_texture(gx::Context& context, const gx::Texture& texture, const gx::Sampler& sampler) {
    context.set_texture(0, texture, sampler);
    context.set_texgens({gx::TexGen{}});
    context.set_tev({gx::TevStage::replace()});
}

GxPicture picture_of(gx::Context& context) {
    return {context.read_colors(), context.read_depths()};
}

GxPicture end_frame(gx::Context& context, const gx::DisplayCopy& copy) {
    GxPicture picture = picture_of(context);
    static_cast<void>(context.copy_to_display(copy));
    return picture;
}

double share_off(const Image<Rgba8>& actual, const Image<Rgba8>& expected, int levels) {
    const PixelComparison found = compare_pixels(actual, expected, {.levels = levels, .ignore_alpha = true});
    return found.same_size() ? static_cast<double>(found.count) / static_cast<double>(actual.size().area())
                             : 1;
}

Rect painted_area(const Image<Rgba8>& colors) {
    Rect area;
    for (int y = 0; y < colors.height(); ++y) {
        for (int x = 0; x < colors.width(); ++x) {
            if (colors(x, y).rgb() != Rgb8{}) {
                area = bounding(area, Rect::at({x, y}, {1, 1}));
            }
        }
    }
    return area;
}

}  // namespace rr::test
