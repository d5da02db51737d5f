#pragma once

// What the console's file formats have in common: little-endian numbers, and errors that name the file.

#include <concepts>
#include <cstddef>
#include <filesystem>
#include <span>
#include <vector>

#include <retroraster/core/file.hpp>
#include <retroraster/fail.hpp>

namespace rr::psx {

/// Fills `numbers` from the start of `bytes`, which must hold enough.
template <std::unsigned_integral T>
void read_little_endian(std::span<const std::byte> bytes, std::span<T> numbers) {
    for (std::size_t i = 0; i < numbers.size(); ++i) {
        T number = 0;
        for (std::size_t byte = 0; byte < sizeof(T); ++byte) {
            number |= static_cast<T>(std::to_integer<T>(bytes[i * sizeof(T) + byte]) << (8 * byte));
        }
        numbers[i] = number;
    }
}

template <std::unsigned_integral T>
void append_little_endian(std::vector<std::byte>& bytes, std::span<const T> numbers) {
    std::size_t at = bytes.size();
    bytes.resize(at + numbers.size_bytes());
    for (const T number : numbers) {
        for (std::size_t byte = 0; byte < sizeof(T); ++byte) {
            bytes[at++] = static_cast<std::byte>(number >> (8 * byte));
        }
    }
}

/// `Format::parse()` of a file's bytes, with the path at the start of any error.
template <typename Format>
Format parse_file(const std::filesystem::path& path) {
    const std::vector<std::byte> bytes = read_file(path);
    try {
        return Format::parse(bytes);
    } catch (const Error& error) {
        fail("{}: {}", path_text(path), error.what());
    }
}

}  // namespace rr::psx
