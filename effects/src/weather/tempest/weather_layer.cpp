#include <retroraster/weather/weather_layer.hpp>

#include <cmath>

#include <retroraster/checks.hpp>
#include <retroraster/kit/renderer.hpp>

#include "atmosphere/frame/finished_frame.hpp"
#include "atmosphere/frame/stage_parts.hpp"
#include "weather/manager/parameters.hpp"
#include "weather/tempest/dimming.hpp"
#include "weather/tempest/flashed_screen.hpp"
#include "weather/tempest/hud_matte.hpp"
#include "weather/tempest/own_light.hpp"
#include "weather/tempest/tempest.hpp"
#include "weather/wetness/rain_shadow.hpp"

namespace rr::fx {

struct WeatherLayer::Parts {
    explicit Parts(const AtmosphereDescription& description)
        : atmosphere(description),
          stages(atmosphere.stages()),
          tempest(stages.workers()),
          rain_shadow(stages.workers(), stages.parts().execution),
          hud(stages.workers().isa) {
        overlays.reserve(8);
    }

    const atmos::Occluder* shelter(const atmos::Moment& moment, const Scene* casters) {
        if (casters == nullptr || (now.parameters.rain <= 0 && now.parameters.lightning <= 0)) {
            rain_shadow.forget();
            return nullptr;
        }
        rain_shadow.update(moment, *casters, weather::rain_direction(now.parameters), {});
        return rain_shadow.casts() ? &rain_shadow : nullptr;
    }

    /// `renderer` is as for atmos::prepare_over().
    void draw(const Frame& frame, Renderer* renderer, const PixelBuffer& target) {
        const Scene* const scene = renderer != nullptr ? frame.shadow_casters : nullptr;
        const atmos::Surroundings surroundings = atmos::prepare_over(
            stages, frame, renderer, target,
            scene != nullptr ? std::span<const Light>(scene->lights) : std::span<const Light>());
        const ImageView<const float> depths = frame.depths.crop(frame.view.viewport());
        const weather::TempestFrame stormy{stages, surroundings, now, depths,
                                           shelter(surroundings.moment, frame.shadow_casters)};
        overlays.clear();
        const bool cloud_scattering = tempest.prepare(stormy, overlays);

        atmos::ScreenColors screen = atmos::screen_colors_of(frame, surroundings);
        weather::dim_to_weather(screen, look, surroundings, stages.parts().world.exposure);
        // Any less would change no level.
        if (scene != nullptr && screen.dimness > 0.004F) {
            screen.own_light = own_light.take(*renderer, *scene);
        }
        stages.parts().sky_matte.own_light = screen.own_light;
        stages.parts().sky_matte.gain = std::sqrt(1 - screen.dimness);
        const weather::FlashedScreen light(screen, stormy, tempest.flash);
        stages.compose(
            {.depths = depths, .light = light, .overlays = overlays, .cloud_scattering = cloud_scattering},
            target);
    }

    PixelBuffer picture_for(const Renderer& renderer) {
        if (picture.size() != renderer.size()) {
            picture = Image<Rgba8>(renderer.size());
        }
        return PixelBuffer::of(picture);
    }

    Atmosphere atmosphere;
    atmos::Stages& stages;
    weather::Tempest tempest;
    weather::RainShadow rain_shadow;
    weather::HudMatte hud;
    weather::OwnLight own_light;
    Image<Rgba8> picture;  ///< Of the calls that have no target.
    LayerLook look;
    Weather now;
    std::vector<const atmos::Overlay*> overlays;
};

WeatherLayer::WeatherLayer(const AtmosphereDescription& description)
    : parts_(std::make_unique<Parts>(description)) {}

WeatherLayer::WeatherLayer(OutputColors colors, const AtmosphereDescription& description)
    : WeatherLayer(description) {
    parts_->atmosphere.set_film({.colors = colors});
}

WeatherLayer::WeatherLayer(WeatherLayer&& other) noexcept = default;
WeatherLayer& WeatherLayer::operator=(WeatherLayer&& other) noexcept = default;
WeatherLayer::~WeatherLayer() = default;

Atmosphere& WeatherLayer::atmosphere() {
    return parts_->atmosphere;
}

Lightning& WeatherLayer::lightning() {
    return parts_->tempest.lightning;
}

void WeatherLayer::set_look(const LayerLook& look) {
    require_within("LayerLook::dimming", look.dimming, 0, 1);
    require_within("LayerLook::darkest", look.darkest, 0, 1);
    parts_->look = look;
    parts_->stages.parts().timeline.set_bare(look.own_sky);
}

void WeatherLayer::set_rainfall(const Rainfall& rainfall) {
    parts_->tempest.shower.set(rainfall);
}

void WeatherLayer::update(const Weather& weather, const Almanac& almanac) {
    weather::check(weather);
    parts_->atmosphere.update(weather.seconds, conditions_of(weather, almanac));
    parts_->tempest.lightning.update(weather);
    parts_->now = weather;
}

void WeatherLayer::draw(const Frame& frame, const PixelBuffer& target) {
    parts_->draw(frame, nullptr, target);
}

void WeatherLayer::draw(Renderer& renderer, const Scene& scene, ImageView<const Rgba8> colors,
                        const PixelBuffer& target) {
    parts_->draw(atmos::frame_of(parts_->stages, renderer, scene, colors), &renderer, target);
}

void WeatherLayer::render(Renderer& renderer, const Scene& scene, const PixelBuffer& target) {
    const ImageView<const Rgba8> colors = renderer.render(scene);
    if (renderer.view(scene).viewport() != colors.bounds()) {
        const PixelWriter writer(target, colors.size(), parts_->stages.workers().isa);
        for (int y = 0; y < colors.height(); ++y) {
            writer.write_row(y, colors.row(y));
        }
    }
    draw(renderer, scene, colors, target);
}

void WeatherLayer::render(Renderer& renderer, const Scene& scene, const Scene& hud,
                          const PixelBuffer& target) {
    render(renderer, scene, PixelBuffer::of(parts_->hud.picture(renderer.size())));
    parts_->hud.lay(renderer, hud, parts_->stages.parts().film.colors, target);
}

ImageView<const Rgba8> WeatherLayer::render(Renderer& renderer, const Scene& scene) {
    render(renderer, scene, parts_->picture_for(renderer));
    return parts_->picture;
}

ImageView<const Rgba8> WeatherLayer::render(Renderer& renderer, const Scene& scene, const Scene& hud) {
    render(renderer, scene, hud, parts_->picture_for(renderer));
    return parts_->picture;
}

void WeatherLayer::draw_still(const Frame& frame, const PixelBuffer& target) {
    atmos::check(frame, target, parts_->stages.workers().isa);
    parts_->stages.draw_still([&] { draw(frame, target); });
}

}  // namespace rr::fx
