// The layout of a .TIM file: a magic number, flags, the palettes if a flag says so, then the pixels.

#include <retroraster/psx/tim.hpp>

#include <algorithm>
#include <array>
#include <limits>
#include <string_view>

#include <retroraster/fail.hpp>

#include "file_format.hpp"

namespace rr::psx {
namespace {

constexpr std::uint32_t magic = 0x10;
constexpr std::uint32_t mixed_depths = 4;
constexpr int has_clut_bit = 3;
/// A block starts with its length in bytes, these included, then x, y, width and height.
constexpr std::size_t block_header_size = 12;

/// Hands out the bytes of a file from its start, and never more than there are.
class Reader {
public:
    explicit Reader(std::span<const std::byte> bytes) : rest_(bytes) {}

    std::span<const std::byte> take(std::uint64_t count, std::string_view part) {
        if (count > rest_.size()) {
            fail("it is truncated: its {} needs {} more bytes, and {} are left", part, count, rest_.size());
        }
        const auto taken = rest_.first(static_cast<std::size_t>(count));
        rest_ = rest_.subspan(taken.size());
        return taken;
    }

    template <typename T>
    T number(std::string_view part) {
        T value = 0;
        read_little_endian<T>(take(sizeof(T), part), {&value, 1});
        return value;
    }

private:
    std::span<const std::byte> rest_;
};

/// What follows a block's length field.
TimBlock read_block(Reader& reader, std::string_view part) {
    const auto next = [&] { return int{reader.number<std::uint16_t>(part)}; };
    const Point origin{next(), next()};
    const Size size{next(), next()};
    const auto bytes = reader.take(std::uint64_t{size.area()} * sizeof(Pixel), part);
    TimBlock block{origin, size.empty() ? Image<Pixel>() : Image<Pixel>(size)};
    read_little_endian(bytes, block.words.pixels());
    return block;
}

TimBlock read_clut(Reader& reader) {
    constexpr std::string_view part = "palette block";
    const std::size_t length = reader.number<std::uint32_t>(part);
    TimBlock block = read_block(reader, part);
    // A length of whole 32-bit words may cover padding. Any other is a converter's miscount.
    const std::size_t used = block_header_size + block.words.pixels().size_bytes();
    if (length > used && length % sizeof(std::uint32_t) == 0) {
        reader.take(length - used, part);
    }
    return block.words.size().empty() ? TimBlock{} : block;
}

TimBlock read_image(Reader& reader) {
    constexpr std::string_view part = "pixel block";
    reader.take(sizeof(std::uint32_t), part);
    return read_block(reader, part);
}

void write_block(std::vector<std::byte>& bytes, const TimBlock& block, std::string_view name) {
    const std::array fields{block.origin.x, block.origin.y, block.words.width(), block.words.height()};
    constexpr int most = std::numeric_limits<std::uint16_t>::max();
    if (std::ranges::min(fields) < 0 || std::ranges::max(fields) > most) {
        fail("Tim::{} is {}x{} words at ({}, {}), but a file holds numbers from 0 to {}", name, fields[2],
             fields[3], fields[0], fields[1], most);
    }
    const std::span<const Pixel> words = block.words.pixels();
    // The console transfers 32 bits at a time, so an odd number of words is padded.
    const std::size_t length = block_header_size + (words.size() + words.size() % 2) * sizeof(Pixel);
    const std::size_t end = bytes.size() + length;
    const std::array header{static_cast<std::uint32_t>(length),
                            place<0, 16>(fields[0]) | place<16, 16>(fields[1]),
                            place<0, 16>(fields[2]) | place<16, 16>(fields[3])};
    append_little_endian<std::uint32_t>(bytes, header);
    append_little_endian(bytes, words);
    bytes.resize(end);
}

}  // namespace

Tim Tim::parse(std::span<const std::byte> bytes) {
    if (bytes.empty()) {
        fail("it is empty, not a TIM picture");
    }
    Reader reader(bytes);
    if (bytes[0] != std::byte{magic} || reader.number<std::uint32_t>("header") != magic) {
        fail("it is not a TIM picture: it does not start with the bytes 10 00 00 00");
    }
    const auto flags = reader.number<std::uint32_t>("header");
    const std::uint32_t mode = field<0, 3>(flags);
    if (mode >= mixed_depths) {
        fail("it has pixel mode {} ({}); only 4, 8, 15 and 24 bits a pixel are supported", mode,
             mode == mixed_depths ? "mixed depths" : "unknown");
    }
    Tim tim{.depth = static_cast<TimDepth>(mode)};
    if (bit<has_clut_bit>(flags)) {
        tim.clut = read_clut(reader);
    }
    tim.image = read_image(reader);
    return tim;
}

Tim Tim::load(const std::filesystem::path& path) {
    return parse_file<Tim>(path);
}

std::vector<std::byte> Tim::serialize() const {
    const bool has_clut = !clut.words.size().empty();
    std::vector<std::byte> bytes;
    append_little_endian<std::uint32_t>(
        bytes, std::array{magic, place<0, 3>(depth) | place<has_clut_bit, 1>(has_clut)});
    if (has_clut) {
        write_block(bytes, clut, "clut");
    }
    write_block(bytes, image, "image");
    return bytes;
}

void Tim::save(const std::filesystem::path& path) const {
    write_file(path, serialize());
}

}  // namespace rr::psx
