#pragma once

// The parts of the courtyard that move. All are functions of the time alone.

#include "frame/camera.hpp"
#include "scenes/ps1_courtyard/render/painter.hpp"
#include "scenes/ps1_courtyard/world/world.hpp"

namespace gallery::courtyard {

inline constexpr vec3 flame_color = hex(0xFF9A3C);

/// How brightly a group of flames burns: about 1.
float flicker(int group, float time);

class Life {
public:
    Life(const Textures& textures, Fixtures fixtures);

    void draw(Painter& painter, const Pose& camera, float time);
    /// The shadows that the flames cast from the columns.
    void draw_shadows(Painter& painter, float time);

private:
    struct Moment {
        float time;
        vec3 right;  ///< The camera's axes.
        vec3 up;
        vec3 eye;
    };

    void add_flame(const Flame& flame, int index, const Moment& now);
    void add_spray(float time);
    void add_orb(const Moment& now);
    void add_hoops(float time);
    void add_banner(const BannerPole& pole, float time);
    void add_moth(const Moment& now);
    void add_quad(const Corners& corners, const Texels& texels, vec3 color, const Finish& finish);
    void flush(Painter& painter);

    const Textures& textures_;
    Fixtures fixtures_;
    rr::Image<vec3> sphere_;  ///< Unit vectors by longitude and latitude.
    Mesh mesh_;               ///< Whatever is being drawn.
};

}  // namespace gallery::courtyard
