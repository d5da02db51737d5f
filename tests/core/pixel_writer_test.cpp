#include <retroraster/pixel_writer.hpp>

#include "support/errors.hpp"
#include "support/pixel_formats.hpp"
#include "support/random.hpp"

namespace rr {
namespace {

void write_picture(const Image<Rgba8>& picture, const PixelBuffer& target, Isa isa) {
    const PixelWriter writer(target, picture.size(), isa);
    for (int y = 0; y < picture.height(); ++y) {
        writer.write_row(y, picture.view().row(y));
    }
}

TEST_CASE("rows of any width are written in every format and pitch, and nothing else is") {
    test::Random random(1);
    for (int width = 1; width <= 35; ++width) {
        Image<Rgba8> picture({width, 3});
        std::ranges::generate(picture.pixels(), [&] { return std::bit_cast<Rgba8>(random.bits()); });
        for (const Isa isa : available_isas()) {
            for (const PixelFormat format : test::pixel_formats) {
                const auto write = [&](const PixelBuffer& target) { write_picture(picture, target, isa); };
                CHECK_MESSAGE(test::writes_exactly(picture, format, write), "width ", width, ", format ",
                              format, ", instruction set ", isa);
            }
        }
    }
}

TEST_CASE("a picture goes to the top left of a larger packed buffer") {
    constexpr Rgba8 red{255, 0, 0};
    Image<Rgba8> target({3, 3});
    write_picture(Image<Rgba8>({1, 2}, red), {.pixels = target.pixels().data(), .size = target.size()},
                  Isa::best);
    CHECK(target(0, 0) == red);
    CHECK(target(0, 1) == red);
    CHECK(std::ranges::count(target.pixels(), red) == 2);
}

TEST_CASE("a buffer that cannot hold the picture is refused by field") {
    constexpr Size size{4, 4};
    std::array<Rgba8, size.area()> pixels;
    const auto writer_for = [&](const PixelBuffer& target) { return PixelWriter(target, size, Isa::best); };
    CHECK_REFUSED(writer_for({pixels.data(), {4, 3}}), "size is 4x3, but the picture is 4x4");
    CHECK_REFUSED(writer_for({pixels.data(), {3, 4}}), "size is 3x4");
    CHECK_REFUSED(writer_for({nullptr, size}), "null");
    CHECK_REFUSED(writer_for({pixels.data(), size, 4}), "pitch counts bytes");
    CHECK_REFUSED(writer_for({pixels.data(), size, -15}), "pitch is -15");
    CHECK_REFUSED(writer_for({pixels.data(), size, 0, static_cast<PixelFormat>(8)}), "format is 8");
}

}  // namespace
}  // namespace rr
