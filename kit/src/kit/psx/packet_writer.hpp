#pragma once

#include <retroraster/psx/ordering_table.hpp>

#include "kit/psx/splitter.hpp"
#include "kit/psx/vertex_stage.hpp"

namespace rr {

/// Puts projected triangles of one surface into an ordering table, with the settings that they need. The
/// table draws a bucket's last packet first, so everything is added in reverse.
class PacketWriter {
public:
    PacketWriter(const PsxPass& pass, const Finish& finish, VertexStage& vertices, psx::OrderingTable& table);

    /// Adds the piece, unless it must first be cut along the line that this returns.
    std::optional<TexelCut> add(const Piece& piece, const Corners<ScreenVertex>& screen,
                                std::int64_t doubled_area);

    [[nodiscard]] std::size_t triangles_added() const { return triangles_added_; }

private:
    /// One of the triangles that a piece becomes.
    struct Coat {
        const std::vector<Rgb8>* colors;
        const psx::TexturePage* page;
        psx::Blend blend;
        bool writes_depth;
    };

    /// What a piece's coats share.
    struct Shape {
        const Piece& piece;
        const Corners<ScreenVertex>& screen;
        MappedTexels texels;
        int bucket;
    };

    [[nodiscard]] std::optional<Coat> coat_for(const Piece& piece) const;
    [[nodiscard]] int bucket_for(const Piece& piece, const Corners<ScreenVertex>& screen,
                                 std::int64_t doubled_area) const;
    void add_settings(const Shape& shape, bool on);
    void add_coats(const Shape& shape, const Coat& coat);
    void add_coat(const Shape& shape, const Coat& coat);
    void add_native(const Shape& shape, const Coat& coat);
    void add_fine(const Shape& shape, const Coat& coat);

    const PsxPass& pass_;
    const Finish& finish_;
    const Surface& surface_;
    const VertexStage& vertices_;
    const VertexStore& store_;
    psx::OrderingTable& table_;
    TexelMapping mapping_;
    std::optional<int> fixed_bucket_;
    SortBy sort_by_;
    /// Of the area of a solid triangle that shows its back; 0 if there are none.
    int back_sign_ = 0;
    bool perspective_;
    bool tests_depth_;
    bool writes_depth_;
    bool fine_;
    std::size_t triangles_added_ = 0;
};

}  // namespace rr
