#pragma once

#include <vector>

#include "kit/psx/packet_writer.hpp"

namespace rr {

/// Takes surfaces through the GTE into an ordering table.
class PsxPainter {
public:
    explicit PsxPainter(Isa isa) : vertices_(isa), splitter_(vertices_.store()) {}
    PsxPainter(const PsxPainter&) = delete;
    PsxPainter& operator=(const PsxPainter&) = delete;
    ~PsxPainter() = default;

    /// Within a bucket they are drawn in the order given. Returns how many triangles it added.
    std::size_t paint(const PsxPass& pass, std::span<const Surface> surfaces,
                      std::span<const PsxTexture* const> textures, psx::OrderingTable& table);

private:
    void paint(const Surface& surface, PacketWriter& writer);
    void draw(const Piece& piece, const Corners<ScreenVertex>& screen, PacketWriter& writer);
    void draw_waiting(PacketWriter& writer);

    VertexStage vertices_;
    Splitter splitter_;
    bool fills_cracks_ = false;
    std::vector<Piece> waiting_;  ///< For their new vertices to be projected.
    std::vector<Piece> drawing_;
};

}  // namespace rr
