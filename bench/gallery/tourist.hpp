#pragma once

#include <memory>

#include "frame/scene.hpp"

namespace rr::bench {

/// How many places of a tour are timed.
inline constexpr int tour_stops = 12;
/// The slow measurements visit every third, which on the island are day, evening, night and rain.
inline constexpr int sparse_stride = 3;

/// A scene as it starts: with every technique on, in its usual form.
struct Tourist {
    Tourist(const gallery::SceneInfo& of, Size size, const Execution& execution)
        : info(of), scene(of.create(size, execution)), settings(of.switches, of.parameters) {}

    void draw_at(double time) const { scene->draw(time, scene->tour(time), settings); }

    void draw(int stop, int step) const {
        draw_at(info.tour_seconds * (stop + 0.5) / tour_stops + step * gallery::step_seconds);
    }

    /// Two frames at each stop, so that not every frame follows a jump in time.
    void draw_tour(int stride) const {
        for (int stop = 0; stop < tour_stops; stop += stride) {
            draw(stop, 0);
            draw(stop, 1);
        }
    }

    const gallery::SceneInfo& info;
    std::unique_ptr<gallery::Scene> scene;
    gallery::Settings settings;
};

}  // namespace rr::bench
