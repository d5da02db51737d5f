#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>

#include <retroraster/atmosphere/outdoor_renderer.hpp>
#include <retroraster/weather/area_light.hpp>
#include <retroraster/weather/ground.hpp>
#include <retroraster/weather/light_bake.hpp>
#include <retroraster/weather/lightning.hpp>
#include <retroraster/weather/rainfall.hpp>
#include <retroraster/weather/weather.hpp>
#include <retroraster/weather/wet_body.hpp>

namespace rr::fx {

class Ocean;

/// Each part of the wet lighting has a switch, to see what it does or to save its time.
struct WetTechniques {
    bool wetness = true;
    bool rain_shadow = true;
    bool body_wetness = true;
    bool droplets = true;  ///< On skin and plants.
    bool streaks = true;   ///< And drops, on vehicles and tools.
    bool wipers = true;
    bool ground_decals = true;
    bool splash_spots = true;
    bool puddles = true;
    bool ripples = true;
    bool multiple_scattering = true;
    bool area_lights = true;
    bool translucent_foliage = true;
    bool probes = true;
    bool screen_reflections = true;
    bool ray_reflections = true;
    bool cube_maps = true;  ///< The baked ones. The sky's is always there.

    bool operator==(const WetTechniques&) const = default;
};

/// What surfaces show in place of their light, for study.
enum class SurfaceView : std::uint8_t {
    lit,
    wetness,
    rain_shadow,
    porosity,
    roughness,
    bounced_light,
    screen_reflections,
    ray_reflections,
    cube_reflections,
};

/// An OutdoorRenderer whose surfaces are physically based, reflect, and get wet. Calls that take data copy
/// it, and throw Error, naming the field, without changing anything.
class WeatherRenderer : public OutdoorRenderer {
public:
    explicit WeatherRenderer(const RendererDescription& description = {},
                             const AtmosphereDescription& atmosphere = {});
    ~WeatherRenderer() override;

    /// For the surfaces and the atmosphere. To adjust the latter, update it again afterwards. Until the first
    /// call the weather is dry and fair.
    void update(const Weather& weather, const Almanac& almanac = {});
    /// To place, call and hear strikes.
    [[nodiscard]] Lightning& lightning();

    void set_techniques(const WetTechniques& techniques);
    void set_surface_view(SurfaceView view);
    void set_rainfall(const Rainfall& rainfall);
    void set_ground(const Ground& ground);
    /// These two are cheap enough for every frame.
    void set_bodies(std::span<const WetBody> bodies);
    void set_area_lights(std::span<const AreaLight> lights);
    void set_bake(LightBake bake);
    /// It may be null. From now on update() moves it too.
    void set_ocean(std::shared_ptr<Ocean> ocean);
    /// For reflections of what is off the screen. It may be null.
    void set_ray_tracer(std::shared_ptr<const RayTracer> tracer);

    /// As of the last frame. Nothing if that had no body of this id.
    [[nodiscard]] std::optional<BodyWetness> wetness_of(std::uint32_t id) const;
    /// What the last frame spent on its surfaces. The passes from "wetting" on run within the atmosphere's
    /// "composite", and are estimated from a quarter of the tiles. It lasts until the next call.
    [[nodiscard]] std::span<const StageTime> pass_times() const;

private:
    struct Parts;
    std::unique_ptr<Parts> parts_;
};

}  // namespace rr::fx
