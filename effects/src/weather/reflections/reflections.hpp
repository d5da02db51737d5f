#pragma once

#include <memory>

#include "weather/common/wet_frame.hpp"

namespace rr::fx::weather {

class CubeMap;
class ProbeLight;
struct RelitCube;
struct Screen;

/// What surfaces mirror: the screen, then rays, then cube maps.
class Reflections {
public:
    explicit Reflections(const atmos::Workers& workers);
    ~Reflections();

    /// Brings the cube maps up to date. `probes` have been prepared.
    void prepare(const WetFrame& frame, const ProbeLight& probes);
    /// Comes last, when `lighting` can shade: if there is no last frame, it shades the scene once ahead.
    void trace(const WetFrame& frame, const atmos::Lighting& lighting);

    /// The radiance that arrives round each pixel's mirror direction, blurred by its roughness. `openness` is
    /// the probes'. With a view of one source, the others count as black. Tiles come on any thread.
    void gather(const atmos::SurfaceTile& tile, const atmos::Values& openness, SurfaceView view,
                atmos::Colors& radiance) const;

    /// Keeps this frame's picture for the next one's reflections. Ask after trace(); it may be null.
    [[nodiscard]] const atmos::Overlay* recorder() const;
    [[nodiscard]] std::span<const RelitCube> cubes() const;
    /// What this frame traces on. It is null before trace(), and if screen reflections are off.
    [[nodiscard]] const Screen* screen() const;
    /// The sky alone.
    [[nodiscard]] const CubeMap& sky() const;

private:
    struct Parts;
    std::unique_ptr<Parts> parts_;
};

}  // namespace rr::fx::weather
