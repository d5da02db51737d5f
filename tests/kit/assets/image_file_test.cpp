#include <retroraster/assets/image_file.hpp>

#include <doctest/doctest.h>

#include <algorithm>

#include <retroraster/psx/tim.hpp>
#include <retroraster/testing/doctest.hpp>

#include "support/errors.hpp"
#include "support/model_files.hpp"

namespace rr::test {
namespace {

using namespace std::string_view_literals;

/// 16x8 from libjpeg: the left half is (200, 40, 40) and the right (40, 40, 200).
constexpr std::string_view two_tone_jpeg =
    "\xFF\xD8\xFF\xE0\x00\x10\x4A\x46\x49\x46\x00\x01\x01\x00\x00\x01\x00\x01\x00\x00\xFF\xDB\x00\x43\x00"
    "\x02\x01\x01\x01\x01\x01\x02\x01\x01\x01\x02\x02\x02\x02\x02\x04\x03\x02\x02\x02\x02\x05\x04\x04\x03"
    "\x04\x06\x05\x06\x06\x06\x05\x06\x06\x06\x07\x09\x08\x06\x07\x09\x07\x06\x06\x08\x0B\x08\x09\x0A\x0A"
    "\x0A\x0A\x0A\x06\x08\x0B\x0C\x0B\x0A\x0C\x09\x0A\x0A\x0A\xFF\xDB\x00\x43\x01\x02\x02\x02\x02\x02\x02"
    "\x05\x03\x03\x05\x0A\x07\x06\x07\x0A\x0A\x0A\x0A\x0A\x0A\x0A\x0A\x0A\x0A\x0A\x0A\x0A\x0A\x0A\x0A\x0A"
    "\x0A\x0A\x0A\x0A\x0A\x0A\x0A\x0A\x0A\x0A\x0A\x0A\x0A\x0A\x0A\x0A\x0A\x0A\x0A\x0A\x0A\x0A\x0A\x0A\x0A"
    "\x0A\x0A\x0A\x0A\x0A\x0A\x0A\x0A\xFF\xC0\x00\x11\x08\x00\x08\x00\x10\x03\x01\x11\x00\x02\x11\x01\x03"
    "\x11\x01\xFF\xC4\x00\x15\x00\x01\x01\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x07\x08"
    "\xFF\xC4\x00\x14\x10\x01\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\xFF\xC4\x00"
    "\x15\x01\x01\x01\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x09\x07\xFF\xC4\x00\x14\x11"
    "\x01\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\xFF\xDA\x00\x0C\x03\x01\x00\x02"
    "\x11\x03\x11\x00\x3F\x00\x97\xD1\x32\x80\x07\x35\x82\x2D\xFF\xD9"sv;

Image<Rgba8> decode_text(std::string_view bytes) {
    return decode_image(std::as_bytes(std::span(bytes)));
}

TEST_CASE("images are told apart by their content") {
    ModelFolder folder;
    Image<Rgba8> expected({16, 8}, {200, 40, 40});
    for (int y = 0; y < 8; ++y) {
        std::ranges::fill(expected.view().row(y).last(8), Rgba8{40, 40, 200});
    }
    CHECK_SAME_PIXELS(load_image(folder.write("jpeg.png", two_tone_jpeg)), expected, {.levels = 2});
    CHECK(load_image(folder.write_png("png.tim", {{1, 2, 3, 4}}))(0, 0) == Rgba8{1, 2, 3, 4});

    psx::Tim tim{.image = {.words = Image<psx::Pixel>({2, 1})}};
    tim.image.words(0, 0) = 0x001F;
    tim.save(folder.path() / "tim.jpg");
    const Texture texture = load_texture(folder.path() / "tim.jpg");
    CHECK(texture.name() == "tim.jpg");
    CHECK(std::ranges::equal(texture.image().row(0), std::vector<Rgba8>{{255, 0, 0}, {0, 0, 0, 0}}));
}

TEST_CASE("a damaged or foreign image is refused") {
    CHECK_REFUSED(decode_text(""), "PNG, JPEG or TIM");
    CHECK_REFUSED(load_texture(ModelFolder().write("notes.png", "some notes")),
                  "notes.png: not a PNG, JPEG or TIM");
    CHECK_REFUSED(decode_text(two_tone_jpeg.substr(0, two_tone_jpeg.size() - 6)), "damaged");
    CHECK_REFUSED(decode_text("\x10\0\0\0\x02\0\0\0"sv), "truncated");

    const std::string huge = replaced(std::string(two_tone_jpeg), "\x08\0\x08\0\x10"sv, "\x08\x3F\0\x3F\0"sv);
    CHECK_REFUSED(decode_text(huge), "cannot hold 16128x16128 pixels");
}

}  // namespace
}  // namespace rr::test
