#pragma once

#include <compare>
#include <concepts>
#include <cstdint>

namespace rr {

/// A binary fixed-point number worth `raw / 2^FractionBits`. The format is part of the type: one format
/// never turns into another without a call to to(). Results that do not fit `Raw` wrap, as in hardware.
template <int FractionBits, std::integral Raw = std::int32_t>
class Fixed {
    static_assert(FractionBits >= 0 && FractionBits < 32 && sizeof(Raw) <= 4);

public:
    static constexpr int fraction_bits = FractionBits;
    /// The raw value of 1.
    static constexpr std::int64_t scale = std::int64_t{1} << FractionBits;

    constexpr Fixed() = default;

    static constexpr Fixed from_raw(std::int64_t raw) {
        Fixed result;
        result.raw_ = static_cast<Raw>(raw);
        return result;
    }
    static constexpr Fixed from_int(std::int32_t whole) { return from_raw(whole * scale); }
    /// `numerator / denominator`, rounded towards zero. The denominator must not be 0.
    static constexpr Fixed from_ratio(std::int32_t numerator, std::int32_t denominator) {
        return from_raw(numerator * scale / denominator);
    }
    static constexpr Fixed one() { return from_int(1); }

    [[nodiscard]] constexpr Raw raw() const { return raw_; }
    [[nodiscard]] constexpr Raw floor() const { return static_cast<Raw>(wide() >> FractionBits); }
    [[nodiscard]] constexpr Raw ceil() const {
        return static_cast<Raw>((wide() + scale - 1) >> FractionBits);
    }
    /// The nearest whole number; halves go up.
    [[nodiscard]] constexpr Raw round() const {
        return static_cast<Raw>((wide() + scale / 2) >> FractionBits);
    }

    /// The same value in another format. Fraction bits that do not fit are dropped, which rounds down.
    template <typename Other>
    [[nodiscard]] constexpr Other to() const {
        return Other::from_raw((wide() * Other::scale) >> FractionBits);
    }

    friend constexpr Fixed operator+(Fixed a, Fixed b) { return from_raw(a.wide() + b.wide()); }
    friend constexpr Fixed operator-(Fixed a, Fixed b) { return from_raw(a.wide() - b.wide()); }
    friend constexpr Fixed operator-(Fixed a) { return from_raw(-a.wide()); }
    friend constexpr Fixed operator*(Fixed a, std::int32_t b) { return from_raw(a.wide() * b); }
    constexpr Fixed& operator+=(Fixed other) { return *this = *this + other; }
    constexpr Fixed& operator-=(Fixed other) { return *this = *this - other; }

    /// The product in the format of the left operand, rounded down.
    template <int OtherBits, std::signed_integral OtherRaw>
    constexpr Fixed operator*(Fixed<OtherBits, OtherRaw> other) const {
        return from_raw((wide() * other.raw()) >> OtherBits);
    }

    constexpr auto operator<=>(const Fixed&) const = default;

private:
    [[nodiscard]] constexpr std::int64_t wide() const { return raw_; }

    Raw raw_{};
};

}  // namespace rr
