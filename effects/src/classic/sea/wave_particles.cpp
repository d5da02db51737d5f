#include <algorithm>
#include <cmath>
#include <numbers>
#include <optional>
#include <utility>

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include <retroraster/checks.hpp>
#include <retroraster/classic/sea.hpp>
#include <retroraster/classic/wave_particles.hpp>
#include <retroraster/kit/colors.hpp>
#include <retroraster/kit/math.hpp>

#include "classic/common/lives.hpp"
#include "classic/sea/height_field.hpp"
#include "classic/sea/strip.hpp"

namespace rr::fx {
namespace {

constexpr int most_wave_particles = 4096;
constexpr int wave_ramp_side = 64;
/// Texels of the ramp: the width of the shaded and lit bands, and the first row of foam.
constexpr int wave_slope_band = 22;
constexpr int wave_foam_row = 48;
constexpr float bump_turn = 2 * std::numbers::pi_v<float>;

void check_wave_particles(const WaveParticlesDescription& patch) {
    require_finite("wave_particles.center", patch.center);
    require_within("wave_particles.size.x", patch.size.x, 1e-3, 1e6);
    require_within("wave_particles.size.y", patch.size.y, 1e-3, 1e6);
    require_within("wave_particles.cells", patch.cells, 2, 127);
    require_within("wave_particles.count", patch.count, 0, most_wave_particles);
    require_positive("wave_particles.radius", patch.radius);
    require_within("wave_particles.height", patch.height, 0, 1e6);
    require_not_negative("wave_particles.speed", patch.speed);
    require_positive("wave_particles.lifetime", patch.lifetime);
    require_within("wave_particles.opacity", patch.opacity, 0, 1);
    require_finite("wave_particles.light", patch.light);
}

/// About the patch's centre.
WaveParticle wandering_bump(const WaveParticlesDescription& patch, int index, double time) {
    Life life = life_at(time, patch.lifetime, patch.seed, index, patch.count);
    const glm::vec2 home{life.random.between(-0.5F, 0.5F), life.random.between(-0.5F, 0.5F)};
    const float heading = life.random.unit() * bump_turn;
    const float size = life.random.between(0.7F, 1.3F);
    const float travelled = (life.age - 0.5F) * patch.lifetime * patch.speed;
    const float risen = 0.5F - 0.5F * math::cos(bump_turn * life.age);
    return {home * patch.size + glm::vec2(math::cos(heading), math::sin(heading)) * travelled,
            patch.radius * size, patch.height * size * risen};
}

/// The bumps of a ring overlap so far that they make one wave, which spreads at twice their usual speed.
WaveParticle spring_bump(const WaveParticlesDescription& patch, int index, double time) {
    const int rings = std::min(patch.count, 2);
    const int ring = index % rings;
    const int place = index / rings;
    const int members = (patch.count - ring + rings - 1) / rings;
    Life life = life_at(time, patch.lifetime, patch.seed, ring, rings);
    const float apart = bump_turn / static_cast<float>(members);
    const float heading = life.random.unit() * bump_turn + static_cast<float>(place) * apart;
    const float travelled = life.age * patch.lifetime * patch.speed * 2;
    const float share = std::clamp(travelled * apart / patch.radius, 1 / static_cast<float>(members), 1.0F);
    const float risen = math::smoothstep(0, 0.15F, life.age) * math::smoothstep(1, 0.5F, life.age);
    return {glm::vec2(math::cos(heading), math::sin(heading)) * travelled, patch.radius,
            1.3F * patch.height * share * risen};
}

}  // namespace

struct WaveParticles::Parts {
    WaveParticlesDescription description;
    std::optional<HeightField> field;
    std::vector<WaveParticle> bumps;
    /// Flat bands of colour: across by how a slope faces the light, and down by height.
    Image<Rgba8> bands{{wave_ramp_side, wave_ramp_side}};
    gx::Texture ramp;

    // The mesh of the last update, row by row.
    glm::vec2 low{};
    glm::vec2 cell{};
    float level = 0;
    Bounds bounds;
    std::vector<float> heights;
    std::vector<glm::vec3> positions;
    std::vector<glm::vec3> normals;
    std::vector<glm::vec2> uvs;
    std::vector<Rgba8> colors;
    std::vector<std::uint16_t> indices;

    [[nodiscard]] std::size_t at(int x, int y) const {
        const int last = field->side() - 1;
        const int index = std::clamp(y, 0, last) * field->side() + std::clamp(x, 0, last);
        return static_cast<std::size_t>(index);
    }

    void paint_ramp() {
        const Rgba8 still = to_rgba8({to_vector(description.color), description.opacity});
        for (int y = 0; y < wave_ramp_side; ++y) {
            const std::span<Rgba8> row = bands.view().row(y);
            std::ranges::fill(row, y < wave_foam_row ? still : Rgba8::from_rgb(description.foam));
            if (y < wave_foam_row) {
                std::ranges::fill(row.first(wave_slope_band), Rgba8::from_rgb(description.shade));
                std::ranges::fill(row.last(wave_slope_band), Rgba8::from_rgb(description.lit));
            }
        }
        ramp.update(bands, {});
    }

    /// Reads the texture, and fades it out towards the rim.
    void read_heights() {
        const int side = field->side();
        for (int y = 0; y < side; ++y) {
            for (int x = 0; x < side; ++x) {
                const glm::vec2 out = glm::vec2(x, y) * (2 / static_cast<float>(side - 1)) - 1.0F;
                const float inside =
                    description.round ? std::clamp((1 - glm::length(out)) * 4, 0.0F, 1.0F) : 1;
                const float left = inside * inside * (3 - 2 * inside);
                heights[at(x, y)] = field->height(x, y) * left;
                colors[at(x, y)] = {255, 255, 255, static_cast<std::uint8_t>(255 * left)};
            }
        }
    }

    void displace(const Sea* sea) {
        const glm::vec2 shine{description.light.x, description.light.z};
        const glm::vec2 to_light = glm::length(shine) > 0 ? -glm::normalize(shine) : glm::vec2(0, 1);
        // The bands are set by a typical bump, so they look alike at any scale.
        const float height = std::max(description.height, 1e-6F);
        const float per_slope = 0.3F * description.radius / height;
        bounds = {};
        for (int y = 0; y < field->side(); ++y) {
            for (int x = 0; x < field->side(); ++x) {
                const auto fall = [&](int dx, int dy) {
                    // Weighing the neighbouring lines in hides the texture's steps.
                    const auto line = [&](int shift) {
                        return heights[at(x - dx + shift * dy, y - dy + shift * dx)] -
                               heights[at(x + dx + shift * dy, y + dy + shift * dx)];
                    };
                    return (line(-1) + 2 * line(0) + line(1)) / 8;
                };
                const glm::vec2 slope = glm::vec2(fall(1, 0), fall(0, 1)) / cell;
                const glm::vec2 place = low + glm::vec2(x, y) * cell;
                const std::size_t index = at(x, y);
                const float own = heights[index];
                positions[index] = {
                    place.x, sea != nullptr ? sea->height_at(place) + std::max(own, 0.0F) : level + own,
                    place.y};
                normals[index] = glm::normalize(glm::vec3(slope.x, 1, slope.y));
                uvs[index] = {0.5F + glm::dot(slope, to_light) * per_slope, 0.5F * own / height};
                bounds.include(positions[index]);
            }
        }
    }

    /// False where the ramp and the rim leave nothing to see, which is most of a wake's patch.
    [[nodiscard]] bool shows(std::size_t index) const {
        const glm::vec2 texel = uvs[index] * float{wave_ramp_side};
        const bool still = texel.x > wave_slope_band + 1 && texel.x < wave_ramp_side - wave_slope_band - 1 &&
                           texel.y < wave_foam_row - 1;
        return colors[index].a > 0 && (description.opacity > 0 || !still);
    }

    /// From the far corner to the near one, since without depth the last to be drawn shows.
    void order_cells(glm::vec3 forward) {
        const int count = field->side() - 1;
        indices.clear();
        for (int row = 0; row < count; ++row) {
            for (int column = 0; column < count; ++column) {
                const int x = forward.x > 0 ? count - 1 - column : column;
                const int y = forward.z > 0 ? count - 1 - row : row;
                const std::size_t first = at(x, y);
                const std::size_t below = at(x, y + 1);
                if (!shows(first) && !shows(first + 1) && !shows(below) && !shows(below + 1)) {
                    continue;
                }
                for (const std::size_t index : {first, below + 1, first + 1, first, below, below + 1}) {
                    indices.push_back(static_cast<std::uint16_t>(index));
                }
            }
        }
    }

    /// Between the vertices round `place`, or nothing if it is off the patch.
    [[nodiscard]] std::optional<glm::vec3> sample(const std::vector<glm::vec3>& values,
                                                  glm::vec2 place) const {
        const glm::vec2 where = (place - low) / cell;
        const auto last = static_cast<float>(field->side() - 1);
        if (!(where.x >= 0 && where.y >= 0 && where.x <= last && where.y <= last)) {
            return std::nullopt;
        }
        const int x = static_cast<int>(where.x);
        const int y = static_cast<int>(where.y);
        const glm::vec2 rest = where - glm::vec2(x, y);
        const auto across = [&](int row) {
            return glm::mix(values[at(x, row)], values[at(x + 1, row)], rest.x);
        };
        return glm::mix(across(y), across(y + 1), rest.y);
    }
};

WaveParticles::WaveParticles(const WaveParticlesDescription& description)
    : parts_(std::make_unique<Parts>()) {
    set(description);
    update(0);
}

WaveParticles::WaveParticles(WaveParticles&& other) noexcept = default;
WaveParticles& WaveParticles::operator=(WaveParticles&& other) noexcept = default;
WaveParticles::~WaveParticles() = default;

const WaveParticlesDescription& WaveParticles::description() const {
    return parts_->description;
}

void WaveParticles::set(const WaveParticlesDescription& description) {
    check_wave_particles(description);
    const WaveParticlesDescription old = std::exchange(parts_->description, description);
    if (!parts_->ramp || old.color != description.color || old.opacity != description.opacity ||
        old.lit != description.lit || old.shade != description.shade || old.foam != description.foam) {
        parts_->paint_ramp();
    }
}

void WaveParticles::update(double time, std::span<const WaveParticle> extra, const Sea* sea) {
    require_finite("the wave particles' time", time);
    require_within("the number of extra wave particles", static_cast<double>(extra.size()), 0,
                   most_wave_particles);
    Parts& parts = *parts_;
    const WaveParticlesDescription& patch = parts.description;
    const glm::vec2 middle{patch.center.x, patch.center.z};
    parts.bumps.clear();
    for (const WaveParticle& bump : extra) {
        require_finite("a wave particle's position", glm::vec3(bump.position, 0));
        require_not_negative("a wave particle's radius", bump.radius);
        require_finite("a wave particle's height", bump.height);
        parts.bumps.push_back({bump.position - middle, bump.radius, bump.height});
    }
    for (int index = 0; index < patch.count; ++index) {
        parts.bumps.push_back(patch.spring ? spring_bump(patch, index, time)
                                           : wandering_bump(patch, index, time));
    }

    const int side = patch.cells + 1;
    if (!parts.field || parts.field->side() != side) {
        parts.field.emplace(side);
        const std::size_t count = Size{side, side}.area();
        parts.heights.resize(count);
        parts.positions.resize(count);
        parts.normals.resize(count);
        parts.uvs.resize(count);
        parts.colors.resize(count);
        parts.indices.reserve(6 * count);
    }
    parts.low = middle - patch.size / 2.0F;
    parts.cell = patch.size / static_cast<float>(patch.cells);
    parts.level = patch.center.y;
    parts.field->draw(parts.bumps, -patch.size / 2.0F, patch.size / 2.0F, 4 * std::max(patch.height, 1e-6F));
    parts.read_heights();
    parts.displace(sea);
}

void WaveParticles::draw(const Canvas& canvas) const {
    Parts& parts = *parts_;
    if (!canvas.view.sees(parts.bounds)) {
        return;
    }
    parts.order_cells(canvas.view.forward());
    if (parts.indices.empty()) {
        return;
    }
    const Brush brush(canvas);
    use_water_decal(brush, canvas.view);
    brush->set_texture(0, parts.ramp);
    brush->set_texgens({gx::TexGen{}});
    brush->set_tev({gx::TevStage::modulate()});
    brush.draw(
        {.positions = parts.positions, .uvs = parts.uvs, .colors = parts.colors, .indices = parts.indices});
}

float WaveParticles::height_at(glm::vec2 place) const {
    return parts_->sample(parts_->positions, place).value_or(glm::vec3(parts_->level)).y;
}

glm::vec3 WaveParticles::normal_at(glm::vec2 place) const {
    return glm::normalize(parts_->sample(parts_->normals, place).value_or(glm::vec3(0, 1, 0)));
}

const gx::Texture& WaveParticles::height_texture() const {
    return parts_->field->texture();
}

}  // namespace rr::fx
