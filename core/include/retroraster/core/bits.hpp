#pragma once

#include <cstdint>

namespace rr {

/// Bits `First` to `First + Width - 1` of a register, as `T`.
template <int First, int Width, typename T = std::uint32_t>
constexpr T field(std::uint32_t word) {
    static_assert(First >= 0 && Width > 0 && First + Width <= 32);
    return static_cast<T>((word >> First) & (~0U >> (32 - Width)));
}

/// The same bits as a two's complement number.
template <int First, int Width>
constexpr std::int32_t signed_field(std::uint32_t word) {
    static_assert(First >= 0 && Width > 0 && First + Width <= 32);
    return static_cast<std::int32_t>(word << (32 - First - Width)) >> (32 - Width);
}

template <int Position>
constexpr bool bit(std::uint32_t word) {
    return field<Position, 1>(word) != 0;
}

/// The low `Width` bits of `value`, moved up to `First`: the inverse of field().
template <int First, int Width, typename T>
constexpr std::uint32_t place(T value) {
    return field<0, Width>(static_cast<std::uint32_t>(value)) << First;
}

}  // namespace rr
