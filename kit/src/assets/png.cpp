#include <retroraster/assets/png.hpp>

#include <cstring>
#include <limits>
#include <memory>

#include <stb_image.h>
#include <stb_image_write.h>

#include <retroraster/core/file.hpp>
#include <retroraster/fail.hpp>

namespace rr {
namespace {

constexpr int channels = sizeof(Rgba8);

void check_size(Size size) {
    if (size.empty() || size.width > max_png_side || size.height > max_png_side) {
        fail("a PNG cannot be {}x{}; each side must be from 1 to {}", size.width, size.height, max_png_side);
    }
}

[[noreturn]] void fail_to_decode() {
    const char* reason = stbi_failure_reason();
    fail("not a PNG, or a damaged one ({}); export it again",
         reason != nullptr && *reason != '\0' ? reason : "cut short");
}

void append_bytes(void* vector, void* data, int size) {
    auto& bytes = *static_cast<std::vector<std::byte>*>(vector);
    const auto* first = static_cast<const std::byte*>(data);
    bytes.insert(bytes.end(), first, first + size);
}

/// A pixel has a byte for each channel.
template <typename Pixel>
std::vector<std::byte> encode(ImageView<const Pixel> image) {
    constexpr int pixel_bytes = sizeof(Pixel);
    check_size(image.size());
    std::vector<std::byte> bytes;
    if (stbi_write_png_to_func(append_bytes, &bytes, image.width(), image.height(), pixel_bytes, image.data(),
                               static_cast<int>(image.stride()) * pixel_bytes) == 0) {
        fail("there is not enough memory to encode a {}x{} PNG", image.width(), image.height());
    }
    return bytes;
}

}  // namespace

Image<Rgba8> decode_png(std::span<const std::byte> bytes) {
    if (bytes.size() > std::size_t{std::numeric_limits<int>::max()}) {
        fail("a PNG of {} bytes is too large; it must be under 2 GiB", bytes.size());
    }
    const auto* data = reinterpret_cast<const stbi_uc*>(bytes.data());
    const int length = static_cast<int>(bytes.size());

    // The header alone first, so that a huge picture is refused before any memory is spent on it.
    Size size;
    if (stbi_info_from_memory(data, length, &size.width, &size.height, nullptr) == 0) {
        fail_to_decode();
    }
    check_size(size);

    const std::unique_ptr<stbi_uc, decltype(&stbi_image_free)> pixels(
        stbi_load_from_memory(data, length, &size.width, &size.height, nullptr, channels), stbi_image_free);
    if (!pixels) {
        fail_to_decode();
    }
    Image<Rgba8> image(size);
    std::memcpy(std::as_writable_bytes(image.pixels()).data(), pixels.get(), image.pixels().size_bytes());
    return image;
}

Image<Rgba8> load_png(const std::filesystem::path& path) {
    const std::vector<std::byte> bytes = read_file(path);
    try {
        return decode_png(bytes);
    } catch (const Error& error) {
        fail("{}: {}", path_text(path), error.what());
    }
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
