#include <algorithm>
#include <cmath>

#include <glm/geometric.hpp>

#include <retroraster/checks.hpp>
#include <retroraster/classic/sea.hpp>
#include <retroraster/kit/colors.hpp>
#include <retroraster/kit/math.hpp>

#include "classic/sea/crests.hpp"
#include "common/cycles.hpp"

namespace rr::fx {
namespace {

/// Cells are culled, and given foam or not, in squares of this side.
constexpr int sea_block_cells = 2;

void check_sea_shape(const SeaDescription& sea) {
    require_finite("sea.level", sea.level);
    require_within("sea.state", sea.state, 0, 1e4);
    for (const SeaWave& wave : sea.waves) {
        require_positive("sea.waves.length", wave.length);
        require_positive("sea.waves.period", wave.period);
        require_finite("sea.waves.heading", wave.heading);
        require_within("sea.waves.height", wave.height, 0, 1e4);
    }
    require_within("the size of sea.calm", static_cast<double>(sea.calm.size()), 0, 1024);
    for (const CalmArea& area : sea.calm) {
        require_finite("sea.calm.low", glm::vec3(area.low, 0));
        require_within("sea.calm.high.x", area.high.x, area.low.x, largest_quantity);
        require_within("sea.calm.high.y", area.high.y, area.low.y, largest_quantity);
        require_not_negative("sea.calm.margin", area.margin);
    }
    require_within("sea.cells", sea.cells, 2, 240);
    require_within("sea.cell_size", sea.cell_size, 1e-3, 1e5);
    require_within("sea.border_cells", sea.border_cells, 1, 240);
    require_positive("sea.reach", sea.reach);
}

void check_sea_dressing(const SeaDescription& sea) {
    require_within("sea.foam.cell_size", sea.foam.cell_size, 1e-3, 1e5);
    require_within("sea.foam.strength", sea.foam.strength, 0, 1);
    require_within("sea.foam.shade", sea.foam.shade, 0, 1);
    require_not_negative("sea.foam.wobble", sea.foam.wobble);
    require_positive("sea.foam.period", sea.foam.period);
    require_positive("sea.foam.distance", sea.foam.distance);
    require_not_negative("sea.horizon.start", sea.horizon.start);
    require_positive("sea.horizon.end", sea.horizon.end);
    require_within("sea.crests.count", sea.crests.count, 0, 10'000);
    require_not_negative("sea.crests.width", sea.crests.width);
    require_not_negative("sea.crests.height", sea.crests.height);
    require_positive("sea.crests.lifetime", sea.crests.lifetime);
    require_positive("sea.crests.distance", sea.crests.distance);
}

/// From a position about `origin` to a texture that repeats every `tile` metres of the world's x and z.
gx::Matrix3x4 sea_plan_matrix(glm::vec3 origin, glm::vec3 middle, float tile, glm::vec2 shift) {
    // Coordinates have few bits, so whole repeats are taken off to leave those about the middle small.
    const auto start = [&](float corner, float to_middle) {
        return phase_of(corner, tile) - std::floor(to_middle / tile);
    };
    return {{{1 / tile, 0, 0, start(origin.x, middle.x) + shift.x},
             {0, 0, 1 / tile, start(origin.z, middle.z) + shift.y},
             {0, 0, 0, 1}}};
}

}  // namespace

struct Sea::Parts {
    SeaDescription description;
    double time = 0;
    glm::vec3 eye{0, 0, 0};
    Swell swell;
    Crests crests;
    gx::Texture cells;
    gx::Texture warp;

    /// The grid's vertices, and then the far end of the skirt for each vertex of its border.
    std::vector<gx::Vec3> positions;
    std::vector<Rgba8> line_colors;
    std::vector<Rgba8> shade_colors;
    std::vector<bool> tinted;  ///< Whether a vertex has those colours yet. Up to four blocks share it.
    std::vector<std::uint16_t> foamy;
    std::vector<std::uint16_t> plain;

    void update() {
        swell.update(description, time, eye);
        crests.update(description, swell, time, eye);
        const std::size_t grid = swell.vertices().size();
        positions.resize(grid + 4 * static_cast<std::size_t>(swell.cells()));
        std::ranges::transform(swell.vertices(), positions.begin(), to_gx);
        line_colors.resize(positions.size());
        shade_colors.resize(positions.size());
        tinted.reserve(positions.size());
        foamy.reserve(6 * positions.size());
        plain.reserve(6 * positions.size());
    }

    [[nodiscard]] float half_side() const {
        return static_cast<float>(swell.cells()) * swell.cell_size() / 2;
    }
    [[nodiscard]] float reach() const { return std::max(description.reach, half_side()); }

    /// How far the foam goes from under the eye. A higher eye sees it further.
    [[nodiscard]] float foam_radius() const {
        const SeaFoam& foam = description.foam;
        // Past so many cells, texture coordinates would overflow.
        const float limit = std::min(half_side() - swell.cell_size() / 2, 500 * foam.cell_size);
        return foam.enabled ? std::min(foam.distance + std::abs(eye.y - swell.origin().y), limit) : 0;
    }

    void tint_vertex(std::size_t index, glm::vec3 middle, float radius) {
        const SeaFoam& foam = description.foam;
        const float distance =
            glm::length(glm::vec2(positions[index].x - middle.x, positions[index].z - middle.z));
        const float left = 1 - math::smoothstep(0.12F * radius, radius, distance);
        tinted[index] = true;
        line_colors[index] = Rgba8::from_rgb(blend(description.color, foam.color, left * foam.strength));
        shade_colors[index] = Rgba8::from_rgb(blend(description.color, Rgb8{}, left * foam.shade));
    }

    static void add_quad(std::vector<std::uint16_t>& indices, int first, int beside, int last, int below) {
        for (const int index : {first, beside, last, first, last, below}) {
            indices.push_back(static_cast<std::uint16_t>(index));
        }
    }

    void add_block(const Rect& block, const View& view, float radius) {
        const float size = swell.cell_size();
        const glm::vec3 middle = eye - swell.origin();
        const Bounds box{
            {static_cast<float>(block.left) * size, -swell.amplitude(), static_cast<float>(block.top) * size},
            {static_cast<float>(block.right) * size, swell.amplitude(),
             static_cast<float>(block.bottom) * size}};
        if (!view.sees(swell.origin() + box.center(), box.radius())) {
            return;
        }
        const glm::vec2 gap{middle.x - std::clamp(middle.x, box.low.x, box.high.x),
                            middle.z - std::clamp(middle.z, box.low.z, box.high.z)};
        const bool has_foam = glm::length(gap) < radius;
        const int side = swell.cells() + 1;
        for (int row = block.top; row <= block.bottom; ++row) {
            for (int column = block.left; column <= block.right; ++column) {
                const int first = row * side + column;
                if (has_foam && !tinted[static_cast<std::size_t>(first)]) {
                    tint_vertex(static_cast<std::size_t>(first), middle, radius);
                }
                if (row < block.bottom && column < block.right) {
                    add_quad(has_foam ? foamy : plain, first, first + 1, first + side + 1, first + side);
                }
            }
        }
    }

    /// The skirt shares every vertex of the border, so no crack can open between them.
    void add_skirt() {
        const int count = swell.cells();
        const int side = count + 1;
        const auto border = [&](int step) {
            const int along = step % count;
            const std::array<int, 4> by_side{along, along * side + count, side * side - 1 - along,
                                             (count - along) * side};
            return by_side[static_cast<std::size_t>(step / count)];
        };
        const float half = half_side();
        const float spread = reach() / half;
        for (int step = 0; step < 4 * count; ++step) {
            const int next = (step + 1) % (4 * count);
            const int outer = side * side + step;
            const gx::Vec3 inner = positions[static_cast<std::size_t>(border(step))];
            positions[static_cast<std::size_t>(outer)] = {half + (inner.x - half) * spread, 0,
                                                          half + (inner.z - half) * spread};
            add_quad(plain, border(step), outer, side * side + next, border(next));
        }
    }

    void gather(const View& view) {
        foamy.clear();
        plain.clear();
        tinted.assign(positions.size(), false);
        const int count = swell.cells();
        const float radius = foam_radius();
        for (int top = 0; top < count; top += sea_block_cells) {
            for (int left = 0; left < count; left += sea_block_cells) {
                add_block({left, top, std::min(left + sea_block_cells, count),
                           std::min(top + sea_block_cells, count)},
                          view, radius);
            }
        }
        add_skirt();
    }

    void use_horizon(const Brush& brush, const View& view) const {
        const SeaHorizon& horizon = description.horizon;
        if (!horizon.enabled) {
            brush.use_fog();
            return;
        }
        // Fog goes by depth, so without this the water straight under a high eye would pale too.
        const float height = std::abs(view.eye().y - swell.origin().y);
        const float end =
            std::min({horizon.end + 40 * height, reach() - swell.cell_size(), view.far_depth()});
        const float start = std::min(horizon.start + height, 0.9F * end);
        if (end > 0) {
            brush->set(
                gx::Fog::between(gx::FogCurve::linear, start, end, horizon.color, brush->state().projection));
        }
    }

    void use_foam(const Brush& brush) const {
        const SeaFoam& foam = description.foam;
        const glm::vec3 origin = swell.origin();
        const glm::vec3 middle = eye - origin;
        const float tile = foam.cell_size * foam_cells;
        const float looped = phase_of(time, foam.period);
        brush->load_texture_matrix(sea_plan_matrix(origin, middle, tile, {0, 0}), gx::texture_slot(0));
        brush->load_texture_matrix(sea_plan_matrix(origin, middle, tile, {0.2F, 0.2F}), gx::texture_slot(1));
        brush->load_texture_matrix(sea_plan_matrix(origin, middle, 2.3F * foam.cell_size, {0, looped}),
                                   gx::texture_slot(2));
        const auto from_plan = [](int slot) {
            return gx::TexGen{.source = gx::TexGenSource::position, .matrix = gx::texture_slot(slot)};
        };
        brush->set_texgens({from_plan(0), from_plan(1), from_plan(2)});

        gx::Sampler sampler = tiled_sampler;
        brush->set_texture(2, warp, sampler);
        sampler.lod_bias = gx::LodBias::from_raw(-29);  // -0.9
        brush->set_texture(0, cells, sampler);
        sampler.lod_bias = gx::LodBias::from_raw(32);
        sampler.mip = gx::MipFilter::nearest;  // The dark copy is too faint to show the steps.
        brush->set_texture(1, cells, sampler);

        const float texels = std::min(foam.wobble, foam.cell_size) / tile * foam_side / 128;
        brush->set_indirect_stages({{.texcoord = 2, .texture = 2}});
        brush->set_indirect_matrix(0, gx::IndirectMatrix::of({{{texels, 0, 0}, {0, texels, 0}}}));
        constexpr gx::IndirectLookup warped{.bias = {true, true, false},
                                            .kind = gx::IndirectMatrixKind::constant};

        using enum gx::ColorInput;
        gx::TevStage lines{.color = {.d = reg0}, .alpha = cut_alpha, .texture = 0, .indirect = warped};
        constexpr gx::TevStage whitened{.color = {.a = previous, .b = raster, .c = previous_alpha},
                                        .alpha = {}};
        if (foam.shade == 0) {
            brush->set_tev({lines, whitened});
            return;
        }
        lines.color = {.a = reg0, .b = raster, .c = previous};
        lines.raster = gx::RasterInput::channel1;
        brush->set_channel_count(2);
        brush->set_tev({{.color = cut_color,
                         .alpha = {},
                         .texture = 1,
                         .texcoord = 1,
                         .texture_swap = grey_swap,
                         .indirect = warped},
                        lines,
                        whitened});
    }
};

Sea::Sea(const SeaDescription& description) : parts_(std::make_unique<Parts>()) {
    set(description);
    parts_->update();
}

Sea::Sea(Sea&& other) noexcept = default;
Sea& Sea::operator=(Sea&& other) noexcept = default;
Sea::~Sea() = default;

const SeaDescription& Sea::description() const {
    return parts_->description;
}

void Sea::set(const SeaDescription& description) {
    check_sea_shape(description);
    check_sea_dressing(description);
    if (!parts_->cells || description.seed != parts_->description.seed) {
        parts_->cells = make_foam_cells(description.seed);
        parts_->warp = make_foam_warp(description.seed);
    }
    parts_->description = description;
}

void Sea::update(double time, const View& view) {
    require_finite("the sea's time", time);
    require_finite("the eye that the sea follows", view.eye());
    parts_->time = time;
    parts_->eye = view.eye();
    parts_->update();
}

void Sea::draw(const Canvas& canvas) const {
    Parts& parts = *parts_;
    parts.gather(canvas.view);
    const Brush brush(canvas);
    brush.use_world(Transform{.position = parts.swell.origin()}.matrix());
    parts.use_horizon(brush, canvas.view);
    brush->set_tev_color(gx::TevRegister::reg0, Rgba8::from_rgb(parts.description.color));
    brush->set_tev({{.color = {.d = gx::ColorInput::reg0}, .alpha = {}}});
    brush->draw(gx::Primitive::triangles, {.positions = parts.positions}, parts.plain);
    if (!parts.foamy.empty()) {
        const gx::ScopedState without_foam(brush.context());
        parts.use_foam(brush);
        brush->draw(gx::Primitive::triangles,
                    {.positions = parts.positions, .colors = {parts.line_colors, parts.shade_colors}},
                    parts.foamy);
    }
    parts.crests.draw(brush, canvas.view, parts.swell.origin(), parts.description.foam.color);
}

float Sea::height_at(glm::vec2 place) const {
    return parts_->swell.height_at(place);
}

glm::vec3 Sea::normal_at(glm::vec2 place) const {
    const float step = parts_->swell.cell_size() / 2;
    const auto fall = [&](glm::vec2 along) { return height_at(place - along) - height_at(place + along); };
    return glm::normalize(glm::vec3(fall({step, 0}), 2 * step, fall({0, step})));
}

}  // namespace rr::fx
