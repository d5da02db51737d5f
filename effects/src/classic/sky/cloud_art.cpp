#include "classic/sky/cloud_art.hpp"

namespace rr::fx::air {
namespace {

constexpr Size strip_size{1024, 256};
constexpr Size card_size{512, 128};

/// A tower, with lower and lower billows before it on alternate sides.
void paint_cumulus(CloudPainter& painter, glm::vec2 foot, glm::vec2 extent, float lobe) {
    Random& random = painter.random();
    float side = random.below(2) == 0 ? -1.0F : 1.0F;
    painter.billow(foot, {extent.x * 0.5F, extent.y}, lobe, lobe > 20);
    struct Tier {
        float aside;
        float height;
    };
    for (const Tier tier : {Tier{0.36F, 0.66F}, {0.4F, 0.5F}, {0.7F, 0.34F}, {0.05F, 0.3F}}) {
        const float aside = side * tier.aside * random.between(0.85F, 1.15F);
        painter.billow(foot + glm::vec2(aside * extent.x, 0), extent * glm::vec2(0.44F, tier.height),
                       lobe * (0.4F + 0.65F * tier.height), lobe * tier.height > 15);
        side = -side;
    }
}

CloudSheet paint_towers(Random seeded) {
    CloudPainter painter(strip_size, seeded);
    Random& random = painter.random();
    const float start = random.between(0, 1024);
    paint_cumulus(painter, {start, 0}, {200, random.between(170, 195)}, 33);
    paint_cumulus(painter, {start + random.between(480, 560), 0}, {150, 120}, 25);
    return painter.finish(64);
}

CloudSheet paint_banks(Random seeded) {
    CloudPainter painter(strip_size, seeded);
    Random& random = painter.random();
    for (int bank = 0; bank < 3; ++bank) {
        const float middle = static_cast<float>(bank) * 341 + random.between(0, 110);
        const glm::vec2 extent{random.between(95, 135), random.between(52, 80)};
        paint_cumulus(painter, {middle, 0}, extent, 18);
    }
    return painter.finish(64);
}

CloudSheet paint_shoals(Random seeded) {
    CloudPainter painter(strip_size, seeded);
    Random& random = painter.random();
    for (int shoal = 0; shoal < 7; ++shoal) {
        const float middle = static_cast<float>(shoal) * 146 + random.between(0, 70);
        const glm::vec2 extent{random.between(45, 85), random.between(18, 32)};
        painter.billow({middle, 0}, extent, 11);
    }
    return painter.finish(64);
}

CloudSheet paint_card(Random seeded, float hand) {
    CloudPainter painter(card_size, seeded);
    Random& random = painter.random();
    constexpr glm::vec2 foot{256, 14};
    const float curl = random.between(22, 28);
    painter.wisp(foot + glm::vec2(hand * 40, 0), hand * random.between(130, 165), 19, curl);
    painter.wisp(foot - glm::vec2(hand * 40, 0), -hand * 205, 16, 0);
    painter.billow(foot, {100, random.between(80, 100)}, 36);
    painter.billow(foot - glm::vec2(hand * 70, 0), {85, random.between(44, 56)}, 25);
    return painter.finish(16);
}

CloudSheet paint_streamer(Random seeded, float hand) {
    CloudPainter painter(card_size, seeded);
    constexpr glm::vec2 foot{256, 40};
    painter.wisp(foot - glm::vec2(40, 0), 285, 20, 0);
    painter.wisp(foot + glm::vec2(40, 0), -285, 20, 0);
    painter.billow(foot + glm::vec2(hand * 25, 0), {115, 52}, 32);
    return painter.finish(16);
}

}  // namespace

std::array<CloudSheet, 3> paint_cloud_strips(std::uint32_t seed) {
    return {paint_shoals({seed, 0}), paint_banks({seed, 1}), paint_towers({seed, 2})};
}

CloudCards paint_cloud_cards(std::uint32_t seed) {
    return {.heaps = {paint_card({seed, 0}, 1), paint_card({seed, 1}, -1), paint_card({seed, 2}, 1),
                      paint_card({seed, 3}, -1)},
            .streamers = {paint_streamer({seed, 4}, 1), paint_streamer({seed, 5}, -1)}};
}

}  // namespace rr::fx::air
