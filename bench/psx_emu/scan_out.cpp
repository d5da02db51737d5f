// The displayed picture into a caller's buffer.

#include <array>
#include <memory>

#include <fmt/format.h>

#include "harness/bench.hpp"
#include "psx_emu/workloads.hpp"

namespace rr::bench {
namespace {

struct NamedFormat {
    const char* name;
    PixelFormat format;
};

constexpr auto formats = std::to_array<NamedFormat>({
    {"rgba8", PixelFormat::rgba8},
    {"bgra8", PixelFormat::bgra8},
    {"argb8", PixelFormat::argb8},
    {"abgr8", PixelFormat::abgr8},
    {"rgb8", PixelFormat::rgb8},
    {"bgr8", PixelFormat::bgr8},
    {"rgb565", PixelFormat::rgb565},
    {"xrgb1555", PixelFormat::xrgb1555},
});

void measure_display(Bench& bench, const psx::Display& display, const NamedFormat& target) {
    const std::string name = fmt::format("{}x{}_{}bit_{}", display.size.width, display.size.height,
                                         display.depth == psx::DisplayDepth::bits15 ? 15 : 24, target.name);
    std::vector<std::byte> pixels(display.size.area() * bytes_per_pixel(target.format));
    const PixelBuffer buffer{.pixels = pixels.data(), .size = display.size, .format = target.format};
    bench.measure(name, Threads::one, [&](const Execution& execution) {
        const auto gpu = std::make_shared<psx::Gpu>(execution);
        start(*gpu, starting_vram(bench.seed()));
        gpu->set_display(display);
        return Contest{.ours = {.run = [gpu, buffer] { gpu->scan_out(buffer); }}};
    });
}

void measure_scan_out(Bench& bench) {
    for (const psx::DisplayDepth depth : {psx::DisplayDepth::bits15, psx::DisplayDepth::bits24}) {
        for (const NamedFormat& format : formats) {
            measure_display(bench, {.size = {320, 240}, .depth = depth}, format);
        }
        measure_display(bench, {.size = {640, 480}, .depth = depth}, formats.front());
    }
}

const Group scan_out_group{"psx/scan_out", measure_scan_out};

}  // namespace
}  // namespace rr::bench
