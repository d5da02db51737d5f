#pragma once

#include <algorithm>
#include <cctype>
#include <filesystem>
#include <string_view>

#include <retroraster/core/file.hpp>

namespace rr::cli {

/// Whether `path` ends in `extension`, such as ".png", in any letter case.
inline bool has_extension(const std::filesystem::path& path, std::string_view extension) {
    const auto lower = [](unsigned char c) { return std::tolower(c); };
    return std::ranges::equal(path_text(path.extension()), extension, {}, lower, lower);
}

}  // namespace rr::cli
