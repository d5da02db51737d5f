#pragma once

// The island's solid things, with their shading, shadows and lamps.

#include <retroraster/classic/toon_ramp.hpp>

#include "scenes/island/moment.hpp"
#include "scenes/island/world/life.hpp"

namespace gallery::island {

class Stage {
public:
    /// `land` must outlive it.
    explicit Stage(const Land& land);

    /// It comes first in a frame.
    void update(const Moment& now);

    void draw_silhouettes(const Moment& now);
    void draw_terrain(const Moment& now);
    /// The pale water off the beach, and the baked shade of the palms.
    void draw_stains(const Moment& now);
    void draw_cast_shadows(const Moment& now) const;
    void draw_blob_shadows(const Moment& now);
    void draw_lamplight(const Moment& now);
    void draw_actors(const Moment& now, const rr::fx::Sea& sea);
    /// The beacon's beams and the lamps' haloes.
    void draw_glows(const Moment& now);

private:
    /// Empties `scene_`, and gives it the moment's camera, light and fog.
    void begin_scene(const Moment& now);
    void draw_shaded(const Moment& now);

    const Land& land_;
    Scenery scenery_;
    Life life_;
    rr::Texture sand_;
    rr::Texture grass_;
    rr::Texture rock_;
    rr::Material halo_;
    rr::Mesh beams_;
    std::array<Hop, 3> puffins_{};
    rr::Light key_;

    rr::Scene scene_;
    rr::Scene caster_;
    rr::fx::ToonRamp toon_;
    rr::fx::CastShadows cast_shadows_;
    rr::fx::BlobShadows blob_shadows_;
    rr::fx::LightVolumes light_volumes_;
};

}  // namespace gallery::island
