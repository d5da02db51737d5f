#include "command/vertex_loader.hpp"

#include <algorithm>
#include <bit>
#include <cstring>
#include <type_traits>

#include <retroraster/core/bits.hpp>

namespace rr::gx {

/// The vertices that a step runs over.
struct VertexLoader::Pass {
    std::span<const std::byte> vertices;
    std::size_t stride;
    ArrayWindows& arrays;
    std::byte* records;
    std::size_t record_size;
};

namespace {

using LoadStep = VertexLoader::Step;
using Pass = VertexLoader::Pass;

template <typename T>
void store(std::byte* out, T value) {
    std::memcpy(out, &value, sizeof(T));
}

// Each kind of attribute has a `size` in memory, and a `decode` that writes its part of a record.

/// `Given` numbers, and zeros to make `Wanted`.
template <typename Number, int Given, int Wanted>
struct Numbers {
    static constexpr std::size_t size = Given * sizeof(Number);

    static float to_float(const std::byte* bytes, float scale) {
        if constexpr (std::is_floating_point_v<Number>) {
            return std::bit_cast<float>(read_big_endian<std::uint32_t>(bytes));
        } else {
            const auto bits = read_big_endian<std::make_unsigned_t<Number>>(bytes);
            return static_cast<float>(static_cast<Number>(bits)) * scale;
        }
    }

    static void decode(const std::byte* bytes, float scale, std::byte* out) {
        for (int i = 0; i < Wanted; ++i) {
            store(out + i * sizeof(float), i < Given ? to_float(bytes + i * sizeof(Number), scale) : 0.0F);
        }
    }
};

/// A byte for each of the first `Channels`, in `Size` bytes.
template <std::size_t Size, std::size_t Channels>
struct ByteColor {
    static constexpr std::size_t size = Size;

    static void decode(const std::byte* bytes, float, std::byte* out) {
        store(out, Rgba8{});
        std::memcpy(out, bytes, Channels);
    }
};

/// Channels of these widths, from the top bit down. Each is widened by repeating its top bits.
template <int Red, int Green, int Blue, int Alpha>
struct PackedColor {
    static constexpr std::size_t size = (Red + Green + Blue + Alpha) / 8;

    template <int Before, int Width>
    static std::uint8_t channel(std::uint32_t word) {
        if constexpr (Width == 0) {
            return 255;
        } else {
            const std::uint32_t level = field<24 - Before - Width, Width>(word);
            return static_cast<std::uint8_t>(level << (8 - Width) | level >> (2 * Width - 8));
        }
    }

    static void decode(const std::byte* bytes, float, std::byte* out) {
        const std::uint32_t third = size > 2 ? read_big_endian<std::uint8_t>(bytes + 2) : 0;
        const std::uint32_t word = read_big_endian<std::uint16_t>(bytes) << 8 | third;
        store(out, Rgba8{channel<0, Red>(word), channel<Red, Green>(word), channel<Red + Green, Blue>(word),
                         channel<Red + Green + Blue, Alpha>(word)});
    }
};

struct MatrixIndex {
    static constexpr std::size_t size = 1;

    static void decode(const std::byte* bytes, float, std::byte* out) {
        store(out, field<0, 6, MatrixSlot>(read_big_endian<std::uint8_t>(bytes)));
    }
};

/// `Index` is void for a value that is in the vertex itself.
template <typename Kind, typename Index>
void run_step(const LoadStep& shared_step, const Pass& shared_pass) {
    // Copies, which the stores below cannot be suspected of changing.
    const LoadStep step = shared_step;
    const Pass pass = shared_pass;
    ArrayWindow array = pass.arrays[step.array];
    std::byte* record = pass.records + step.to;
    for (std::size_t at = step.from; at < pass.vertices.size(); at += pass.stride) {
        const std::byte* bytes = &pass.vertices[at];
        if constexpr (!std::is_void_v<Index>) {
            const auto index = read_big_endian<Index>(bytes);
            const std::size_t size = step.in_element + Kind::size;
            if (array.has_seen(index, size)) [[likely]] {
                bytes = array.element(index, size);
            } else {
                bytes = pass.arrays[step.array].element(index, size);
                array = pass.arrays[step.array];
            }
            bytes += step.in_element;
        }
        Kind::decode(bytes, step.scale, record);
        record += pass.record_size;
    }
}

/// A loop, and the bytes that its attribute takes in a vertex and in an array.
struct Loop {
    decltype(LoadStep::run) run;
    std::size_t in_stream;
    std::size_t in_array;
};

template <typename Kind>
Loop loop_for(Presence presence) {
    if (presence == Presence::index8) {
        return {run_step<Kind, std::uint8_t>, 1, Kind::size};
    }
    if (presence == Presence::index16) {
        return {run_step<Kind, std::uint16_t>, 2, Kind::size};
    }
    return {run_step<Kind, void>, Kind::size, Kind::size};
}

template <int Given, int Wanted>
Loop number_loop(const NumberFormat& format) {
    constexpr std::array by_type{
        loop_for<Numbers<std::uint8_t, Given, Wanted>>, loop_for<Numbers<std::int8_t, Given, Wanted>>,
        loop_for<Numbers<std::uint16_t, Given, Wanted>>, loop_for<Numbers<std::int16_t, Given, Wanted>>,
        loop_for<Numbers<float, Given, Wanted>>};
    return by_type[static_cast<int>(format.type)](format.presence);
}

/// For a position or texture coordinate, whose last number is optional.
template <int Wanted>
Loop coordinate_loop(const NumberFormat& format) {
    return format.full ? number_loop<Wanted, Wanted>(format) : number_loop<Wanted - 1, Wanted>(format);
}

Loop color_loop(const ColorFormat& format) {
    constexpr std::array by_type{loop_for<PackedColor<5, 6, 5, 0>>, loop_for<ByteColor<3, 3>>,
                                 loop_for<ByteColor<4, 3>>,         loop_for<PackedColor<4, 4, 4, 4>>,
                                 loop_for<PackedColor<6, 6, 6, 6>>, loop_for<ByteColor<4, 4>>};
    return by_type[static_cast<int>(format.type)](format.presence);
}

float scale_for(int fraction_bits) {
    return 1 / static_cast<float>(1U << fraction_bits);
}

float coordinate_scale(const NumberFormat& number, const VertexFormat& format) {
    return number.type <= NumberType::s8 && !format.scale_bytes ? 1 : scale_for(number.fraction_bits);
}

/// A normal keeps one bit for its whole part, besides any sign.
float normal_scale(NumberType type) {
    constexpr std::array fraction_bits{7, 6, 15, 14, 0};
    return scale_for(fraction_bits[static_cast<int>(type)]);
}

}  // namespace

const std::byte* ArrayWindow::reach(std::size_t offset, std::size_t size) {
    static constexpr std::array<std::byte, max_element> zeros{};
    constexpr std::size_t least = 4096;
    seen_ = bank_->read(start_, std::max(2 * (offset + size), least));
    return offset + size <= seen_.size() ? &seen_[offset] : zeros.data();
}

VertexLoader::VertexLoader(const VertexFormat& format) : position_presence_(format.position.presence) {
    if (format.position_matrix) {
        layout_.position_matrix = add_matrix_index();
    }
    for (int index = 0; index < max_texgens; ++index) {
        if (format.texture_matrices[index]) {
            layout_.texture_matrices[index] = add_matrix_index();
        }
    }
    position_at_ = stride_;
    if (position_presence_ != Presence::absent) {
        const Loop loop = coordinate_loop<3>(format.position);
        add({.run = loop.run, .array = position_array, .scale = coordinate_scale(format.position, format)},
            loop.in_stream);
    }
    if (format.normal.presence != Presence::absent) {
        add_normals(format);
    }
    // Colours fill the channels from the first, so a lone colour 1 goes to channel 0 (documented).
    int channel = 0;
    for (int index = 0; index < max_channels; ++index) {
        if (format.colors[index].presence != Presence::absent) {
            const Loop loop = color_loop(format.colors[index]);
            const auto to = layout_.colors[channel++] = reserve(sizeof(Rgba8));
            add({.run = loop.run, .to = to, .array = static_cast<std::uint8_t>(color_arrays + index)},
                loop.in_stream);
        }
    }
    for (int index = 0; index < max_texgens; ++index) {
        if (const NumberFormat& texcoord = format.texcoords[index]; texcoord.presence != Presence::absent) {
            const Loop loop = coordinate_loop<2>(texcoord);
            const auto to = layout_.texcoords[index] = reserve(sizeof(Vec2));
            add({.run = loop.run,
                 .to = to,
                 .array = static_cast<std::uint8_t>(texcoord_arrays + index),
                 .scale = coordinate_scale(texcoord, format)},
                loop.in_stream);
        }
    }
}

RecordLayout::Offset VertexLoader::reserve(std::size_t bytes) {
    const RecordLayout::Offset offset = layout_.size;
    layout_.size = static_cast<std::uint8_t>(offset + bytes);
    return offset;
}

RecordLayout::Offset VertexLoader::add_matrix_index() {
    const RecordLayout::Offset to = reserve(sizeof(MatrixSlot));
    add({.run = run_step<MatrixIndex, void>, .to = to}, MatrixIndex::size);
    return to;
}

// An array's element always holds the normal, tangent and binormal, whether one index or three pick them.
void VertexLoader::add_normals(const VertexFormat& format) {
    const Loop loop = number_loop<3, 3>(format.normal);
    const bool direct = format.normal.presence == Presence::direct;
    const int vectors = format.normal.full ? 3 : 1;
    for (int vector = 0; vector < vectors; ++vector) {
        const bool shares_index = !direct && !format.three_normal_indices && vector + 1 < vectors;
        const auto to = layout_.normals[vector] = reserve(sizeof(Vec3));
        add({.run = loop.run,
             .to = to,
             .array = normal_array,
             .in_element = static_cast<std::uint8_t>(vector * loop.in_array),
             .scale = normal_scale(format.normal.type)},
            shares_index ? 0 : loop.in_stream);
    }
}

void VertexLoader::add(Step step, std::size_t bytes_in_stream) {
    step.from = static_cast<std::uint8_t>(stride_);
    steps_[step_count_++] = step;
    stride_ += bytes_in_stream;
}

std::span<const std::byte> VertexLoader::drawn(std::span<const std::byte> vertices,
                                               std::vector<std::byte>& scratch) const {
    if (position_presence_ == Presence::absent) {
        return {};
    }
    if (position_presence_ == Presence::direct) {
        return vertices;
    }
    const std::size_t last_byte = position_at_ + (position_presence_ == Presence::index16 ? 1 : 0);
    const auto skipped = [&](std::size_t at) {
        return (vertices[at + position_at_] & vertices[at + last_byte]) == std::byte{0xFF};
    };
    std::size_t at = 0;
    while (at < vertices.size() && !skipped(at)) {
        at += stride_;
    }
    if (at == vertices.size()) {
        return vertices;
    }
    scratch.clear();
    for (at = 0; at < vertices.size(); at += stride_) {
        if (!skipped(at)) {
            scratch.insert(scratch.end(), &vertices[at], &vertices[at] + stride_);
        }
    }
    return scratch;
}

void VertexLoader::load(std::span<const std::byte> vertices, ArrayWindows& arrays, std::byte* records) const {
    const Pass pass{vertices, stride_, arrays, records, layout_.size};
    for (const Step& step : std::span(steps_).first(step_count_)) {
        step.run(step, pass);
    }
}

}  // namespace rr::gx
