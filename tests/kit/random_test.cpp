#include <retroraster/kit/random.hpp>

#include <array>
#include <set>

#include "support/errors.hpp"

namespace rr::test {
namespace {

TEST_CASE("the generator gives the top halves of SplitMix64's known outputs") {
    rr::Random random(0);
    CHECK(random.next() == 0xE220A839);
    CHECK(random.next() == 0x6E789E6A);
    CHECK(random.next() == 0x06C45D18);
}

TEST_CASE("random choices and fractions are spread evenly") {
    rr::Random random(4);
    std::array<int, 6> faces{};
    std::array<int, 6> spans{};
    for (int roll = 0; roll < 60000; ++roll) {
        ++faces.at(random.below(6));
        ++spans.at(static_cast<int>(random.between(10, 16)) - 10);
    }
    for (int i = 0; i < 6; ++i) {
        CHECK(std::abs(faces[i] - 10000) < 400);  // Over four standard deviations.
        CHECK(std::abs(spans[i] - 10000) < 400);
    }
    CHECK_REFUSED(random.below(0), "at least 1");
}

TEST_CASE("each seed and cell has a sequence of its own") {
    std::set<std::uint32_t> firsts;
    for (int cell = 0; cell < 1000; ++cell) {
        firsts.insert(rr::Random(cell / 100, cell / 10 % 10 - 5, cell % 10 - 5).next());
    }
    CHECK(firsts.size() == 1000);
}

}  // namespace
}  // namespace rr::test
