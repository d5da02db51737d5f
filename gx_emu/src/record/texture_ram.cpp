#include "record/texture_ram.hpp"

#include <algorithm>

#include <retroraster/fail.hpp>

namespace rr::gx {
namespace {

/// The same for every handle to one texture.
const void* identity_of(const Texture& texture) {
    return &texture.texels();
}

/// With a spare row of tiles and a tile, which a half-scale copy of odd size may write.
std::size_t texels_room(const TextureLayout& layout) {
    return layout.byte_count() + tile_row_bytes(layout.format, layout.size.width + 8);
}

std::size_t room_for(const Texture& texture) {
    const TextureLayout layout = texture.layout();
    return texels_room(layout) + TextureRam::palette_size(layout.format);
}

/// Cut, or filled up with zeros, to `size`.
void add_update(FifoFrame& frame, std::uint32_t address, MemoryUpdate::Kind kind,
                std::span<const std::byte> bytes, std::size_t size) {
    MemoryUpdate update{
        static_cast<std::uint32_t>(frame.commands.size()), address, kind, {bytes.begin(), bytes.end()}};
    update.bytes.resize(size);
    frame.updates.push_back(std::move(update));
}

/// An index past the end of a palette reads transparent black, which no entry of RGB565 can stand in for.
void check_palette(const TextureData& data) {
    if (data.palette.format != PaletteFormat::rgb565 ||
        data.palette.bytes.size() >= TextureRam::palette_size(data.layout.format)) {
        return;
    }
    for (int level = 0; level < data.layout.levels; ++level) {
        const Image<Rgba8> image = decode_texture(data, level);
        if (std::ranges::any_of(image.pixels(), [](Rgba8 texel) { return texel.a == 0; })) {
            fail("a texture has indices past the {} entries of its RGB565 palette; lengthen the palette",
                 data.palette.bytes.size() / 2);
        }
    }
}

}  // namespace

const TextureRam::Resident* TextureRam::find(const Texture& texture) const {
    const auto found = residents_.find(identity_of(texture));
    return found != residents_.end() && found->second.version == texture.version() ? &found->second : nullptr;
}

void TextureRam::make_room(std::span<const Texture> textures) {
    std::size_t all = 0;
    std::size_t missing = 0;
    for (auto texture = textures.begin(); texture != textures.end(); ++texture) {
        if (*texture && std::find(textures.begin(), texture, *texture) == texture) {
            all += room_for(*texture);
            missing += find(*texture) == nullptr ? room_for(*texture) : 0;
        }
    }
    constexpr std::size_t capacity = ram::textures_end - ram::textures;
    if (all > capacity) {
        fail(
            "the textures of one draw take {} bytes, and the console's RAM has room for {}; use smaller "
            "sizes or formats",
            all, capacity);
    }
    if (next_ + missing > ram::textures_end) {
        residents_.clear();
        next_ = ram::textures;
    }
}

TextureRam::Place TextureRam::allocate(const Texture& texture) {
    const Place place{next_, static_cast<std::uint32_t>(next_ + texels_room(texture.layout())), ++serial_};
    next_ += static_cast<std::uint32_t>(room_for(texture));
    residents_[identity_of(texture)] = {texture, texture.version(), place};
    return place;
}

TextureRam::Place TextureRam::send(const Texture& texture, FifoFrame& frame) {
    if (const Resident* resident = find(texture)) {
        return resident->place;
    }
    const Place place = allocate(texture);
    const TextureData data = texture.data();
    check_palette(data);
    add_update(frame, place.texels, MemoryUpdate::Kind::texture, data.bytes, data.layout.byte_count());
    if (const std::uint32_t size = palette_size(data.layout.format); size != 0) {
        add_update(frame, place.palette, MemoryUpdate::Kind::tmem, data.palette.bytes, size);
    }
    return place;
}

TextureRam::Place TextureRam::adopt(const Texture& texture) {
    make_room({&texture, 1});
    return allocate(texture);
}

}  // namespace rr::gx
