#include <retroraster/atmosphere/outdoor_renderer.hpp>

#include <retroraster/pixel_writer.hpp>

#include "atmosphere/geometry/scene_painter.hpp"

namespace rr::fx {
namespace {

constexpr Size usual_outdoor_size{640, 360};

AtmosphereDescription on_threads_of(AtmosphereDescription atmosphere, const RendererDescription& renderer) {
    atmosphere.execution = renderer.execution;
    return atmosphere;
}

}  // namespace

struct OutdoorRenderer::Studio {
    Studio(std::shared_ptr<atmos::Outdoors> shared, const RendererDescription& description)
        : outdoors(std::move(shared)), painter(*outdoors, description.execution) {
        painter.sheet.resize(*description.size);
    }

    /// Calls `action`, and however that ends goes back to the usual way of drawing.
    void drawing_with(Atmosphere* atmosphere, bool as_still, const auto& action) {
        const auto restore = [](Studio* studio) {
            studio->guest = nullptr;
            studio->still = false;
        };
        const std::unique_ptr<Studio, decltype(restore)> until_return(this);
        guest = atmosphere;
        still = as_still;
        action();
    }

    std::shared_ptr<atmos::Outdoors> outdoors;
    atmos::ScenePainter painter;
    Atmosphere* guest = nullptr;
    bool still = false;
    bool draws_textures = false;
};

OutdoorRenderer::OutdoorRenderer(const RendererDescription& description,
                                 const AtmosphereDescription& atmosphere)
    : Renderer(description, usual_outdoor_size, {}),
      studio_(std::make_unique<Studio>(
          std::make_shared<atmos::Outdoors>(on_threads_of(atmosphere, this->description())),
          this->description())) {}

OutdoorRenderer::OutdoorRenderer(const RendererDescription& description, const Studio& parent)
    : Renderer(description, usual_outdoor_size, {}),
      studio_(std::make_unique<Studio>(parent.outdoors, this->description())) {
    studio_->draws_textures = true;
}

OutdoorRenderer::~OutdoorRenderer() = default;

Atmosphere& OutdoorRenderer::atmosphere() {
    return studio_->outdoors->atmosphere;
}

void OutdoorRenderer::draw(const Scene& scene, Atmosphere& atmosphere) {
    studio_->drawing_with(&atmosphere, false, [&] { draw(scene); });
}

ImageView<const Rgba8> OutdoorRenderer::render_still(const Scene& scene) {
    begin_frame(scene.background);
    studio_->drawing_with(nullptr, true, [&] { draw(scene); });
    return end_frame();
}

std::vector<PixelEvent> OutdoorRenderer::pixel_history() {
    return studio_->painter.events;
}

void OutdoorRenderer::set_lighting(atmos::Lighting& lighting) {
    studio_->outdoors->lighting = &lighting;
}

void OutdoorRenderer::on_resize(Size size) {
    studio_->painter.sheet.resize(size);
}

void OutdoorRenderer::on_begin_frame(std::optional<Point> watched) {
    studio_->painter.watched = watched;
    studio_->painter.events.clear();
    studio_->outdoors->textures.sweep();
}

void OutdoorRenderer::on_clear(const Rect& area, Rgb8 background) {
    studio_->painter.sheet.clear(area, background);
}

bool OutdoorRenderer::on_scene(const Scene& scene, const View& view) {
    Atmosphere& over = studio_->guest != nullptr ? *studio_->guest : atmosphere();
    if (studio_->draws_textures) {
        over.cut();
    }
    const bool drew = studio_->painter.draw(scene, view, over.stages(), studio_->still, running_stats());
    if (studio_->draws_textures) {
        over.cut();
    }
    if (studio_->draws_textures || studio_->guest != nullptr) {
        // They are not those of this frame, or may not outlive the call.
        studio_->outdoors->surroundings.reset();
    }
    return drew;
}

void OutdoorRenderer::on_pass(const Pass& pass) {
    studio_->painter.draw_sprites(pass, running_stats());
}

void OutdoorRenderer::on_read_colors(const PixelBuffer& target, bool /*last*/) {
    const PixelWriter writer(target, size(), description().execution.isa);
    const ImageView<const Rgba8> colors = studio_->painter.sheet.colors();
    constexpr int band = 32;
    atmosphere().stages().workers().scheduler.for_each(
        (colors.height() + band - 1) / band, true, [&](int task, int /*thread*/) {
            for (int y = task * band; y < std::min((task + 1) * band, colors.height()); ++y) {
                writer.write_row(y, colors.row(y));
            }
        });
}

void OutdoorRenderer::on_read_depths(const View& /*view*/, const Rect& area, ImageView<float> depths) {
    studio_->painter.sheet.read_depths(area, depths);
}

std::unique_ptr<Renderer> OutdoorRenderer::make_sibling(const RendererDescription& description) {
    return std::unique_ptr<Renderer>(new OutdoorRenderer(description, *studio_));
}

}  // namespace rr::fx
