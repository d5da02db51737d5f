#pragma once

// From vertices as the command stream holds them to records of floats, colours and matrix slots.

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include <retroraster/gx/vertices.hpp>

#include "command/memory.hpp"
#include "registers/vertex_format.hpp"

namespace rr::gx {

/// Where each attribute is in a decoded vertex. The position comes first.
struct RecordLayout {
    /// 0 for an attribute that is absent.
    using Offset = std::uint8_t;

    std::uint8_t size = sizeof(Vec3);
    std::array<Offset, 3> normals{};  ///< With the tangent and binormal.
    std::array<Offset, max_channels> colors{};
    std::array<Offset, max_texgens> texcoords{};
    Offset position_matrix = 0;
    std::array<Offset, max_texgens> texture_matrices{};

    bool operator==(const RecordLayout&) const = default;
};

/// One of the CP's arrays. Only as much of it is asked of the RAM as indices have reached.
class ArrayWindow {
public:
    /// The most bytes that are read at one index.
    static constexpr std::size_t max_element = 64;

    ArrayWindow() = default;
    ArrayWindow(const Location& start, std::uint32_t stride)
        : bank_(&start.bank), start_(start.offset), stride_(stride) {}

    /// Whether element() will find it without asking for more.
    [[nodiscard]] bool has_seen(std::uint32_t index, std::size_t size) const {
        return index * stride_ + size <= seen_.size();
    }
    /// `size` bytes, or zeros unless they are all in RAM.
    const std::byte* element(std::uint32_t index, std::size_t size) {
        return has_seen(index, size) ? &seen_[index * stride_] : reach(index * stride_, size);
    }

private:
    const std::byte* reach(std::size_t offset, std::size_t size);

    Bank* bank_ = nullptr;
    std::size_t start_ = 0;
    std::size_t stride_ = 0;
    std::span<const std::byte> seen_;
};

using ArrayWindows = std::array<ArrayWindow, array_count>;

/// Decodes one VertexFormat, an attribute at a time, with a loop made for each kind.
class VertexLoader {
public:
    explicit VertexLoader(const VertexFormat& format);

    /// The bytes of a vertex in the stream.
    [[nodiscard]] std::size_t stride() const { return stride_; }
    [[nodiscard]] const RecordLayout& layout() const { return layout_; }

    /// The vertices that are to be drawn: none without positions, and none whose position's index is all
    /// ones. They are either `vertices` itself, or in `scratch`.
    std::span<const std::byte> drawn(std::span<const std::byte> vertices,
                                     std::vector<std::byte>& scratch) const;
    /// Writes a record for each vertex.
    void load(std::span<const std::byte> vertices, ArrayWindows& arrays, std::byte* records) const;

    struct Step;
    struct Pass;

    /// How to decode one attribute.
    struct Step {
        void (*run)(const Step&, const Pass&) = nullptr;
        std::uint8_t from = 0;        ///< Where its value or index is in a vertex.
        std::uint8_t to = 0;          ///< Where it goes in a record.
        std::uint8_t array = 0;       ///< An ArrayNumber.
        std::uint8_t in_element = 0;  ///< Bytes to skip at the index.
        float scale = 1;
    };

private:
    static constexpr std::size_t max_steps = 2 + 3 + max_channels + 2 * max_texgens;

    RecordLayout::Offset reserve(std::size_t bytes);
    RecordLayout::Offset add_matrix_index();
    void add_normals(const VertexFormat& format);
    void add(Step step, std::size_t bytes_in_stream);

    std::array<Step, max_steps> steps_{};
    std::size_t step_count_ = 0;
    std::size_t stride_ = 0;
    RecordLayout layout_;
    Presence position_presence_;
    std::size_t position_at_ = 0;
};

}  // namespace rr::gx
