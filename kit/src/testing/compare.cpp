#include <retroraster/testing/compare.hpp>

#include <algorithm>
#include <cstdlib>
#include <cstring>

#include <retroraster/fail.hpp>

namespace rr {
namespace {

void check_tolerance(const PixelTolerance& tolerance) {
    if (tolerance.levels < 0 || tolerance.levels > 255) {
        fail("the tolerance's levels are {}; make them from 0 to 255", tolerance.levels);
    }
    if (tolerance.pixels < 0) {
        fail("the tolerance's pixels are {}; make them 0 or more", tolerance.pixels);
    }
}

int levels_apart(Rgba8 a, Rgba8 b, const PixelTolerance& tolerance) {
    return std::max({std::abs(a.r - b.r), std::abs(a.g - b.g), std::abs(a.b - b.b),
                     tolerance.ignore_alpha ? 0 : std::abs(a.a - b.a)});
}

std::string sizes_text(Size actual, Size expected) {
    return fmt::format("the sizes differ: {}x{} instead of {}x{}", actual.width, actual.height,
                       expected.width, expected.height);
}

std::string rgba_text(Rgba8 color) {
    return fmt::format("rgba({}, {}, {}, {})", color.r, color.g, color.b, color.a);
}

}  // namespace

PixelComparison compare_pixels(ImageView<const Rgba8> actual, ImageView<const Rgba8> expected,
                               const PixelTolerance& tolerance) {
    check_tolerance(tolerance);
    PixelComparison result{actual.size(), expected.size(), tolerance};
    if (!result.same_size() || actual.size().empty()) {
        return result;
    }
    for (int y = 0; y < actual.height(); ++y) {
        if (std::memcmp(&actual(0, y), &expected(0, y), actual.row(y).size_bytes()) == 0) {
            continue;
        }
        for (int x = 0; x < actual.width(); ++x) {
            const int levels = levels_apart(actual(x, y), expected(x, y), tolerance);
            result.largest = std::max(result.largest, levels);
            if (levels > tolerance.levels && result.count++ == 0) {
                result.first = {{x, y}, actual(x, y), expected(x, y)};
            }
        }
    }
    return result;
}

std::string describe(const PixelComparison& comparison) {
    if (!comparison.same_size()) {
        return sizes_text(comparison.actual_size, comparison.expected_size);
    }
    std::string text = fmt::format("{} of {} pixels differ", comparison.count, comparison.actual_size.area());
    if (comparison.tolerance.levels > 0) {
        text += fmt::format(" by more than {}", comparison.tolerance.levels);
    }
    if (comparison.tolerance.pixels > 0) {
        text += fmt::format(" ({} may)", comparison.tolerance.pixels);
    }
    if (comparison.first) {
        text += fmt::format(", by up to {} in a channel; the first is at ({}, {})", comparison.largest,
                            comparison.first->position.x, comparison.first->position.y);
    }
    return text;
}

std::string describe(const PixelMismatch& mismatch) {
    return rgba_text(mismatch.actual) + " instead of " + rgba_text(mismatch.expected);
}

Image<Rgba8> mark_differences(ImageView<const Rgba8> actual, ImageView<const Rgba8> expected,
                              const PixelTolerance& tolerance) {
    check_tolerance(tolerance);
    if (actual.size() != expected.size()) {
        fail("{}; only pictures of one size can be marked", sizes_text(actual.size(), expected.size()));
    }
    Image<Rgba8> marked(actual.size(), {255, 0, 255});
    for (int y = 0; y < marked.height(); ++y) {
        for (int x = 0; x < marked.width(); ++x) {
            if (const Rgba8 color = expected(x, y);
                levels_apart(actual(x, y), color, tolerance) <= tolerance.levels) {
                const auto grey = static_cast<std::uint8_t>((color.r + 2 * color.g + color.b) / 8);
                marked(x, y) = {grey, grey, grey};
            }
        }
    }
    return marked;
}

}  // namespace rr
