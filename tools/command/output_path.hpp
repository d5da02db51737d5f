#pragma once

#include <filesystem>

namespace rr::cli {

/// Throws UsageError if writing `output` would destroy `input`.
void refuse_overwriting(const std::filesystem::path& input, const std::filesystem::path& output);

}  // namespace rr::cli
