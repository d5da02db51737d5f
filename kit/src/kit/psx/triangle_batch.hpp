#pragma once

// Triangles between projection and their packets. A kernel culls them, sorts them and maps their textures,
// one to a lane.

#include <array>
#include <cstdint>
#include <optional>

#include <retroraster/core/isa.hpp>
#include <retroraster/kit/surface.hpp>

#include "kit/psx/lens.hpp"
#include "kit/psx/vertex_store.hpp"

namespace rr {

/// A line of the texture, between two texels, along which a triangle must be cut.
struct TexelCut {
    int axis = 0;
    int before_texel = 0;
};

/// A part of a surface's triangle.
struct Piece {
    Corners<std::uint32_t> corners{};
    /// A sliver that closes the crack which opens when a vertex on an edge snaps off that edge.
    bool filler = false;
    /// The least and greatest coordinates of the whole triangle, so that its pieces join without a step.
    TexelPoint whole_low{};
    TexelPoint whole_high{};
};

/// One side of a texture in its page.
struct TextureAxis {
    int size = 1;
    int origin = 0;
    Wrap wrap = Wrap::repeat;
};

/// What is the same for all of a surface's triangles.
struct TriangleRules {
    const Lens* lens = nullptr;
    Subdivision subdivision{};
    Winding culled = Winding::none;

    const BucketScale* buckets = nullptr;
    std::optional<int> fixed_bucket{};
    SortBy sort_by = SortBy::automatic;
    float sort_bias = 0;
    float sort_share = 1;  ///< Of its depth, at which it is sorted.
    Winding inside =
        Winding::none;  ///< How the triangles of a two-sided solid run when they show their backs.

    bool textured = false;
    std::array<TextureAxis, 2> axes{};
    bool has_window = false;
    bool perspective = false;
};

struct TriangleBatch {
    static constexpr std::size_t capacity = 128;
    using Column = std::array<std::int32_t, capacity>;

    /// Bits of `verdicts`.
    enum Verdict : std::uint8_t {
        needs_clipping = 1,
        may_bend = 2,  ///< Whether it must be subdivided is still to be seen, even if it is `culled`.
        culled = 4,
        needs_cut = 8,
        cut_across_v = 16,
        windowed = 32,
        parallel = 64,  ///< To the screen.
    };

    // What the kernel is given. It also reads the corners past `count`, which earlier batches left.
    std::size_t count = 0;
    std::array<Corners<std::uint32_t>, capacity> corners{};
    bool of_pieces = false;  ///< If so they are not split again, and the next three are filled.
    Column fillers{};
    std::array<Column, 2> whole_low{};
    std::array<Column, 2> whole_high{};

    void set_piece(std::size_t number, const Piece& piece) {
        corners[number] = piece.corners;
        fillers[number] = piece.filler ? 1 : 0;
        for (int axis = 0; axis < 2; ++axis) {
            whole_low[axis][number] = piece.whole_low[axis];
            whole_high[axis][number] = piece.whole_high[axis];
        }
    }
    [[nodiscard]] Piece piece(std::size_t number) const {
        return {corners[number],
                fillers[number] != 0,
                {whole_low[0][number], whole_low[1][number]},
                {whole_high[0][number], whole_high[1][number]}};
    }

    // What it finds.
    std::size_t survivor_count = 0;
    std::array<std::int32_t, capacity + VertexStore::slack> survivors{};  ///< In rising order.
    Column verdicts{};
    Column buckets{};
    Column cut_lines{};
    /// u, and above it v: 16 bits each, within the page, with texel_fraction_bits.
    Corners<Column> texels{};
};

namespace psx_kernels {

using Sift = void (*)(const TriangleRules& rules, const VertexStore& store, TriangleBatch& batch);
Sift sift_for(Isa isa);

/// Where the kernel sorts something at `depth`.
int bucket_at(const BucketScale& scale, float depth);

}  // namespace psx_kernels
}  // namespace rr
