#include <retroraster/assets/png.hpp>

#include <cstring>
#include <limits>
#include <memory>
#include <mutex>

// stb's settings are globals. A copy of our own is out of reach of a game that has it flip pictures for
// OpenGL.
#define STB_IMAGE_IMPLEMENTATION
#define STB_IMAGE_STATIC
#define STB_IMAGE_WRITE_IMPLEMENTATION
#define STB_IMAGE_WRITE_STATIC
#define STBI_ONLY_JPEG
#define STBI_ONLY_PNG
#include <stb_image.h>
#include <stb_image_write.h>

#include <retroraster/core/file.hpp>
#include <retroraster/fail.hpp>

#include "assets/files.hpp"
#include "assets/stb_decoder.hpp"

namespace rr {
namespace {

[[noreturn]] void fail_to_decode(std::string_view kind) {
    const char* reason = stbi_failure_reason();
    fail("not a {}, or a damaged one ({}); export it again", kind,
         reason != nullptr && *reason != '\0' ? reason : "cut short");
}

/// Deflate shrinks a PNG's bit a pixel at most 1032 times, and a JPEG spends a bit on each block of 64.
std::size_t most_pixels_in(std::span<const std::byte> bytes) {
    const bool is_jpeg = bytes.front() == std::byte{0xFF};
    return bytes.size() * 8 * (is_jpeg ? 64 : 1032);
}

void append_bytes(void* vector, void* data, int size) {
    auto& bytes = *static_cast<std::vector<std::byte>*>(vector);
    const auto* first = static_cast<const std::byte*>(data);
    bytes.insert(bytes.end(), first, first + size);
}

std::once_flag compression_chosen;

/// Almost twice as quick as stb's defaults, and within 5% of their size on rendered pictures.
void choose_quick_compression() {
    constexpr int difference_from_left = 1;
    stbi_write_force_png_filter = difference_from_left;
    stbi_write_png_compression_level = 5;
}

/// A pixel has a byte for each channel.
template <typename Pixel>
std::vector<std::byte> encode(ImageView<const Pixel> image) {
    constexpr int pixel_bytes = sizeof(Pixel);
    assets::check_sides(image.size(), "PNG");
    std::call_once(compression_chosen, choose_quick_compression);
    std::vector<std::byte> bytes;
    if (stbi_write_png_to_func(append_bytes, &bytes, image.width(), image.height(), pixel_bytes, image.data(),
                               static_cast<int>(image.stride()) * pixel_bytes) == 0) {
        fail("there is not enough memory to encode a {}x{} PNG", image.width(), image.height());
    }
    return bytes;
}

}  // namespace

void assets::check_sides(Size size, std::string_view kind) {
    if (size.empty() || size.width > max_png_side || size.height > max_png_side) {
        fail("a {} cannot be {}x{}; each side must be from 1 to {}", kind, size.width, size.height,
             max_png_side);
    }
}

Size assets::stb_size(std::span<const std::byte> bytes, std::string_view kind) {
    if (bytes.size() > std::size_t{std::numeric_limits<int>::max()}) {
        fail("a {} of {} bytes is too large; it must be under 2 GiB", kind, bytes.size());
    }
    Size size;
    if (stbi_info_from_memory(reinterpret_cast<const stbi_uc*>(bytes.data()), static_cast<int>(bytes.size()),
                              &size.width, &size.height, nullptr) == 0) {
        fail_to_decode(kind);
    }
    check_sides(size, kind);
    if (size.area() > most_pixels_in(bytes)) {
        fail("a damaged {}: {} bytes cannot hold {}x{} pixels; export it again", kind, bytes.size(),
             size.width, size.height);
    }
    return size;
}

Image<Rgba8> assets::stb_decode(std::span<const std::byte> bytes, std::string_view kind) {
    Size size = stb_size(bytes, kind);
    const std::unique_ptr<stbi_uc, decltype(&stbi_image_free)> pixels(
        stbi_load_from_memory(reinterpret_cast<const stbi_uc*>(bytes.data()), static_cast<int>(bytes.size()),
                              &size.width, &size.height, nullptr, sizeof(Rgba8)),
        stbi_image_free);
    if (!pixels) {
        fail_to_decode(kind);
    }
    Image<Rgba8> image(size);
    std::memcpy(std::as_writable_bytes(image.pixels()).data(), pixels.get(), image.pixels().size_bytes());
    return image;
}

Image<Rgba8> decode_png(std::span<const std::byte> bytes) {
    return assets::stb_decode(bytes, "PNG");
}

Image<Rgba8> load_png(const std::filesystem::path& path) {
    return assets::decode_file(path, decode_png);
}

std::vector<std::byte> encode_png(ImageView<const Rgba8> image) {
    return encode(image);
}

std::vector<std::byte> encode_png(ImageView<const Rgb8> image) {
    return encode(image);
}

std::vector<std::byte> encode_png(ImageView<const std::uint8_t> image) {
    return encode(image);
}

void save_png(const std::filesystem::path& path, ImageView<const Rgba8> image) {
    write_file(path, encode_png(image));
}

}  // namespace rr
