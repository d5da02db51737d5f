#include <retroraster/assets/png.hpp>

#include <string_view>

#include <retroraster/core/file.hpp>
#include <retroraster/kit/random.hpp>

#include "support/errors.hpp"
#include "support/scratch_folder.hpp"

namespace rr::test {
namespace {

Image<Rgba8> speckles(Size size) {
    Image<Rgba8> image(size);
    rr::Random random(1);
    for (Rgba8& pixel : image.pixels()) {
        pixel = Rgba8::from_rgb(Rgb8::from_hex(random.next()), static_cast<std::uint8_t>(random.next()));
    }
    return image;
}

TEST_CASE("a PNG file keeps every byte of colour and alpha") {
    const ScratchFolder folder;
    const Image<Rgba8> image = speckles({37, 11});
    save_png(folder / u8"картинка 1.PNG", image);
    CHECK(load_png(folder / u8"картинка 1.PNG") == image);
}

TEST_CASE("a PNG of part of an image holds only that part") {
    const Image<Rgba8> image = speckles({20, 20});
    const ImageView<const Rgba8> part = image.view().crop({3, 5, 10, 9});
    CHECK(decode_png(encode_png(part)) == Image<Rgba8>(part));
}

TEST_CASE("a PNG that is cut short is refused") {
    const std::vector<std::byte> bytes = encode_png(speckles({8, 8}));
    constexpr std::size_t end_marker = 12;
    for (std::size_t length = 0; length < bytes.size() - end_marker; ++length) {
        CHECK_REFUSED(decode_png(std::span(bytes).first(length)), "damaged");
    }
}

TEST_CASE("a file that is no PNG is refused by name") {
    const ScratchFolder folder;
    write_file(folder / "notes.png", std::as_bytes(std::span(std::string_view("shopping list"))));
    CHECK_REFUSED(load_png(folder / "notes.png"), "notes.png: not a PNG");
    CHECK_REFUSED(load_png(folder / "missing.png"), "missing.png");
}

TEST_CASE("a PNG past the size limit is refused from its header") {
    std::vector<std::byte> bytes = encode_png(speckles({1, 1}));
    constexpr std::size_t width_in_65536s = 17;
    bytes[width_in_65536s] = std::byte{1};
    CHECK_REFUSED(decode_png(bytes), "65537x1");
}

TEST_CASE("an empty image is not saved") {
    const ScratchFolder folder;
    CHECK_REFUSED(save_png(folder / "empty.png", {}), "0x0");
    CHECK(folder.file_count() == 0);
}

}  // namespace
}  // namespace rr::test
