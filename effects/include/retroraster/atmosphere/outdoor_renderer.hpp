#pragma once

#include <memory>

#include <retroraster/atmosphere/atmosphere.hpp>
#include <retroraster/kit/renderer.hpp>

namespace rr::fx {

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
};

}  // namespace rr::fx
