#pragma once

#include <retroraster/classic/heat_haze.hpp>
#include <retroraster/classic/lava.hpp>
#include <retroraster/classic/mist.hpp>
#include <retroraster/classic/screen_haze.hpp>

#include "frame/gx_scene.hpp"
#include "scenes/cavern/rules/level.hpp"

namespace gallery::cavern {

/// The lake and the air over it. Each draw follows its own switches and parameters.
class Heat {
public:
    explicit Heat(const Level& level);

    void draw_lava(const Shot& shot, const rr::fx::Canvas& canvas);
    void draw_mist(const Shot& shot, const rr::fx::Canvas& canvas);
    /// Copies the frame, if either haze will read it.
    void take_grab(const Shot& shot, const rr::fx::Canvas& canvas);
    void draw_local_haze(const Shot& shot, const rr::fx::Canvas& canvas);
    void draw_screen_haze(const Shot& shot, const rr::fx::Canvas& canvas, vec3 player);

    [[nodiscard]] rr::gx::Texture grab_texture() const {
        return grabbed_ ? grab_.color() : rr::gx::Texture{};
    }

private:
    rr::fx::Lava lava_;
    rr::fx::Mist mist_;
    rr::fx::Grab grab_;
    bool grabbed_ = false;
    std::vector<rr::fx::HeatHaze> hazes_;
    rr::fx::ScreenHazeDescription hot_wind_;  ///< Kept, since a copy would allocate its path.
    rr::fx::ScreenHaze screen_haze_;
};

}  // namespace gallery::cavern
