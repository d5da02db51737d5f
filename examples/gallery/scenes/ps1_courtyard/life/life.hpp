#pragma once

#include "scenes/ps1_courtyard/life/specks.hpp"
#include "scenes/ps1_courtyard/render/composer.hpp"
#include "scenes/ps1_courtyard/world/world.hpp"

namespace gallery::courtyard {

/// The parts of the courtyard that move.
class Life {
public:
    Life(const Site& site, rr::Isa isa);

    void add_to(Composer& composer, float time);
    /// The shadows that the flames cast from the columns.
    void add_shadows(Composer& composer, float time);

private:
    void add_flames(Composer& composer, float time);
    void add_orb(Composer& composer, float time);
    void add_hoops(Composer& composer, float time);
    void add_banners(Composer& composer, float time);
    void add_moth(Composer& composer, float time);
    /// Adds `quads_`, and empties it.
    void flush(Composer& composer, const Finish& finish);

    const Textures& textures_;
    Fixtures fixtures_;
    Specks specks_;
    rr::Mesh glow_ = make_glow();
    rr::MeshData ball_;
    Quads quads_;
    std::vector<rr::Billboard> cards_;
};

}  // namespace gallery::courtyard
