#include "batch/geometry_state.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <utility>

namespace rr::gx {
namespace {

/// How far from the viewport's centre primitives are drawn, in halves of the viewport. Measured: it is 2.
///
/// Where the scissor hides the guard band anyway, perspective draws are cut at the viewport, as Dolphin cuts
/// them. Colours are linear on the screen, so they are truer from corners that are on it.
float guard_band(const State& state, const Viewport& viewport, const Rect& scissor) {
    const auto within = [](int low, int high, float scale, float centre) {
        return static_cast<float>(low) >= centre - std::abs(scale) &&
               static_cast<float>(high) <= centre + std::abs(scale);
    };
    const bool hidden = within(scissor.left, scissor.right, viewport.scale.x, viewport.centre.x) &&
                        within(scissor.top, scissor.bottom, viewport.scale.y, viewport.centre.y);
    return hidden && state.raster.clip_depth && state.projection.type == Projection::Type::perspective ? 1
                                                                                                       : 2;
}

/// The range of x / w or y / w that is within `band` and also within the coordinates that setup takes.
std::pair<float, float> band_along(float band, float scale, float centre) {
    const float to_lowest = (lowest_coordinate + 1 - centre) / scale;
    const float to_highest = (highest_coordinate - 1 - centre) / scale;
    // The band comes first so that it wins against NaN.
    return {std::max(-band, std::min(to_lowest, to_highest)),
            std::min(band, std::max(to_lowest, to_highest))};
}

template <typename Row, std::size_t Count>
std::array<Row, 3> three_rows(const std::array<Row, Count>& rows, auto slot) {
    const auto first = static_cast<std::size_t>(slot);
    return {rows[first % Count], rows[(first + 1) % Count], rows[(first + 2) % Count]};
}

constexpr bool has_bit(unsigned bits, int index) {
    return ((bits >> index) & 1) != 0;
}

constexpr bool uses_matrix(const TexGen& texgen) {
    return texgen.type == TexGenType::matrix2x4 || texgen.type == TexGenType::matrix3x4;
}

/// An emboss texgen needs the coordinate that it moves, which must be an earlier one.
unsigned with_emboss_sources(const State& state, unsigned coordinates) {
    for (int index = max_texgens - 1; index > 0; --index) {
        const TexGen& texgen = state.texgens[index];
        if (has_bit(coordinates, index) && texgen.type == TexGenType::emboss &&
            texgen.emboss_coordinate < index) {
            coordinates |= 1U << texgen.emboss_coordinate;
        }
    }
    return coordinates;
}

void resolve(Coordinate& coordinate, const State& state, int index) {
    constexpr float steps_per_texel = 128;
    const TexGen& texgen = state.texgens[index];
    const Size scale = texcoord_scale(state, index);
    coordinate.texgen = texgen;
    coordinate.texgen.normalize = texgen.normalize && state.dual_transform;
    coordinate.matrix = three_rows(state.matrices.rows, texgen.matrix);
    coordinate.post_matrix =
        state.dual_transform ? three_rows(state.matrices.post_rows, texgen.post_matrix) : identity;
    coordinate.scale = {static_cast<float>(scale.width) * steps_per_texel,
                        static_cast<float>(scale.height) * steps_per_texel};
    coordinate.index = static_cast<std::uint8_t>(index);
    coordinate.has_post_matrix = coordinate.post_matrix != identity;
    coordinate.projective =
        texgen.type == TexGenType::emboss ||
        (uses_matrix(texgen) && (texgen.type == TexGenType::matrix3x4 || coordinate.texgen.normalize ||
                                 coordinate.post_matrix[2] != identity[2]));
}

void note_inputs(Transform& transform, const TexGen& texgen) {
    InputSet& inputs = transform.inputs;
    if (texgen.type == TexGenType::emboss) {
        inputs.tangents = true;
    } else if (!uses_matrix(texgen)) {
        transform.lit_channels |= texgen.type == TexGenType::color0 ? 1 : 2;
    } else if (texgen.source >= TexGenSource::texcoord0) {
        inputs.texcoords |= static_cast<std::uint8_t>(
            1 << (static_cast<int>(texgen.source) - static_cast<int>(TexGenSource::texcoord0)));
    } else {
        inputs.normals = inputs.normals || texgen.source == TexGenSource::normal;
        inputs.tangents = inputs.tangents || texgen.source >= TexGenSource::tangent;
    }
}

constexpr bool uses_lights(const LightControl& control) {
    return control.lit && control.lights != 0;
}

}  // namespace

View View::of(const State& state, Size efb_size, const Plane& last_depth) {
    Viewport viewport = state.viewport;
    viewport.centre.x -= static_cast<float>(state.scissor.offset.x);
    viewport.centre.y -= static_cast<float>(state.scissor.offset.y);
    const Rect on_screen = intersection(state.scissor.area, Rect::at(state.scissor.offset, efb_size));
    const Rect scissor = on_screen.empty() ? Rect{} : on_screen.moved(Point{} - state.scissor.offset);
    const float band = guard_band(state, viewport, scissor);
    const auto [left, right] = band_along(band, viewport.scale.x, viewport.centre.x);
    const auto [bottom, top] = band_along(band, viewport.scale.y, viewport.centre.y);
    return {.projection = state.projection,
            .viewport = viewport,
            .band_low = {left, bottom},
            .band_high = {right, top},
            .scissor = scissor,
            .raster = state.raster,
            .lines_and_points = state.lines_and_points,
            .channels = state.channels,
            .frozen_depth = last_depth};
}

const Transform* Transform::make(const State& state, Varyings varyings, Arena& arena) {
    const unsigned needed = with_emboss_sources(state, varyings.coordinates);
    const std::span coordinates(arena.take<Coordinate>(std::popcount(needed)), std::popcount(needed));
    Transform& transform = *new (arena.take<Transform>(1)) Transform{
        .position_matrix = three_rows(state.matrices.rows, state.position_matrix),
        .normal_matrix = three_rows(state.matrices.normal_rows, state.position_matrix),
        .coordinates = coordinates,
        .lit_channels = varyings.channels,
        .interpolated_channels = varyings.channels,
        .inputs = {},
        .planes = {},
        .vertex_floats = vertex_at::coordinates + 4 * std::popcount(varyings.coordinates)};

    PlaneLayout& planes = transform.planes;
    const auto take_planes = [&](int count) {
        return std::exchange(planes.count, static_cast<std::uint8_t>(planes.count + count));
    };
    for (int channel = 0; channel < max_channels; ++channel) {
        planes.red[channel] = take_planes(has_bit(varyings.channels, channel) ? 4 : 0);
    }
    unsigned rest = needed;
    for (Coordinate& coordinate : coordinates) {
        const int index = std::countr_zero(rest);
        rest &= rest - 1;
        resolve(*new (&coordinate) Coordinate, state, index);
        note_inputs(transform, coordinate.texgen);
        coordinate.interpolated = has_bit(varyings.coordinates, index);
        if (coordinate.interpolated) {
            planes.s[index] = take_planes(2);
            planes.divisor[index] = coordinate.projective ? take_planes(1) : PlaneLayout::inverse_w;
        }
    }
    for (int channel = 0; channel < max_channels; ++channel) {
        const Channel& settings = state.channels[channel];
        if (has_bit(transform.lit_channels, channel) &&
            (uses_lights(settings.color) || uses_lights(settings.alpha))) {
            transform.inputs.normals = true;
        }
    }
    return &transform;
}

}  // namespace rr::gx
