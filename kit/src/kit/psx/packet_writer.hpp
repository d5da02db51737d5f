#pragma once

#include <span>

#include <retroraster/psx/ordering_table.hpp>

#include "kit/psx/triangle_batch.hpp"
#include "kit/psx/vertex_stage.hpp"

namespace rr {

/// Puts sifted triangles of one surface into an ordering table, with the settings that they need. The table
/// draws a bucket's last packet first, so everything is added in reverse.
class PacketWriter {
public:
    PacketWriter(const PsxPass& pass, const Finish& finish, VertexStage& vertices, psx::OrderingTable& table);

    /// For sifting this surface.
    [[nodiscard]] const TriangleRules& rules() const { return rules_; }

    /// Adds the triangles of the batch that `numbers` names, from the last to the first.
    void add(const TriangleBatch& batch, std::span<const std::int32_t> numbers);

    /// Whether the quad of an overlay that starts at this vertex can be one of the GPU's own sprites, which
    /// are much faster: it is upright and has a texel to a pixel.
    [[nodiscard]] bool is_sprite(std::uint32_t first_corner) const;
    void add_sprite(std::uint32_t first_corner);

    [[nodiscard]] std::size_t primitives_added() const { return primitives_added_; }

private:
    /// One of the primitives that a triangle becomes.
    struct Coat {
        const std::vector<Rgb8>* colors = nullptr;  ///< By vertex.
        std::optional<psx::TexturePage> page{};
        psx::Blend blend = psx::Blend::opaque;
        bool writes_depth = false;
        psx::Packet blank{};         ///< A triangle of this kind whose vertices are all zeros.
        psx::Packet blank_sprite{};  ///< Likewise, if it is for an overlay.
    };

    /// By how much of a surface shows, which for most is the same throughout.
    struct Coats {
        Coat base;
        Coat mist;  ///< Adds the fog, if there is a second pass.
    };

    [[nodiscard]] Coat coat_of(const std::vector<Rgb8>& colors, const std::optional<psx::TexturePage>& page,
                               psx::Blend blend, bool writes_depth = false) const;
    void make_coats();
    /// Null if the triangle is too faint to draw.
    [[nodiscard]] const Coats* coats_for(const Corners<std::uint32_t>& corners) const;
    void add_with_care(const TriangleBatch& batch, int number);
    void add_settings(int bucket, bool windowed, bool on);
    void add_coat(const TriangleBatch& batch, int number, const Coat& coat);
    void add_native(const TriangleBatch& batch, int number, const Coat& coat);
    /// Adds a card's two triangles as one quad, if that draws the same.
    [[nodiscard]] bool add_as_quad(const TriangleBatch& batch, int first, int second);
    [[nodiscard]] Point texel_at(std::uint32_t vertex) const;
    void add_fine(const TriangleBatch& batch, int number, const Coat& coat);

    const PsxPass& pass_;
    const Finish& finish_;
    const Surface& surface_;
    const VertexStage& vertices_;
    const VertexStore& store_;
    psx::OrderingTable& table_;
    bool tests_depth_;
    bool writes_depth_;
    TriangleRules rules_;
    bool fine_;
    bool in_fog_ = false;  ///< As it was when the coats were made.
    Coats full_;
    Coats half_;
    Coat solid_mist_;  ///< For what the fog hides altogether.
    std::size_t primitives_added_ = 0;
};

}  // namespace rr
