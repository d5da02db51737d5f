#pragma once

// Drawing the gallery's scenes in tests.

#include <algorithm>
#include <iterator>
#include <vector>

#include <retroraster/kit/random.hpp>
#include <retroraster/testing/doctest.hpp>

#include "frame/scene.hpp"

namespace gallery {

using Frame = rr::Image<rr::Rgba8>;

/// The scenes whose pixels are exact, and are the same whatever came before.
inline std::vector<SceneInfo> console_scenes() {
    std::vector<SceneInfo> scenes;
    std::ranges::copy_if(all_scenes(), std::back_inserter(scenes), &SceneInfo::on_console);
    return scenes;
}

/// The last of a few frames, for the techniques that build up over time.
inline Frame play(Scene& scene, const Settings& settings, double start = 1) {
    for (int step = 0; step < 6; ++step) {
        const double time = start + step * step_seconds;
        scene.draw(time, scene.tour(time), settings);
    }
    return Frame(scene.picture(0).pixels);
}

/// With each switch on or off, and each parameter at one of its limits.
inline Settings extreme_settings(const SceneInfo& info, rr::Random& random) {
    Settings settings(info.switches, info.parameters);
    for (const Parameter& parameter : info.parameters) {
        settings.set(parameter.name, random.below(2) == 0 ? parameter.least : parameter.most);
    }
    for (const Switch& which : info.switches) {
        settings.turn(which.name, random.below(2) == 0);
    }
    return settings;
}

/// Times that are spread over a scene's tour, from 1 second in.
inline std::vector<double> tour_moments(const SceneInfo& info) {
    constexpr int count = 20;
    std::vector<double> times(count);
    for (int index = 0; index < count; ++index) {
        times[index] = 1 + info.tour_seconds * index / count;
    }
    return times;
}

/// How many pixels differ by at least one step of 5-bit colour.
inline std::int64_t visible_changes(rr::ImageView<const rr::Rgba8> a, rr::ImageView<const rr::Rgba8> b) {
    return rr::compare_pixels(a, b, {.levels = 7}).count;
}

}  // namespace gallery
