#pragma once

#include <filesystem>
#include <optional>

#include <retroraster/core/executor.hpp>
#include <retroraster/testing/compare.hpp>

namespace rr::cli {

/// With neither `out` nor `repeat`, the recording plays in a window.
struct ReplayOptions {
    std::filesystem::path file;
    std::optional<std::filesystem::path> out;
    int repeat = 0;
};

void replay(const ReplayOptions& options, Execution execution);

struct DiffOptions {
    std::filesystem::path first;
    std::filesystem::path second;
    std::optional<std::filesystem::path> out;
    PixelTolerance tolerance;
};

/// Prints how the pictures differ, and returns whether that is more than the tolerance.
bool diff(const DiffOptions& options);

}  // namespace rr::cli
