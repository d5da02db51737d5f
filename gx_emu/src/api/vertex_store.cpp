#include "api/vertex_store.hpp"

#include <bit>
#include <cstring>

#include <retroraster/fail.hpp>
#include <retroraster/gx/context.hpp>

#include "attribute_value.hpp"

namespace rr::gx {
namespace {

/// Sets `out[i]` to `value_at(indices[i])`, or without indices to `value_at(i)`.
template <typename T>
void gather(const Path& path, std::size_t value_count, const Indices& indices, std::vector<T>& out,
            auto value_at) {
    const std::size_t covered = indices ? indices.size() : value_count;
    if (covered < out.size()) {
        fail("{} has {} {} for {} vertices; give one for each", path.text(), covered,
             indices ? "indices" : "values", out.size());
    }
    indices.visit([&](auto order) {
        for (std::size_t vertex = 0; vertex < out.size(); ++vertex) {
            const std::size_t index = indices ? order[vertex] : vertex;
            if (index >= value_count) {
                fail("{}.indices[{}] is {}, but there are {} values; keep every index below that",
                     path.text(), vertex, index, value_count);
            }
            out[vertex] = value_at(index);
        }
    });
}

template <typename Integer, typename Vector>
void gather_fixed(const Path& path, const VertexArray<Vector>& array, std::vector<Vector>& out) {
    const FixedArray& fixed = array.fixed;
    const float unit = 1 / static_cast<float>(std::uint32_t{1} << fixed.fraction_bits);
    gather(path, fixed.count, array.indices, out, [&](std::size_t index) {
        const Attribute<Integer> integers(static_cast<const std::byte*>(fixed.first) + index * fixed.stride,
                                          sizeof(Integer), fixed.components);
        std::array<float, sizeof(Vector) / sizeof(float)> components{};
        for (std::size_t axis = 0; axis < components.size() && axis < integers.size(); ++axis) {
            components[axis] = static_cast<float>(value_of(integers, axis)) * unit;
        }
        return std::bit_cast<Vector>(components);
    });
}

template <typename T>
void convert(const Path& path, const VertexArray<T>& array, std::vector<T>& out) {
    if constexpr (std::same_as<T, Vec2> || std::same_as<T, Vec3>) {
        if (array.values) {
            refuse(path, "has both values and fixed; give one of them");
        }
        check(path / "fixed" / "type", array.fixed.type);
        check(path / "fixed" / "components", array.fixed.components, {1, sizeof(T) / sizeof(float)});
        check(path / "fixed" / "fraction_bits", array.fixed.fraction_bits, below(32));
        constexpr std::array by_type{gather_fixed<std::uint8_t, T>, gather_fixed<std::int8_t, T>,
                                     gather_fixed<std::uint16_t, T>, gather_fixed<std::int16_t, T>};
        by_type[static_cast<std::size_t>(array.fixed.type)](path, array, out);
    } else {
        refuse(path / "fixed", "is given, but only vectors can be fixed-point; use values");
    }
}

}  // namespace

void VertexStore::clear() {
    for_each_attribute([](const Path&, auto& values) { values.clear(); }, *this);
}

void VertexStore::assign(const Vertices& vertices) {
    for_each_attribute(
        [&](const Path&, auto& out, const auto& attribute) {
            out.resize(attribute ? vertices.positions.size() : 0);
            for (std::size_t index = 0; index < out.size(); ++index) {
                out[index] = value_of(attribute, index);
            }
        },
        *this, vertices);
}

void VertexStore::assign(const VertexArrays& arrays) {
    const VertexArray<Vec3>& leader = arrays.positions;
    const std::size_t count =
        leader.indices ? leader.indices.size() : std::max(leader.values.size(), leader.fixed.count);
    if (count > max_draw_size) {
        fail("positions has {} vertices; draw at most {} at a time", count, max_draw_size);
    }
    for_each_attribute(
        [&](const Path& path, auto& out, const auto& array) {
            const bool fixed = array.fixed.first != nullptr;
            out.resize(fixed || array.values || array.indices ? count : 0);
            if (fixed) {
                convert(path, array, out);
            } else if (!out.empty()) {
                gather(path, array.values ? array.values.size() : 0, array.indices, out,
                       [&](std::size_t index) { return value_of(array.values, index); });
            }
        },
        *this, arrays);
}

void VertexStore::fill_up() {
    for_each_attribute(
        [&](const Path&, auto& values) {
            if (!values.empty()) {
                const auto last = values.back();
                values.resize(positions.size(), last);
            }
        },
        *this);
}

Vertices VertexStore::view() const {
    Vertices vertices;
    for_each_attribute(
        [](const Path&, auto& attribute, const auto& values) {
            if (!values.empty()) {
                attribute = values;
            }
        },
        vertices, *this);
    return vertices;
}

}  // namespace rr::gx
