#pragma once

#include <cstdlib>
#include <filesystem>

namespace rr::test {

/// A file or folder of the outside data that tests and benchmarks read, such as "conformance/psx". The data
/// is in `shared` beside the checkout, or wherever the environment variable RETRORASTER_SHARED says.
inline std::filesystem::path shared_path(const std::filesystem::path& part) {
    const char* folder = std::getenv("RETRORASTER_SHARED");
    return std::filesystem::path(folder != nullptr ? folder : RETRORASTER_DEFAULT_SHARED) / part;
}

/// Whether that part of the data is on this machine.
inline bool has_shared(const std::filesystem::path& part) {
    std::error_code unreadable;
    return std::filesystem::exists(shared_path(part), unreadable);
}

}  // namespace rr::test
