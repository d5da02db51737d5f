#pragma once

// A register's layout is written once, as calls to link(), and runs both ways: from a constant word it sets
// the value, and from a constant value it sets the word's bits.

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <span>
#include <type_traits>

#include <retroraster/core/color.hpp>

#include "registers/registers.hpp"

namespace rr::gx {

/// A field's bits in a word. If there is a second run, it holds the field's upper bits.
struct Bits {
    int first = 0;
    int width = 1;
    int upper_first = 0;
    int upper_width = 0;

    [[nodiscard]] constexpr std::uint32_t get(std::uint32_t word) const {
        const std::uint64_t upper = (word >> upper_first) & ones(upper_width);
        return static_cast<std::uint32_t>(((word >> first) & ones(width)) | (upper << width));
    }
    constexpr void set(std::uint32_t& word, std::uint64_t value) const {
        word = static_cast<std::uint32_t>((word & ~mask()) | ((value & ones(width)) << first) |
                                          (((value >> width) & ones(upper_width)) << upper_first));
    }
    [[nodiscard]] constexpr std::uint32_t mask() const {
        return static_cast<std::uint32_t>(ones(width) << first | ones(upper_width) << upper_first);
    }

private:
    static constexpr std::uint64_t ones(int count) { return (std::uint64_t{1} << count) - 1; }
};

inline constexpr Bits whole_word{0, 32};

// Codings say how a field's bits stand for its value.

/// value = bits * unit + base.
struct Linear {
    int base = 0;
    int unit = 1;

    template <typename T>
    constexpr void decode(std::uint32_t bits, T& value) const {
        value = static_cast<T>(std::int64_t{bits} * unit + base);
    }
    template <typename T>
    [[nodiscard]] constexpr std::uint32_t encode(T value) const {
        return static_cast<std::uint32_t>((static_cast<std::int64_t>(value) - base) / unit);
    }
};

/// Reserved values, past the last one, act as the last.
template <typename T>
struct AtMost {
    T last;

    template <typename Value>
    constexpr void decode(std::uint32_t bits, Value& value) const {
        value = static_cast<Value>(std::min(bits, encode(last)));
    }
    template <typename Value>
    static constexpr std::uint32_t encode(Value value) {
        return static_cast<std::uint32_t>(value);
    }
};
template <typename T>
AtMost(T) -> AtMost<T>;

/// The value for each pattern of bits. A value that comes twice is written as the first.
template <typename T, std::size_t Count>
struct Table {
    std::array<T, Count> values;

    constexpr void decode(std::uint32_t bits, T& value) const { value = values[bits]; }
    [[nodiscard]] constexpr std::uint32_t encode(T value) const {
        return static_cast<std::uint32_t>(std::ranges::find(values, value) - values.begin());
    }
};
template <typename T, typename... Others>
constexpr Table<T, 1 + sizeof...(Others)> table(T first, Others... others) {
    return {{first, others...}};
}

/// The bits are the value's own, but those from `first` to `last` are reserved, and act as `otherwise`.
template <typename T>
struct Reserved {
    std::uint32_t first;
    std::uint32_t last;
    T otherwise;

    constexpr void decode(std::uint32_t bits, T& value) const {
        value = bits >= first && bits <= last ? otherwise : static_cast<T>(bits);
    }
    static constexpr std::uint32_t encode(T value) { return static_cast<std::uint32_t>(value); }
};

/// Two's complement of 11 bits, as the TEV keeps its numbers.
struct Signed11 {
    static constexpr void decode(std::uint32_t bits, std::int16_t& value) {
        value = static_cast<std::int16_t>(static_cast<std::int32_t>(bits << 21) >> 21);
    }
    static constexpr std::uint32_t encode(std::int16_t value) { return static_cast<std::uint32_t>(value); }
};

/// The raw value of a Fixed.
struct Raw {
    template <typename Number>
    static constexpr void decode(std::uint32_t bits, Number& value) {
        value = Number::from_raw(bits);
    }
    template <typename Number>
    static constexpr std::uint32_t encode(Number value) {
        return static_cast<std::uint32_t>(value.raw());
    }
};

/// The top bits of an IEEE float.
struct Float {
    int dropped_bits = 0;

    constexpr void decode(std::uint32_t bits, float& value) const {
        value = std::bit_cast<float>(bits << dropped_bits);
    }
    [[nodiscard]] constexpr std::uint32_t encode(float value) const {
        return std::bit_cast<std::uint32_t>(value) >> dropped_bits;
    }
};

/// The SDK adds this to every screen position, so that the guard band has no negative ones.
inline constexpr int screen_margin = 342;

inline constexpr Linear less_one{.base = 1};
/// Addresses and sizes in memory count lines of 32 bytes.
inline constexpr Linear in_lines{.unit = 32};

template <typename T, typename Coding = Linear>
constexpr void link(const std::uint32_t& word, Bits bits, T& value, const Coding& coding = {}) {
    coding.decode(bits.get(word), value);
}

template <typename Word, typename T, typename Coding = Linear>
    requires std::same_as<Word, std::uint32_t>
constexpr void link(Word& word, Bits bits, T& value, const Coding& coding = {}) {
    bits.set(word, coding.encode(value));
}

/// For a value that is not one field. Its parts are copied out, linked, and put together again by this, which
/// does nothing when encoding.
template <typename T>
constexpr void assemble(T& target, const std::type_identity_t<std::remove_const_t<T>>& value) {
    if constexpr (!std::is_const_v<T>) {
        target = value;
    }
}

/// A bit that says whether an optional byte is there, and the field that holds it.
template <typename Word, typename Optional>
constexpr void link_optional(Word& word, Bits present_bit, Bits bits, Optional& optional) {
    bool present = optional.has_value();
    std::uint8_t value = optional.value_or(0);
    link(word, present_bit, present);
    if (present) {
        link(word, bits, value);
    }
    assemble(optional, present ? std::optional(value) : std::nullopt);
}

/// Bits that games often change alone, and the fewer parts of the State that they set.
struct BusyBits {
    std::uint32_t mask = 0;
    Change parts = no_change;
};

/// A run of registers with one layout.
struct RegisterRun {
    /// `layout(registers, state, n)` links the nth of them.
    template <typename Layout>
    constexpr RegisterRun(int first_address, int length, Change changed, Layout layout,
                          BusyBits busy_bits = {})
        : first(first_address),
          count(length),
          parts(changed),
          busy(busy_bits),
          decode(layout),
          encode([](Registers& registers, const State& state, int all) {
              for (int n = 0; n < all; ++n) {
                  Layout{}(registers, state, n);
              }
          }) {}

    int first;
    int count;
    Change parts;
    BusyBits busy;
    void (*decode)(const Registers&, State&, int n);
    void (*encode)(Registers&, const State&, int count);  ///< The first `count` of them.
};

/// The registers of each unit.
std::span<const RegisterRun> transform_registers();
std::span<const RegisterRun> rasterizer_registers();
std::span<const RegisterRun> texture_registers();
std::span<const RegisterRun> tev_registers();
std::span<const RegisterRun> pixel_engine_registers();

/// The transform unit and the rasterizer each have their own count of channels and of texgens. Only those
/// that both know of arrive (guessed: Dolphin skips such draws, and the console may hang).
inline constexpr auto link_counts = [](auto& registers, auto& state, int) {
    int texgens_made = state.texgen_count;
    int texgens_taken = state.texgen_count;
    link(registers.xf[0x103F], {0, 4}, texgens_made, AtMost{max_texgens});
    link(registers.bp[0x00], {0, 4}, texgens_taken);
    assemble(state.texgen_count, std::min(texgens_made, texgens_taken));

    int channels_made = state.channel_count;
    int channels_taken = state.channel_count;
    link(registers.xf[0x1009], {0, 2}, channels_made, AtMost{max_channels});
    link(registers.bp[0x00], {4, 3}, channels_taken);
    assemble(state.channel_count, std::min(channels_made, channels_taken));
};

}  // namespace rr::gx
