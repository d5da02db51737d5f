#include <retroraster/atmosphere/atmosphere.hpp>

#include <retroraster/checks.hpp>
#include <retroraster/fail.hpp>

#include "atmosphere/frame/finished_frame.hpp"
#include "atmosphere/frame/stage_parts.hpp"

namespace rr::fx {

Atmosphere::Atmosphere(const AtmosphereDescription& description)
    : stages_(std::make_unique<atmos::Stages>(description)) {}
Atmosphere::Atmosphere(Atmosphere&& other) noexcept = default;
Atmosphere& Atmosphere::operator=(Atmosphere&& other) noexcept = default;
Atmosphere::~Atmosphere() = default;

void Atmosphere::set_quality(Quality quality) {
    stages_->parts().timeline.set_quality(quality);
}

void Atmosphere::set_techniques(const Techniques& techniques) {
    stages_->parts().timeline.set_techniques(techniques);
}

void Atmosphere::set_film(const Film& film) {
    require_within("Film::exposure", film.exposure, -16, 16);
    if (film.colors > OutputColors::psx) {
        fail("Film::colors is {}, which is not an OutputColors", static_cast<int>(film.colors));
    }
    stages_->parts().film = film;
}

void Atmosphere::set_cloud_maps(const CloudMaps& maps) {
    stages_->parts().world.clouds.set_maps(maps);
    cut();
}

void Atmosphere::set_fog_map(const FogMap& map) {
    stages_->parts().world.fog.set_map(map);
}

void Atmosphere::set_terrain(const HeightField& terrain) {
    stages_->parts().world.terrain.set_terrain(terrain);
    cut();
}

void Atmosphere::set_media(std::span<const Medium> media) {
    stages_->parts().vista.set_media(media);
}

void Atmosphere::set_lamps(std::span<const Lamp> lamps) {
    atmos::check(lamps);
    stages_->parts().set_lamps.assign(lamps.begin(), lamps.end());
}

void Atmosphere::update(double time, const Conditions& conditions) {
    stages_->parts().timeline.update(time, conditions);
}

void Atmosphere::cut() {
    stages_->parts().timeline.cut();
}

void Atmosphere::draw(const Frame& frame, const PixelBuffer& target) {
    atmos::draw_over(*stages_, frame, nullptr, target);
}

void Atmosphere::draw(Renderer& renderer, const Scene& scene, ImageView<const Rgba8> colors,
                      const PixelBuffer& target) {
    atmos::draw_over(*stages_, atmos::frame_of(*stages_, renderer, scene, colors), &renderer, target);
}

void Atmosphere::draw_still(const Frame& frame, const PixelBuffer& target) {
    atmos::check(frame, target, stages_->workers().isa);
    stages_->draw_still([&] { draw(frame, target); });
}

Image<Rgba8> Atmosphere::picture_of(AtmosphereBuffer buffer) const {
    return atmos::picture_of(stages_->parts(), buffer);
}

AtmosphereStats Atmosphere::stats() const {
    const atmos::StageParts& parts = stages_->parts();
    if (parts.timeline.bare()) {
        return {.stages = parts.clock.times()};
    }
    const atmos::TraceCounts counts = parts.vista.veils().counts();
    return {counts.rays, counts.steps, parts.vista.froxels().lamp_evaluations(), parts.clock.times()};
}

}  // namespace rr::fx
