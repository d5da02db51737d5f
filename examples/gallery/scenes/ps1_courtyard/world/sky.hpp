#pragma once

#include <vector>

#include "scenes/ps1_courtyard/render/composer.hpp"
#include "scenes/ps1_courtyard/world/world.hpp"

namespace gallery::courtyard {

/// The backdrop: a dome of shaded polygons, with stars, a moon, clouds and three ranks of hills before it. It
/// is for a camera at the origin, so it turns with the eye but never comes closer.
class Sky {
public:
    explicit Sky(const Textures& textures);

    void add_to(Composer& composer);

private:
    struct Piece {
        Finish finish;
        rr::Mesh mesh;
    };

    std::vector<rr::Mesh> dome_;
    std::vector<Piece> scenery_;  ///< The clouds and hills, from far to near.
    std::vector<rr::Billboard> stars_;
    std::vector<rr::Billboard> stars_in_view_;
    rr::Texture moon_;
    rr::Mesh glow_ = make_glow();
};

}  // namespace gallery::courtyard
