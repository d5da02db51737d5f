#include "atmosphere/geometry/scene_painter.hpp"

#include <retroraster/fail.hpp>

#include "atmosphere/frame/stage_parts.hpp"

namespace rr::fx::atmos {
namespace {

/// The view of the sky and the shadows. A camera without perspective gets one that frames about as much.
View sky_view_of(const Scene& scene, const View& view) {
    const Rect viewport = Rect::at({}, view.viewport().size());
    const Camera& camera = scene.camera;
    const float pixel_aspect = view.focal_length().y / view.focal_length().x;
    if (!view.orthographic()) {
        return {camera, viewport, pixel_aspect};
    }
    const float distance = std::min(*camera.orthographic_height, view.depth_of(camera.target));
    const glm::vec3 eye = camera.target - view.forward() * distance;
    return {{eye, eye + (camera.target - camera.position), camera.up}, viewport, pixel_aspect};
}

bool has_same_rays(const View& a, const View& b) {
    return a.eye() == b.eye() && a.forward() == b.forward() && a.up() == b.up() &&
           a.viewport().size() == b.viewport().size() && a.orthographic() == b.orthographic() &&
           a.focal_length().y == b.focal_length().y;
}

Haze haze_of(const Stages& stages) {
    const Vista& vista = stages.parts().vista;
    return {vista.columns(), vista.froxels().volume(), vista.far_air().volume()};
}

}  // namespace

ScenePainter::ScenePainter(Outdoors& outdoors, const Execution& execution)
    : outdoors_(outdoors),
      scheduler_(outdoors.atmosphere.stages().workers().scheduler),
      kernels_(blend_kernels_for(execution.isa)),
      composer_(execution, Purpose::pixel_lighting),
      scenery_({scheduler_, execution.isa}),
      sprites_({scheduler_, execution.isa}) {
    overlays_.reserve(8);
}

ScenePainter::Window ScenePainter::window_of(const View& view) const {
    const Rect viewport = view.viewport();
    if (std::max(viewport.width(), viewport.height()) > max_frame_side) {
        fail("Scene::viewport is {}x{}, but an OutdoorRenderer draws at most {} pixels a side",
             viewport.width(), viewport.height(), max_frame_side);
    }
    const Rect shared = intersection(viewport, sheet.bounds());
    return {shared, shared.moved(Point{} - viewport.origin())};
}

bool ScenePainter::draw(const Scene& scene, const View& view, Stages& stages, bool still, FrameStats& stats) {
    const Window window = window_of(view);
    collect(scene, view, stats);
    sheet.return_depths();
    const Rgba8 before = watched_color();
    const bool blank = sheet.is_blank(window.on_sheet);
    if (!blank && surfaces_.empty()) {
        return false;
    }
    if (blank) {
        draw_with_sky(scene, view, stages, still);
    }
    if (!blank || view.orthographic()) {
        draw_over(scene, view, stages, !blank);
    }
    sheet.borrow_depths(window.on_sheet, scenery_.target.depths().crop(window.in_viewport));
    note({scenery_, outdoors_.lighting, kernels_, {}}, view, before);
    stats.primitives += primitives_;
    outdoors_.textures.report(stats);
    return true;
}

void ScenePainter::collect(const Scene& scene, const View& view, FrameStats& stats) {
    composer_.start(scene, view, 0);
    surfaces_.clear();
    layer_starts_.clear();
    std::int32_t solids = 0;
    for (const int layer : composer_.layers()) {
        const std::span<const Surface> surfaces = composer_.surfaces_of(layer, stats);
        for (const Surface& surface : surfaces) {
            surfaces_.push_back(surface);
            layer_starts_.push_back(solids);
        }
        solids += static_cast<std::int32_t>(std::ranges::count_if(surfaces, &Surface::writes_depth));
    }
}

void ScenePainter::prepare(const Scene& scene, const View& view, Stages& stages) {
    outdoors_.surroundings.reset();
    outdoors_.surroundings.emplace(stages.prepare(sky_view_of(scene, view), &scene, scene.lights));
    outdoors_.stages = &stages;
}

std::size_t ScenePainter::set_up(const View& view, glm::vec2 jitter) {
    const SurfaceSet::Settings settings{Viewpoint::of(view, jitter), outdoors_.lighting->planes(),
                                        outdoors_.surroundings->moment.view.eye()};
    scenery_.solids.begin(settings);
    scenery_.blended.begin(settings);
    scenery_.target.resize(view.viewport().size(), true);
    scenery_.hidden_from.clear();
    scenery_.any_backdrop = std::ranges::any_of(surfaces_, [](const Surface& surface) {
        return !surface.writes_depth() && !surface.material->depth_test;
    });
    // Cut-out leaves are slow, so they follow what may hide them. But a backdrop needs the layers in order.
    const auto comes_last = [this](const Surface& surface) {
        return !scenery_.any_backdrop && surface.writes_depth() && surface.blending == Blending::cutout &&
               surface.material->physical.substance == Substance::plant;
    };
    for (std::size_t i = 0; i < surfaces_.size(); ++i) {
        const Surface& surface = surfaces_[i];
        if (comes_last(surface)) {
            continue;
        }
        if (surface.writes_depth()) {
            scenery_.solids.add(surface, outdoors_.textures);
            continue;
        }
        const bool backdrop = !surface.material->depth_test;
        scenery_.blended.add(surface, outdoors_.textures);
        scenery_.hidden_from.push_back(backdrop ? layer_starts_[i]
                                                : std::numeric_limits<std::int32_t>::max());
    }
    for (const Surface& surface : surfaces_) {
        if (comes_last(surface)) {
            scenery_.solids.add(surface, outdoors_.textures);
        }
    }
    return scenery_.solids.set_up() + scenery_.blended.set_up();
}

LightingAdditions ScenePainter::prepare_lighting(const Scene& scene, bool has_sky, bool is_guest) {
    return outdoors_.lighting->prepare({scene, *outdoors_.stages, *outdoors_.surroundings, scenery_.solids,
                                        scenery_.target, has_sky, is_guest});
}

void ScenePainter::find_movers(const Scene& scene, Stages& stages) {
    Movers& movers = stages.parts().movers;
    movers.update(scene, outdoors_.surroundings->moment.view);
    scenery_.movers.assign(1, 0);
    for (const Paint& paint : scenery_.solids.paints()) {
        scenery_.movers.push_back(movers.number_of(paint.surface.id));
    }
    scenery_.any_mover = movers.count() > 0;
}

void ScenePainter::compose(const Scene& scene, const View& view, glm::vec2 jitter, ImageView<Rgba8> picture) {
    Stages& stages = *outdoors_.stages;
    const Haze haze = haze_of(stages);
    const Layering layering(scenery_, outdoors_.lighting, kernels_, {.haze = &haze});
    LightingAdditions additions;
    overlays_.clear();
    if (view.orthographic()) {
        scenery_.target.resize(view.viewport().size(), true);
        fill_pixels(scenery_.target.depths(), raster::no_depth);
    } else {
        primitives_ = set_up(view, jitter);
        scenery_.solids.rasterizer().draw(scenery_.target);
        find_movers(scene, stages);
        additions = prepare_lighting(scene, true);
        if (!scenery_.blended.paints().empty()) {
            overlays_.push_back(&layering);
        }
        overlays_.insert(overlays_.end(), additions.overlays.begin(), additions.overlays.end());
    }
    stages.compose(
        {scenery_.target.depths(), layering, jitter, additions.probes, overlays_, additions.cloud_scattering},
        PixelBuffer::of(picture));
}

void ScenePainter::draw_with_sky(const Scene& scene, const View& view, Stages& stages, bool still) {
    const Window window = window_of(view);
    const Size size = view.viewport().size();
    const bool overhangs = window.on_sheet.size() != size;
    if (overhangs && overhanging_.size() != size) {
        overhanging_ = Image<Rgba8>(size);
    }
    const ImageView<Rgba8> pixels = sheet.cover(window.on_sheet);
    const auto draw_frame = [&] {
        prepare(scene, view, stages);
        compose(scene, view, stages.jitter(), overhangs ? overhanging_.view() : pixels);
    };
    if (still) {
        stages.draw_still(draw_frame);
    } else {
        draw_frame();
    }
    if (overhangs) {
        copy_pixels<Rgba8>(overhanging_.view().crop(window.in_viewport), pixels);
    }
}

void ScenePainter::draw_over(const Scene& scene, const View& view, Stages& stages, bool over_another) {
    const Window window = window_of(view);
    if (!outdoors_.surroundings || outdoors_.stages != &stages) {
        prepare(scene, view, stages);
    }
    primitives_ = set_up(view, {0, 0});
    sheet.read_depths(window.on_sheet, scenery_.target.depths().crop(window.in_viewport));
    scenery_.solids.rasterizer().draw(scenery_.target, raster::SurfaceRasterizer::Start::from_depths);
    prepare_lighting(scene, false, over_another);

    const Surroundings& surroundings = *outdoors_.surroundings;
    const Haze haze = haze_of(stages);
    const bool hazy =
        stages.parts().composed && !stages.parts().prepared && has_same_rays(view, surroundings.moment.view);
    const Layering layering(scenery_, outdoors_.lighting, kernels_,
                            {BlendSettings::Onto::picture, hazy ? &haze : nullptr, surroundings.exposure});
    layering.draw_over(sheet.colors().crop(window.on_sheet), window.in_viewport, scheduler_);
}

void ScenePainter::draw_sprites(const Pass& pass, FrameStats& stats) {
    const Window window = window_of(pass.view);
    const Rgba8 before = watched_color();
    sprites_.blended.begin({.from = Viewpoint::of(pass.view), .encoded = true});
    for (const Surface& surface : pass.surfaces) {
        sprites_.blended.add(surface, outdoors_.textures);
    }
    stats.primitives += sprites_.blended.set_up();
    const Layering layering(sprites_, nullptr, kernels_, {.onto = BlendSettings::Onto::sprites});
    layering.draw_over(sheet.colors().crop(window.on_sheet), window.in_viewport, scheduler_);
    note(layering, pass.view, before);
    outdoors_.textures.report(stats);
}

Rgba8 ScenePainter::watched_color() {
    return watched ? sheet.colors()(watched->x, watched->y) : Rgba8{};
}

void ScenePainter::note(const Layering& layering, const View& view, Rgba8 before) {
    if (watched && view.viewport().contains(*watched)) {
        layering.note(*watched - view.viewport().origin(), before, watched_color(), events);
    }
}

}  // namespace rr::fx::atmos
