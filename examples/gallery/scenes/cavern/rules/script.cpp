#include "scenes/cavern/rules/script.hpp"

namespace gallery::cavern {
namespace {

/// The lap is played from a standstill, which is this many seconds before time 0.
constexpr float lead_in = 1.5F;

struct Errand {
    enum class Jump : std::uint8_t { never, at_once, at_edge };

    float time;  ///< When it begins. The robot waits at its goal for the next.
    vec3 goal;
    float effort = 0.5F;
    Jump jump = Jump::never;
};

std::vector<Errand> plan_errands(const Level& level) {
    using enum Errand::Jump;
    const vec3 home{-2.5F, ledge_height, 5.7F};
    const vec3 ladder_top = level.ladder.foot - at_height(level.ladder.outwards, 0) * 0.9F;
    std::vector<Errand> errands{
        {-lead_in, home},
        {-1.3F, {-0.8F, 0, 7.3F}, 0.35F},
        {2.2F, {-0.68F, 0, 7.44F}, 0.3F, at_once},
        {3.6F, {-3.9F, 0, 6.7F}},
        {6.2F, {-3.6F, 0, 6.9F}, 0.3F, at_once},
        {7.4F, Bridge::point(-0.8F)},
        {9.3F, Bridge::point(6.7F)},
        {14.4F, Bridge::point(8.2F), 0.65F, at_once},
        {15.2F, Bridge::point(17.2F)},
        {22, Bridge::point(17, -0.2F), 0.3F, at_once},
        {23.4F, {4.9F, 0, -8.9F}},
    };
    float time = 26.5F;
    for (const vec3 stone : level.stones) {
        errands.push_back({time, stone, 0.9F, at_edge});
        time += 1.6F;
    }
    errands.insert(errands.end(), {{36.5F, ladder_top, 0.55F},
                                   {42.5F, {-6.5F, 0, 1}, 0.35F},
                                   {44.5F, {-6.55F, 0, 0.92F}, 0.3F, at_once},
                                   {46.5F, {-7, 0, 2.6F}},
                                   {48.5F, {-6.8F, 0, 5.8F}, 0.8F, at_edge},
                                   {51, {-4.6F, 0, 8.4F}},
                                   {53.6F, {-3.3F, 0, 6.6F}},
                                   {55.6F, home}});
    return errands;
}

Intent intent_for(const Errand& errand, bool beginning, const Walker& walker, const Level& level) {
    const vec3 feet = walker.stance().feet;
    const vec2 way = on_map(errand.goal - feet);
    const float distance = glm::length(way);
    if (distance < 0.04F) {
        return {};
    }
    const vec2 direction = way / distance;
    const Slab* const ahead = level.under(feet + at_height(direction * 0.15F, 0.1F));
    const bool at_edge =
        walker.footing() == Walker::Footing::ground && (ahead == nullptr || ahead->top.y < feet.y - 1);
    return {.move = direction * std::min(errand.effort, distance * 1.6F),
            .jump = (errand.jump == Errand::Jump::at_once && beginning) ||
                    (errand.jump == Errand::Jump::at_edge && at_edge)};
}

}  // namespace

Script::Script(const Level& level)
    : ticks_(static_cast<std::size_t>(nearest(float{lap_seconds} / tick_seconds))) {
    const std::vector<Errand> errands = plan_errands(level);
    Walker walker({.feet = errands.front().goal});
    // The second lap starts just as the first ends, and so as it will itself end.
    for (int lap = 0; lap < 2; ++lap) {
        std::size_t current = 0;
        for (std::size_t tick = 0; tick < ticks_.size(); ++tick) {
            const float time = static_cast<float>(tick) * tick_seconds - lead_in;
            const bool beginning = current + 1 < errands.size() && time >= errands[current + 1].time;
            current += beginning ? 1 : 0;
            walker.tick(level, intent_for(errands[current], beginning, walker, level));
            ticks_[tick] = walker.stance();
        }
    }
}

Stance Script::at(double time) const {
    const double laps = (time + lead_in) / lap_seconds;
    const double place = (laps - std::floor(laps)) * static_cast<double>(ticks_.size());
    const auto tick = static_cast<std::size_t>(place);
    return blend(ticks_[tick % ticks_.size()], ticks_[(tick + 1) % ticks_.size()],
                 static_cast<float>(place - std::floor(place)));
}

}  // namespace gallery::cavern
