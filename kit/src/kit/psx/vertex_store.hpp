#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include <retroraster/psx/gte.hpp>

namespace rr {

template <typename T>
using Corners = std::array<T, 3>;

struct ScreenVertex {
    static constexpr int fraction_bits = 4;

    std::int32_t x;
    std::int32_t y;
    float depth;
    std::uint32_t beyond;  ///< Bits from lens.hpp.
};

/// Depths that differ by less than this share of themselves do so by rounding alone.
inline constexpr float parallel_share = 1e-5F;

/// u and v, in texels of the texture as VRAM holds it, before any wrapping.
using TexelPoint = std::array<std::int32_t, 2>;
inline constexpr int texel_fraction_bits = 8;

struct SurfaceVertex {
    TexelPoint texel;
    float height;  ///< Above the eye.
    std::int32_t spare;
};

/// A surface's vertices on their way to the screen, followed by those that splitting has made.
struct VertexStore {
    /// Kernels work on whole vectors, so the arrays go on past the last vertex.
    static constexpr std::size_t slack = 16;

    /// Sets the count. The arrays keep their values, and never shrink.
    void resize(std::size_t vertices) {
        count = vertices;
        if (screen.size() < vertices + 2 * slack) {
            grow(2 * (vertices + slack));
        }
    }

    /// One of the arrays from vertex `first` on, rounded up into its slack, which spares the GTE a slow tail.
    template <typename T>
    [[nodiscard]] std::span<T> in_whole_vectors(std::vector<T>& values, std::size_t first) const {
        return std::span(values).subspan(first, (count - first + slack - 1) / slack * slack);
    }

    std::size_t count = 0;

    // What splitting interpolates.
    std::array<std::vector<float>, 3> position;  ///< From the eye, along the world's axes.
    std::vector<Rgb8> lit;
    std::vector<std::uint8_t> alpha;
    std::vector<SurfaceVertex> on_surface;

    // What projection works out from them.
    std::vector<ScreenVertex> screen;
    std::vector<psx::Fixed12> fog;
    std::vector<Rgb8> fogged;     ///< `lit`, faded.
    std::vector<Rgb8> fog_color;  ///< For a second triangle to add.

    // On the way to and from the GTE.
    std::vector<psx::ShortVector> ray;
    std::vector<psx::Projected> projected;
    std::vector<psx::Normal> normal;
    std::vector<Rgb8> unlit;

private:
    void grow(std::size_t size) {
        const auto resize_all = [size](auto&... arrays) { (arrays.resize(size), ...); };
        resize_all(position[0], position[1], position[2], lit, alpha, on_surface, screen, fog, fogged,
                   fog_color, ray, projected, normal, unlit);
    }
};

}  // namespace rr
