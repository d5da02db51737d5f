#include "command/output_path.hpp"

#include <algorithm>
#include <cctype>

#include <retroraster/core/file.hpp>

#include "common/usage_error.hpp"

namespace rr::cli {

bool has_extension(const std::filesystem::path& path, std::string_view extension) {
    const auto lower = [](unsigned char c) { return std::tolower(c); };
    return std::ranges::equal(path_text(path.extension()), extension, {}, lower, lower);
}

void refuse_overwriting(const std::filesystem::path& input, const std::filesystem::path& output) {
    std::error_code missing;
    if (std::filesystem::equivalent(input, output, missing)) {
        throw UsageError(path_text(output) + ": it is also an input; give --out another name");
    }
}

}  // namespace rr::cli
