#pragma once

#include <memory>

#include "scenes/gx_lab/studio/stage.hpp"

namespace gallery::lab {

class Specimen {
public:
    virtual ~Specimen() = default;

    /// Draws what it needs as textures, before the poster covers it. The porthole is at the top left of the
    /// EFB, and has the same size in every frame.
    virtual void prepare(Stage& /*stage*/) {}
    /// The depth test keeps it inside its porthole: the paper is at the near plane.
    virtual void draw(Stage& stage) = 0;
};

// lighting.cpp
std::unique_ptr<Specimen> make_urchin();
std::unique_ptr<Specimen> make_pufferfish();
std::unique_ptr<Specimen> make_anglerfish();

// texgens.cpp
std::unique_ptr<Specimen> make_nautilus();
std::unique_ptr<Specimen> make_starfish();
std::unique_ptr<Specimen> make_trilobite();

// textures.cpp
std::unique_ptr<Specimen> make_shoal();
std::unique_ptr<Specimen> make_waves();
std::unique_ptr<Specimen> make_moonrise();

// pixels.cpp
std::unique_ptr<Specimen> make_octopus();
std::unique_ptr<Specimen> make_kelp();
std::unique_ptr<Specimen> make_roe();
std::unique_ptr<Specimen> make_diatoms();

// jellyfish.cpp
std::unique_ptr<Specimen> make_jellyfish();

}  // namespace gallery::lab
