#pragma once

// Seeded registers and operands for the GTE's property tests.

#include <array>
#include <cstdint>
#include <random>

#include <retroraster/psx/gte.hpp>

namespace rr::test {

/// Which numbers a test draws: those that a game would use, those at the edges of each range, or any bits.
enum class Regime : std::uint8_t { game, boundary, arbitrary };

inline constexpr std::array regimes{Regime::game, Regime::boundary, Regime::arbitrary};

class GteInputs {
public:
    GteInputs(Regime regime, std::uint32_t seed) : regime_(regime), random_(seed) {}

    std::uint32_t bits() { return static_cast<std::uint32_t>(random_()); }

    /// From `low` to `high` inclusive.
    int between(int low, int high) { return low + static_cast<int>(bits() % (high - low + 1)); }

    /// In a game, from `low` to `high`.
    std::int16_t half(int low, int high) {
        constexpr std::array edges{0, 0, 0x1000, -0x1000, 0x400, -0x400, 0x7FFF, 0x7FFF, -0x7FFF};
        return static_cast<std::int16_t>(draw(low, high, edges, 1));
    }

    /// In a game, from `low` to `high`.
    std::int32_t word(int low, int high) {
        constexpr std::array edges{0, 0x1000, 0x8000, -0x8000, 0xFFFF, 0x7FFF'FFFF, 0x7FFF'FFFF};
        return draw(low, high, edges, 1 << between(0, 20));
    }

    psx::Fixed12 unit(int low = 0) { return psx::Fixed12::from_raw(half(low, 4096)); }
    psx::ShortVector vertex() { return {half(-2000, 2000), half(-2000, 2000), half(-2000, 2000)}; }
    psx::Normal normal() { return {unit(-4096), unit(-4096), unit(-4096)}; }
    Rgb8 color() { return Rgb8::from_hex(bits()); }

    /// A GTE with every register drawn.
    psx::Gte gte(Isa isa = Isa::best) {
        namespace reg = psx::gte_register;
        psx::Gte gte(isa);
        for (int index = 0; index < reg::count; ++index) {
            gte.write(index, bits());
        }
        gte.set_rotation(matrix());
        gte.set_light_matrix(matrix());
        gte.set_color_matrix(matrix());
        gte.set_translation({word(-1000, 1000), word(-1000, 1000), word(0, 8000)});
        for (int channel = 0; channel < 3; ++channel) {
            gte.write(reg::bk + channel, word(0, 2000));
            gte.write(reg::fc + channel, word(0, 4095));
        }
        gte.write(reg::ofx, word(0, 320 << 16));
        gte.write(reg::ofy, word(0, 240 << 16));
        gte.write(reg::h, half(100, 1000));
        gte.write(reg::dqa, half(-2000, 0));
        gte.write(reg::dqb, word(1 << 24, 1 << 25));
        return gte;
    }

private:
    psx::Matrix matrix() { return psx::Matrix::from_rows(normal(), normal(), normal()); }

    /// At a boundary, within `spread` of one of `edges`, wrapping round.
    template <std::size_t Count>
    std::int32_t draw(int low, int high, const std::array<int, Count>& edges, int spread) {
        if (regime_ == Regime::game) {
            return between(low, high);
        }
        if (regime_ == Regime::arbitrary) {
            return static_cast<std::int32_t>(bits());
        }
        const std::int64_t edge = edges.at(bits() % Count);
        return static_cast<std::int32_t>(edge + between(-spread, spread));
    }

    Regime regime_;
    std::mt19937 random_;
};

/// Command words with `sf` set, and for lighting `lm` too, as games write them.
namespace gte_word {
inline constexpr std::uint32_t sf = 1U << 19, lm = 1U << 10;
inline constexpr std::uint32_t rtps = 0x4A180001, rtpt = 0x4A280030, nclip = 0x4B400006;
inline constexpr std::uint32_t avsz3 = 0x4B58002D, avsz4 = 0x4B68002E, mvmva = 0x4A480012;
inline constexpr std::uint32_t ncs = 0x4AC8041E, nct = 0x4AD80420, nccs = 0x4B08041B, ncct = 0x4B18043F;
inline constexpr std::uint32_t ncds = 0x4AE80413, ncdt = 0x4AF80416, cc = 0x4B38041C, cdp = 0x4B280414;
inline constexpr std::uint32_t dcpl = 0x4A680029, dpcs = 0x4A780010, dpct = 0x4AF8002A, intpl = 0x4A980011;
inline constexpr std::uint32_t sqr = 0x4AA80028, op = 0x4B78000C, gpf = 0x4B98003D, gpl = 0x4BA8003E;
}  // namespace gte_word

}  // namespace rr::test
