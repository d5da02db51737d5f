#include "record/vertex_writer.hpp"

#include <algorithm>
#include <bit>

#include "attribute_value.hpp"
#include "registers/commands.hpp"

namespace rr::gx {
namespace {

/// Whole quads and triangles, an even number so that a strip keeps its winding, and at the largest vertex
/// size less than half of the FIFO.
constexpr std::size_t vertices_per_primitive = 3072;

Presence direct_if(bool present) {
    return present ? Presence::direct : Presence::absent;
}

/// How many vertices one piece of a primitive shares with the piece before.
std::size_t overlap_of(Primitive primitive) {
    if (primitive == Primitive::triangle_strip || primitive == Primitive::triangle_fan) {
        return 2;
    }
    return primitive == Primitive::line_strip ? 1 : 0;
}

template <typename Vector>
void append_floats(std::vector<std::byte>& commands, const Attribute<Vector>& attribute, std::size_t index) {
    const Vector vector = attribute ? value_of(attribute, index) : Vector{};
    for (const std::uint32_t word : std::bit_cast<std::array<std::uint32_t, sizeof(Vector) / 4>>(vector)) {
        append_big_endian(commands, word);
    }
}

void append_slot(std::vector<std::byte>& commands, const Attribute<MatrixSlot>& slots, std::size_t index) {
    if (slots) {
        commands.push_back(static_cast<std::byte>(value_of(slots, index)));
    }
}

void append_vertex(std::vector<std::byte>& commands, const VertexFormat& format, const Vertices& vertices,
                   std::size_t index) {
    append_slot(commands, vertices.position_matrices, index);
    for (const Attribute<MatrixSlot>& slots : vertices.texture_matrices) {
        append_slot(commands, slots, index);
    }
    append_floats(commands, vertices.positions, index);
    if (format.normal.presence == Presence::direct) {
        append_floats(commands, vertices.normals, index);
        if (format.normal.full) {
            append_floats(commands, vertices.tangents, index);
            append_floats(commands, vertices.binormals, index);
        }
    }
    for (int channel = 0; channel < max_channels; ++channel) {
        if (format.colors[channel].presence == Presence::direct) {
            const Attribute<Rgba8>& colors = vertices.colors[channel];
            const Rgba8 color = colors ? value_of(colors, index) : Rgba8{255, 255, 255, 255};
            for (const std::uint8_t level : {color.r, color.g, color.b, color.a}) {
                commands.push_back(std::byte{level});
            }
        }
    }
    for (const Attribute<Vec2>& texcoords : vertices.texcoords) {
        if (texcoords) {
            append_floats(commands, texcoords, index);
        }
    }
}

}  // namespace

VertexFormat recorded_format(const Vertices& vertices, int channel_count) {
    const bool has_tangents = vertices.tangents || vertices.binormals;
    VertexFormat format{
        .position_matrix = static_cast<bool>(vertices.position_matrices),
        .position = {.presence = Presence::direct},
        .normal = {.presence = direct_if(vertices.normals || has_tangents), .full = has_tangents}};
    // The hardware gives a lone second colour to the first channel, and a missing one is not surely white.
    format.colors[1].presence = direct_if(channel_count > 1 || vertices.colors[1]);
    format.colors[0].presence = direct_if(channel_count > 0 || vertices.colors[0] || vertices.colors[1]);
    for (int index = 0; index < max_texgens; ++index) {
        format.texture_matrices[index] = static_cast<bool>(vertices.texture_matrices[index]);
        format.texcoords[index].presence = direct_if(static_cast<bool>(vertices.texcoords[index]));
    }
    return format;
}

void append_draw(std::vector<std::byte>& commands, const VertexFormat& format, Primitive primitive,
                 const Vertices& vertices, const Indices& indices) {
    const std::size_t total = indices ? indices.size() : vertices.positions.size();
    const std::size_t overlap = overlap_of(primitive);
    for (std::size_t first = 0; first + overlap < total; first += vertices_per_primitive - overlap) {
        const std::size_t count = std::min(total - first, vertices_per_primitive);
        append_primitive(commands, primitive, recorded_vertex_slot, static_cast<std::uint16_t>(count));
        for (std::size_t step = 0; step < count; ++step) {
            const std::size_t place = step == 0 && primitive == Primitive::triangle_fan ? 0 : first + step;
            const std::size_t index =
                indices ? indices.visit([&](auto order) { return std::size_t{order[place]}; }) : place;
            append_vertex(commands, format, vertices, index);
        }
    }
}

}  // namespace rr::gx
