#pragma once

// Vertices as the console's models keep them: an array for each attribute, perhaps of integers, and each with
// indices of its own. They are read before a draw returns. Vertices in vertices.hpp are quicker to draw.

#include <array>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <iterator>

#include <retroraster/gx/vertices.hpp>

namespace rr::gx {

/// Vectors of integers that are each worth `integer / 2^fraction_bits`. It owns nothing.
struct FixedArray {
    enum class Type : std::uint8_t { u8, s8, u16, s16 };

    const void* first = nullptr;
    std::size_t stride = 0;  ///< In bytes.
    std::size_t count = 0;
    Type type = Type::s16;
    int components = 3;     ///< From 1 to as many as the attribute has. The rest are 0.
    int fraction_bits = 0;  ///< From 0 to 31.

    /// From a vector, array or span of, say, `std::array<std::int16_t, 3>`.
    template <typename Range>
    static constexpr FixedArray of(const Range& vectors, int fraction_bits) {
        using Vector = std::iter_value_t<decltype(std::data(vectors))>;
        using Integer = typename Vector::value_type;
        static_assert(std::integral<Integer> && sizeof(Integer) <= 2, "use integers of 8 or 16 bits");
        const auto type =
            static_cast<Type>(2 * (sizeof(Integer) - 1) + (std::signed_integral<Integer> ? 1 : 0));
        return {std::data(vectors),        sizeof(Vector), std::size(vectors), type,
                std::tuple_size_v<Vector>, fraction_bits};
    }
};

/// One attribute: its `values` or, for a vector, `fixed` in their place.
template <typename T>
struct VertexArray {
    Attribute<T> values{};
    FixedArray fixed{};
    Indices indices{};  ///< One for each vertex. Without them, the vertices take the values in order.
};

/// The positions say how many vertices there are. The members are those of Vertices.
struct VertexArrays {
    VertexArray<Vec3> positions{};
    VertexArray<Vec3> normals{};
    VertexArray<Vec3> tangents{};
    VertexArray<Vec3> binormals{};
    std::array<VertexArray<Rgba8>, max_channels> colors{};
    std::array<VertexArray<Vec2>, max_texgens> texcoords{};
    VertexArray<MatrixSlot> position_matrices{};
    std::array<VertexArray<MatrixSlot>, max_texgens> texture_matrices{};
};

}  // namespace rr::gx
