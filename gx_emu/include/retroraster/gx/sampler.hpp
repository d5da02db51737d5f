#pragma once

#include <cstdint>

#include <retroraster/core/fixed.hpp>

namespace rr::gx {

/// `repeat` and `mirror` need a side that is a power of two.
enum class Wrap : std::uint8_t { clamp, repeat, mirror };
enum class Filter : std::uint8_t { nearest, linear };
enum class MipFilter : std::uint8_t { none, nearest, linear };

/// How many texels a pixel spans: the larger of its steps in x and in y, or their sum, which blurs more.
enum class LodMeasure : std::uint8_t { edge, diagonal };

/// The most samples taken along a pixel's longer axis in the texture. It needs LodMeasure::edge and mipmaps.
enum class Anisotropy : std::uint8_t { one, two, four };

/// A mipmap level, from 0 to just under 16.
using Lod = Fixed<4, std::uint8_t>;
/// From -4 to just under 4 levels.
using LodBias = Fixed<5, std::int8_t>;

struct Sampler {
    Wrap wrap_s = Wrap::clamp;
    Wrap wrap_t = Wrap::clamp;
    Filter magnify = Filter::linear;
    Filter minify = Filter::linear;
    MipFilter mip = MipFilter::linear;  ///< Of no effect on a texture with one level.
    LodBias lod_bias{};
    Lod min_lod{};
    Lod max_lod = Lod::from_raw(255);  ///< The texture's last level limits it too.
    LodMeasure lod_measure = LodMeasure::edge;
    Anisotropy anisotropy = Anisotropy::one;

    bool operator==(const Sampler&) const = default;
};

}  // namespace rr::gx
