#pragma once

#include <cstdint>

#include <retroraster/gx/state.hpp>

namespace rr::gx {

/// A Compare as one signed comparison: a difference `new - old` passes if `difference + shift < limit`, in
/// arithmetic that wraps.
template <typename Integer>
struct Window {
    Integer shift;
    Integer limit;

    /// Differences must stay within a quarter of the type's range.
    static constexpr Window of(Compare compare) {
        constexpr std::int64_t half = std::int64_t{1} << (8 * sizeof(Integer) - 1);
        constexpr std::int64_t far = half / 2;
        // By Compare, the least difference that passes, and how many do from there on.
        constexpr std::array<std::array<std::int64_t, 2>, 8> ranges{{{0, 0},
                                                                     {-far, far},
                                                                     {0, 1},
                                                                     {-far, far + 1},
                                                                     {1, far},
                                                                     {1, 2 * half - 1},
                                                                     {0, far},
                                                                     {-far, half}}};
        const auto [least, count] = ranges[static_cast<std::size_t>(compare)];
        return {static_cast<Integer>(half - least), static_cast<Integer>(count - half)};
    }
};

/// What is done with a pixel's depth at one point in the pipeline.
enum class DepthUse : std::uint8_t { none, test, test_and_write };

/// When a pixel's colour is worked out.
enum class ColorUse : std::uint8_t {
    never,
    /// The pixel replaces what is there, so shading can wait until it is known that nothing replaces it.
    if_visible,
    at_once,
};

/// The ways of blending that have code of their own. `factors` could do the three before it too.
enum class BlendKind : std::uint8_t { replace, add, by_source_alpha, factors, subtract, logic };

/// The state that follows the TEV, boiled down to what must be done.
struct PixelState {
    DepthUse early_depth;  ///< While rasterizing.
    DepthUse late_depth;   ///< After the TEV.
    /// Whether a pixel that fails the early test is sure to fail it after the draw's other pixels too.
    bool judges_depth;
    Window<std::int32_t> depth_window;
    std::int32_t depth_bits;  ///< Those that the format keeps.
    ZTexture z_texture;

    bool tests_alpha;  ///< Whether a pixel can fail the alpha test.
    AlphaTest alpha_test;
    Fog fog;

    ColorUse color_use;
    BlendKind blend_kind;
    BlendMode blend;
    EfbFormat format;
    bool dither;
    std::optional<std::uint8_t> constant_alpha;
    std::uint32_t written_bits;  ///< Of an Rgba8 as a word.

    // What the TEV has to work out, for the colour and for the tests after it.
    unsigned wanted_for_color;
    unsigned wanted_for_tests;

    [[nodiscard]] bool tests_late() const { return tests_alpha || late_depth != DepthUse::none; }

    static PixelState of(const State& state);
};

inline constexpr std::uint32_t color_bits = 0x00FFFFFF;
inline constexpr std::uint32_t alpha_bits = 0xFF000000;

/// Of a 24-bit depth. The 16 bits that go with RGB565 are taken to be linear.
constexpr std::int32_t depth_bits_of(EfbFormat format) {
    return format == EfbFormat::rgb565 ? 0xFFFF00 : 0xFFFFFF;
}

}  // namespace rr::gx
