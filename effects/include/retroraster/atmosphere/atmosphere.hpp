#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string_view>

#include <retroraster/atmosphere/conditions.hpp>
#include <retroraster/atmosphere/height_field.hpp>
#include <retroraster/atmosphere/lamp.hpp>
#include <retroraster/atmosphere/techniques.hpp>
#include <retroraster/core/executor.hpp>
#include <retroraster/core/pixel_buffer.hpp>
#include <retroraster/kit/camera.hpp>

namespace rr {
class Renderer;
class Scene;
}  // namespace rr

namespace rr::fx {

namespace atmos {
class Stages;
}

struct AtmosphereDescription {
    std::uint32_t seed = 0;  ///< Of the built-in cloud map, the noises and the stars.
    Quality quality = Quality::standard;
    Techniques techniques{};
    Execution execution{};
};

/// The colours that the picture is dithered to.
enum class OutputColors : std::uint8_t {
    full,  ///< 8 bits a channel.
    gx,    ///< 6, with the GameCube's pattern.
    psx,   ///< 5, with the PlayStation's.
};

/// How light becomes a picture.
struct Film {
    /// Stops brighter than the automatic exposure, which follows the sky's light and never the picture. From
    /// -16 to 16.
    float exposure = 0;
    OutputColors colors = OutputColors::full;

    bool operator==(const Film&) const = default;
};

/// A finished picture from any renderer.
struct Frame {
    /// As a screen shows them. Where no fog or shadow falls, they come through unchanged.
    ImageView<const Rgba8> colors{};
    /// Along the view, as Renderer::read_depth() gives them. The sky shows where they are infinite.
    ImageView<const float> depths{};
    /// With perspective. Only its viewport is read and written.
    View view;
    /// If given, its solid surfaces cut shafts in the fog.
    const Scene* shadow_casters = nullptr;
};

/// A picture of one step of the work, for study.
enum class AtmosphereBuffer : std::uint8_t {
    depth,
    sky_table,
    cloud_map,
    height_table,
    cloud_opacity,
    march_steps,
    cloud_shadow,
    terrain_shadow,
    cascades,
    froxel_light,
    far_air,
};

struct StageTime {
    std::string_view name;
    double milliseconds = 0;
};

/// The work of the last frame.
struct AtmosphereStats {
    std::size_t rays = 0;
    std::size_t steps = 0;
    std::size_t lamp_evaluations = 0;
    std::span<const StageTime> stages{};  ///< In the atmosphere's memory, until its next frame.
};

/// Sky, clouds and fog, as a layer over a frame. It keeps the history of one camera, so give each viewport
/// its own. Calls that take data copy it, and throw Error, naming the field, without changing anything.
class Atmosphere {
public:
    explicit Atmosphere(const AtmosphereDescription& description = {});
    Atmosphere(Atmosphere&& other) noexcept;
    Atmosphere& operator=(Atmosphere&& other) noexcept;
    ~Atmosphere();

    void set_quality(Quality quality);
    void set_techniques(const Techniques& techniques);
    void set_film(const Film& film);
    void set_cloud_maps(const CloudMaps& maps);
    void set_fog_map(const FogMap& map);
    void set_terrain(const HeightField& terrain);
    void set_media(std::span<const Medium> media);
    /// Up to max_lamps, less an outdoor scene's point and spot lights. It is cheap enough for every frame.
    void set_lamps(std::span<const Lamp> lamps);

    /// Moves on to `time`, in seconds, with the wind carrying clouds and fog.
    void update(double time, const Conditions& conditions);
    /// Forgets earlier frames. A jump of the camera, the sun or the time does this by itself.
    void cut();

    /// `target` may be the frame's own colours. Throws Error if the view has no perspective, or its viewport
    /// leaves the colours or the depths.
    void draw(const Frame& frame, const PixelBuffer& target);
    /// Over the frame that `renderer` has just drawn of `scene`, whose colours are `colors`.
    void draw(Renderer& renderer, const Scene& scene, ImageView<const Rgba8> colors,
              const PixelBuffer& target);
    /// Fully converged, whatever came before. It takes as long as dozens of frames.
    void draw_still(const Frame& frame, const PixelBuffer& target);

    /// Of the last frame. Throws Error before the first.
    [[nodiscard]] Image<Rgba8> picture_of(AtmosphereBuffer buffer) const;
    [[nodiscard]] AtmosphereStats stats() const;

    /// The library's own form of it.
    [[nodiscard]] atmos::Stages& stages() const { return *stages_; }

private:
    std::unique_ptr<atmos::Stages> stages_;
};

}  // namespace rr::fx
