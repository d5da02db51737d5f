#include "scenes/peaks/peaks.hpp"

#include <utility>

#include "frame/outdoor_scene.hpp"
#include "scenes/peaks/switches.hpp"
#include "scenes/peaks/tour.hpp"
#include "scenes/peaks/world/maps.hpp"
#include "scenes/peaks/world/settlement.hpp"

namespace gallery::peaks {
namespace {

/// Just after the equinox, so that the low sun shines straight up the valley.
constexpr rr::fx::Almanac spring_morning{.latitude = 30, .day_of_year = 88};

/// Frames taller than about 600 pixels get no more triangles, which would cost much time and memory.
constexpr float sharpest_focal_length = 700;

rr::fx::Conditions conditions_of(const Settings& settings) {
    return {.heavens = rr::fx::heavens_at(double{settings.value("hour")}, spring_morning),
            .air = {.turbidity = settings.value("turbidity"), .haze = 4},
            .cirrus = {.overhead = 0.2F},
            .clouds = {.cover = settings.value("cover"),
                       .bottom = settings.value("cloud-base"),
                       .thickness = 920,
                       .kind = settings.value("kind"),
                       .density = 1.3F,
                       .billows = 1.2F,
                       .detail = 1.15F,
                       .scale = 0.45F},
            .fog = {.density = 0.0042F * settings.value("fog"),
                    .top = 110,
                    .falloff = 70,
                    .albedo = {0.62F, 0.74F, 0.97F}},
            .wind = {-settings.value("wind"), 0, 0}};
}

class Peaks final : public OutdoorScene {
public:
    Peaks(rr::Size size, const rr::Execution& execution)
        : OutdoorScene(size, execution, {.field_of_view = 46, .near_depth = 0.5F, .far_depth = 30000}),
          landscape_(execution) {
        survey(landscape_, atmosphere());
        atmosphere().set_media(std::array{Settlement::smoke()});
    }

    [[nodiscard]] Pose tour(double time) const override { return flying(flight, tour_seconds, time); }

private:
    void compose(double time, const Settings& settings, rr::Scene& world) override {
        choose_cloud_map(settings.value("cloud-map") == 0);
        const rr::fx::Conditions conditions = conditions_of(settings);
        const float sun_height = glm::normalize(conditions.heavens.sun).y;
        atmosphere().update(time, conditions);
        atmosphere().set_lamps(settlement_.lamps_at(time, sun_height));
        const rr::View view = renderer().view(world);
        const float in_fog = std::min(settings.value("fog"), 1.0F) * math::smoothstep(500, 200, view.eye().y);
        const float in_layer = view.eye().y - settings.value("cloud-base");
        const float in_cloud = settings.value("cover") * math::smoothstep(30, 150, in_layer) *
                               math::smoothstep(490, 370, in_layer);
        const float above_sunlit_cloud =
            math::smoothstep(300, 500, in_layer) * math::smoothstep(0.1F, 0.5F, sun_height);
        // The automatic exposure goes by the sky. An eye would widen in cloud, and narrow in glare.
        const float sunward = math::smoothstep(0.45F, 0.8F, glm::dot(view.forward(), conditions.heavens.sun));
        compensate_exposure(math::lerp(3.4F, 0.6F, sunward) * in_cloud - 0.35F * in_fog -
                            0.35F * above_sunlit_cloud - 0.3F * math::smoothstep(400, 520, in_layer));
        landscape_.add_to(world,
                          {view.eye(), std::min(view.focal_length().y, sharpest_focal_length), in_fog / 260},
                          names());
        settlement_.add_to(world, names());
    }

    void choose_cloud_map(bool own) {
        if (std::exchange(own_cloud_map_, own) == own) {
            return;
        }
        if (own) {
            spread_cloud_sea(atmosphere());
        } else {
            atmosphere().set_cloud_maps({});
        }
    }

    bool own_cloud_map_ = false;
    Landscape landscape_;
    Settlement settlement_;
};

}  // namespace

SceneInfo describe() {
    return OutdoorScene::describe(
        {.name = "peaks",
         .summary = "Granite spires in a dawn sea of volumetric cloud, over a valley of fog and lanterns",
         .switches = outdoor::switches,
         .parameters = parameters,
         .tour_seconds = tour_seconds,
         .airspace = {.radius = 6000, .floor = 45, .ceiling = 8000, .pace = 10},
         .create = make_scene<Peaks>});
}

}  // namespace gallery::peaks
