#pragma once

#include "atmosphere/geometry/layering.hpp"
#include "atmosphere/geometry/matte_lighting.hpp"
#include "atmosphere/geometry/sheet.hpp"
#include "kit/render/composer.hpp"

namespace rr::fx::atmos {

/// What an OutdoorRenderer shares with those that draw its textures.
struct Outdoors {
    explicit Outdoors(const AtmosphereDescription& description)
        : atmosphere(description), matte(atmosphere.stages().workers().isa) {}

    Atmosphere atmosphere;
    MatteLighting matte;
    Lighting* lighting = &matte;
    /// Those of the last scene that was given a sky, while they last, and what prepared them.
    std::optional<Surroundings> surroundings;
    Stages* stages = nullptr;
    TextureStore textures;
};

/// Draws scenes and sprites on a sheet.
class ScenePainter {
public:
    ScenePainter(Outdoors& outdoors, const Execution& execution);

    Sheet sheet;
    std::optional<Point> watched;
    std::vector<PixelEvent> events;

    /// The first scene on a blank area gets the sky of `stages`, as a still if asked. Returns whether it has
    /// any depth.
    bool draw(const Scene& scene, const View& view, Stages& stages, bool still, FrameStats& stats);
    void draw_sprites(const Pass& pass, FrameStats& stats);

private:
    /// The part of a view's viewport that lies on the sheet.
    struct Window {
        Rect on_sheet;
        Rect in_viewport;
    };

    [[nodiscard]] Window window_of(const View& view) const;
    void collect(const Scene& scene, const View& view, FrameStats& stats);
    void prepare(const Scene& scene, const View& view, Stages& stages);
    /// Returns how many triangles may show.
    std::size_t set_up(const View& view, glm::vec2 jitter);
    LightingAdditions prepare_lighting(const Scene& scene, bool has_sky, bool is_guest = false);
    void find_movers(const Scene& scene, Stages& stages);
    void compose(const Scene& scene, const View& view, glm::vec2 jitter, ImageView<Rgba8> picture);
    void draw_with_sky(const Scene& scene, const View& view, Stages& stages, bool still);
    void draw_over(const Scene& scene, const View& view, Stages& stages, bool over_another);
    [[nodiscard]] Rgba8 watched_color();
    void note(const Layering& layering, const View& view, Rgba8 before);

    Outdoors& outdoors_;
    raster::Scheduler& scheduler_;
    BlendKernels kernels_;
    Composer composer_;
    std::vector<Surface> surfaces_;
    std::vector<std::int32_t> layer_starts_;  ///< For each of those, how many solids lower layers have.
    std::vector<const Overlay*> overlays_;
    std::size_t primitives_ = 0;
    Scenery scenery_;
    Scenery sprites_;
    Image<Rgba8> overhanging_;  ///< The picture of a viewport that runs off the sheet.
};

}  // namespace rr::fx::atmos
