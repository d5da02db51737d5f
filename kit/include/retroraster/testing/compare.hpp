#pragma once

// How two pictures differ. This needs no test framework and touches no file.

#include <cstdint>
#include <optional>
#include <string>

#include <retroraster/core/color.hpp>
#include <retroraster/core/image.hpp>

namespace rr {

/// By default, none.
struct PixelTolerance {
    int levels = 0;           ///< A pixel differs if a channel is off by more than this, from 0 to 255.
    std::int64_t pixels = 0;  ///< How many pixels may differ, by any amount.
    bool ignore_alpha = false;
};

struct PixelMismatch {
    Point position;
    Rgba8 actual;
    Rgba8 expected;

    constexpr bool operator==(const PixelMismatch&) const = default;
};

/// Pictures of different sizes never match, and their pixels are not compared.
struct PixelComparison {
    Size actual_size;
    Size expected_size;
    PixelTolerance tolerance;

    std::int64_t count = 0;                ///< Of the pixels that differ.
    std::optional<PixelMismatch> first{};  ///< In reading order.
    int largest = 0;                       ///< The most that any channel is off, even within the tolerance.

    [[nodiscard]] bool same_size() const { return actual_size == expected_size; }
    [[nodiscard]] bool matches() const { return same_size() && count <= tolerance.pixels; }
};

/// Throws Error if the tolerance is out of range.
[[nodiscard]] PixelComparison compare_pixels(ImageView<const Rgba8> actual, ImageView<const Rgba8> expected,
                                             const PixelTolerance& tolerance = {});

/// One line, such as "2 of 32 pixels differ, by up to 9 in a channel; the first is at (5, 1)".
[[nodiscard]] std::string describe(const PixelComparison& comparison);
/// Such as "rgba(1, 2, 3, 255) instead of rgba(1, 2, 4, 255)".
[[nodiscard]] std::string describe(const PixelMismatch& mismatch);

/// `expected` in dim grey, with the pixels that differ in magenta. Throws Error if the sizes differ.
[[nodiscard]] Image<Rgba8> mark_differences(ImageView<const Rgba8> actual, ImageView<const Rgba8> expected,
                                            const PixelTolerance& tolerance = {});

}  // namespace rr
