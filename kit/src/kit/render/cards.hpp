#pragma once

// Billboards as triangles.

#include <span>

#include <retroraster/arena.hpp>
#include <retroraster/kit/camera.hpp>
#include <retroraster/kit/mesh.hpp>
#include <retroraster/kit/sprites.hpp>

namespace rr {

/// False if the billboard cannot show, or is not made of finite numbers.
bool may_show(const Billboard& billboard, const View& view);

/// The billboards that `chosen` numbers, in that order: at most QuadWriter::max_quads. Positions count from
/// the eye, along the world's axes.
Geometry card_geometry(std::span<const Billboard> billboards, std::span<const std::uint32_t> chosen,
                       const View& view, bool with_normals, Arena& arena);

}  // namespace rr
