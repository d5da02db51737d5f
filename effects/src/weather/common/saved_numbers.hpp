#pragma once

// Numbers as saved files hold them: little-endian, and IEEE 754.

#include <bit>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>
#include <type_traits>
#include <vector>

#include <retroraster/fail.hpp>

namespace rr::fx::weather {

template <typename Number>
using BitsOf =
    typename std::conditional_t<std::is_integral_v<Number>, std::make_unsigned<Number>,
                                std::conditional<sizeof(Number) == 8, std::uint64_t, std::uint32_t>>::type;

/// 64-bit FNV-1a.
inline std::uint64_t fnv_hash(std::span<const std::byte> bytes) {
    std::uint64_t hash = 0xCBF29CE484222325;
    for (const std::byte byte : bytes) {
        hash = (hash ^ std::to_integer<std::uint64_t>(byte)) * 0x100000001B3;
    }
    return hash;
}

template <typename Number>
void append_number(std::vector<std::byte>& bytes, Number number) {
    for (std::size_t i = 0; i < sizeof(Number); ++i) {
        bytes.push_back(static_cast<std::byte>(std::bit_cast<BitsOf<Number>>(number) >> (8 * i)));
    }
}

/// Takes numbers from the front of some bytes.
struct NumberReader {
    std::span<const std::byte> rest;
    std::string_view name;  ///< Of what they are, for the Error if they run out.

    template <typename Number>
    Number take() {
        if (rest.size() < sizeof(Number)) {
            fail("{} is cut short", name);
        }
        std::uint64_t bits = 0;
        for (std::size_t i = 0; i < sizeof(Number); ++i) {
            bits |= std::to_integer<std::uint64_t>(rest[i]) << (8 * i);
        }
        rest = rest.subspan(sizeof(Number));
        return std::bit_cast<Number>(static_cast<BitsOf<Number>>(bits));
    }
};

}  // namespace rr::fx::weather
