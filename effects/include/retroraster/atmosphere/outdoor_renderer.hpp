#pragma once

#include <memory>

#include <retroraster/atmosphere/atmosphere.hpp>
#include <retroraster/kit/renderer.hpp>

namespace rr::fx {

namespace atmos {
class Lighting;
}

/// Draws the kit's scenes in linear light, lit and shadowed by an atmosphere. The sun, moon and sky replace a
/// scene's directional lights, ambient, fog and background; its point and spot lights become lamps.
class OutdoorRenderer : public Renderer {
public:
    /// The usual size is 640x360. The atmosphere shares the renderer's threads, whatever its own description
    /// says.
    explicit OutdoorRenderer(const RendererDescription& description = {},
                             const AtmosphereDescription& atmosphere = {});
    ~OutdoorRenderer() override;

    [[nodiscard]] Atmosphere& atmosphere();

    /// As render(), but fully converged, whatever came before.
    ImageView<const Rgba8> render_still(const Scene& scene);

    using Renderer::draw;
    /// With another atmosphere than its own. Each keeps the history of one camera, so in a split screen give
    /// every viewport one.
    void draw(const Scene& scene, Atmosphere& atmosphere);

    /// All of a scene is lit at once, so its events share their colours before and after. Culled triangles
    /// and holes leave none.
    [[nodiscard]] std::vector<PixelEvent> pixel_history() override;

protected:
    /// For the library's other renderers. It replaces the matte lighting, and must last as long as frames are
    /// drawn.
    void set_lighting(atmos::Lighting& lighting);

private:
    struct Studio;

    OutdoorRenderer(const RendererDescription& description, const Studio& parent);

    void on_resize(Size size) override;
    void on_begin_frame(std::optional<Point> watched) override;
    void on_clear(const Rect& area, Rgb8 background) override;
    bool on_scene(const Scene& scene, const View& view) override;
    void on_pass(const Pass& pass) override;
    void on_read_colors(const PixelBuffer& target, bool last) override;
    void on_read_depths(const View& view, const Rect& area, ImageView<float> depths) override;
    [[nodiscard]] std::unique_ptr<Renderer> make_sibling(const RendererDescription& description) override;

    std::unique_ptr<Studio> studio_;
};

}  // namespace rr::fx
