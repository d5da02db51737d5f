#include "sdl/scaler.hpp"

#include <cmath>

#include <doctest/doctest.h>

#include "support/random.hpp"

namespace rr::test {
namespace {

/// Enlarges by repeating pixels, and reads that bilinearly at the centre of a pixel of the target.
double crisp_green(const Image<Rgba8>& picture, Size target, Point at) {
    const auto along = [](int side, int wanted, int place, const auto& value_at) {
        const int factor = static_cast<int>(std::ceil(1.0 * wanted / side));
        const double centre = (place + 0.5) * side * factor / wanted - 0.5;
        const auto before = static_cast<int>(centre);
        return std::lerp(value_at(before / factor), value_at(std::min((before + 1) / factor, side - 1)),
                         centre - before);
    };
    return along(picture.height(), target.height, at.y, [&](int y) {
        return along(picture.width(), target.width, at.x, [&](int x) -> double { return picture(x, y).g; });
    });
}

Image<Rgba8> scaled(sdl::Scaler& scaler, const Image<Rgba8>& picture, Size size) {
    Image<Rgba8> target(size);
    scaler.scale(picture, {target.pixels().data(), size, size.width * 4L, PixelFormat::rgba8});
    return target;
}

Image<Rgba8> opaque_speckle(Random& random, Size size) {
    Image<Rgba8> picture(size);
    std::ranges::generate(picture.pixels(), [&] { return Rgba8::from_hex(random.bits()); });
    return picture;
}

TEST_CASE("a window's scaler repeats pixels exactly at a whole factor") {
    Random random(3);
    const Image<Rgba8> picture = opaque_speckle(random, {23, 5});
    for (const Isa isa : available_isas()) {
        sdl::Scaler scaler(isa);
        for (const int factor : {1, 2, 3}) {
            const Image<Rgba8> target = scaled(scaler, picture, {23 * factor, 5 * factor});
            int wrong = 0;
            for (int y = 0; y < target.height(); ++y) {
                for (int x = 0; x < target.width(); ++x) {
                    wrong += target(x, y) == picture(x / factor, y / factor) ? 0 : 1;
                }
            }
            CHECK(wrong == 0);
        }
    }
}

TEST_CASE("a window's scaler blends only across the edges of pixels, at any two sizes") {
    for (const Isa isa : available_isas()) {
        Random random(4);
        sdl::Scaler scaler(isa);
        double worst = 0;
        for (int round = 0; round < 150; ++round) {
            const Image<Rgba8> picture =
                opaque_speckle(random, {random.between(1, 40), random.between(1, 9)});
            const Size size{random.between(1, 90), random.between(1, 20)};
            const Image<Rgba8> target = scaled(scaler, picture, size);
            for (int y = 0; y < size.height; ++y) {
                for (int x = 0; x < size.width; ++x) {
                    worst = std::max(worst, std::abs(target(x, y).g - crisp_green(picture, size, {x, y})));
                }
            }
        }
        // Each of the two blends rounds by half a level, with a weight that is short by up to one.
        CHECK(worst < 3);
    }
}

}  // namespace
}  // namespace rr::test
