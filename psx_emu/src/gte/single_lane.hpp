#pragma once

// One vertex at a time: the lane type that commands give to Pipeline, and the operations that Pipeline asks
// of any lane type beyond C++'s own. A lane holds at least 32 bits; this one has 64, which makes wide sums
// easy.

#include <algorithm>
#include <bit>
#include <concepts>
#include <cstdint>

namespace rr::psx::gte {

using SingleLane = std::int64_t;

/// The low 32 bits, signed.
constexpr SingleLane wrap32(SingleLane value) {
    return static_cast<std::int32_t>(value);
}

/// The sum of 32-bit terms, exact though it needs more bits, shifted right by 12.
template <std::same_as<SingleLane>... Terms>
constexpr SingleLane shifted_sum(Terms... terms) {
    return (terms + ...) >> 12;
}

/// `(a * b + c) >> 12`, exactly, for `a` and `b` of up to 19 bits with their signs.
constexpr SingleLane shifted_multiply_add(SingleLane a, SingleLane b, std::int32_t c) {
    return (a * b + c) >> 12;
}

constexpr SingleLane clamp(SingleLane value, std::int32_t low, std::int32_t high) {
    return std::min<SingleLane>(std::max<SingleLane>(value, low), high);
}

/// `value` or 0, without a branch.
constexpr SingleLane only_if(bool condition, SingleLane value) {
    return value * static_cast<SingleLane>(condition);
}

/// A shortcut past rare work. A lane type that is faster without it may always answer false.
constexpr bool known_within(SingleLane value, std::int32_t low, std::int32_t high) {
    return static_cast<std::uint64_t>(value - low) <= static_cast<std::uint64_t>(SingleLane{high} - low);
}

/// For a value from 1 to 0xFFFF.
constexpr SingleLane leading_zeros16(SingleLane value) {
    return std::countl_zero(static_cast<std::uint32_t>(value)) - 16;
}

/// Rounded down, for positive numbers below 2^20.
constexpr SingleLane small_quotient(std::int32_t dividend, SingleLane divisor) {
    return dividend / divisor;
}

}  // namespace rr::psx::gte
