#include "frame/atmosphere_layer.hpp"

#include <algorithm>
#include <utility>

namespace gallery {

AtmosphereLayer::AtmosphereLayer(rr::Execution execution, rr::fx::OutputColors colors)
    : execution_(std::move(execution)), colors_(colors) {}

rr::ImageView<const rr::Rgba8> AtmosphereLayer::draw(rr::Renderer& renderer,
                                                     rr::ImageView<const rr::Rgba8> colors,
                                                     const rr::View& view, const Weather& weather,
                                                     Report& report) {
    if (!atmosphere_) {
        atmosphere_.emplace(rr::fx::AtmosphereDescription{.execution = execution_});
        depths_ = rr::Image<float>(colors.size());
        picture_ = rr::Image<rr::Rgba8>(colors.size());
    }
    renderer.read_depth(depths_);
    if (view.viewport() != colors.bounds()) {
        for (int y = 0; y < colors.height(); ++y) {
            std::ranges::copy(colors.row(y), picture_.view().row(y).begin());
        }
    }
    frame_ = rr::fx::Frame{colors, depths_, view};
    atmosphere_->set_film({weather.exposure, colors_});
    atmosphere_->set_lamps(weather.lamps);
    atmosphere_->update(weather.time, weather.conditions);
    atmosphere_->draw(*frame_, rr::PixelBuffer::of(picture_));
    report.end_pass("Atmosphere");
    return picture_;
}

void AtmosphereLayer::converge() {
    if (frame_) {
        atmosphere_->draw_still(*frame_, rr::PixelBuffer::of(picture_));
    }
}

}  // namespace gallery
