#include <retroraster/atmosphere/atmosphere.hpp>

#include <retroraster/checks.hpp>
#include <retroraster/fail.hpp>
#include <retroraster/kit/renderer.hpp>

#include "atmosphere/frame/film.hpp"
#include "atmosphere/frame/stage_parts.hpp"

namespace rr::fx {
namespace {

/// The surfaces of a frame that another renderer has lit.
class ScreenLight final : public atmos::SurfaceLight {
public:
    ScreenLight(const atmos::ScreenColors& screen, Isa isa)
        : screen_(screen), kernels_(atmos::darkroom_kernels(isa)) {}

    void shade(atmos::LightTile& tile) const override { kernels_.undevelop(screen_, tile); }

private:
    atmos::ScreenColors screen_;
    atmos::DarkroomKernels kernels_;
};

template <typename Pixel>
void require_viewport_within(std::string_view field, ImageView<const Pixel> image, const Rect& viewport) {
    if (image.data() == nullptr || !image.bounds().contains(viewport)) {
        fail("{} is {}x{}, but must hold the viewport, which runs from ({}, {}) to ({}, {})", field,
             image.data() != nullptr ? image.width() : 0, image.data() != nullptr ? image.height() : 0,
             viewport.left, viewport.top, viewport.right, viewport.bottom);
    }
}

void check_frame(const Frame& frame, const PixelBuffer& target, Isa isa) {
    require_viewport_within("Frame::colors", frame.colors, frame.view.viewport());
    require_viewport_within("Frame::depths", frame.depths, frame.view.viewport());
    if (frame.colors.size() != frame.depths.size()) {
        fail("Frame::colors is {}x{} and Frame::depths is {}x{}, but they must be the same size",
             frame.colors.width(), frame.colors.height(), frame.depths.width(), frame.depths.height());
    }
    atmos::view_at_origin(frame.view, frame.view.eye());
    atmos::writer_for(target, frame.view.viewport(), isa);
}

}  // namespace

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
    const Isa isa = stages_->workers().isa;
    const Rect& viewport = frame.view.viewport();
    check_frame(frame, target, isa);
    const atmos::Surroundings surroundings = stages_->prepare(frame.view, frame.shadow_casters);
    // The renderer has drawn its objects' shadows in its own way, or chosen not to.
    const atmos::Occluders occluders{.terrain = surroundings.occluders.terrain,
                                     .clouds = surroundings.occluders.clouds};
    const ScreenLight light({frame.colors.crop(viewport), surroundings.exposure, occluders,
                             atmos::direct_share(surroundings.light)},
                            isa);
    stages_->compose({.depths = frame.depths.crop(viewport), .light = light}, target);
}

void Atmosphere::draw(Renderer& renderer, const Scene& scene, ImageView<const Rgba8> colors,
                      const PixelBuffer& target) {
    Image<float>& depths = stages_->parts().renderer_depths;
    if (depths.size() != renderer.size()) {
        depths = Image<float>(renderer.size());
    }
    renderer.read_depth(depths);
    draw({colors, depths, renderer.view(scene), &scene}, target);
}

void Atmosphere::draw_still(const Frame& frame, const PixelBuffer& target) {
    check_frame(frame, target, stages_->workers().isa);
    stages_->draw_still([&] { draw(frame, target); });
}

Image<Rgba8> Atmosphere::picture_of(AtmosphereBuffer buffer) const {
    return atmos::picture_of(stages_->parts(), buffer);
}

AtmosphereStats Atmosphere::stats() const {
    const atmos::StageParts& parts = stages_->parts();
    const atmos::TraceCounts counts = parts.vista.veils().counts();
    return {counts.rays, counts.steps, parts.vista.froxels().lamp_evaluations(), parts.clock.times()};
}

}  // namespace rr::fx
