#pragma once

// The caller's vertex arrays. They are read before a draw returns, so they can change straight after it.

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

#include <retroraster/core/color.hpp>
#include <retroraster/gx/lighting.hpp>
#include <retroraster/gx/texgen.hpp>

namespace rr::gx {

/// Vertices left over at the end draw nothing, but for three after the last quad, which make a triangle.
enum class Primitive : std::uint8_t {
    quads,
    triangles,
    triangle_strip,
    triangle_fan,
    lines,
    line_strip,
    points
};

/// One attribute of every vertex, in an array of its own or interleaved with others. It owns nothing.
template <typename T>
class Attribute {
public:
    constexpr Attribute() = default;
    /// `count` values that lie `stride` bytes apart. They need no alignment.
    constexpr Attribute(const void* first, std::size_t stride, std::size_t count)
        : first_(first), stride_(stride), count_(count) {}
    /// From a vector, array or span of the values.
    template <typename Range>
        requires std::convertible_to<const Range&, std::span<const T>>
    constexpr Attribute(const Range& values) : Attribute(std::data(values), sizeof(T), std::size(values)) {}
    /// From one member of each of a vector, array or span of vertices.
    template <typename Range, typename Vertex>
        requires std::convertible_to<const Range&, std::span<const Vertex>>
    constexpr Attribute(const Range& vertices, T Vertex::* member)
        : Attribute(std::empty(vertices) ? nullptr : &(std::data(vertices)->*member), sizeof(Vertex),
                    std::size(vertices)) {}

    /// The same value for every vertex. It refers to `value`, which must last until the draw.
    static constexpr Attribute constant(const T& value) { return {&value, 0, SIZE_MAX}; }

    explicit constexpr operator bool() const { return first_ != nullptr; }
    [[nodiscard]] constexpr const void* data() const { return first_; }
    [[nodiscard]] constexpr std::size_t stride() const { return stride_; }
    [[nodiscard]] constexpr std::size_t size() const { return count_; }

private:
    const void* first_ = nullptr;
    std::size_t stride_ = 0;
    std::size_t count_ = 0;
};

/// There are as many vertices as positions, and each other attribute that is given has at least as many.
struct Vertices {
    Attribute<Vec3> positions{};
    Attribute<Vec3> normals{};
    Attribute<Vec3> tangents{};  ///< For emboss mapping, with the binormals.
    Attribute<Vec3> binormals{};
    std::array<Attribute<Rgba8>, max_channels> colors{};
    std::array<Attribute<Vec2>, max_texgens> texcoords{};
    Attribute<MatrixSlot> position_matrices{};
    std::array<Attribute<MatrixSlot>, max_texgens> texture_matrices{};  ///< By texgen.
};

/// The order in which a draw takes its vertices: as they come, or by 16- or 32-bit indices. It owns nothing.
class Indices {
public:
    constexpr Indices() = default;
    template <typename Range>
        requires std::convertible_to<const Range&, std::span<const std::uint16_t>>
    constexpr Indices(const Range& indices) : narrow_(indices), given_(true) {}
    template <typename Range>
        requires std::convertible_to<const Range&, std::span<const std::uint32_t>>
    constexpr Indices(const Range& indices) : wide_(indices), given_(true) {}

    explicit constexpr operator bool() const { return given_; }
    [[nodiscard]] constexpr std::size_t size() const { return narrow_.size() + wide_.size(); }

    /// Calls `visit` with a span of the indices, of whichever type they are.
    template <typename Visit>
    constexpr decltype(auto) visit(Visit&& visit) const {
        return wide_.empty() ? visit(narrow_) : visit(wide_);
    }

private:
    std::span<const std::uint16_t> narrow_;
    std::span<const std::uint32_t> wide_;
    bool given_ = false;
};

}  // namespace rr::gx
