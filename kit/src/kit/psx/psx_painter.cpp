#include "kit/psx/psx_painter.hpp"

#include <algorithm>

namespace rr {
namespace {

Corners<ScreenVertex> screen_of(const VertexStore& store, const Corners<std::uint32_t>& corners) {
    return {store.screen[corners[0]], store.screen[corners[1]], store.screen[corners[2]]};
}

}  // namespace

std::size_t PsxPainter::paint(const PsxPass& pass, std::span<const Surface> surfaces,
                              std::span<const PsxTexture* const> textures, psx::OrderingTable& table) {
    vertices_.start(pass);
    splitter_.start(pass.lens, pass.pass.view, pass.look.subdivision);
    waiting_.clear();
    std::size_t triangles = 0;
    for (std::size_t index = surfaces.size(); index-- > 0;) {
        const Finish finish(pass, surfaces[index], textures[index]);
        vertices_.load(finish);
        PacketWriter writer(pass, finish, vertices_, table);
        paint(surfaces[index], writer);
        triangles += writer.triangles_added();
    }
    return triangles;
}

void PsxPainter::paint(const Surface& surface, PacketWriter& writer) {
    // Split triangles wait, so that their vertices are projected many at a time. But backdrops and sprites
    // are drawn in their own order, and cannot.
    const std::size_t most_waiting = surface.material->depth_test ? 512 : 0;
    fills_cracks_ = surface.blending == Blending::opaque && surface.material->depth_test;
    const std::span<const std::uint16_t> indices = surface.geometry.indices;
    for (std::size_t end = indices.size(); end >= 3; end -= 3) {
        const Piece triangle{{indices[end - 3], indices[end - 2], indices[end - 1]}, surface.culled};
        const Corners<ScreenVertex> screen = screen_of(vertices_.store(), triangle.corners);
        const auto& [a, b, c] = screen;
        if ((a.beyond & b.beyond & c.beyond & beyond::view) != 0) {
            continue;
        }
        const auto [nearest, farthest] = range_of(a.depth, b.depth, c.depth);
        if (((a.beyond | b.beyond | c.beyond) & beyond::reach) != 0 ||
            (splitter_.may_bend(nearest, farthest) && splitter_.bends(triangle.corners))) {
            splitter_.fit(triangle, waiting_);
        } else {
            draw(triangle, screen, writer);
        }
        if (waiting_.size() > most_waiting) {
            draw_waiting(writer);
        }
    }
    draw_waiting(writer);
}

inline void PsxPainter::draw(const Piece& piece, const Corners<ScreenVertex>& screen, PacketWriter& writer) {
    const auto& [a, b, c] = screen;
    const std::int64_t doubled_area =
        std::int64_t{b.x - a.x} * (c.y - a.y) - std::int64_t{c.x - a.x} * (b.y - a.y);
    if (doubled_area == 0 ||
        piece.culled == (doubled_area > 0 ? Winding::clockwise : Winding::anticlockwise)) {
        return;
    }
    if (const std::optional<TexelCut> line = writer.add(piece, screen, doubled_area)) {
        splitter_.cut(piece, *line, fills_cracks_, waiting_);
    }
}

void PsxPainter::draw_waiting(PacketWriter& writer) {
    while (!waiting_.empty()) {
        vertices_.project_added();
        drawing_.assign(waiting_.begin(), waiting_.end());
        waiting_.clear();
        for (const Piece& piece : drawing_) {
            const Corners<ScreenVertex> screen = screen_of(vertices_.store(), piece.corners);
            // Not the near and far depths: a clipped vertex may be a hair beyond them.
            constexpr std::uint32_t sides = 0xFU << beyond::visible_sides;
            if ((screen[0].beyond & screen[1].beyond & screen[2].beyond & sides) == 0) {
                draw(piece, screen, writer);
            }
        }
    }
    vertices_.drop_added();
}

}  // namespace rr
