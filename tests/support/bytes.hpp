#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>
#include <vector>

namespace rr::test {

using Bytes = std::vector<std::byte>;
using Words = std::vector<std::uint32_t>;

/// A file written out by hand: `text`, then `words` in little-endian order.
inline Bytes file_bytes(std::string_view text, const Words& words = {}) {
    Bytes bytes;
    for (const char character : text) {
        bytes.push_back(static_cast<std::byte>(character));
    }
    for (const std::uint32_t word : words) {
        for (const int shift : {0, 8, 16, 24}) {
            bytes.push_back(static_cast<std::byte>(word >> shift));
        }
    }
    return bytes;
}

/// A .psxgpu file of these packets.
inline Bytes dump_bytes(const Words& packets) {
    return file_bytes({"PSXGPUDUMPv1r1\0\0", 16}, packets);
}

}  // namespace rr::test
