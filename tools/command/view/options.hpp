#pragma once

#include <array>
#include <filesystem>
#include <optional>
#include <string>

#include <retroraster/kit/renderer.hpp>

namespace rr::cli {

struct LookSwitch {
    const char* name;
    bool Look::* on;
};

/// In the order of the keys 1 to 5.
inline constexpr auto look_switches = std::to_array<LookSwitch>({
    {"snap", &Look::snap_vertices},
    {"affine", &Look::affine_textures},
    {"ordering-table", &Look::ordering_table},
    {"subdivision", &Look::subdivision},
    {"dither", &Look::dither},
});

/// With neither `out` nor `list_clips`, the file shows in a window.
struct ViewOptions {
    std::filesystem::path file;
    std::optional<std::filesystem::path> out{};
    bool list_clips = false;
    Console console = Console::psx;
    std::optional<Size> size{};
    /// Most models have parts that run into each other, which no sorting of whole triangles can show.
    Look look{.ordering_table = false};
    std::optional<std::string> clip{};  ///< A name, a number from 0, or "none". The first by default.
    double time = 0;
    std::optional<float> yaw{};
    std::optional<float> pitch{};
};

void view(const ViewOptions& options, Execution execution);

}  // namespace rr::cli
