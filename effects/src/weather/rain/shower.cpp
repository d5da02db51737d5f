#include "weather/rain/shower.hpp"

#include <algorithm>
#include <optional>
#include <utility>

#include <retroraster/checks.hpp>
#include <retroraster/fail.hpp>
#include <retroraster/kit/math.hpp>

#include "atmosphere/common/luminance.hpp"
#include "atmosphere/frame/stage_parts.hpp"
#include "weather/rain/curtain_painter.hpp"
#include "weather/rain/downpour.hpp"
#include "weather/rain/stroke_painter.hpp"
#include "weather/wetness/rain_shadow.hpp"

namespace rr::fx::weather {
namespace {

/// Beyond this many atmospheres, the one that has gone unused longest loses its drops.
constexpr std::size_t most_rain_cameras = 8;
constexpr std::size_t most_rain_lamps = 24;

void check_rainfall(const Rainfall& rainfall) {
    if (rainfall.drops > max_rain_drops) {
        fail("Rainfall::drops is {}, but may be at most {}", rainfall.drops, max_rain_drops);
    }
    require_within("Rainfall::opacity", rainfall.opacity, 0, 8);
    require_within("Rainfall::width", rainfall.width, 0, 8);
    require_within("Rainfall::curtains", rainfall.curtains, 0, 8);
    require_within("Rainfall::shutter", rainfall.shutter, 0, double{0.1F});
}

/// Metres from the eye up to where the rain forms, a third of the way into the clouds.
float rain_headroom(const atmos::Moment& moment) {
    const CloudLayer& clouds = moment.conditions.clouds;
    return clouds.bottom + clouds.thickness / 3 - moment.view.eye().y;
}

Fall fall_in(const Weather& weather, const atmos::Moment& moment, const RainTechniques& techniques) {
    const float rain = weather.parameters.rain;
    const glm::vec3 slant = rain_slant(weather.parameters, weather.wind);
    // Drizzle's drops are small, and fall at half the speed of a downpour's.
    const float speed = math::lerp(4, 9, std::sqrt(rain));
    const float eddies = speed * (0.025F + 0.16F * glm::length(slant));
    return {rain * math::smoothstep(0, 200, rain_headroom(moment)), (slant - glm::vec3(0, 1, 0)) * speed,
            techniques.turbulence ? eddies : 0, rain_direction(weather.parameters)};
}

/// A little of the way from one to the other, so that even a sudden change of weather makes no pop.
Fall eased_fall(const Fall& from, const Fall& to, float seconds) {
    const float share = 1 - math::exp(-4 * seconds);
    const float amount = math::lerp(from.amount, to.amount, share);
    return {std::abs(amount - to.amount) < 1e-3F ? to.amount : amount,
            glm::mix(from.velocity, to.velocity, share), math::lerp(from.eddies, to.eddies, share),
            to.shadow_axis};
}

/// The mean over all directions.
glm::vec3 sky_all_round(const atmos::Illumination& light) {
    return (light.above + light.below + 2.0F * (light.sunward + light.leeward)) / 6.0F;
}

Curtains curtains_of(const TempestFrame& frame, const Fall& fall, float strength, glm::vec3 flash) {
    const atmos::Moment& moment = frame.surroundings.moment;
    const atmos::OutdoorLight& light = frame.surroundings.light;
    // `fold` is the metres to a cell. Folds hang far longer than they are wide, and sink as the wind takes
    // them.
    const auto veil = [&](float start, float end, float depth, double fold) {
        const glm::dvec3 scale = 1.0 / glm::dvec3(fold, 9 * fold, fold);
        const glm::dvec3 eye =
            glm::dvec3(moment.view.eye()) - 0.5 * moment.fog_drift + glm::dvec3(0, 9 * moment.time, 0);
        return Curtain{start, end, depth * strength * fall.amount * std::sqrt(fall.amount),
                       glm::mod(eye * scale, double{atmos::Turbulence::side}),
                       scale * double{std::sqrt(start * end)}};
    };
    return {.turbulence = &frame.stages.parts().world.fog.turbulence(),
            .lens = atmos::Lens::of(moment.view),
            .veils = {veil(12, 70, 0.2F, 0.6), veil(70, 900, 0.65F, 7)},
            .slant = glm::vec3(fall.velocity.x, 0, fall.velocity.z) / -fall.velocity.y,
            .headroom = std::clamp(rain_headroom(moment) / 4, 1.0F, 300.0F),
            .radiance = sky_all_round(light.at_eye) + 0.2F * light.key_through_clouds * light.at_eye.direct +
                        0.5F * flash};
}

/// How much of a lamp the eye would see in the rain, roughly.
float worth_in_rain(const atmos::PlacedLamp& lamp) {
    return atmos::luminance_of(lamp.color) / (glm::dot(lamp.position, lamp.position) + 4);
}

}  // namespace

class Shower::Parts final : public atmos::Overlay, public atmos::Retouch {
public:
    explicit Parts(const atmos::Workers& workers)
        : workers_(workers),
          paint_strokes_(stroke_painter_for(workers.isa)),
          paint_curtains_(curtain_painter_for(workers.isa)) {
        lamps_.reserve(max_lamps);
    }

    void set(const Rainfall& rainfall) {
        if (rainfall.drops != rainfall_.drops || rainfall.seed != rainfall_.seed ||
            rainfall.techniques != rainfall_.techniques) {
            cameras_.clear();
        }
        rainfall_ = rainfall;
    }

    const atmos::Overlay* prepare(const TempestFrame& frame, glm::vec3 flash) {
        if (rainfall_.drops == 0) {
            return nullptr;
        }
        const atmos::Moment& moment = frame.surroundings.moment;
        const RainTechniques& on = rainfall_.techniques;
        RainCamera& camera = camera_for(frame.stages);
        const Fall wanted = fall_in(frame.weather, moment, on);
        const bool follows = moment.previous && moment.index == camera.next_index;
        camera.next_index = moment.index + 1;
        // If the rain shadow has gone, the last drops would fall indoors.
        const bool unroofed = std::exchange(camera.roofed, frame.rain_shadow != nullptr) && !camera.roofed;
        camera.fall =
            follows && !unroofed && moment.step > 0 ? eased_fall(camera.fall, wanted, moment.step) : wanted;
        if (camera.fall.amount == 0) {
            camera.downpour->rest();
            return nullptr;
        }
        if (!follows) {
            camera.downpour->forget();
        }
        atmos::StageParts& stages = frame.stages.parts();
        if (on.streaks || on.splashes || on.drips) {
            stages_ = &stages;
            moment_ = &moment;
            shelter_ = frame.rain_shadow;
            light_ = light_of(frame.surroundings, flash);
            stages.printer.add_retouch(*this);
        }
        curtains_ = curtains_of(frame, camera.fall, rainfall_.curtains, flash);
        return on.curtains && rainfall_.curtains > 0 ? this : nullptr;
    }

    [[nodiscard]] bool falls() const { return !cameras_.empty() && cameras_.back().fall.amount > 0; }

    void draw(atmos::LightTile& tile) const override { paint_curtains_(curtains_, tile); }

    void prepare_bands() override {
        const atmos::Vista& vista = stages_->vista;
        const atmos::AirVolume no_fog;
        cameras_.back().downpour->advance({*moment_, rainfall_, cameras_.back().fall, light_,
                                           vista.distances().limits, shelter_, *curtains_.turbulence,
                                           vista.columns(),
                                           stages_->timeline.bare() ? no_fog : vista.froxels().volume()});
    }

    void draw_band(const atmos::PrintBand& band) const override {
        paint_strokes_(cameras_.back().downpour->strokes(), stages_->vista.distances().limits, band);
    }

private:
    /// Each view of a split screen has drops of its own.
    struct RainCamera {
        const atmos::Stages* stages;  ///< Only to tell them apart: it may be gone.
        std::unique_ptr<Downpour> downpour;
        Fall fall{};
        bool roofed = false;
        std::optional<std::uint32_t> next_index{};
    };

    RainCamera& camera_for(const atmos::Stages& stages) {
        const auto known = std::ranges::find(cameras_, &stages, &RainCamera::stages);
        if (known != cameras_.end()) {
            std::rotate(known, known + 1, cameras_.end());
        } else {
            if (cameras_.size() == most_rain_cameras) {
                cameras_.erase(cameras_.begin());
            }
            cameras_.push_back({&stages, std::make_unique<Downpour>(workers_, rainfall_)});
        }
        return cameras_.back();
    }

    RainLight light_of(const atmos::Surroundings& surroundings, glm::vec3 flash) {
        const atmos::OutdoorLight& outdoors = surroundings.light;
        const atmos::Illumination& here = outdoors.at_eye;
        RainLight light{
            .sky = sky_all_round(here), .zenith = 1.3F * here.above, .exposure = surroundings.exposure};
        if (rainfall_.techniques.lighting) {
            // Where the clouds cast no shadow, their mean stands in for it.
            const float through = outdoors.key_through_clouds;
            const float unshadowed = surroundings.occluders.clouds != nullptr ? 1 : through;
            light.zenith += 2.0F * flash;
            light.key = through < 0.002F ? glm::vec3(0) : 0.5F * unshadowed * here.direct;
            light.to_key = outdoors.to_key;
            light.occluders = surroundings.occluders;
            pick_lamps(surroundings);
            light.lamps = lamps_;
        }
        return light;
    }

    /// If there are too many, the last that are kept fade, so that none pops as the camera moves.
    void pick_lamps(const atmos::Surroundings& surroundings) {
        const View& view = surroundings.moment.view;
        lamps_.clear();
        for (std::size_t i = 0; i < surroundings.lamps.size(); ++i) {
            const atmos::PlacedLamp lamp(surroundings.lamps[i], view.eye());
            if (glm::length(lamp.center) < Downpour::reach + lamp.radius && worth_in_rain(lamp) > 0 &&
                view.sees(view.eye() + lamp.center, lamp.radius)) {
                lamps_.push_back(
                    {lamp, surroundings.lamp_shadows.empty() ? nullptr : surroundings.lamp_shadows[i]});
            }
        }
        if (lamps_.size() > most_rain_lamps) {
            std::ranges::partial_sort(lamps_, lamps_.begin() + most_rain_lamps + 1, std::greater{},
                                      worth_in_rain);
            const float left_out = worth_in_rain(lamps_[most_rain_lamps]);
            lamps_.resize(most_rain_lamps);
            for (atmos::ShadowedLamp& lamp : lamps_) {
                lamp.color *= math::smoothstep(1, 1.5F, worth_in_rain(lamp) / left_out);
            }
        }
    }

    atmos::Workers workers_;
    StrokePainter paint_strokes_;
    CurtainPainter paint_curtains_;
    Rainfall rainfall_;
    std::vector<RainCamera> cameras_;  ///< The frame's own is last.

    const atmos::StageParts* stages_ = nullptr;
    const atmos::Moment* moment_ = nullptr;
    const atmos::Occluder* shelter_ = nullptr;
    std::vector<atmos::ShadowedLamp> lamps_;
    RainLight light_;
    Curtains curtains_;
};

Shower::Shower(const atmos::Workers& workers) : parts_(std::make_unique<Parts>(workers)) {}

Shower::~Shower() = default;

void Shower::set(const Rainfall& rainfall) {
    check_rainfall(rainfall);
    parts_->set(rainfall);
}

bool Shower::falls() const {
    return parts_->falls();
}

const atmos::Overlay* Shower::prepare(const TempestFrame& frame, glm::vec3 flash) {
    return parts_->prepare(frame, flash);
}

}  // namespace rr::fx::weather
