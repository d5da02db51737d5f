#pragma once

#include <vector>

#include <retroraster/psx/gte.hpp>
#include <retroraster/psx/ordering_table.hpp>

#include "scenes/ps1_courtyard/render/lens.hpp"
#include "scenes/ps1_courtyard/render/mesh.hpp"

namespace gallery::courtyard {

/// The techniques that a Painter can do without.
struct Techniques {
    bool textures = true;
    bool lighting = true;
    bool subdivision = true;
    bool blending = true;
    bool sorting = true;
};

/// An ordering table with a bucket for every depth and layer, and room for a busy frame.
psx::OrderingTable make_ordering_table();
/// The bucket of a layer other than the solids.
int bucket_of(Layer layer);

/// Per-vertex results, kept from frame to frame for their memory.
struct VertexCache {
    std::vector<psx::Projected> projected;
    std::vector<rr::Rgb8> colors;
    std::vector<std::uint8_t> outside;

    /// Makes sure that there is room for a mesh of `vertices`.
    void fit(std::size_t vertices);
};

/// Takes meshes through the GTE into an ordering table, as seen through one lens.
class Painter {
public:
    /// `gte` brings the lights and the fog.
    Painter(const psx::Gte& gte, const Lens& lens, const Techniques& techniques, psx::OrderingTable& table,
            VertexCache& cache);

    void draw(const Mesh& mesh);
    [[nodiscard]] const Lens& lens() const { return lens_; }

private:
    void transform(const Mesh& mesh);
    void draw_face(const Mesh& mesh, const Face& face);
    void draw_dot(const Dot& dot);
    void draw_in_pieces(const std::array<Corner, 3>& triangle, const Finish& finish, int splits_left);
    void draw_clipped(const std::array<Corner, 3>& triangle, const Finish& finish);

    [[nodiscard]] bool faces_eye(const std::array<Corner, 3>& triangle) const;
    /// About how many pixels affine mapping moves the middle of an edge.
    [[nodiscard]] float warp(float length, int depth_difference, int depth_sum) const;
    /// The length of an edge that should be halved, or else 0.
    [[nodiscard]] float length_to_split(const Corner& a, const Corner& b) const;
    Corner midpoint(const Corner& a, const Corner& b);

    template <std::size_t Count>
    void add(const std::array<Corner, Count>& corners, const Finish& finish);
    [[nodiscard]] int bucket(Layer layer, int depth) const;

    psx::Gte gte_;
    const Lens& lens_;
    Techniques techniques_;
    psx::OrderingTable& table_;
    VertexCache& cache_;
};

}  // namespace gallery::courtyard
