#pragma once

#include <cstddef>
#include <filesystem>
#include <span>

#include <retroraster/core/color.hpp>
#include <retroraster/core/image.hpp>
#include <retroraster/kit/texture.hpp>

namespace rr {

/// The pixels of a PNG, JPEG or TIM, at 8 bits a channel. A TIM has its first palette. Throws Error if the
/// bytes are damaged or foreign, or a side is over Texture::max_side.
Image<Rgba8> decode_image(std::span<const std::byte> bytes);
/// The same from a file, whatever its extension; the message begins with its path.
Image<Rgba8> load_image(const std::filesystem::path& path);
/// The same as a texture that has the file's name.
Texture load_texture(const std::filesystem::path& path);

}  // namespace rr
