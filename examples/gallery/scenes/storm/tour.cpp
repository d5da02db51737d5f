#include "scenes/storm/tour.hpp"

#include "scenes/storm/art/house.hpp"
#include "scenes/storm/world/land.hpp"
#include "scenes/storm/world/village.hpp"

namespace gallery::storm {
namespace {

/// A time and an hour. Afternoon and night linger, and the small hours rush by.
constexpr auto clock_marks = std::to_array<vec2>({{0, 12},
                                                  {30, 13.6F},
                                                  {80, 15.2F},
                                                  {108, 16.6F},
                                                  {116, 17.6F},
                                                  {124, 19.2F},
                                                  {144, 27.5F},
                                                  {151, 30.2F},
                                                  {162, 32},
                                                  {180, 36}});

/// A time, and the x and z that the figure has reached by then.
constexpr auto footsteps = std::to_array<vec3>({
    {0, 1.2F, 2.5F},    {43, 1.2F, 2.5F},  {45, 1.2F, 0.5F},     {46.2F, 0, 0.1F},     {48.5F, -2.4F, 0.1F},
    {62, -21, -0.7F},   {72, -35, 0.6F},   {78, -42.5F, 3},      {84, -49, 4.6F},      {86.5F, -49.6F, 6.2F},
    {89, -47.6F, 6.6F}, {94, -42, 3.6F},   {99, -35, 0.7F},      {109, -21, -0.7F},    {122.5F, -2.4F, 0.4F},
    {124.8F, 0, 0.3F},  {126, 1.1F, 0.7F}, {127.6F, 1.9F, 2.4F}, {128.6F, 1.5F, 2.8F}, {129.4F, 1.2F, 2.5F},
    {180, 1.2F, 2.5F},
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

/// With the corners rounded.
vec2 walker_at(float time) {
    vec3 sum(0);
    for (const float shift : {-0.4F, -0.2F, 0.0F, 0.2F, 0.4F}) {
        sum += mark_at(footsteps, time + shift);
    }
    return vec2(sum.y, sum.z) / 5.0F;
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
    const vec3 windscreen = on_ground({-7.4F, 3}, 1.35F);
    return std::to_array<TimedWaypoint>({
        {0, hero, -88, 1},
        {6, hero - x_axis * 0.5F, -88, 1},
        {13, on_ground({-3.6F, 0.2F}, 1.8F), -78, 5},
        {20, on_ground({-13.5F, 1}, 1.6F), -52, 9},  // The houses.
        {27, on_ground({-28, 0.8F}, 1.7F), -84, 5},
        {33, {-41, 2.4F, -0.4F}, -88, 3},  // The jetty, as mist takes the headland.
        {41, {-53, 2.3F, -0.2F}, -76, 3},
        {47, {-59, 2.2F, 3.5F}, 0, 2},
        {53, {-53, 1.9F, 6}, 68, 5},  // The village comes out of the fog.
        {62, on_ground({-40, 2.6F}, 1.5F), 80, 5},
        shot(69, on_ground({-34.6F, 1.7F}, 1.45F), figure(69, 1.35F)),
        shot(71, figure(71, 1.5F) + vec3(-1.3F, 0, 0.8F), figure(71, 1.4F)),
        shot(73.5F, figure(73.5F, 1.45F) + vec3(-0.4F, 0, 0.85F), figure(73.5F, 1.38F)),
        shot(76, figure(76, 1.45F) + vec3(-0.5F, 0, 1.5F), figure(76, 1.3F)),
        shot(79, {-43.2F, 1.6F, 6}, figure(79, 1.2F)),
        shot(85, {-45.4F, 1.1F, 6.6F}, figure(85, 1.3F)),  // She wades.
        shot(92, {-41.4F, 1.3F, 6.4F}, figure(92, 1)),
        {97, on_ground({-33, 3}, 1.5F), 15, 5},
        {102, on_ground({-19, 0.6F}, 1.6F), 98, 4},
        shot(106, on_ground({-9.4F, -0.4F}, 1.6F), windscreen - x_axis * 1.2F),
        shot(110, on_ground({-5.7F, 1.8F}, 1.6F), windscreen),  // The van.
        shot(114, on_ground({-5.7F, 2.6F}, 1.55F), windscreen),
        {119, on_ground({-3.5F, 1.8F}, 1.3F), -84, 0},
        {123, on_ground({-3.1F, 1.5F}, 1.1F), -80, 1},
        {127, on_ground({-2.9F, -0.3F}, 0.75F), -80, 2},  // The puddles.
        {132, on_ground({-2.6F, -0.4F}, 0.9F), -82, 3},
        {139, hero - x_axis * 1.3F, -88, 1},
        {146, hero - x_axis * 0.1F, -89, 1},
        {152, hero + vec3(0, 0, 0.2F), -112, 0},
        shot(158, hero + vec3(-0.9F, -0.1F, 0.5F), figure(158, 1.25F)),  // She dries.
        shot(164, hero + vec3(-1.1F, -0.15F, 0.7F), figure(164, 1.25F)),
        {173, hero, -104, 1},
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
    const vec2 place = walker_at(now);
    const vec2 velocity = (walker_at(now + 0.3F) - walker_at(now - 0.3F)) / 0.6F;
    const float vigour = std::min(glm::length(velocity) / 1.3F, 1.0F);
    const vec2 at_rest(-0.1F, -0.1F);
    return {{raised(place, floor_height(place)), rr::facing(raised(velocity + at_rest * (1 - vigour), 0))},
            {now * 1.38F / Figure::stride_length, vigour}};
}

}  // namespace gallery::storm
