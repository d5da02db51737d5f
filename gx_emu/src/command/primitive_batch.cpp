#include "command/primitive_batch.hpp"

#include <cstring>

#include "geometry/shapes.hpp"

namespace rr::gx {
namespace {

/// No less than a primitive's, nor than what Dolphin gathers: its logs list a texture after all of that.
constexpr std::size_t max_vertices = std::size_t{1} << 16;

template <typename T>
T* room_at(std::vector<T>& values, std::size_t used, std::size_t more) {
    if (values.size() < used + more) {
        values.resize(2 * (used + more));
    }
    return values.data() + used;
}

}  // namespace

bool PrimitiveBatch::takes(Primitive primitive, const RecordLayout& layout, std::size_t count) const {
    return empty() ||
           (list_of(primitive) == list_ && layout == layout_ && vertex_count_ + count <= max_vertices);
}

std::byte* PrimitiveBatch::add(Primitive primitive, const RecordLayout& layout, std::size_t count) {
    list_ = list_of(primitive);
    layout_ = layout;
    const std::size_t shapes = count_shapes(primitive, count);
    const std::size_t corners = shapes * corners_of(primitive);
    const auto vertex = [first = vertex_count_](std::size_t i) {
        return static_cast<std::uint32_t>(first + i);
    };
    list_corners(primitive, 0, shapes, vertex, room_at(indices_, index_count_, corners));
    std::byte* records = room_at(records_, vertex_count_ * layout.size, count * layout.size);
    index_count_ += corners;
    vertex_count_ += count;
    return records;
}

Vertices PrimitiveBatch::vertices() {
    const auto set = [this]<typename T>(Attribute<T>& attribute, RecordLayout::Offset offset) {
        if (offset != 0) {
            attribute = {&records_[offset], layout_.size, vertex_count_};
        }
    };
    Vertices result{.positions = {records_.data(), layout_.size, vertex_count_}};
    const std::array normals{&result.normals, &result.tangents, &result.binormals};
    for (std::size_t vector = 0; vector < normals.size(); ++vector) {
        *normals[vector] = Attribute<Vec3>::constant(last_normals_[vector]);
        set(*normals[vector], layout_.normals[vector]);
    }
    set(result.position_matrices, layout_.position_matrix);
    for (int channel = 0; channel < max_channels; ++channel) {
        set(result.colors[channel], layout_.colors[channel]);
    }
    for (int index = 0; index < max_texgens; ++index) {
        set(result.texcoords[index], layout_.texcoords[index]);
        set(result.texture_matrices[index], layout_.texture_matrices[index]);
    }
    return result;
}

void PrimitiveBatch::draw(Machine& machine) {
    if (index_count_ > 0) {
        machine.draw(list_, vertices(), std::span<const std::uint32_t>(indices_.data(), index_count_));
    }
    for (std::size_t vector = 0; vector < last_normals_.size(); ++vector) {
        if (const std::size_t offset = layout_.normals[vector]; offset != 0 && !empty()) {
            std::memcpy(&last_normals_[vector], &records_[(vertex_count_ - 1) * layout_.size + offset],
                        sizeof(Vec3));
        }
    }
    vertex_count_ = 0;
    index_count_ = 0;
}

void PrimitiveBatch::reset() {
    vertex_count_ = 0;
    index_count_ = 0;
    last_normals_ = {};
}

}  // namespace rr::gx
