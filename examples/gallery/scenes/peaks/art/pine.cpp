#include "scenes/peaks/art/pine.hpp"

#include <array>

#include <retroraster/kit/random.hpp>

#include "frame/modelling.hpp"

namespace gallery::peaks {
namespace {

constexpr vec2 solid_texel{0.5F, 0.5F};
constexpr vec3 needles_above = hex(0x5C8450);
constexpr vec3 needles_below = hex(0x34584A);
/// What the texture of needles does to them, on average.
constexpr float needles_tone = 0.8F;

/// A shelf of needles at the end of a limb.
struct Pad {
    vec3 root;
    vec3 middle;
    float radius;
};

struct Trunk {
    float lean;
    float sway;
    vec2 phase;

    [[nodiscard]] vec3 at(float share) const {
        const vec3 bend(wave(share * 1.2F + phase.x), 0, wave(share * 1.6F + phase.y));
        return vec3(0, share * 1.05F - 0.1F, lean * share * (2 - share)) +
               bend * (sway * std::min(share * 3, 1.0F));
    }
};

/// From the crown down.
std::vector<Pad> grow_pads(const Trunk& trunk, float exposure, rr::Random& random) {
    constexpr int count = 10;
    const float breadth = math::lerp(0.75F, 1.2F, exposure);
    std::vector<Pad> pads{{trunk.at(0.97F), trunk.at(1), 0.2F * breadth}};
    float turns = random.unit();
    for (int limb = 1; limb < count; ++limb) {
        turns += random.between(0.3F, 0.46F);
        const float low = ratio(limb, count);
        const vec3 root = trunk.at(0.97F - low * 0.56F);
        const vec3 way = heading(turns);
        const float length =
            breadth * (0.16F + 0.17F * low) * random.between(0.7F, 1.25F) * (1 + 0.45F * exposure * way.z);
        pads.push_back(
            {root, root + way * length + upwards * 0.015F, breadth * random.between(0.11F, 0.16F)});
    }
    return pads;
}

MeshData pine_wood(rr::Size cells, float thick, float thin, const auto& center_at) {
    MeshData wood = shapes::tube(cells, [&](float share) {
        return shapes::TubeSection{center_at(share), math::lerp(thick, thin, std::sqrt(share)),
                                   rr::Rgba8::from_hex(0x4E4844)};
    });
    wood.uvs.assign(wood.positions.size(), solid_texel);
    return wood;
}

void add_needle_vertex(MeshData& mesh, vec3 place, vec3 normal, vec3 color, vec2 uv = solid_texel) {
    mesh.positions.push_back(place);
    mesh.normals.push_back(glm::normalize(normal));
    mesh.colors.push_back(to_rgba8(color));
    mesh.uvs.push_back(uv);
}

/// A solid lens with a ragged rim.
void add_lens(MeshData& mesh, vec3 middle, float radius, std::uint32_t sides, rr::Random& random) {
    const auto top = static_cast<std::uint32_t>(mesh.positions.size());
    add_needle_vertex(mesh, middle + upwards * (radius * 0.3F), upwards, needles_above * needles_tone);
    add_needle_vertex(mesh, middle - upwards * (radius * 0.04F), -upwards, needles_below * needles_tone);
    const float first = random.unit();
    for (std::uint32_t side = 0; side < sides; ++side) {
        const vec3 way = heading(first + static_cast<float>(side) / static_cast<float>(sides));
        const vec3 rim = vec3{random.between(0.75F, 1.25F), random.between(-0.1F, 0.2F), 0} * radius;
        add_needle_vertex(mesh, middle + way * rim.x + upwards * rim.y, way + upwards, needles_below);
        const std::uint32_t here = top + 2 + side;
        const std::uint32_t next = top + 2 + (side + 1) % sides;
        mesh.indices.insert(mesh.indices.end(), {top, here, next, top + 1, next, here});
    }
}

/// A low tent of the needles' texture.
void add_spray(MeshData& mesh, vec3 middle, float radius, rr::Random& random) {
    constexpr std::uint32_t sides = 4;
    const auto top = static_cast<std::uint32_t>(mesh.positions.size());
    const vec3 color = glm::mix(needles_below, needles_above, random.between(0.3F, 1.2F));
    const vec3 tilt{random.between(-0.3F, 0.3F), 0, random.between(-0.3F, 0.3F)};
    const float first = random.unit();
    add_needle_vertex(mesh, middle + upwards * (radius * 0.3F), upwards, color);
    for (std::uint32_t side = 0; side < sides; ++side) {
        const float turns = static_cast<float>(side) / sides + 0.125F;
        const vec3 way = heading(first + turns) * std::numbers::sqrt2_v<float>;
        add_needle_vertex(mesh, middle + (way + upwards * (glm::dot(way, tilt) - 0.2F)) * radius,
                          way * 0.5F + upwards, color,
                          solid_texel + on_map(heading(turns)) / std::numbers::sqrt2_v<float>);
        mesh.indices.insert(mesh.indices.end(), {top, top + 1 + side, top + 1 + (side + 1) % sides});
    }
}

}  // namespace

MeshData make_pine(std::uint32_t seed, float exposure, int level) {
    rr::Random random(seed);
    const Trunk trunk{random.between(0.04F, 0.1F) + 0.2F * exposure,
                      0.022F + 0.035F * exposure,
                      {random.unit(), random.unit()}};
    const std::vector<Pad> pads = grow_pads(trunk, exposure, random);
    constexpr std::array<rr::Size, 3> trunk_cells{{{6, 10}, {3, 4}, {3, 1}}};
    MeshData pine = pine_wood(trunk_cells[level], 0.034F + 0.02F * exposure, 0.008F,
                              [&](float share) { return trunk.at(share); });
    for (std::size_t index = 0; index < pads.size(); ++index) {
        const Pad& pad = pads[index];
        if (level == 2) {
            if (index % 5 < 2) {
                add_lens(pine, glm::mix(pad.root, pad.middle, 0.7F), pad.radius * 1.9F, 3, random);
            }
            continue;
        }
        if (level == 0 || index > pads.size() / 2) {
            shapes::append(pine, pine_wood({3, level == 0 ? 3 : 1}, 0.014F, 0.005F, [&](float share) {
                               return glm::mix(pad.root, pad.middle, share) -
                                      upwards * (0.022F * wave(share * 0.75F));
                           }));
        }
        if (level == 1) {
            add_lens(pine, pad.middle, pad.radius * 1.15F, 7, random);
            continue;
        }
        constexpr int sprays = 5;
        for (int spray = 0; spray < sprays; ++spray) {
            const vec3 out = spray == 0
                                 ? upwards * 0.16F
                                 : heading(ratio(spray, sprays - 1) + random.between(0, 0.15F)) * 0.66F;
            add_spray(pine, pad.middle + out * pad.radius, pad.radius * 0.74F, random);
        }
    }
    return pine;
}

}  // namespace gallery::peaks
