#include "command/output_path.hpp"

#include <retroraster/core/file.hpp>

#include "common/usage_error.hpp"

namespace rr::cli {

void refuse_overwriting(const std::filesystem::path& input, const std::filesystem::path& output) {
    std::error_code missing;
    if (std::filesystem::equivalent(input, output, missing)) {
        throw UsageError(path_text(output) + ": it is also an input; give --out another name");
    }
}

}  // namespace rr::cli
