#pragma once

#include <memory>

#include <retroraster/atmosphere/atmosphere.hpp>
#include <retroraster/weather/lightning.hpp>
#include <retroraster/weather/rainfall.hpp>
#include <retroraster/weather/weather.hpp>

namespace rr::fx {

/// What a WeatherLayer does to the frame under it.
struct LayerLook {
    /// Keeps the frame's own sky and fog, and adds only rain and lightning, for a fraction of the time.
    bool own_sky = false;
    /// From 0 to 1: how far a frame that was lit for a fair day darkens under cloud and by night. A scene's
    /// points, spots, flames and glows do not. Make it 0 if the game dims its own daylight.
    float dimming = 1;
    /// From 0 to 1: the share of the frame's light that even a stormy night leaves to play by.
    float darkest = 0.1F;

    bool operator==(const LayerLook&) const = default;
};

/// An Atmosphere with rain and lightning, over a frame that another renderer has finished. It keeps the
/// history of one camera, so give each viewport its own. Calls that take data copy it, and throw Error,
/// naming the field, without changing anything.
class WeatherLayer {
public:
    explicit WeatherLayer(const AtmosphereDescription& description = {});
    /// It dithers to the colours of that console.
    explicit WeatherLayer(OutputColors colors, const AtmosphereDescription& description = {});
    WeatherLayer(WeatherLayer&& other) noexcept;
    WeatherLayer& operator=(WeatherLayer&& other) noexcept;
    ~WeatherLayer();

    /// For the film, lamps, terrain and quality.
    [[nodiscard]] Atmosphere& atmosphere();
    /// To place, call and hear strikes.
    [[nodiscard]] Lightning& lightning();

    void set_look(const LayerLook& look);
    void set_rainfall(const Rainfall& rainfall);

    /// To adjust the atmosphere, update it again afterwards. Until the first call the weather is dry and
    /// fair.
    void update(const Weather& weather, const Almanac& almanac = {});

    /// A whole frame in one call. A PlayStation needs `keep_depth` or a Z buffer.
    void render(Renderer& renderer, const Scene& scene, const PixelBuffer& target);
    /// The same with the sprites and text of `hud` on top, where the weather does not touch them. The HUD is
    /// then the renderer's last frame.
    void render(Renderer& renderer, const Scene& scene, const Scene& hud, const PixelBuffer& target);
    /// Those two into the layer's own picture, which lasts until the next of them.
    ImageView<const Rgba8> render(Renderer& renderer, const Scene& scene);
    ImageView<const Rgba8> render(Renderer& renderer, const Scene& scene, const Scene& hud);

    /// These three are as Atmosphere's. Rain keeps out from under Frame::shadow_casters, or the scene.
    void draw(const Frame& frame, const PixelBuffer& target);
    void draw(Renderer& renderer, const Scene& scene, ImageView<const Rgba8> colors,
              const PixelBuffer& target);
    void draw_still(const Frame& frame, const PixelBuffer& target);

private:
    struct Parts;
    std::unique_ptr<Parts> parts_;
};

}  // namespace rr::fx
