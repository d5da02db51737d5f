#pragma once

#include <array>
#include <cstdint>

#include <retroraster/gx/sampler.hpp>
#include <retroraster/gx/tev.hpp>

#include "batch/texels.hpp"

namespace rr::gx {

/// What a sampler has to know of how its coordinate changes across the screen. Each includes those before it.
enum class Slopes : std::uint8_t {
    none = 0,
    largest = 1,  ///< The largest step of s or t, in x or in y.
    all = 2,      ///< Those four steps.
};

/// A texture unit as a queued draw has it.
struct BoundTexture {
    const Texels* texels = nullptr;
    Sampler sampler;
    Slopes slopes = Slopes::none;

    /// Leaves out of the sampler whatever could have no effect.
    static BoundTexture of(const Texels* texels, Sampler sampler) {
        if (texels == nullptr) {
            return {};
        }
        if (texels->levels() == 1 || sampler.max_lod == Lod{}) {
            sampler.mip = MipFilter::none;
        }
        if (sampler.mip == MipFilter::none || sampler.lod_measure == LodMeasure::diagonal) {
            sampler.anisotropy = Anisotropy::one;
        }
        if (sampler.mip == MipFilter::none && sampler.magnify == sampler.minify) {
            return {texels, sampler, Slopes::none};
        }
        const bool simple = sampler.lod_measure == LodMeasure::edge && sampler.anisotropy == Anisotropy::one;
        return {texels, sampler, simple ? Slopes::largest : Slopes::all};
    }

    bool operator==(const BoundTexture&) const = default;
};

using BoundTextures = std::array<BoundTexture, max_texture_units>;

}  // namespace rr::gx
