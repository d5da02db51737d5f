// An Inspection swaps the state around each draw, so the pipeline knows nothing of it.

#include <retroraster/fail.hpp>

#include "api/front.hpp"
#include "geometry/shapes.hpp"

namespace rr::gx {
namespace {

using Show = Inspection::Show;

constexpr Rgb8 solid_edge{224, 224, 224};  ///< Of a draw that writes depth.
constexpr Rgb8 layer_edge{48, 144, 224};   ///< Of one that writes colour but no depth.
constexpr Rgb8 mask_edge{255, 160, 48};    ///< Of one that writes neither.

State unfiltered(State state) {
    for (TextureUnit& unit : state.texture_units) {
        unit.sampler = {.wrap_s = unit.sampler.wrap_s,
                        .wrap_t = unit.sampler.wrap_t,
                        .magnify = Filter::nearest,
                        .minify = Filter::nearest,
                        .mip = MipFilter::none};
    }
    return state;
}

bool writes_depth(const State& state) {
    return state.z_mode.test && state.z_mode.write;
}

/// Puts one colour on every pixel that `state` would cover, and leaves alpha and depth alone.
State in_flat_color(State state, Rgb8 color, const BlendMode& blend) {
    state.channel_count = 0;
    state.texgen_count = 0;
    state.tev = {};
    state.tev.stages[0] = {.color = {.d = ColorInput::konst},
                           .alpha = {},
                           .raster = RasterInput::zero,
                           .color_konst = Konst::k0};
    state.tev_constants.konsts[0] = {color.r, color.g, color.b};
    state.z_texture = {};
    state.fog = {};
    state.alpha_test = {};
    state.z_mode = {.test = false};
    state.blend = blend;
    state.write = {.alpha = false, .dither = false};
    return state;
}

State for_overdraw(const State& state) {
    return in_flat_color(state, {Inspection::overdraw_step, 0, 0},
                         {BlendOp::blend, BlendFactor::one, BlendFactor::one});
}

State for_edges(const State& state) {
    const Rgb8 without_depth = state.write.color ? layer_edge : mask_edge;
    State edges = in_flat_color(state, writes_depth(state) ? solid_edge : without_depth, {});
    edges.lines_and_points = {};
    return edges;
}

/// The ends of the three sides of each triangle.
void list_edges(Primitive primitive, std::size_t vertex_count, const Indices& indices,
                std::vector<std::uint32_t>& ends) {
    const auto vertex = [&](std::size_t index) {
        return indices ? indices.visit([index](auto order) -> std::uint32_t { return order[index]; })
                       : static_cast<std::uint32_t>(index);
    };
    ends.clear();
    const std::size_t triangles = count_shapes(primitive, indices ? indices.size() : vertex_count);
    for (std::size_t triangle = 0; triangle < triangles; ++triangle) {
        std::array<std::uint32_t, 3> corners{};
        list_corners(primitive, triangle, triangle + 1, vertex, corners.data());
        ends.insert(ends.end(), {corners[0], corners[1], corners[1], corners[2], corners[2], corners[0]});
    }
}

}  // namespace

void Context::Front::draw_inspected(Primitive primitive, const Vertices& vertices, const Indices& indices) {
    check_indices(indices, vertices.positions.size());
    ++draw_count;
    if (past_draw_limit()) {
        return;
    }
    const State own = machine.state();
    const auto draw_in = [&](const State& state, Primitive shapes, const Indices& order) {
        restore(state);
        machine.draw(shapes, vertices, order);
    };
    State usual = inspection.filtering ? own : unfiltered(own);
    if (inspection.show != Show::picture) {
        // Depth stays true, since what a caller draws next may depend on it.
        usual.write.color = usual.write.alpha = false;
    }
    if (inspection.show == Show::picture || writes_depth(own)) {
        draw_in(usual, primitive, indices);
    }
    if (inspection.show == Show::overdraw) {
        draw_in(for_overdraw(own), primitive, indices);
    } else if (inspection.show == Show::wireframe && corners_of(primitive) < 3) {
        draw_in(for_edges(own), primitive, indices);
    } else if (inspection.show == Show::wireframe) {
        list_edges(primitive, vertices.positions.size(), indices, edge_ends_);
        if (!edge_ends_.empty()) {
            draw_in(for_edges(own), Primitive::lines, edge_ends_);
        }
    }
    restore(own);
}

std::optional<Clear> Context::Front::inspected(std::optional<Clear> values) const {
    if (!values || past_draw_limit()) {
        return std::nullopt;
    }
    if (inspection.show != Show::picture) {
        values->color = {0, 0, 0, values->color.a};
    }
    return values;
}

void Context::inspect(const Inspection& inspection) {
    front_->machine_now("inspect()");
    if (inspection.show > Show::overdraw) {
        fail("the inspection's show is {}; use picture, wireframe or overdraw",
             static_cast<int>(inspection.show));
    }
    front_->inspection = inspection;
    front_->draw_count = 0;
}

std::size_t Context::draw_count() const {
    return front_->draw_count;
}

}  // namespace rr::gx
