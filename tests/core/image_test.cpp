// Rectangles, images and views.

#include <numeric>

#include <retroraster/core/image.hpp>

#include "support/errors.hpp"
#include "support/random.hpp"

namespace rr {
namespace {

/// Empty and inside-out ones too.
Rect random_rect(test::Random& random) {
    return Rect::at({random.between(-4, 4), random.between(-4, 4)},
                    {random.between(-1, 6), random.between(-1, 6)});
}

int count_points(const auto& holds) {
    int count = 0;
    for (int y = -5; y < 11; ++y) {
        for (int x = -5; x < 11; ++x) {
            count += holds(Point{x, y}) ? 1 : 0;
        }
    }
    return count;
}

Image<int> numbered(Size size) {
    Image<int> image(size);
    std::iota(image.pixels().begin(), image.pixels().end(), 0);
    return image;
}

TEST_CASE("rectangles intersect and overlap as their sets of pixels do") {
    test::Random random(1);
    for (int round = 0; round < 300; ++round) {
        const Rect a = random_rect(random);
        const Rect b = random_rect(random);
        const int shared = count_points([&](Point p) { return a.contains(p) && b.contains(p); });
        CHECK(intersection(a, b).size().area() == shared);
        CHECK(count_points([&](Point p) { return intersection(a, b).contains(p) && a.contains(p); }) ==
              shared);
        CHECK(overlap(a, b) == (shared > 0));
        CHECK((b.empty() || a.contains(b) == (shared == b.width() * b.height())));
    }
}

TEST_CASE("a bounding rectangle ignores empty ones") {
    constexpr Rect some{1, 2, 3, 4};
    CHECK(bounding(some, {-5, 3, 2, 9}) == Rect{-5, 2, 3, 9});
    CHECK(bounding(some, {50, 50, 50, 60}) == some);
    CHECK(bounding({9, 9, -9, -9}, some) == some);
}

TEST_CASE("a new image is filled, and its rows follow one another") {
    Image<int> image({3, 2}, 7);
    image(1, 1) = 9;
    CHECK(std::ranges::equal(image.pixels(), std::vector{7, 7, 7, 7, 9, 7}));
}

TEST_CASE("a cropped view shares the pixels that lie inside the image") {
    Image<int> image = numbered({4, 3});
    const ImageView<int> corner = image.view().crop({2, 1, 10, 10});
    CHECK(corner.size() == Size{2, 2});
    CHECK(&corner(1, 1) == &image(3, 2));
    CHECK(std::ranges::equal(Image<int>(corner).pixels(), std::vector{6, 7, 10, 11}));
    CHECK(image.view().crop({4, 0, 8, 3}).size().empty());
}

TEST_CASE("a view with a negative stride is upside down") {
    const Image<int> image = numbered({2, 3});
    const Image<int> flipped(ImageView<const int>(&image(0, 2), image.size(), -2));
    CHECK(std::ranges::equal(flipped.pixels(), std::vector{4, 5, 2, 3, 0, 1}));
}

TEST_CASE("images of different shapes differ, even with the same pixels") {
    CHECK(numbered({2, 3}) == numbered({2, 3}));
    CHECK(numbered({2, 3}) != numbered({3, 2}));
}

TEST_CASE("an image of negative size is refused") {
    CHECK_REFUSED(Image<int>(Size{-1, -1}), "negative");
}

}  // namespace
}  // namespace rr
