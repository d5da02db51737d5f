#pragma once

// Where probes stand, and how much each counts at any point. Space is cut into blocks, which may be split
// into eighths, and those again. Lengths are in steps, the side of the smallest voxel, from the grid's
// origin.

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include <glm/ext/vector_int3.hpp>

#include <retroraster/kit/space.hpp>

namespace rr::fx::weather {

inline constexpr int block_steps = 4;

/// Corners and eighths are numbered with a bit to an axis, x lowest.
constexpr glm::ivec3 corner_offset(int corner) {
    return {corner & 1, (corner >> 1) & 1, (corner >> 2) & 1};
}

struct ProbeGrid {
    static constexpr int most_blocks_a_side = 1024;
    static constexpr std::uint16_t split = 0x100;

    glm::vec3 origin{0, 0, 0};
    float step = 1;  ///< Metres.
    glm::ivec3 blocks{1, 1, 1};
    /// For each block, x changing fastest: 0, or `split` and a bit for each eighth that is split again.
    std::vector<std::uint16_t> splits;

    /// Throws Error if there are too many.
    [[nodiscard]] int block_count() const;
    [[nodiscard]] glm::ivec3 corner_of(int block) const {
        return glm::ivec3(block % blocks.x, block / blocks.x % blocks.y, block / blocks.x / blocks.y) *
               block_steps;
    }
    [[nodiscard]] glm::vec3 to_world(glm::vec3 steps) const { return origin + steps * step; }
    [[nodiscard]] glm::vec3 to_steps(glm::vec3 world) const { return (world - origin) / step; }
};

/// It multiplies a probe's weight by dot(slope, point) + offset, held from `least` to 1.
struct Wall {
    glm::vec3 slope{0, 0, 0};
    float offset = 0;
    /// Next to 0, but less so if the wall is small. Where all probes are hidden, those that may see round
    /// win.
    float least = 0;

    bool operator==(const Wall&) const = default;
};

/// What one probe can see.
struct Sight {
    static constexpr std::size_t most_walls = 8;

    bool live = false;     ///< If not, it is inside something.
    std::uint8_t sky = 0;  ///< How much of it shows, out of 255.
    std::vector<Wall> walls;
};

class Lattice {
public:
    struct Site {
        glm::ivec3 place;
        int side;  ///< Of the smallest voxel that it is a corner of.
    };

    /// A probe's part in one voxel.
    struct Share {
        /// Its weight is the sum of these times 1, x, y, xy, z, xz, yz and xyz, from the voxel's corner.
        std::array<float, 8> terms{};
        std::uint32_t probe = 0;
        std::uint32_t first_wall = 0;
        std::uint32_t end_wall = 0;
    };

    /// A voxel has the corners of itself and of its two parents, and a guest.
    static constexpr std::size_t most_shares = 3 * 8 + 1;

    struct Voxel {
        glm::ivec3 corner;
        int level;  ///< Its side is 2 to this power.
        std::uint32_t first_share = 0;
        std::uint32_t end_share = 0;
    };

    /// Puts a probe at every corner but those that lie on a larger voxel's face or edge. Such a corner's
    /// weight goes to that voxel's probes, so there is no seam where sizes change. Throws Error if there are
    /// too many.
    explicit Lattice(ProbeGrid from);

    /// A crack, or the tip of a room, may hold none of a voxel's probes. This dark one from next door lights
    /// it.
    [[nodiscard]] std::optional<std::uint32_t> guest_of(const Voxel& voxel,
                                                        std::span<const Sight> sights) const;

    /// Drops the buried probes, and gives the others their walls. There is a sight for each site.
    void settle(std::span<const Sight> sights);

    /// `cell` is a block's number times 64, plus the eighth times 8, plus the eighth of that.
    [[nodiscard]] const Voxel& voxel_of(std::int32_t cell) const {
        const Block& block = blocks_[cell >> 6];
        const int eighth = (cell >> 3) & 7;
        return voxels[block.first_voxel + block.starts[eighth] + (cell & block.masks[eighth])];
    }
    /// Or the nearest, if it is outside.
    [[nodiscard]] const Voxel& voxel_at(glm::ivec3 place) const;
    [[nodiscard]] std::span<const Share> shares_of(const Voxel& voxel) const {
        return {shares.data() + voxel.first_share, shares.data() + voxel.end_share};
    }

    ProbeGrid grid;
    std::vector<Site> sites;
    std::vector<Voxel> voxels;
    std::vector<Share> shares;
    std::vector<Wall> walls;  ///< As a Sight's, but from their voxels' corners.

private:
    struct Block {
        std::uint32_t first_voxel = 0;
        std::array<std::uint8_t, 8> starts{};
        std::array<std::uint8_t, 8> masks{};  ///< 7 for an eighth that is split.
    };

    void add_block(glm::ivec3 corner, unsigned splits);
    void add_walls(const Voxel& voxel, const Sight& sight, Share& share);

    std::vector<Block> blocks_;
};

}  // namespace rr::fx::weather
