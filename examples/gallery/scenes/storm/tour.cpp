#include "scenes/storm/tour.hpp"

#include "scenes/storm/art/house.hpp"
#include "scenes/storm/world/land.hpp"
#include "scenes/storm/world/village.hpp"

namespace gallery::storm {
namespace {

/// A time and an hour. Afternoon, dusk and dawn linger, and the small hours rush by.
constexpr auto clock_marks = std::to_array<vec2>({{0, 12},
                                                  {30, 13.4F},
                                                  {80, 15},
                                                  {108, 16.3F},
                                                  {122, 17.5F},
                                                  {135, 18.4F},
                                                  {140, 19},
                                                  {146, 21.5F},
                                                  {182, 27},
                                                  {189, 30},
                                                  {193, 30.65F},
                                                  {196, 31},
                                                  {202, 32},
                                                  {214, 33},
                                                  {226, 34.2F},
                                                  {240, 36}});

/// A time, and the x and z that the figure has reached by then.
constexpr auto footsteps = std::to_array<vec3>({
    {0, -21, -0.7F},      {11, -34, 0.8F},       {18, -41.5F, 4},      {20, -42.4F, 4.8F},
    {27, -42.4F, 4.8F},   {33, -46.6F, 5.6F},    {41, -46.6F, 5.6F},   {42.5F, -46.6F, 6.6F},
    {48, -41.5F, 6.2F},   {90.5F, -41.5F, 6.2F}, {95.5F, -36, 1.4F},   {103.6F, -22, -0.5F},
    {111, -10, 0.2F},     {116, -2.4F, 0.1F},    {118.2F, 0, 0},       {119.4F, 1, 0.8F},
    {120.8F, 1.3F, 2.2F}, {121.8F, 0.7F, 2.4F},  {217.5F, 0.7F, 2.4F}, {219.6F, 1, 0.5F},
    {220.8F, 0, 0.1F},    {223.2F, -2.4F, 0.1F}, {240, -21, -0.7F},
});

float within_lap(double time) {
    return static_cast<float>(time - std::floor(time / tour_seconds) * tour_seconds);
}

/// Between the two marks whose x are on each side of `time`.
template <typename Mark, std::size_t Count>
Mark mark_at(const std::array<Mark, Count>& marks, float time) {
    const Mark* const next = std::find_if(&marks[1], &marks.back(), [&](Mark mark) { return mark.x > time; });
    const Mark last = *(next - 1);
    return glm::mix(last, *next, std::clamp((time - last.x) / (next->x - last.x), 0.0F, 1.0F));
}

/// Metres that she has walked in this lap.
float walked_by(float time) {
    float metres = 0;
    for (std::size_t leg = 1; leg < footsteps.size(); ++leg) {
        const vec3 step = footsteps[leg] - footsteps[leg - 1];
        metres += glm::length(vec2(step.y, step.z)) *
                  std::clamp((time - footsteps[leg - 1].x) / step.x, 0.0F, 1.0F);
    }
    return metres;
}

/// Her x and z, with the corners rounded, and her strides since the lap began. A lap has a whole number.
vec3 walker_at(float time) {
    const float lap_metres = walked_by(tour_seconds);
    const float lap_strides = std::floor(lap_metres / Figure::stride_length + 0.5F);
    constexpr int samples = 9;
    vec3 sum(0);
    for (int sample = 0; sample < samples; ++sample) {
        const float then = time + ratio(sample, samples - 1) - 0.5F;
        const float now = within_lap(double{then});
        const vec3 mark = mark_at(footsteps, now);
        sum += vec3(mark.y, mark.z,
                    (walked_by(now) / lap_metres + (then - now) / float{tour_seconds}) * lap_strides);
    }
    return sum / float{samples};
}

float floor_height(vec2 place) {
    return math::lerp(ground_height(place), porch_level,
                      std::clamp(1 + place.x / (steps_reach + 0.2F), 0.0F, 1.0F));
}

TimedWaypoint shot(float time, vec3 eye, vec3 target) {
    const Pose pose = Pose::looking(eye, target);
    return {time, eye, pose.yaw * 360 / full_turn, pose.pitch * 360 / full_turn};
}

auto plan_shots() {
    const auto figure = [](float time, float height) {
        return stroll_at(double{time}).place.position + upwards * height;
    };
    const vec3 hero(1.75F, porch_level + 1.55F, 0);
    const vec3 windscreen = on_ground({-7.3F, 3}, 1.4F);
    return std::to_array<TimedWaypoint>({
        {0, hero, -88, 1},
        {5, hero - x_axis * 0.8F, -88, 1},
        {11, on_ground({-4, 0.2F}, 1.7F), -80, 4},
        {17, on_ground({-14, 1}, 1.6F), -58, 8},  // The houses.
        {24, on_ground({-29, 0.4F}, 1.6F), -82, 4},
        {27, {-36.5F, 2, 1.6F}, -96, 2},
        {31, {-40.4F, 1.6F, 5.2F}, -88, 0},  // She wades into the surf.
        {35, {-42.8F, 1.25F, 7.6F}, -68, -1},
        {40, {-45.4F, 1.2F, 9.2F}, -30, 0},
        {46, {-49, 9, 15}, -30, -4},  // A cloud's shadow crosses the lagoon.
        {51, {-48, 8, 11}, -56, -3},
        {57, {-54.5F, 3.6F, 4.6F}, -62, 4},  // The squall takes the peaks.
        {62, {-63, 2.7F, 5.5F}, 6, 3},
        {66, {-67, 2.7F, 4.6F}, 68, 4},  // The village, from the jetty's end.
        {74, {-61, 2.5F, 3.6F}, 84, 5},
        {81, {-52, 2.2F, 3.8F}, 98, 7},  // The palms bow.
        shot(86, {-44.6F, 1.75F, 5.2F}, figure(86, 1.55F)),
        shot(89, figure(89, 1.42F) + vec3(-1.05F, 0, -0.3F), figure(89, 1.42F)),  // She is soaked.
        {92, {-42.2F, 1.8F, 5}, 88, 2},
        {97, on_ground({-38, 2}, 1.5F), 80, 4},
        {101.5F, on_ground({-29, 0.9F}, 2.3F), 86, 4},
        {105.3F, on_ground({-17.8F, 0}, 2.9F), 72, 2},
        {108.5F, on_ground({-13.6F, -3.4F}, 3.8F), 52, -4},  // A tin roof.
        {110.5F, on_ground({-11.2F, -3.4F}, 3.7F), 84, -7},
        {113, on_ground({-8, -3.2F}, 2.9F), 168, -9},
        shot(115.5F, on_ground({-4.8F, -2}, 2.1F), windscreen - x_axis * 1.6F),
        shot(119.5F, on_ground({-4.7F, 1.6F}, 1.6F), windscreen),  // The wipers.
        shot(122, on_ground({-5.1F, 2.3F}, 1.55F), windscreen),
        {127, on_ground({-2.2F, 0.4F}, 1.9F), -95, 0},
        {132, hero - x_axis * 0.3F, -89, 2},  // The rain, from the dry porch.
        {140, hero + vec3(0.15F, -0.1F, 0), -90, 3},
        {147, hero + vec3(0.02F, -0.15F, 0), -90, 3},  // The bolt beyond the jetty.
        {150, hero + vec3(-0.6F, -0.15F, 0), -89, 3},
        {156, on_ground({-3.6F, -0.5F}, 0.8F), -87, 5},  // The lamps in the puddles.
        {162, on_ground({-10.5F, -0.7F}, 0.8F), -84, 6},
        {169, on_ground({-23, -0.2F}, 1.2F), -88, 7},
        {176, on_ground({-35, 1.6F}, 1.5F), -94, 9},  // Lightning offshore.
        {183, {-42, 1.8F, 2.6F}, -92, 9},
        {189, {-47.5F, 1.7F, 3.2F}, -25, 13},
        {195, {-51, 1.7F, 3.2F}, 68, 7},
        {201, {-46.5F, 1.6F, 3}, 88, 8},  // The sun comes up through the fog.
        {206, {-41, 1.9F, 1.6F}, 98, 10},
        {209.5F, {-38, 1.9F, 0.9F}, 104, 10},
        {213.3F, {-39, 2.1F, 1.9F}, -174, 5},
        {217, {-40, 2.2F, 2.4F}, -90, 5},  // The peaks stand in the mist.
        {221, {-37, 2.4F, 1.4F}, -83, 5},
        {226, on_ground({-24, 0.6F}, 1.7F), -86, 4},
        {230.5F, on_ground({-10, 1.1F}, 1.6F), -84, 2},  // She passes.
        {234, on_ground({-2.8F, 0.3F}, 1.8F), -86, 1},
        {237.5F, hero - x_axis * 0.7F, -87, 1},
    });
}

}  // namespace

double tour_hour(double time) {
    return std::floor(time / tour_seconds) * 24 + double{mark_at(clock_marks, within_lap(time)).y};
}

Pose tour_pose(double time) {
    static const auto shots = plan_shots();
    return flying(shots, tour_seconds, time);
}

Stroll stroll_at(double time) {
    const float now = within_lap(time);
    const vec3 walker = walker_at(now);
    const vec2 place(walker);
    const vec2 velocity = vec2(walker_at(now + 0.3F) - walker_at(now - 0.3F)) / 0.6F;
    const float vigour = std::min(glm::length(velocity) / 0.8F, 1.0F);
    const vec2 at_rest(-0.25F, -0.1F);
    return {{raised(place, floor_height(place)), rr::facing(raised(velocity + at_rest * (1 - vigour), 0))},
            {walker.z, vigour}};
}

}  // namespace gallery::storm
