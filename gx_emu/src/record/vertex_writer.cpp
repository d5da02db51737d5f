#include "record/vertex_writer.hpp"

#include <algorithm>
#include <cstring>
#include <numeric>
#include <span>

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

/// Calls `visit(attribute, otherwise)` for each that a vertex in the stream holds, in order. One that is not
/// given has the value `otherwise`.
void for_each_recorded(const VertexFormat& format, const Vertices& vertices, auto visit) {
    const auto visit_if = [&](bool held, const auto& attribute, auto otherwise) {
        if (held) {
            visit(attribute, otherwise);
        }
    };
    visit_if(format.position_matrix, vertices.position_matrices, MatrixSlot{});
    for (int index = 0; index < max_texgens; ++index) {
        visit_if(format.texture_matrices[index], vertices.texture_matrices[index], MatrixSlot{});
    }
    visit(vertices.positions, Vec3{});
    visit_if(format.normal.presence == Presence::direct, vertices.normals, Vec3{});
    visit_if(format.normal.full, vertices.tangents, Vec3{});
    visit_if(format.normal.full, vertices.binormals, Vec3{});
    for (int channel = 0; channel < max_channels; ++channel) {
        visit_if(format.colors[channel].presence == Presence::direct, vertices.colors[channel],
                 Rgba8{255, 255, 255, 255});
    }
    for (int index = 0; index < max_texgens; ++index) {
        visit_if(format.texcoords[index].presence == Presence::direct, vertices.texcoords[index], Vec2{});
    }
}

/// Writes one attribute of the `picked` vertices, `stride` bytes apart.
template <typename T>
void write_column(const Attribute<T> attribute, std::span<const std::uint32_t> picked, std::byte* out,
                  std::size_t stride) {
    for (const std::uint32_t vertex : picked) {
        const auto* const value =
            static_cast<const std::byte*>(attribute.data()) + vertex * attribute.stride();
        if constexpr (std::same_as<T, Vec2> || std::same_as<T, Vec3>) {
            for (std::size_t at = 0; at < sizeof(T); at += sizeof(float)) {
                std::uint32_t word = 0;
                std::memcpy(&word, value + at, sizeof word);
                write_big_endian(out + at, word);
            }
        } else {
            std::memcpy(out, value, sizeof(T));
        }
        out += stride;
    }
}

void append_vertices(std::vector<std::byte>& commands, const VertexFormat& format, const Vertices& vertices,
                     std::span<const std::uint32_t> picked) {
    std::size_t stride = 0;
    for_each_recorded(format, vertices, [&](const auto&, auto value) { stride += sizeof value; });
    std::size_t at = commands.size();
    commands.resize(at + picked.size() * stride);
    for_each_recorded(format, vertices, [&]<typename T>(const Attribute<T>& attribute, T otherwise) {
        write_column(attribute ? attribute : Attribute<T>::constant(otherwise), picked, &commands[at],
                     stride);
        at += sizeof(T);
    });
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
    std::uint32_t hub = 0;
    for (std::size_t first = 0; first + overlap < total; first += vertices_per_primitive - overlap) {
        const std::size_t count = std::min(total - first, vertices_per_primitive);
        append_primitive(commands, primitive, recorded_vertex_slot, static_cast<std::uint16_t>(count));
        std::array<std::uint32_t, vertices_per_primitive> all;
        const std::span picked = std::span(all).first(count);
        if (indices) {
            indices.visit([&](auto order) { std::ranges::copy(order.subspan(first, count), all.begin()); });
        } else {
            std::iota(picked.begin(), picked.end(), static_cast<std::uint32_t>(first));
        }
        if (primitive == Primitive::triangle_fan) {
            picked[0] = hub = first == 0 ? picked[0] : hub;
        }
        append_vertices(commands, format, vertices, picked);
    }
}

}  // namespace rr::gx
