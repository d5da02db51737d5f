#pragma once

#include <filesystem>
#include <string_view>

namespace rr::cli {

/// Whether `path` ends in `extension`, such as ".png", in any letter case.
bool has_extension(const std::filesystem::path& path, std::string_view extension);

/// Throws UsageError if writing `output` would destroy `input`.
void refuse_overwriting(const std::filesystem::path& input, const std::filesystem::path& output);

}  // namespace rr::cli
