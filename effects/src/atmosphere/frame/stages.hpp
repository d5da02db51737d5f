#pragma once

#include <memory>
#include <span>

#include <retroraster/atmosphere/atmosphere.hpp>
#include <retroraster/kit/light.hpp>

#include "atmosphere/common/light.hpp"
#include "atmosphere/common/moment.hpp"

namespace rr::fx::atmos {

struct StageParts;

/// Gives the surfaces of a frame their light, before any fog. Tiles come on any thread.
class SurfaceLight {
public:
    /// Writes the light of the rays that are not endless, and 0 to the others'. A tile with no surface in it,
    /// or all behind opaque cloud, does not come.
    virtual void shade(LightTile& tile) const = 0;

protected:
    ~SurfaceLight() = default;
};

/// What a renderer may light its surfaces with. It lasts until the next frame is prepared.
struct Surroundings {
    const Moment& moment;
    const OutdoorLight& light;
    Occluders occluders;
    std::span<const Lamp> lamps;
    std::span<const Occluder* const> lamp_shadows;
    float exposure;  ///< What light is multiplied by on its way to the film.
};

/// The surfaces of a frame, and what else a renderer adds to it.
struct Foreground {
    ImageView<const float> depths;  ///< The size of the viewport.
    const SurfaceLight& light;
    /// Pixels by which the surfaces were moved for antialiasing. Without it they are not antialiased.
    std::optional<glm::vec2> jitter{};
    const AmbientSource* probes = nullptr;
    std::span<const Overlay* const> overlays{};
    /// Whether an overlay reads LightTile::cloud_scattering, which is otherwise 0 and costs nothing.
    bool cloud_scattering = false;
};

/// The atmosphere's frame in two steps, so that a renderer can light its surfaces by it.
class Stages {
public:
    explicit Stages(const AtmosphereDescription& description);
    ~Stages();

    [[nodiscard]] const Workers& workers() const;

    /// The sky's tables, the clouds' light and every shadow. The points and spots of `lights` join the lamps.
    Surroundings prepare(const View& view, const Scene* shadow_casters, std::span<const Light> lights = {});
    /// Pixels by which to move the surfaces of the frame that was prepared; 0 if antialiasing is off.
    [[nodiscard]] glm::vec2 jitter() const;
    /// Fog, clouds and the picture, into the view's viewport of `target`.
    void compose(const Foreground& foreground, const PixelBuffer& target);

    /// A still is the mean of this many frames. Each is prepared and composed as usual, between these calls,
    /// and traces every pixel; the last writes the picture.
    static constexpr int still_frames = 16;
    void begin_still();
    void end_still();
    /// All of that, with `draw_frame()` for each frame.
    template <typename DrawFrame>
    void draw_still(const DrawFrame& draw_frame) {
        begin_still();
        try {
            for (int frame = 0; frame < still_frames; ++frame) {
                draw_frame();
            }
        } catch (...) {
            end_still();
            throw;
        }
        end_still();
    }
    /// Multiplies the lengths of the marches' steps, to make a reference.
    void set_step_scale(float scale);

    /// The sky with its clouds and fog, and without the discs of the sun and moon, in another direction from
    /// the prepared eye: a face of a cube map. `face` is the size of the view's viewport.
    void draw_sky(const View& view, ImageView<glm::vec3> face);

    [[nodiscard]] StageParts& parts() const { return *parts_; }

private:
    std::unique_ptr<StageParts> parts_;
};

}  // namespace rr::fx::atmos
