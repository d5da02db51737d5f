#include <algorithm>
#include <cstdlib>

#include <fmt/core.h>

#include <retroraster/assets/png.hpp>
#include <retroraster/core/file.hpp>

#include "command/commands.hpp"
#include "command/output_path.hpp"
#include "common/extension.hpp"
#include "common/usage_error.hpp"

namespace rr::cli {
namespace {

constexpr Rgba8 marker{255, 0, 255};

struct Differences {
    std::size_t count = 0;
    Point first{};
    int largest = 0;  ///< In levels of one channel.
};

int distance(Rgba8 a, Rgba8 b) {
    return std::max({std::abs(a.r - b.r), std::abs(a.g - b.g), std::abs(a.b - b.b), std::abs(a.a - b.a)});
}

Differences compare(const Image<Rgba8>& a, const Image<Rgba8>& b) {
    Differences found;
    for (int y = 0; y < a.height(); ++y) {
        for (int x = 0; x < a.width(); ++x) {
            if (a(x, y) != b(x, y)) {
                found.first = found.count == 0 ? Point{x, y} : found.first;
                found.largest = std::max(found.largest, distance(a(x, y), b(x, y)));
                ++found.count;
            }
        }
    }
    return found;
}

/// The marker where they differ, and elsewhere a grey of half the brightness, to find one's way by.
Rgba8 mark(Rgba8 a, Rgba8 b) {
    const auto grey = static_cast<std::uint8_t>((a.r + 2 * a.g + a.b) / 8);
    return a == b ? Rgba8{grey, grey, grey} : marker;
}

void check_output(const DiffOptions& options) {
    if (!has_extension(*options.out, ".png")) {
        throw UsageError(path_text(*options.out) +
                         ": the differences are saved as a PNG; end --out with .png");
    }
    refuse_overwriting(options.first, *options.out);
    refuse_overwriting(options.second, *options.out);
}

}  // namespace

bool diff(const DiffOptions& options) {
    if (options.out) {
        check_output(options);
    }
    const Image<Rgba8> a = load_png(options.first);
    const Image<Rgba8> b = load_png(options.second);
    if (a.size() != b.size()) {
        throw Error(fmt::format("the sizes differ: {} is {}x{} and {} is {}x{}", path_text(options.first),
                                a.width(), a.height(), path_text(options.second), b.width(), b.height()));
    }
    if (options.out) {
        Image<Rgba8> marked(a.size());
        std::ranges::transform(a.pixels(), b.pixels(), marked.pixels().begin(), mark);
        save_png(*options.out, marked);
    }
    const Differences found = compare(a, b);
    fmt::print("{} of {} pixels differ", found.count, a.size().area());
    if (found.count != 0) {
        fmt::print(", by up to {} in a channel; the first is at ({}, {})", found.largest, found.first.x,
                   found.first.y);
    }
    fmt::print("\n");
    return found.count != 0;
}

}  // namespace rr::cli
