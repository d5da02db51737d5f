#pragma once

#include <retroraster/kit/mesh.hpp>
#include <retroraster/kit/sprites.hpp>

namespace rr {

/// A disc of radius 1 that faces +z, whose alpha fades out towards its rim.
const Mesh& blob_shadow_mesh();
Transform blob_shadow_transform(const BlobShadow& shadow);

/// For blob and planar shadows.
Material shadow_material(float darkness);

}  // namespace rr
