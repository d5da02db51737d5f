#include <array>

#include <retroraster/checks.hpp>
#include <retroraster/classic/sea.hpp>
#include <retroraster/classic/water_edge.hpp>

#include "classic/sea/patterns.hpp"
#include "classic/sea/strip.hpp"
#include "common/cycles.hpp"

namespace rr::fx {

struct WaterEdge::Parts {
    WaterEdgeDescription description;
    gx::Texture foam;
    gx::Texture reflection;
    Strip strip;
    float width = 0;  ///< As the strip has it.
    float slid = 0;   ///< In repeats.

    void draw_layer(const Brush& brush, const gx::Texture& texture, Rgba8 color) {
        if (color.a > 0) {
            brush->set_texture(0, texture, band_sampler);
            strip.draw(brush, -description.overlap, width, [&](float) { return color; });
        }
    }
};

WaterEdge::WaterEdge(const WaterEdgeDescription& description) : parts_(std::make_unique<Parts>()) {
    set(description);
    update(0);
}

WaterEdge::WaterEdge(WaterEdge&& other) noexcept = default;
WaterEdge& WaterEdge::operator=(WaterEdge&& other) noexcept = default;
WaterEdge::~WaterEdge() = default;

const WaterEdgeDescription& WaterEdge::description() const {
    return parts_->description;
}

const gx::Texture& WaterEdge::foam_texture() const {
    return parts_->foam;
}

const gx::Texture& WaterEdge::reflection_texture() const {
    return parts_->reflection;
}

void WaterEdge::set(const WaterEdgeDescription& description) {
    check_waterline("water_edge.line", description.line);
    require_finite("water_edge.level", description.level);
    require_positive("water_edge.width", description.width);
    require_not_negative("water_edge.overlap", description.overlap);
    require_positive("water_edge.repeat", description.repeat);
    require_finite("water_edge.speed", description.speed);
    if (!parts_->foam || description.seed != parts_->description.seed) {
        parts_->foam = make_edge_foam(description.seed);
        parts_->reflection = make_edge_reflection(description.seed);
    }
    parts_->description = description;
}

void WaterEdge::update(double time, const Sea* sea, const glm::mat4& to_world) {
    require_finite("the water edge's time", time);
    for (int column = 0; column < 4; ++column) {
        require_finite("the water edge's to_world", glm::vec3(to_world[column]));
    }
    const WaterEdgeDescription& edge = parts_->description;
    Strip& strip = parts_->strip;
    parts_->width = edge.width;
    parts_->slid = phase_of(time * static_cast<double>(edge.speed), edge.repeat);
    strip.shape(edge.line, std::array{-edge.overlap, 0.0F, edge.width / 2, edge.width}, edge.repeat);
    strip.place([&](std::size_t index) {
        const glm::vec2 plan = strip.plan()[index];
        const glm::vec4 placed = to_world * glm::vec4(plan.x, 0, plan.y, 1);
        return glm::vec3(placed.x, sea != nullptr ? sea->height_at({placed.x, placed.z}) : edge.level,
                         placed.z);
    });
}

void WaterEdge::draw(const Canvas& canvas) const {
    Parts& parts = *parts_;
    if (!canvas.view.sees(parts.strip.bounds())) {
        return;
    }
    const Brush brush(canvas);
    use_water_decal(brush, canvas.view);
    use_strip_mappings(brush, {{.along = 1, .shift = parts.slid, .length = parts.width},
                               {.along = -1, .shift = parts.slid, .length = parts.width}});
    using enum gx::AlphaInput;
    brush->set_tev({{.alpha = {.d = texture}, .texture = 0},
                    {.alpha = {.a = texture, .d = previous}, .texture = 0, .texcoord = 1},
                    {.alpha = {.b = previous, .c = raster}}});
    parts.draw_layer(brush, parts.reflection, parts.description.reflection);
    parts.draw_layer(brush, parts.foam, parts.description.foam);
}

}  // namespace rr::fx
