#include <retroraster/testing/compare.hpp>
#include <retroraster/testing/doctest.hpp>

#include "support/errors.hpp"

namespace rr {
namespace {

/// Two pictures that are 2, 3 and 9 levels apart in three pixels; the last is in alpha.
struct NearPictures {
    NearPictures() {
        actual(6, 0).r += 2;
        actual(5, 1).b -= 3;
        actual(2, 3).a -= 9;
    }

    Image<Rgba8> expected{{8, 4}, {200, 100, 40}};
    Image<Rgba8> actual = expected;
};

TEST_CASE_FIXTURE(NearPictures, "a comparison gives the count, the first pixel and the largest difference") {
    const PixelComparison comparison = compare_pixels(actual, expected);
    CHECK_FALSE(comparison.matches());
    CHECK(comparison.count == 3);
    CHECK(comparison.largest == 9);
    REQUIRE(comparison.first == PixelMismatch{{6, 0}, {202, 100, 40}, {200, 100, 40}});
    CHECK(describe(comparison) == "3 of 32 pixels differ, by up to 9 in a channel; the first is at (6, 0)");
    CHECK(describe(*comparison.first) == "rgba(202, 100, 40, 255) instead of rgba(200, 100, 40, 255)");

    CHECK(compare_pixels(expected, expected).matches());
    CHECK_FALSE(compare_pixels(expected, expected).first);
}

TEST_CASE_FIXTURE(NearPictures, "both limits of a tolerance are included in it") {
    CHECK(compare_pixels(actual, expected, {.levels = 9}).matches());
    CHECK_FALSE(compare_pixels(actual, expected, {.levels = 8}).matches());
    CHECK(compare_pixels(actual, expected, {.pixels = 3}).matches());
    CHECK_FALSE(compare_pixels(actual, expected, {.pixels = 2}).matches());
    CHECK_FALSE(compare_pixels(actual, expected, {.levels = 2, .pixels = 1}).matches());
    CHECK(compare_pixels(actual, expected, {.levels = 2}).first->position == Point{5, 1});
    CHECK_SAME_PIXELS(actual, expected, {.levels = 2, .pixels = 2});
    CHECK_SAME_PIXELS(actual, expected, {.levels = 3, .ignore_alpha = true});

    CHECK_REFUSED(compare_pixels(actual, expected, {.levels = 256}), "levels");
    CHECK_REFUSED(compare_pixels(actual, expected, {.levels = -1}), "levels");
    CHECK_REFUSED(compare_pixels(actual, expected, {.pixels = -1}), "pixels");
}

TEST_CASE_FIXTURE(NearPictures, "a comparison of views sees only their pixels") {
    const Rect clean{0, 0, 5, 3};
    CHECK_SAME_PIXELS(actual.view().crop(clean), Image<Rgba8>(clean.size(), expected(0, 0)));
    const Rect corner{4, 1, 8, 4};
    CHECK(compare_pixels(actual.view().crop(corner), expected.view().crop(corner)).first->position ==
          Point{1, 0});
}

TEST_CASE("pictures of different sizes match within no tolerance") {
    const Image<Rgba8> wide({8, 4});
    const Image<Rgba8> tall({4, 8});
    const PixelComparison comparison = compare_pixels(wide, tall, {.levels = 255, .pixels = 1000});
    CHECK_FALSE(comparison.matches());
    CHECK(describe(comparison) == "the sizes differ: 8x4 instead of 4x8");
    CHECK_REFUSED(mark_differences(wide, tall), "8x4");
}

TEST_CASE_FIXTURE(NearPictures, "the pixels that are marked are those that count") {
    Image<Rgba8> marked(actual.size(), {55, 55, 55});
    marked(5, 1) = marked(2, 3) = {255, 0, 255};
    CHECK(mark_differences(actual, expected, {.levels = 2}) == marked);
}

}  // namespace
}  // namespace rr
