#pragma once

#include <retroraster/kit/psx_renderer.hpp>
#include <retroraster/kit/surface.hpp>

#include "kit/psx/lens.hpp"
#include "kit/psx/texture_store.hpp"
#include "kit/render/surface_rules.hpp"

namespace rr {

/// What all the surfaces of a pass share.
struct PsxPass {
    const Pass& pass;
    Lens lens;
    BucketScale buckets;
    Look look;
    FogMethod fog_method;
    bool native;  ///< Whether the frame suits the GPU's own triangles.
    bool keep_depth;
    bool with_ids;
};

/// How one surface is drawn.
struct Finish {
    const Surface* surface = nullptr;
    const PsxTexture* texture = nullptr;
    std::optional<Fog> fog{};
    bool adds_fog = false;  ///< By a second triangle.

    Finish() = default;
    Finish(const PsxPass& pass, const Surface& of, const PsxTexture* with)
        : surface(&of), texture(with), fog(fog_of(pass.pass, of)) {
        if (fog && of.blending == Blending::shadow) {
            fog->color = {};
        }
        adds_fog = fog && fog->color != Rgb8{} && texture != nullptr &&
                   pass.fog_method == FogMethod::two_passes &&
                   (of.blending == Blending::opaque || texture->silhouette);
    }
};

}  // namespace rr
