#pragma once

// The packets of a .psxgpu file, after GPUDUMP.md of the ps1dev standards.

#include <cstddef>
#include <cstdint>
#include <span>

#include <retroraster/core/bits.hpp>
#include <retroraster/psx/recording.hpp>

namespace rr::psx {

/// The word before each payload.
struct DumpHeader {
    static constexpr std::size_t max_length = (1 << 24) - 1;

    std::uint32_t raw = 0;

    static constexpr DumpHeader of(Recording::Type type, std::size_t length) {
        return {place<24, 8>(type) | place<0, 24>(length)};
    }
    [[nodiscard]] constexpr Recording::Type type() const { return field<24, 8, Recording::Type>(raw); }
    /// Of the payload, in words.
    [[nodiscard]] constexpr std::size_t length() const { return field<0, 24>(raw); }
    /// Of the header and the payload, in words.
    [[nodiscard]] constexpr std::size_t packet_size() const { return 1 + length(); }
};

/// How many packets of `type` there are in `words`, which holds whole packets.
inline int count_packets(std::span<const std::uint32_t> words, Recording::Type type) {
    int count = 0;
    for (std::size_t at = 0; at < words.size(); at += DumpHeader{words[at]}.packet_size()) {
        count += DumpHeader{words[at]}.type() == type ? 1 : 0;
    }
    return count;
}

/// Where the first packet is whose type `matches`; the size of `words` if there is none.
std::size_t find_packet(std::span<const std::uint32_t> words, auto matches) {
    std::size_t at = 0;
    while (at < words.size() && !matches(DumpHeader{words[at]}.type())) {
        at += DumpHeader{words[at]}.packet_size();
    }
    return at;
}

}  // namespace rr::psx
