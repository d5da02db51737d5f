// A pixel test, of a picture that is wrong in one pixel if the environment variable SPOIL is set.

#define DOCTEST_CONFIG_IMPLEMENT_WITH_MAIN
#include <cstdlib>

#include <retroraster/testing/doctest.hpp>

TEST_CASE("the picture is orange") {
    rr::Image<rr::Rgba8> picture({8, 4}, {255, 128, 0});
    if (std::getenv("SPOIL") != nullptr) {
        picture(5, 2) = {};
    }
    CHECK_GOLDEN(picture, "golden/orange.png");
}
