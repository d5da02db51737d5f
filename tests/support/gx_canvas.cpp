#include "support/gx_canvas.hpp"

#include <algorithm>
#include <cstdlib>

#include <fmt/core.h>

namespace rr::test {
namespace {

std::string pixel_text(const GxPicture& picture, Point at) {
    const Rgba8 color = picture.colors(at.x, at.y);
    return fmt::format("rgba({}, {}, {}, {}) z {:06x}", color.r, color.g, color.b, color.a,
                       picture.depths(at.x, at.y));
}

std::vector<Point> pixels_where(Size size, auto holds) {
    std::vector<Point> pixels;
    for (int y = 0; y < size.height; ++y) {
        for (int x = 0; x < size.width; ++x) {
            if (holds(x, y)) {
                pixels.push_back({x, y});
            }
        }
    }
    return pixels;
}

}  // namespace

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

std::string difference(const GxPicture& actual, const GxPicture& expected) {
    if (actual.colors.size() != expected.colors.size()) {
        return "the sizes differ";
    }
    const std::vector<Point> wrong = pixels_where(actual.colors.size(), [&](int x, int y) {
        return actual.colors(x, y) != expected.colors(x, y) || actual.depths(x, y) != expected.depths(x, y);
    });
    if (wrong.empty()) {
        return {};
    }
    return fmt::format("{} pixels differ; ({}, {}) is {}, not {}", wrong.size(), wrong[0].x, wrong[0].y,
                       pixel_text(actual, wrong[0]), pixel_text(expected, wrong[0]));
}

double share_off(const Image<Rgba8>& actual, const Image<Rgba8>& expected, int levels) {
    if (actual.size() != expected.size()) {
        return 1;
    }
    const std::vector<Point> wrong = pixels_where(actual.size(), [&](int x, int y) {
        const Rgba8 a = actual(x, y);
        const Rgba8 b = expected(x, y);
        return std::max({std::abs(a.r - b.r), std::abs(a.g - b.g), std::abs(a.b - b.b)}) > levels;
    });
    return static_cast<double>(wrong.size()) / static_cast<double>(actual.size().area());
}

Rect painted_area(const Image<Rgba8>& colors) {
    Rect area;
    for (const Point pixel :
         pixels_where(colors.size(), [&](int x, int y) { return colors(x, y).rgb() != Rgb8{}; })) {
        area = bounding(area, Rect::at(pixel, {1, 1}));
    }
    return area;
}

}  // namespace rr::test
