#pragma once

#include <vector>

#include "kit/psx/packet_writer.hpp"
#include "kit/psx/splitter.hpp"

namespace rr {

/// Takes surfaces through the GTE into an ordering table. Each thread has its own.
class PsxPainter {
public:
    explicit PsxPainter(Isa isa)
        : vertices_(isa), splitter_(vertices_.store()), sift_(psx_kernels::sift_for(isa)) {}
    PsxPainter(const PsxPainter&) = delete;
    PsxPainter& operator=(const PsxPainter&) = delete;
    ~PsxPainter() = default;

    /// Within a bucket they are drawn in the order given. Returns how many primitives it added.
    std::size_t paint(const PsxPass& pass, std::span<const Surface> surfaces,
                      std::span<const PsxTexture* const> textures, psx::OrderingTable& table);

private:
    void paint_quads(std::span<const std::uint16_t> indices, PacketWriter& writer);
    void paint_triangles(std::span<const std::uint16_t> indices, PacketWriter& writer);
    void paint_pieces(PacketWriter& writer);
    void paint_batch(TriangleBatch& batch, PacketWriter& writer);
    /// Returns whether the triangle is still to be drawn as it is.
    bool split(const TriangleBatch& batch, int number);

    VertexStage vertices_;
    Splitter splitter_;
    psx_kernels::Sift sift_;
    const Surface* surface_ = nullptr;
    TriangleBatch own_batch_;
    TriangleBatch piece_batch_{.of_pieces = true};
    std::vector<Piece> waiting_;  ///< For their new vertices to be projected.
    std::vector<Piece> drawing_;
};

}  // namespace rr
