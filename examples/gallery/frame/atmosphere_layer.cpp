#include "frame/atmosphere_layer.hpp"

#include <algorithm>
#include <cmath>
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
    frame_ = rr::fx::Frame{colors, depths_, view};
    atmosphere_->set_film({weather.exposure, colors_});
    atmosphere_->set_lamps(weather.lamps);
    atmosphere_->update(weather.time, weather.conditions);
    atmosphere_->draw(*frame_, rr::PixelBuffer::of(picture_));
    keep_overlays();
    report.end_pass("Atmosphere");
    return picture_;
}

void AtmosphereLayer::converge() {
    if (frame_) {
        atmosphere_->draw_still(*frame_, rr::PixelBuffer::of(picture_));
        keep_overlays();
    }
}

void AtmosphereLayer::keep_overlays() {
    const int bits = colors_ == rr::fx::OutputColors::psx ? 5 : 6;
    const auto sum = [bits](int sky, int overlay) {
        const int level = std::min((sky >> (8 - bits)) + (overlay >> (8 - bits)), (1 << bits) - 1);
        return static_cast<std::uint8_t>(level << (8 - bits) | level >> (2 * bits - 8));
    };
    for (int y = 0; y < picture_.height(); ++y) {
        for (int x = 0; x < picture_.width(); ++x) {
            const rr::Rgb8 overlay = frame_->colors(x, y).rgb();
            if (std::isinf(depths_(x, y)) && overlay != rr::Rgb8{}) {
                rr::Rgba8& sky = picture_(x, y);
                sky = {sum(sky.r, overlay.r), sum(sky.g, overlay.g), sum(sky.b, overlay.b), sky.a};
            }
        }
    }
}

}  // namespace gallery
