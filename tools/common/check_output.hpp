#pragma once

#include <filesystem>
#include <string_view>
#include <system_error>

#include <fmt/format.h>

#include <retroraster/core/error.hpp>

#include "common/extension.hpp"
#include "common/usage_error.hpp"

namespace rr::cli {

/// Finds what is wrong with an output's name before any time is spent on its contents.
inline void check_output(std::string_view option, const std::filesystem::path& path,
                         std::string_view extension) {
    if (!has_extension(path, extension)) {
        throw UsageError(
            fmt::format("{} cannot be \"{}\"; name a {} file", option, path_text(path), extension));
    }
    std::error_code ignored;
    if (is_directory(path, ignored) ||
        (path.has_parent_path() && !is_directory(path.parent_path(), ignored))) {
        throw Error(
            fmt::format("{}: cannot write there; name a file in a folder that exists", path_text(path)));
    }
}

}  // namespace rr::cli
