#pragma once

// Pixel tests for any test framework, or none. For doctest, see doctest.hpp.

#include <cstdint>
#include <filesystem>
#include <memory>
#include <string>

#include <retroraster/testing/compare.hpp>

namespace rr {

enum class GoldenMode : std::uint8_t {
    check,   ///< A golden that is missing or does not match is a failure.
    update,  ///< Such a golden is written, and that passes. One that matches is left untouched.
};

/// `update` if the environment variable RETRORASTER_UPDATE_GOLDENS is 1, and `check` if it is 0, empty or
/// unset. Throws Error if it is anything else.
[[nodiscard]] GoldenMode golden_mode_from_environment();

struct PixelVerdict {
    bool passed = false;
    /// What is wrong and where the pictures are, or which golden was written. Otherwise empty.
    std::string message{};

    explicit operator bool() const { return passed; }
};

/// Makes the checks of one run of tests, and leaves pictures of those that fail.
///
/// The first check under a name deletes the pictures that an earlier run left. Failures then leave
/// NAME.actual.png and NAME.diff.png, NAME~2.actual.png and so on. Threads can share a checker.
class PixelChecker {
public:
    /// Further failures under one name leave no pictures.
    static constexpr int max_pictured_failures = 8;

    explicit PixelChecker(GoldenMode mode = golden_mode_from_environment());
    PixelChecker(PixelChecker&& other) noexcept;
    PixelChecker& operator=(PixelChecker&& other) noexcept;
    ~PixelChecker();

    /// Compares `frame` with the PNG at `golden`, whose path without the extension is the name. Only the
    /// first check of a golden can update it, so frames that share one must still agree.
    [[nodiscard]] PixelVerdict check_golden(ImageView<const Rgba8> frame, const std::filesystem::path& golden,
                                            const PixelTolerance& tolerance = {});
    /// Compares two pictures. A failure also leaves NAME.expected.png.
    [[nodiscard]] PixelVerdict check_same(ImageView<const Rgba8> actual, ImageView<const Rgba8> expected,
                                          const std::filesystem::path& name,
                                          const PixelTolerance& tolerance = {});

private:
    struct Run;
    std::unique_ptr<Run> run_;
};

}  // namespace rr
