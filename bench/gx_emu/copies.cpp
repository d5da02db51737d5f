// Ways out of the EFB: copies to textures and to the display, and peeks. It is 640x480 unless a row says not.

#include <array>
#include <utility>
#include <vector>

#include <fmt/format.h>

#include "gx_emu/easel.hpp"
#include "gx_emu/sheet.hpp"

namespace rr::bench {
namespace {

/// The places of many small things in turn.
Point scattered(int index) {
    return {index * 97 % (console_size.width - 64), index * 61 % (console_size.height - 64)};
}

void measure_texture_copies(Bench& bench) {
    using enum gx::CopyFormat;
    constexpr std::array<std::pair<std::string_view, gx::TextureCopy>, 15> copies{{
        {"r4", {.format = r4}},
        {"a8", {.format = a8}},
        {"ra4", {.format = ra4}},
        {"rg8", {.format = rg8}},
        {"i8", {.format = i8}},
        {"rgb565", {.format = rgb565}},
        {"rgb5a3", {.format = rgb5a3}},
        {"rgba8", {}},
        {"yuva8", {.format = yuva8}},
        {"z16", {.format = z16}},
        {"z24x8", {.format = z24x8}},
        {"half", {.half_scale = true}},
        {"deflicker", {.filter = gx::CopyFilter::deflicker()}},
        {"gamma", {.filter = {.gamma = gx::Gamma::gamma_2_2}}},
        {"64x64", {.source = Rect{100, 100, 164, 164}}},
    }};
    gx::Texture target;
    for (const auto& named : copies) {
        measure_on_sheet(bench, fmt::format("texture/{}", named.first), console_size, {},
                         [&](Sheet& sheet) { sheet.context.copy_to_texture(target, named.second); });
    }
    measure_on_sheet(bench, "texture/chain_of_100", console_size, {}, [&](Sheet& sheet) {
        for (int link = 0; link < 100; ++link) {
            const Rect area = Rect::at(scattered(link), {64, 64});
            sheet.draw(area);
            sheet.context.copy_to_texture(target, {.source = area});
            sheet.context.set_texture(0, target);
        }
    });
}

void measure_display_copy(Bench& bench, std::string_view name, PixelFormat format, Size size) {
    std::vector<std::uint32_t> pixels;
    measure_on_sheet(
        bench, fmt::format("display/{}/{}x{}", name, size.width, size.height), size,
        [&](Sheet&) { pixels.resize(size.area()); },
        [&](Sheet& sheet) {
            sheet.context.copy_to_display({.pixels = pixels.data(), .size = size, .format = format});
        });
}

void measure_display_copies(Bench& bench) {
    using enum PixelFormat;
    // The others differ from one of these only in the order of their bytes or bits.
    measure_display_copy(bench, "rgb8", rgb8, console_size);
    measure_display_copy(bench, "rgb565", rgb565, console_size);
    for (const Size size : {Size{160, 120}, console_size, Size{1920, 1080}, Size{3840, 2160}}) {
        if (size.width < 3840 || bench.settings().rounds > 1) {
            measure_display_copy(bench, "bgra8", bgra8, size);
        }
    }
    bench.compare_growth("display/bgra8/160x120", "display/bgra8/640x480", 16);
    bench.compare_growth("display/bgra8/640x480", "display/bgra8/3840x2160", 27);
}

void measure_peeks(Bench& bench) {
    const auto measure = [&](std::string_view name, int times, void (*each)(Sheet&, Point)) {
        measure_on_sheet(bench, name, console_size, {}, [=](Sheet& sheet) {
            for (int index = 0; index < times; ++index) {
                each(sheet, scattered(index));
            }
            sheet.context.flush();
        });
    };
    measure("peek/1000", 1000, [](Sheet& sheet, Point pixel) { (void)sheet.context.peek_color(pixel); });
    measure("peek/1000_between_draws", 1000, [](Sheet& sheet, Point pixel) {
        sheet.draw(Rect::at(pixel, {8, 8}));
        (void)sheet.context.peek_depth(pixel);
    });
    measure("peek/all", 1, [](Sheet& sheet, Point) { (void)sheet.context.read_colors(); });
    // A poke is a clear of one pixel.
    measure("poke/1000", 1000,
            [](Sheet& sheet, Point pixel) { sheet.context.clear({}, Rect::at(pixel, {1, 1})); });
    measure("poke/1000_between_draws", 1000, [](Sheet& sheet, Point pixel) {
        sheet.draw(Rect::at(pixel, {8, 8}));
        sheet.context.clear({}, Rect::at(pixel, {1, 1}));
    });
}

const Group copies_group{"gx/copies", [](Bench& bench) {
                             measure_texture_copies(bench);
                             measure_display_copies(bench);
                             measure_peeks(bench);
                         }};

}  // namespace
}  // namespace rr::bench
