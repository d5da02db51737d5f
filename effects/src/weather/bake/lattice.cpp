#include "weather/bake/lattice.hpp"

#include <algorithm>
#include <unordered_map>
#include <utility>

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include <retroraster/fail.hpp>
#include <retroraster/weather/light_bake.hpp>

namespace rr::fx::weather {
namespace {

[[noreturn]] void refuse_probe_count() {
    fail(
        "the bake needs more than {} probes, or {} spacings a side; raise spacing, or shrink bounds or "
        "interiors",
        LightBake::max_probes, ProbeGrid::most_blocks_a_side);
}

/// Finds the probes that give a lattice's points their values, and makes sites as it meets them.
class SiteFinder {
public:
    struct Part {
        std::uint32_t probe;
        float weight;
    };

    explicit SiteFinder(Lattice& lattice) : lattice_(lattice) {}

    const std::vector<Part>& parts_at(glm::ivec3 place) {
        const auto bits = [](int coordinate) { return static_cast<std::uint64_t>(coordinate); };
        const auto [entry, is_new] =
            found_.try_emplace(bits(place.x) | bits(place.y) << 16 | bits(place.z) << 32);
        std::vector<Part>& parts = entry->second;
        if (is_new) {
            find(place, parts);
        }
        return parts;
    }

private:
    void find(glm::ivec3 place, std::vector<Part>& parts) {
        const Lattice::Voxel* largest = nullptr;
        int smallest = block_steps;
        for (int corner = 0; corner < 8; ++corner) {
            const Lattice::Voxel& voxel = lattice_.voxel_at(place - corner_offset(corner));
            largest = largest == nullptr || voxel.level > largest->level ? &voxel : largest;
            smallest = std::min(smallest, 1 << voxel.level);
        }
        const int side = 1 << largest->level;
        if (place % side == glm::ivec3(0)) {
            if (lattice_.sites.size() == LightBake::max_probes) {
                refuse_probe_count();
            }
            parts.push_back({static_cast<std::uint32_t>(lattice_.sites.size()), 1});
            lattice_.sites.push_back({place, smallest});
            return;
        }
        for (int corner = 0; corner < 8; ++corner) {
            const glm::ivec3 parent = largest->corner + corner_offset(corner) * side;
            const glm::vec3 near = 1.0F - glm::vec3(glm::abs(place - parent)) / static_cast<float>(side);
            const float weight = near.x * near.y * near.z;
            if (weight > 0) {
                for (const Part& part : parts_at(parent)) {
                    parts.push_back({part.probe, part.weight * weight});
                }
            }
        }
    }

    Lattice& lattice_;
    std::unordered_map<std::uint64_t, std::vector<Part>> found_;
};

/// From the weights at a voxel's corners to a Share's terms.
void corners_to_terms(std::array<float, 8>& terms, int side) {
    for (const int axis : {1, 2, 4}) {
        for (int corner = 0; corner < 8; ++corner) {
            if ((corner & axis) != 0) {
                terms[corner] = (terms[corner] - terms[corner ^ axis]) / static_cast<float>(side);
            }
        }
    }
}

}  // namespace

int ProbeGrid::block_count() const {
    if (std::max({blocks.x, blocks.y, blocks.z}) > most_blocks_a_side ||
        std::cmp_greater((blocks.x + 1) * (blocks.y + 1) * (blocks.z + 1), LightBake::max_probes)) {
        refuse_probe_count();
    }
    return blocks.x * blocks.y * blocks.z;
}

Lattice::Lattice(ProbeGrid from) : grid(std::move(from)) {
    for (int block = 0, count = grid.block_count(); block < count; ++block) {
        add_block(grid.corner_of(block), grid.splits[block]);
        // Even a block that is split alone has a probe for every eight voxels.
        if (voxels.size() > 8 * LightBake::max_probes) {
            refuse_probe_count();
        }
    }
    SiteFinder finder(*this);
    for (Voxel& voxel : voxels) {
        const int side = 1 << voxel.level;
        voxel.first_share = static_cast<std::uint32_t>(shares.size());
        for (int corner = 0; corner < 8; ++corner) {
            for (const SiteFinder::Part& part :
                 finder.parts_at(voxel.corner + corner_offset(corner) * side)) {
                const auto known = std::ranges::find(shares.begin() + voxel.first_share, shares.end(),
                                                     part.probe, &Share::probe);
                Share& share =
                    known != shares.end() ? *known : shares.emplace_back(Share{.probe = part.probe});
                share.terms[corner] += part.weight;
            }
        }
        voxel.end_share = static_cast<std::uint32_t>(shares.size());
        for (Share& share : std::span(shares).subspan(voxel.first_share)) {
            corners_to_terms(share.terms, side);
        }
    }
}

void Lattice::add_block(glm::ivec3 corner, unsigned splits) {
    Block& block = blocks_.emplace_back(Block{static_cast<std::uint32_t>(voxels.size())});
    if (splits == 0) {
        voxels.push_back({corner, 2});
        return;
    }
    for (int eighth = 0; eighth < 8; ++eighth) {
        const glm::ivec3 start = corner + corner_offset(eighth) * 2;
        block.starts[eighth] = static_cast<std::uint8_t>(voxels.size() - block.first_voxel);
        if (((splits >> eighth) & 1) == 0) {
            voxels.push_back({start, 1});
            continue;
        }
        block.masks[eighth] = 7;
        for (int part = 0; part < 8; ++part) {
            voxels.push_back({start + corner_offset(part), 0});
        }
    }
}

const Lattice::Voxel& Lattice::voxel_at(glm::ivec3 place) const {
    const glm::ivec3 held = glm::clamp(place, glm::ivec3(0), grid.blocks * block_steps - 1);
    const glm::ivec3 block = held / block_steps;
    const auto eighth = [](glm::ivec3 bits) { return (bits.x & 1) | (bits.y & 1) << 1 | (bits.z & 1) << 2; };
    return voxel_of(((block.z * grid.blocks.y + block.y) * grid.blocks.x + block.x) * 64 +
                    eighth(held / 2) * 8 + eighth(held));
}

void Lattice::add_walls(const Voxel& voxel, const Sight& sight, Share& share) {
    share.first_wall = static_cast<std::uint32_t>(walls.size());
    for (Wall wall : sight.walls) {
        wall.offset += glm::dot(wall.slope, glm::vec3(voxel.corner));
        if (wall.offset +
                glm::dot(glm::min(wall.slope, 0.0F), glm::vec3(static_cast<float>(1 << voxel.level))) <
            1) {
            walls.push_back(wall);
        }
    }
    share.end_wall = static_cast<std::uint32_t>(walls.size());
}

std::optional<std::uint32_t> Lattice::guest_of(const Voxel& voxel, std::span<const Sight> sights) const {
    // A guest sees under a third of the sky that any of the voxel's own probes does.
    int limit = 256;
    for (const Share& share : shares_of(voxel)) {
        limit = sights[share.probe].live ? std::min(limit, (sights[share.probe].sky + 2) / 3) : limit;
    }
    std::optional<std::uint32_t> darkest;
    // Beside each corner, along each axis, since the neighbours may be smaller.
    for (int i = 0; i < 24; ++i) {
        const glm::ivec3 corner = corner_offset(i / 3);
        glm::ivec3 place = voxel.corner + corner * ((1 << voxel.level) - 1);
        place[i % 3] += 2 * corner[i % 3] - 1;
        for (const Share& share : shares_of(voxel_at(place))) {
            if (sights[share.probe].live && sights[share.probe].sky < limit) {
                darkest = share.probe;
                limit = sights[share.probe].sky;
            }
        }
    }
    return darkest;
}

void Lattice::settle(std::span<const Sight> sights) {
    std::vector<Voxel> settled = voxels;
    std::vector<Share> kept;
    for (Voxel& voxel : settled) {
        const std::span<const Share> all = shares_of(voxel);
        const std::optional<std::uint32_t> guest = guest_of(voxel, sights);
        const std::size_t earlier_walls = walls.size();
        voxel.first_share = static_cast<std::uint32_t>(kept.size());
        for (const Share& share : all) {
            if (sights[share.probe].live) {
                add_walls(voxel, sights[share.probe], kept.emplace_back(share));
            }
        }
        // With no terms, it counts only where all the others are hidden.
        if (guest && (kept.size() == voxel.first_share || walls.size() > earlier_walls)) {
            add_walls(voxel, sights[*guest], kept.emplace_back(Share{.probe = *guest}));
        }
        voxel.end_share = static_cast<std::uint32_t>(kept.size());
    }
    voxels = std::move(settled);
    shares = std::move(kept);
}

}  // namespace rr::fx::weather
