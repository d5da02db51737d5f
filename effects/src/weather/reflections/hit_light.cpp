#include "weather/reflections/hit_light.hpp"

#include "atmosphere/frame/stage_parts.hpp"

namespace rr::fx::weather {

HitLight::HitLight(Isa isa) : kernels_(cube_kernels_for(isa)), matte_(isa) {}

void HitLight::prepare(const WetFrame& frame, const ProbeLight& probes) {
    matte_.prepare(frame.scene);
    surroundings_ = &frame.scene.surroundings;
    fog_ = &frame.scene.stages.parts().world.fog;
    probes_ = &probes;
}

void HitLight::shade(const atmos::Points& origins, const atmos::Triples& directions,
                     std::span<const RayHit> hits, atmos::Colors& light) const {
    constexpr RayHit nothing{.distance = 0};
    constexpr float lift = 0.05F;  // Metres, which keep a surface out of its own shadow.
    atmos::SurfaceTile surfaces;
    atmos::Values lengths;
    surfaces.position.count = hits.size();
    // The sky's light comes through the probes instead.
    surfaces.occlusion.fill(0);
    for (std::size_t i = 0; i < hits.size(); ++i) {
        const RayHit& hit = has_hit(hits[i]) ? hits[i] : nothing;
        lengths[i] = hit.distance;
        surfaces.alpha[i] = has_hit(hits[i]) ? 1 : 0;
        set_triple(surfaces.position, i,
                   triple_at(origins, i) + triple_at(directions, i) * hit.distance + hit.normal * lift);
        set_triple(surfaces.normal, i, hit.normal);
        set_triple(surfaces.albedo, i, hit.albedo);
        set_triple(surfaces.emission, i, hit.emission);
    }
    matte_.shade(surfaces, light);

    atmos::Colors ambient;
    atmos::Values openness;
    kernels_.light_by_sky(*surroundings_, surfaces, ambient);
    probes_->light(surfaces.position, surfaces.normal, ambient, openness);
    kernels_.add_ambient(surfaces, ambient, light);
    add_fog({surfaces.position, directions, lengths}, light);
}

void HitLight::add_fog(const Sightlines& lines, atmos::Colors& light) const {
    if (!fog_->empty()) {
        kernels_.add_fog(*fog_, surroundings_->light.key_through_clouds, lines, light);
    }
}

}  // namespace rr::fx::weather
