#include <retroraster/kit/text.hpp>
#include <retroraster/testing/doctest.hpp>

#include <limits>
#include <string>

#include <doctest/doctest.h>

namespace rr::test {
namespace {

Image<Rgba8> printed(std::string_view text, Size size, Point origin = {}) {
    Image<Rgba8> image(size);
    draw_text(image, origin, text);
    return image;
}

TEST_CASE("every printable ASCII character has a glyph of its own") {
    std::vector<Image<Rgba8>> seen{printed("é", glyph_cell)};
    for (char letter = ' '; letter <= '~'; ++letter) {
        CAPTURE(letter);
        Image<Rgba8> glyph = printed(std::string(1, letter), glyph_cell);
        CHECK(std::ranges::count(seen, glyph) == 0);
        seen.push_back(std::move(glyph));
    }
}

TEST_CASE("text is as wide as its longest line") {
    CHECK(text_size("").empty());
    CHECK(text_size("ab\r\n\nabcd\nc") == Size{4 * glyph_cell.width, 4 * glyph_cell.height});
}

TEST_CASE("a UTF-8 character takes one cell however many bytes it has") {
    CHECK(text_size("é→🎮x").width == 4 * glyph_cell.width);
    CHECK(printed("🎮x", {12, 10}) == printed("éx", {12, 10}));
}

TEST_CASE("text is clipped to its target") {
    const Image<Rgba8> whole = printed("Wg\n#@", {12, 20});
    const Rect part{2, 3, 9, 14};
    CHECK_SAME_PIXELS(printed("Wg\n#@", part.size(), Point{} - part.origin()),
                      Image<Rgba8>(whole.view().crop(part)));
    for (const int far : {std::numeric_limits<int>::min(), std::numeric_limits<int>::max()}) {
        CHECK_SAME_PIXELS(printed("Wg\n#@", {8, 8}, {far, far}), Image<Rgba8>({8, 8}));
    }
}

}  // namespace
}  // namespace rr::test
