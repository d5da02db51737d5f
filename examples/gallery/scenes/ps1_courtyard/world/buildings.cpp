#include "scenes/ps1_courtyard/world/buildings.hpp"

namespace gallery::courtyard {

Buildings::Buildings(const Site& site, rr::Isa isa)
    : chunks_(bake(site.builder.patches(), site.fixtures.flames)), gte_(isa) {
    for (const Chunk& chunk : chunks_) {
        lit_.resize(std::max(lit_.size(), chunk.light.size()));
    }
    colors_.resize(lit_.size());
    gte_.set_light_matrix(psx::Matrix::identity());
    gte_.set_background_color(rr::Rgb8::from_hex(0x242034));
}

void Buildings::add_to(Composer& composer, float time, const Settings& settings) {
    constexpr vec3 sky_light{0.38F, 0.46F, 0.72F};
    constexpr vec3 fire_light{3.0F, 1.62F, 0.42F};
    const vec3 fire = fire_light * settings.value("firelight");
    gte_.set_color_matrix(psx::Matrix::from_columns(to_fixed(sky_light), to_fixed(fire * flicker(0, time)),
                                                    to_fixed(fire * flicker(1, time))));
    const bool lighting = settings.on("lighting");
    for (const Chunk& chunk : chunks_) {
        if (!chunk.faces(composer.view().eye()) || !composer.view().sees(chunk.bounds)) {
            continue;
        }
        rr::Geometry geometry = chunk.quads.geometry();
        if (lighting && !chunk.light.empty()) {
            const std::span lit(lit_.data(), chunk.light.size());
            gte_.light(chunk.light, chunk.tints, lit);
            std::ranges::transform(lit, colors_.begin(),
                                   [](rr::Rgb8 color) { return rr::Rgba8::from_rgb(color); });
            geometry.colors = {colors_.data(), lit.size()};
        }
        composer.add(geometry, chunk.finish);
    }
}

}  // namespace gallery::courtyard
