#pragma once

// Reading files, and finding those that a model names.

#include <cstddef>
#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <retroraster/core/file.hpp>
#include <retroraster/fail.hpp>

namespace rr::assets {

using Bytes = std::span<const std::byte>;

/// `decode` of a file's bytes, with the path at the start of any error.
auto decode_file(const std::filesystem::path& path, auto decode) {
    const std::vector<std::byte> bytes = read_file(path);
    try {
        return decode(Bytes(bytes));
    } catch (const Error& error) {
        fail("{}: {}", path_text(path), error.what());
    }
}

inline std::string_view as_text(Bytes bytes) {
    return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

/// The text without a byte order mark. Throws Error if it is not UTF-8 or another encoding of single bytes.
std::string_view checked_text(Bytes bytes);

/// With A to Z in lower case.
std::string lower_case(std::string_view text);

/// A piece of a file in quotation marks, shortened and on one line, for a message.
std::string cited(std::string_view text);

/// The ordinary file that `name`, in UTF-8, means to a model in `folder`. Either slash separates folders, and
/// letter case counts only where it tells files apart. Of an absolute path that leads nowhere, the longest
/// ending that does from `folder` is taken.
std::optional<std::filesystem::path> find_file(const std::filesystem::path& folder, std::string_view name);

}  // namespace rr::assets
