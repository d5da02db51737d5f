#pragma once

// The water's procedural textures. Most hold a distance from an outline rather than a mask, so that a TEV
// stage can cut an edge from them that stays sharp however close the camera comes.

#include <cstdint>

#include <retroraster/gx/sampler.hpp>
#include <retroraster/gx/tev.hpp>
#include <retroraster/gx/texture.hpp>

namespace rr::fx {

/// These turn a texture of distances into a mask: 0 up to 128, and 255 from 192.
inline constexpr gx::ColorCombiner cut_color{
    .d = gx::ColorInput::texture, .bias = gx::TevBias::subtract_half, .scale = gx::TevScale::four};
inline constexpr gx::AlphaCombiner cut_alpha{
    .d = gx::AlphaInput::texture, .bias = gx::TevBias::subtract_half, .scale = gx::TevScale::four};

/// The swap table that reads red for every colour. A stage whose inputs are grey then has one result to work
/// out, and not three.
inline constexpr std::uint8_t grey_swap = 1;

inline constexpr gx::Sampler tiled_sampler{.wrap_s = gx::Wrap::repeat, .wrap_t = gx::Wrap::repeat};
inline constexpr gx::Sampler band_sampler{.wrap_s = gx::Wrap::repeat};

// The open sea.

inline constexpr int foam_side = 512;
inline constexpr int foam_cells = 6;  ///< Along a side.

/// Distances, of lines round rounded cells. The smallest mipmaps are empty.
gx::Texture make_foam_cells(std::uint32_t seed);
/// Smooth offsets about 128, for an indirect stage.
gx::Texture make_foam_warp(std::uint32_t seed);
/// Distances, of a small wave that stands on the bottom edge.
gx::Texture make_crest();

// Strips, along which s repeats. Their t runs out to sea, but for the wet sand's.

/// Masks, which are empty at t = 1.
gx::Texture make_edge_foam(std::uint32_t seed);
gx::Texture make_edge_reflection(std::uint32_t seed);

/// The wave's texture is this many run-ups long, and its scalloped front reaches back to this t.
inline constexpr float wash_length = 1.15F;
inline constexpr float wash_front = 0.22F;
/// Distances: of the foam in the intensity, and of the water in the alpha.
gx::Texture make_wash(std::uint32_t seed);

/// The wet sand's texture is this many run-ups long, from the waterline inland.
inline constexpr float wet_length = 1.4F;
/// A mask of what the same seed's wave covers at its full reach.
gx::Texture make_wet_sand(std::uint32_t seed);
/// A soft net of light.
gx::Texture make_ripples(std::uint32_t seed);

/// A breaker and its trail lie between t = 0 and this.
inline constexpr float breaker_length = 0.3F;
/// Distances.
gx::Texture make_breaker(std::uint32_t seed);

/// A round hill with no slope at its top or its foot.
gx::Texture make_bump();

}  // namespace rr::fx
