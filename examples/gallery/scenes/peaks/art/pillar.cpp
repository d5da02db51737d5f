#include "scenes/peaks/art/pillar.hpp"

#include <retroraster/kit/random.hpp>

#include "frame/modelling.hpp"

namespace gallery::peaks {
namespace {

constexpr int flutes_round = 6;
constexpr int swells_round = 4;
/// Metres that a face moves out for each metre down, between its ledges.
constexpr float batter = 0.035F;
constexpr float flute_depth = 0.15F;

constexpr std::array<int, detail_levels> pillar_sides{30, 16, 9};

/// Where the rings of a tier lie.
std::span<const float> ring_shares(int level) {
    static constexpr std::array fine{0.0F, 0.09F, 0.35F, 0.66F, 0.96F};
    static constexpr std::array middling{0.0F, 0.2F, 0.96F};
    static constexpr std::array coarse{0.06F, 0.94F};
    static constexpr std::array barest{0.94F};
    return std::array<std::span<const float>, detail_levels + 1>{fine, middling, coarse, barest}[level];
}

/// Weighted by area, so that walls stay flat right up to their ledges.
void add_area_normals(MeshData& mesh) {
    mesh.normals.assign(mesh.positions.size(), upwards * 1e-6F);
    for (std::size_t first = 0; first < mesh.indices.size(); first += 3) {
        const std::span corners = std::span(mesh.indices).subspan(first, 3);
        const vec3 origin = mesh.positions[corners[0]];
        const vec3 area =
            glm::cross(mesh.positions[corners[1]] - origin, mesh.positions[corners[2]] - origin);
        for (const std::uint32_t corner : corners) {
            mesh.normals[corner] += area;
        }
    }
}

/// A mesh keeps all that it is given, and a good part of a pillar is buried.
MeshData without_unused_vertices(const MeshData& mesh) {
    constexpr std::uint32_t unused = UINT32_MAX;
    std::vector<std::uint32_t> renumbered(mesh.positions.size(), unused);
    MeshData kept;
    for (const std::uint32_t index : mesh.indices) {
        if (renumbered[index] == unused) {
            renumbered[index] = static_cast<std::uint32_t>(kept.positions.size());
            kept.positions.push_back(mesh.positions[index]);
            kept.normals.push_back(mesh.normals[index]);
            kept.uvs.push_back(mesh.uvs[index]);
            kept.colors.push_back(mesh.colors[index]);
        }
        kept.indices.push_back(renumbered[index]);
    }
    return kept;
}

}  // namespace

Pillar::Pillar(const PillarPlan& plan)
    : plan_(plan), flutes_{plan.seed, {flutes_round, 0}}, swells_{plan.seed + 1, {swells_round, 0}} {
    rr::Random random(plan.seed);
    const float first_turn = random.unit();
    dip_ = vec2{random.between(-0.6F, 0.6F), random.between(-0.6F, 0.6F)} * std::min(plan.crown * 3, 1.0F);
    Tier tier{};
    PerFace girth{};
    for (int face = 0; face < face_count; ++face) {
        face_turns_[face] = first_turn + ratio(face, face_count) + random.between(-0.045F, 0.045F);
        face_normals_[face] = heading(face_turns_[face]);
        girth[face] = random.between(0.72F, 1.15F);
        tier.reach[face] = plan.radius * girth[face] * math::lerp(0.64F, 0.33F, plan.crown);
        tier.ledge[face] = tier.reach[face] * plan.crown * 0.7F;
    }
    while (tiers_.empty() || tier.depth < plan.summit.y - plan.foot) {
        tier.height = (plan.radius * 0.9F + tier.depth * 0.36F) * random.between(0.6F, 1.4F);
        tiers_.push_back(tier);
        tier.depth += tier.height;
        const float wanted = plan.radius * (0.6F + 0.4F * std::min(tier.depth / plan.radius / 2.5F, 1.0F)) +
                             tier.depth * plan.flare;
        for (int face = 0; face < face_count; ++face) {
            tier.reach[face] += tier.height * batter;
            const float lack = std::max(wanted * girth[face] - tier.reach[face], 0.0F);
            tier.ledge[face] = random.unit() < 0.5F ? lack * random.between(0.8F, 1.4F) : 0;
            tier.reach[face] += tier.ledge[face];
        }
    }
}

vec2 Pillar::axis_at(float height) const {
    return on_map(plan_.summit) + plan_.splay * (plan_.summit.y - height);
}

float Pillar::core_at(float height) const {
    // Ledges tilt and wander, so a point may belong to a tier well above the one at its height.
    const float depth = plan_.summit.y - height - plan_.radius * 0.8F;
    const auto below = std::ranges::upper_bound(tiers_, depth, {}, &Tier::depth);
    return below == tiers_.begin() ? 0 : std::ranges::min(std::prev(below)->reach) * (0.95F - flute_depth);
}

bool Pillar::holds(vec3 point) const {
    return glm::distance(on_map(point), axis_at(point.y)) < core_at(point.y);
}

Pillar::Point Pillar::point(const Tier& tier, float turns, float share) const {
    const vec3 outwards = heading(turns);
    const float depth = tier.depth + tier.height * share;
    const float shoulder = std::max(1 - share * 3, 0.0F);
    // A 16-norm of the faces' nearness is their polygon, with its corners worn.
    float nearness = 0;
    for (int face = 0; face < face_count; ++face) {
        const float reach =
            tier.reach[face] + tier.height * share * batter - tier.ledge[face] * 0.35F * shoulder * shoulder;
        float term = std::max(glm::dot(outwards, face_normals_[face]), 0.0F) * plan_.radius / reach;
        for (int doubling = 0; doubling < 4; ++doubling) {
            term *= term;
        }
        nearness += term;
    }
    const float radii_down = depth / plan_.radius;
    const float groove =
        math::smoothstep(0.2F, 0, std::abs(flutes_.smooth(turns * flutes_round, radii_down * 0.11F + 0.4F)));
    const float swell = swells_.fractal(turns * swells_round, radii_down * 0.7F, 3);
    const float radius = plan_.radius / std::sqrt(std::sqrt(std::sqrt(std::sqrt(nearness)))) *
                         (1 - flute_depth * groove + 0.2F * swell);
    const float wander = swells_.smooth(turns * swells_round, 40.5F + radii_down * 0.3F) *
                         std::min(plan_.crown * plan_.radius + depth * 0.4F, plan_.radius * 1.2F);
    const float height = plan_.summit.y - depth - plan_.crown * plan_.radius * 0.45F + wander * 0.8F +
                         glm::dot(dip_, on_map(outwards)) * std::min(radius, plan_.radius);
    return {raised(axis_at(height), height) + outwards * radius, groove};
}

std::vector<Pillar::Point> Pillar::rings(int level) const {
    const int sides = pillar_sides[level];
    std::vector<Point> points;
    for (const float out : {0.0F, 0.62F}) {
        for (int side = 0; side <= sides; ++side) {
            const Point rim = point(tiers_.front(), ratio(side % sides, sides), 0);
            const vec3 place =
                glm::mix(plan_.summit, rim.place, vec3(out, out * math::lerp(out, 1, plan_.crown), out));
            points.push_back({place, rim.groove * out});
        }
    }
    for (const Tier& tier : tiers_) {
        // The feet of tall pillars are in cloud or fog.
        const int coarser = tier.depth > plan_.radius * 6 ? 1 : 0;
        for (const float share : ring_shares(level + coarser)) {
            for (int side = 0; side < sides; ++side) {
                points.push_back(point(tier, ratio(side, sides), share));
            }
            points.push_back(points[points.size() - sides]);
        }
    }
    return points;
}

float Pillar::openness(vec3 place, vec3 normal, std::span<const Pillar> neighbours) const {
    float hidden = 0;
    for (const Pillar& other : neighbours) {
        const float above = other.plan_.summit.y - place.y;
        if (&other == this || above <= 0) {
            continue;
        }
        const vec2 towards = other.axis_at(place.y) - on_map(place);
        const float distance = std::max(glm::length(towards), other.plan_.radius);
        const float facing = std::max(glm::dot(on_map(normal), towards) / distance * 0.7F + 0.3F, 0.0F);
        hidden += other.plan_.radius / distance * facing * above / (above + distance);
    }
    return 1 / (1 + 0.35F * hidden);
}

MeshData Pillar::mesh(int level, std::span<const Pillar> neighbours) const {
    const std::vector<Point> points = rings(level);
    const int row = pillar_sides[level] + 1;
    // The texture goes round a whole number of times, and is larger on the far, huge pillars.
    const float wraps = plan_.radius < 18 ? 2 : 3;
    const float tile = plan_.radius * full_turn / wraps * 1.3F;

    MeshData mesh;
    std::vector<bool> buried;
    for (int index = 0; index < std::ssize(points); ++index) {
        const vec3 place = points[index].place;
        mesh.positions.push_back(place);
        const float down = plan_.summit.y - place.y + glm::distance(on_map(place), axis_at(place.y));
        mesh.uvs.emplace_back(ratio(index % row, row - 1) * wraps + face_turns_[0],
                              down / tile + face_turns_[1] * 7);
        buried.push_back(std::ranges::any_of(
            neighbours, [&](const Pillar& other) { return &other != this && other.holds(place); }));
    }
    for (std::uint32_t corner = 0; corner + row < points.size(); ++corner) {
        const std::uint32_t below = corner + row;
        if ((corner + 1) % row != 0 &&
            !(buried[corner] && buried[corner + 1] && buried[below] && buried[below + 1])) {
            mesh.indices.insert(mesh.indices.end(),
                                {corner, below, below + 1, corner, below + 1, corner + 1});
        }
    }
    add_area_normals(mesh);
    for (std::size_t first = 0; first < points.size(); first += row) {
        mesh.normals[first] = mesh.normals[first + row - 1] += mesh.normals[first];
    }

    const rr::Noise stains{7};
    for (std::size_t index = 0; index < points.size(); ++index) {
        const auto [place, groove] = points[index];
        const vec3 normal = mesh.normals[index] = glm::normalize(mesh.normals[index]);
        const float stain = stains.smooth((place.x + place.z) / plan_.radius * 1.3F,
                                          (place.y + place.x) / plan_.radius * 0.4F);
        const vec3 stone = gradient({0xA0A6B8, 0xC4C0C4, 0xDCCCC0}, 0.5F + stain);
        const float scrub = math::smoothstep(0.38F, 0.7F, normal.y + groove * 0.22F - stain * 0.5F);
        mesh.colors.push_back(to_rgba8(glm::mix(stone, hex(0x46603C), scrub) * (1 - 0.3F * groove) *
                                       openness(place, normal, neighbours)));
    }
    return without_unused_vertices(mesh);
}

std::vector<Foothold> Pillar::footholds() const {
    constexpr float narrowest_ledge = 1.5F;
    rr::Random random(plan_.seed + 2);
    std::vector<Foothold> found;
    for (const Tier& tier : tiers_) {
        for (int face = 0; face < face_count; ++face) {
            if (tier.ledge[face] > narrowest_ledge && random.unit() < 0.65F) {
                const float turns = math::fract(face_turns_[face] + random.between(-0.07F, 0.07F));
                found.push_back({point(tier, turns, 0).place - heading(turns) * 0.8F, heading(turns)});
            }
        }
    }
    if (plan_.crown > platform_crown && random.unit() < 0.6F) {
        found.push_back({plan_.summit, heading(random.unit())});
    }
    return found;
}

}  // namespace gallery::peaks
