#pragma once

// Billboards as triangles.

#include <span>

#include <retroraster/arena.hpp>
#include <retroraster/kit/camera.hpp>
#include <retroraster/kit/mesh.hpp>
#include <retroraster/kit/sprites.hpp>

#include "kit/render/quads.hpp"

namespace rr {

/// False if the billboard cannot show, or is not made of finite numbers.
bool may_show(const Billboard& billboard, const View& view);

/// The geometry of some billboards. Positions count from the eye, along the world's axes.
class CardRun {
public:
    /// Takes room for those that `chosen` numbers, in that order: at most QuadWriter::max_quads. `billboards`
    /// and `view` must last until write().
    CardRun(std::span<const Billboard> billboards, std::span<const std::uint32_t> chosen, const View& view,
            bool with_normals, Arena& arena);

    [[nodiscard]] Geometry geometry() const;
    /// Fills it in, on any thread.
    void write() const;

private:
    std::span<const Billboard> billboards_;
    std::span<std::uint32_t> chosen_;
    const View* view_;
    QuadWriter quads_;
    std::span<glm::vec3> normals_;
};

}  // namespace rr
