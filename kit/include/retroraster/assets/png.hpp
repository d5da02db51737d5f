#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <span>
#include <vector>

#include <retroraster/core/color.hpp>
#include <retroraster/core/image.hpp>

namespace rr {

/// The largest width or height that is read or written.
inline constexpr int max_png_side = 16384;

/// The pixels of a PNG of any colour type, at 8 bits a channel. Throws Error if the bytes are damaged or
/// foreign, or the picture is too large.
Image<Rgba8> decode_png(std::span<const std::byte> bytes);
/// The same from a file; the message begins with its path.
Image<Rgba8> load_png(const std::filesystem::path& path);

/// `image` as an RGBA PNG. Throws Error if it is empty or too large.
std::vector<std::byte> encode_png(ImageView<const Rgba8> image);
/// The same as an RGB PNG, and as a grey one.
std::vector<std::byte> encode_png(ImageView<const Rgb8> image);
std::vector<std::byte> encode_png(ImageView<const std::uint8_t> image);
/// An RGBA PNG into a file, which is created or replaced in one step.
void save_png(const std::filesystem::path& path, ImageView<const Rgba8> image);

}  // namespace rr
