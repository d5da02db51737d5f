#include <retroraster/psx/tim.hpp>

#include <cstdlib>

#include <doctest/doctest.h>

#include <retroraster/assets/png.hpp>
#include <retroraster/core/file.hpp>

#include "support/shared_data.hpp"

namespace rr::psx {
namespace {

using namespace rr::test;

Tim load_sample(const char* name) {
    return Tim::load(shared_path("assets/tim") / name);
}

/// The mean difference from the same picture as a PNG, over the channels of pixels that both show.
double difference_from_png(const Tim& tim) {
    const Image<Rgba8> png = load_png(shared_path("assets/tim/image.png"));
    const Image<Rgba8> image = tim.to_rgba();
    REQUIRE(image.size() == png.size());
    int sum = 0;
    int shown = 0;
    for (std::size_t i = 0; i < png.pixels().size(); ++i) {
        const Rgba8 a = image.pixels()[i];
        const Rgba8 b = png.pixels()[i];
        if (a.a == 255 && b.a == 255) {
            sum += std::abs(a.r - b.r) + std::abs(a.g - b.g) + std::abs(a.b - b.b);
            ++shown;
        }
    }
    REQUIRE(shown > 2500);
    return sum / (3.0 * shown);
}

TEST_CASE("real TIMs of every depth show the picture that they were made from" * needs_shared("assets/tim")) {
    // Five bits a channel are 8 values apart, and 16 colours can be twice as coarse.
    CHECK(difference_from_png(load_sample("24bpp.tim")) < 1);
    CHECK(difference_from_png(load_sample("16bpp.tim")) < 4);
    CHECK(difference_from_png(load_sample("8bpp.tim")) < 4);
    CHECK(difference_from_png(load_sample("4bpp.tim")) < 8);
}

TEST_CASE("a real TIM without quirks is written back byte for byte" * needs_shared("assets/tim")) {
    CHECK(load_sample("8bpp.tim").serialize() == read_file(shared_path("assets/tim/8bpp.tim")));
}

TEST_CASE("a real TIM names its page and palette" * needs_shared("assets/tim")) {
    CHECK(load_sample("4bpp.tim").texture().page == TexturePage{{960, 0}, TextureDepth::bits4, {640, 65}});
}

}  // namespace
}  // namespace rr::psx
