// Each vertex gets three numbers: how much it sees of the sky, and of each group of flames. They take the
// place of its normal, under a light matrix that is the identity. The GTE's colour matrix then holds the
// colours of the three, and changing it makes every flame's light flicker at no cost.

#include "scenes/ps1_courtyard/world/bake.hpp"

#include <map>
#include <tuple>

namespace gallery::courtyard {
namespace {

/// The world as coarse solid cubes, for casting rays.
class Occluders {
public:
    explicit Occluders(std::span<const Patch> patches) : solid_(extent.x * extent.y * extent.z) {
        for (const Patch& patch : patches) {
            if (patch.material.casts) {
                add(patch.positions);
            }
        }
    }

    /// Whether a ray is free for `length` metres.
    [[nodiscard]] bool clear(vec3 from, vec3 direction, float length) const {
        const int steps = static_cast<int>(length / stride);
        for (int step = 1; step <= steps; ++step) {
            const std::optional<int> index = index_of(from + direction * (static_cast<float>(step) * stride));
            if (!index || solid_[*index] != 0) {
                return !index;
            }
        }
        return true;
    }

private:
    static constexpr float side = 0.2F;
    static constexpr float stride = 0.17F;
    static constexpr glm::ivec3 extent{112, 52, 136};
    static constexpr vec3 corner{-11.2F, -0.2F, -16};

    static std::optional<int> index_of(vec3 point) {
        const vec3 at = (point - corner) / side;
        const glm::ivec3 cube(at);
        if (std::min({at.x, at.y, at.z}) < 0 || cube.x >= extent.x || cube.y >= extent.y ||
            cube.z >= extent.z) {
            return std::nullopt;
        }
        return (cube.y * extent.z + cube.z) * extent.x + cube.x;
    }

    void add(const Corners& corners) {
        const int steps = 1 + static_cast<int>(glm::distance(corners[0], corners[3]) / stride);
        for (int y = 0; y <= steps; ++y) {
            for (int x = 0; x <= steps; ++x) {
                if (const auto index = index_of(within(corners, {ratio(x, steps), ratio(y, steps)}))) {
                    solid_[*index] = 1;
                }
            }
        }
    }

    std::vector<std::uint8_t> solid_;
};

/// A vertex that patches share.
struct LitVertex {
    vec3 position{};
    vec3 normal{};
    vec3 inwards{};  ///< Towards the patches that use it: out of the corner that it may be in.
    vec3 light{};
    float afterglow = 0;
};

class Lighting {
public:
    Lighting(std::span<const Patch> patches, std::span<const Flame> flames)
        : occluders_(patches), flames_(flames) {
        constexpr int rays = 28;
        constexpr float golden_turn = 0.381966F;
        for (int ray = 0; ray < rays; ++ray) {
            const float rise = (static_cast<float>(ray) + 0.5F) / rays;
            sky_rays_.push_back(heading(static_cast<float>(ray) * golden_turn) * std::sqrt(1 - rise * rise) +
                                upwards * rise);
        }
    }

    void shade(LitVertex& sample) const {
        const float inwards = glm::length(sample.inwards);
        const vec3 from =
            sample.position + sample.normal * 0.22F + sample.inwards * (0.2F / std::max(inwards, 0.3F));
        sample.light.x = sky_light(from, sample.normal);
        for (const Flame& flame : flames_) {
            sample.light[1 + flame.group] += flame_light(flame, sample, from);
        }
        // The paving throws firelight back at whatever stands on it, so that no column is a grey bar.
        const float bounce =
            0.075F * (1 - std::abs(sample.normal.y)) *
            math::smoothstep(7.5F, 4, glm::length(sample.position)) *
            math::smoothstep(2.4F, 3, glm::length(vec2(sample.position.x, sample.position.z)));
        sample.light += vec3(0, bounce, bounce);
        // The last of the sun reaches whatever stands high and faces it.
        sample.afterglow = std::max(glm::dot(sample.normal, sunset_) * 0.8F + 0.2F, 0.0F) *
                           math::smoothstep(2, 7, sample.position.y);
        sample.light.x += sample.afterglow * 0.5F;
    }

private:
    [[nodiscard]] float sky_light(vec3 from, vec3 normal) const {
        constexpr float reach = 4.5F;
        float seen = 0;
        for (const vec3 ray : sky_rays_) {
            const float facing = glm::dot(ray, normal);
            if (facing > 0 && occluders_.clear(from, ray, reach)) {
                seen += facing * (1.25F - 0.5F * ray.y + 0.3F * glm::dot(ray, sunset_));
            }
        }
        return std::sqrt(2 * seen / static_cast<float>(sky_rays_.size()));
    }

    [[nodiscard]] float flame_light(const Flame& flame, const LitVertex& sample, vec3 from) const {
        const vec3 source = flame.position + upwards * 0.3F;
        const float distance = std::max(glm::distance(source, sample.position), 0.01F);
        const float reach = 3.4F + 0.7F * flame.size;
        if (distance > reach) {
            return 0;
        }
        // Light wraps a little past the edge of a form, and some always arrives by bouncing.
        const float facing =
            std::max(glm::dot(source - sample.position, sample.normal) / distance * 0.7F + 0.3F, 0.0F);
        const float falloff =
            math::smoothstep(reach, reach * 0.35F, distance) / (1 + 0.22F * distance * distance);
        const vec3 ray = source - from;
        const float length = std::max(glm::length(ray), 0.01F);
        const bool in_view = occluders_.clear(from, ray / length, length - 0.35F);
        const float strength = facing * falloff * flame.size * (in_view ? 1 : 0.3F);
        return strength / (1 + strength);  // Eased, so that stone beside a flame keeps its colour.
    }

    Occluders occluders_;
    std::span<const Flame> flames_;
    std::vector<vec3> sky_rays_;
    vec3 sunset_ = heading(sunset_turns);
};

/// Corners with one key are one vertex.
using VertexKey = std::array<int, 6>;

VertexKey key_of(const Patch& patch, std::size_t corner) {
    const vec3 at = patch.positions[corner] * 512.0F;
    const vec3 normal = patch.normals[corner] * 16.0F;
    return {nearest(at.x),     nearest(at.y),     nearest(at.z),
            nearest(normal.x), nearest(normal.y), nearest(normal.z)};
}

std::map<VertexKey, LitVertex> light_vertices(std::span<const Patch> patches, std::span<const Flame> flames) {
    std::map<VertexKey, LitVertex> samples;
    for (const Patch& patch : patches) {
        const vec3 middle = within(patch.positions, {0.5F, 0.5F});
        for (std::size_t i = 0; i < patch.positions.size(); ++i) {
            LitVertex& sample = samples[key_of(patch, i)];
            sample.position = patch.positions[i];
            sample.normal = patch.normals[i];
            sample.inwards += glm::normalize(middle - sample.position);
        }
    }
    const Lighting lighting(patches, flames);
    for (auto& [key, sample] : samples) {
        lighting.shade(sample);
    }
    return samples;
}

/// A chunk, and the vertices that it has so far.
struct GrowingChunk {
    Chunk chunk;
    std::map<std::tuple<VertexKey, int, int, int>, std::uint16_t> indices{};

    std::uint16_t vertex(const VertexKey& key, const LitVertex& sample, vec2 texel,
                         const Material& material) {
        const rr::Rgb8 tint = to_rgb8(material.tint);
        const auto [entry, is_new] = indices.try_emplace(
            {key, (tint.r << 16) | (tint.g << 8) | tint.b, nearest(texel.x), nearest(texel.y)});
        if (is_new) {
            constexpr vec3 sunset_tint{1.85F, 1.12F, 0.68F};
            const vec3 color =
                material.tint * glm::mix(vec3(1), sunset_tint, material.lit ? sample.afterglow : 0);
            entry->second =
                chunk.quads.add_vertex(sample.position, color, uv_of(material.finish.texture, texel));
            chunk.bounds.include(sample.position);
            if (material.lit) {
                chunk.tints.push_back(to_rgb8(color));
                chunk.light.push_back(to_fixed(sample.light));
            }
        }
        return entry->second;
    }

    void note_plane(vec3 point, vec3 normal) {
        const glm::vec4 plane(normal, -glm::dot(normal, point));
        const auto parallel = std::ranges::find_if(
            chunk.planes, [&](glm::vec4 known) { return glm::distance(vec3(known), normal) < 1e-3F; });
        if (parallel == chunk.planes.end()) {
            chunk.planes.push_back(plane);
        } else {
            parallel->w = std::max(parallel->w, plane.w);
        }
    }
};

/// Walls and roofs go by which of the four ranges they face. What is round, or level, stays together.
int facing_group(const Patch& patch) {
    const vec3 normal = normal_of(patch.positions);
    const vec2 across = glm::abs(vec2(normal.x, normal.z));
    const bool flat = patch.normals[0] == patch.normals[3];
    if (patch.material.finish.two_sided || !flat || (across.x < 1e-3F) == (across.y < 1e-3F)) {
        return 0;
    }
    return (across.x > across.y ? 1 : 3) + (normal.x + normal.z > 0 ? 1 : 0);
}

}  // namespace

bool Chunk::faces(vec3 eye) const {
    // Enough for quads that are not quite flat, and for jitter to turn one.
    constexpr float margin = 0.25F;
    return finish.two_sided || std::ranges::any_of(planes, [&](glm::vec4 plane) {
               return glm::dot(vec3(plane), eye) + plane.w > -margin;
           });
}

std::vector<Chunk> bake(std::span<const Patch> patches, std::span<const Flame> flames) {
    constexpr float chunk_side = 5;
    const std::map<VertexKey, LitVertex> samples = light_vertices(patches, flames);
    std::vector<Finish> finishes;
    std::map<std::tuple<std::ptrdiff_t, bool, int, int, int>, GrowingChunk> growing;
    for (const Patch& patch : patches) {
        const Finish& finish = patch.material.finish;
        const std::ptrdiff_t kind = std::ranges::find(finishes, finish) - finishes.begin();
        if (kind == std::ssize(finishes)) {
            finishes.push_back(finish);
        }
        const vec3 cell = within(patch.positions, {0.5F, 0.5F}) / chunk_side;
        GrowingChunk& home = growing
                                 .try_emplace({kind, patch.material.lit, facing_group(patch), nearest(cell.x),
                                               nearest(cell.z)},
                                              GrowingChunk{{finish}})
                                 .first->second;
        std::array<std::uint16_t, 4> corners{};
        for (std::size_t i = 0; i < corners.size(); ++i) {
            const VertexKey key = key_of(patch, i);
            corners[i] = home.vertex(key, samples.at(key), patch.texels[i], patch.material);
        }
        home.chunk.quads.join(corners);
        home.note_plane(patch.positions[0], normal_of(patch.positions));
    }

    std::vector<Chunk> chunks;
    chunks.reserve(growing.size());
    for (auto& [key, grown] : growing) {
        chunks.push_back(std::move(grown.chunk));
    }
    return chunks;
}

psx::Vector3<psx::Fixed12> to_fixed(vec3 vector) {
    const auto fixed = [](float value) {
        return psx::Fixed12::from_raw(nearest(std::clamp(value, -7.99F, 7.99F) * psx::Fixed12::scale));
    };
    return {fixed(vector.x), fixed(vector.y), fixed(vector.z)};
}

}  // namespace gallery::courtyard
