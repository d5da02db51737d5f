#pragma once

#include <cstddef>
#include <filesystem>
#include <span>
#include <string>
#include <vector>

namespace rr {

/// The largest file that read_file() takes by default: 2 GiB.
inline constexpr std::size_t max_file_size = std::size_t{1} << 31;

/// The whole of an ordinary file. Throws Error with the path and the cause, also if it is over `most_bytes`.
std::vector<std::byte> read_file(const std::filesystem::path& path, std::size_t most_bytes = max_file_size);

/// Creates or replaces a file in one step: after a failure or Ctrl-C, whatever was there before still is.
/// Throws Error with the path and the cause.
void write_file(const std::filesystem::path& path, std::span<const std::byte> bytes);

/// `path` in UTF-8, for messages.
std::string path_text(const std::filesystem::path& path);

}  // namespace rr
