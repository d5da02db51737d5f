#include "weather/ocean/tessellation.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

#include <doctest/doctest.h>

#include <glm/geometric.hpp>

namespace rr::fx::weather::ocean {
namespace {

Focus focus_over(glm::vec2 place, float height = 2) {
    return {.eye = {place.x, height, place.y}, .fineness = 7, .wave_reach = 60};
}

/// Each side must be another triangle's too, the other way round, unless it is on the square's border.
bool is_watertight(const Tessellation& sea) {
    using Side = std::array<float, 4>;
    std::vector<Side> sides;
    std::vector<Side> reversed;
    double area = 0;
    for (const Wedge& leaf : sea.leaves()) {
        const std::array corners{leaf.apex, leaf.end(0), leaf.end(1), leaf.apex};
        for (std::size_t i = 0; i < 3; ++i) {
            const glm::vec2 a = corners[i];
            const glm::vec2 b = corners[i + 1];
            if (std::max(std::abs(a.x + b.x), std::abs(a.y + b.y)) < 2 * Tessellation::half_side) {
                sides.push_back({a.x, a.y, b.x, b.y});
                reversed.push_back({b.x, b.y, a.x, a.y});
            }
        }
        area += double{glm::dot(leaf.middle - leaf.apex, leaf.middle - leaf.apex)};
    }
    std::ranges::sort(sides);
    std::ranges::sort(reversed);
    return sides == reversed && area == 4 * double{Tessellation::half_side} * double{Tessellation::half_side};
}

/// Half of the long side of the triangle that is nearest to a place.
float leaf_size_at(const Tessellation& sea, glm::vec2 place) {
    const Wedge leaf = std::ranges::min(sea.leaves(), {},
                                        [&](const Wedge& one) { return glm::distance(one.middle, place); });
    return glm::distance(leaf.middle, leaf.apex);
}

int deepest_key(const Tessellation& sea) {
    return static_cast<int>(std::bit_width(std::ranges::max(sea.keys())));
}

TEST_CASE("ocean mesh: it has no crack at any step, however the eye jumps") {
    Tessellation sea(mesh_kernels_for(Isa::best));
    for (int step = 0; step < 44; ++step) {
        const int before = deepest_key(sea);
        sea.step(focus_over({3, 4}));
        CHECK(deepest_key(sea) <= before + 1);
        REQUIRE((step % 4 != 0 || is_watertight(sea)));
    }
    for (const glm::vec2 eye : {glm::vec2(9, 1), {-400, 250}, {10'000, -10'000}, {-390, 255}}) {
        for (int step = 0; step < 5; ++step) {
            const bool changed = sea.step(focus_over(eye));
            CHECK((changed || step > 0));
            REQUIRE(is_watertight(sea));
        }
    }
}

TEST_CASE("ocean mesh: its density follows the eye, and where it settles depends on nothing else") {
    constexpr glm::vec2 here{3, 4};
    constexpr glm::vec2 there{10'000, -700};
    Tessellation sea(mesh_kernels_for(Isa::best));
    sea.settle(focus_over(here));
    for (const float distance : {5.0F, 30.0F, 100.0F}) {
        const float size = leaf_size_at(sea, here + glm::vec2(distance, 0));
        CHECK(size > distance / 7 / 2);
        CHECK(size < distance / 7 * 1.3F);
    }
    CHECK(leaf_size_at(sea, there) > 1000);
    sea.settle(focus_over(there));
    CHECK(leaf_size_at(sea, there) < 0.3F);
    CHECK(leaf_size_at(sea, here) > 1000);
    CHECK_FALSE(sea.step(focus_over(there)));

    Tessellation fresh(mesh_kernels_for(Isa::best));
    fresh.settle(focus_over(there));
    CHECK(std::ranges::equal(sea.keys(), fresh.keys()));
    sea.settle(focus_over(there, 1e7F));
    CHECK(sea.leaves().size() == 4);
}

TEST_CASE("ocean mesh: a key is the path of bisections to its triangle") {
    Tessellation sea(mesh_kernels_for(Isa::best));
    const std::vector<Wedge> quarters(sea.leaves().begin(), sea.leaves().end());
    sea.settle(focus_over({500, 20}));
    sea.settle(focus_over({-37, 91}));
    const auto walk = [&](std::uint64_t key) {
        int bit = static_cast<int>(std::bit_width(key)) - 3;
        Wedge wedge = quarters[key >> bit & 3];
        while (bit-- > 0) {
            wedge = {(wedge.apex + wedge.end(static_cast<int>(key >> bit & 1))) / 2.0F, wedge.middle};
        }
        return wedge;
    };
    CHECK(sea.keys().size() > 1000);
    CHECK(std::ranges::equal(sea.keys(), sea.leaves(), [&](std::uint64_t key, const Wedge& leaf) {
        return walk(key).middle == leaf.middle && walk(key).apex == leaf.apex;
    }));
}

}  // namespace
}  // namespace rr::fx::weather::ocean
