#include "atmosphere/frame/finished_frame.hpp"

#include <retroraster/fail.hpp>
#include <retroraster/kit/renderer.hpp>

#include "atmosphere/frame/film.hpp"
#include "atmosphere/frame/stage_parts.hpp"

namespace rr::fx::atmos {
namespace {

template <typename Pixel>
void require_viewport_within(std::string_view field, ImageView<const Pixel> image, const Rect& viewport) {
    if (image.data() == nullptr || !image.bounds().contains(viewport)) {
        fail("{} is {}x{}, but must hold the viewport, which runs from ({}, {}) to ({}, {})", field,
             image.data() != nullptr ? image.width() : 0, image.data() != nullptr ? image.height() : 0,
             viewport.left, viewport.top, viewport.right, viewport.bottom);
    }
}

}  // namespace

void check(const Frame& frame, const PixelBuffer& target, Isa isa) {
    require_viewport_within("Frame::colors", frame.colors, frame.view.viewport());
    require_viewport_within("Frame::depths", frame.depths, frame.view.viewport());
    if (frame.colors.size() != frame.depths.size()) {
        fail("Frame::colors is {}x{} and Frame::depths is {}x{}, but they must be the same size",
             frame.colors.width(), frame.colors.height(), frame.depths.width(), frame.depths.height());
    }
    view_at_origin(frame.view, frame.view.eye());
    writer_for(target, frame.view.viewport(), isa);
}

Frame frame_of(Stages& stages, Renderer& renderer, const Scene& scene, ImageView<const Rgba8> colors) {
    Image<float>& depths = stages.parts().renderer_depths;
    if (depths.size() != renderer.size()) {
        depths = Image<float>(renderer.size());
    }
    renderer.read_depth(depths);
    return {colors, depths, renderer.view(scene), &scene};
}

Surroundings prepare_over(Stages& stages, const Frame& frame, Renderer* renderer, const PixelBuffer& target,
                          std::span<const Light> lights) {
    StageParts& parts = stages.parts();
    check(frame, target, parts.workers.isa);
    const bool matted = renderer != nullptr && !parts.timeline.bare() &&
                        parts.sky_matte.take(*renderer, *frame.shadow_casters);
    const Surroundings surroundings =
        stages.prepare(frame.view, frame.shadow_casters,
                       lights.first(std::min(lights.size(), max_lamps - parts.set_lamps.size())));
    if (matted) {
        parts.sky_matte.gain = 1;
        parts.sky_matte.own_light = {};
        parts.printer.add_retouch(parts.sky_matte);
    }
    return surroundings;
}

ScreenColors screen_colors_of(const Frame& frame, const Surroundings& surroundings) {
    // The renderer has drawn its objects' shadows in its own way, or chosen not to.
    const Occluders occluders{.terrain = surroundings.occluders.terrain,
                              .clouds = surroundings.occluders.clouds};
    return {frame.colors.crop(frame.view.viewport()), surroundings.exposure, occluders,
            direct_share(surroundings.light)};
}

void draw_over(Stages& stages, const Frame& frame, Renderer* renderer, const PixelBuffer& target) {
    const Surroundings surroundings = prepare_over(stages, frame, renderer, target);
    const ScreenLight light(screen_colors_of(frame, surroundings), stages.workers().isa);
    stages.compose({.depths = frame.depths.crop(frame.view.viewport()), .light = light}, target);
}

}  // namespace rr::fx::atmos
