#pragma once

#include <retroraster/psx/gte.hpp>

#include "kit/psx/finish.hpp"
#include "kit/psx/vertex_kernels.hpp"

namespace rr {

/// Takes a surface's vertices to the screen. The GTE turns and projects them, lights them by the first three
/// directional lights, and fades them into the fog. Other lights are the processor's job, as on the console.
class VertexStage {
public:
    explicit VertexStage(Isa isa) : kernels_(psx_kernels::vertex_kernels_for(isa)), gte_(isa) {}

    /// `pass` must last until the next call.
    void start(const PsxPass& pass);
    /// Fills the store with the vertices of a surface.
    void load(const Finish& finish);
    /// Projects the vertices that have been added since.
    void project_added();
    /// Forgets those again.
    void drop_added() { projected_ = store_.count = finish_.surface->geometry.positions.size(); }

    [[nodiscard]] VertexStore& store() { return store_; }
    /// Whether the store's `fogged` and `fog_color` are filled. If not, no vertex is in the fog.
    [[nodiscard]] bool in_fog() const { return in_fog_; }

private:
    /// Returns how many of the surface's lights it took.
    std::size_t load_gte_lights(const Surface& surface, glm::vec3 factor);
    void add_gte_light();
    void fade(std::size_t first);

    psx_kernels::VertexKernels kernels_;
    psx::Gte gte_;
    VertexStore store_;
    std::array<FloatLight, max_lights_per_surface>
        float_lights_;  ///< The surface's that the GTE does not take.
    const PsxPass* pass_ = nullptr;
    Finish finish_;
    FogRamp fog_ramp_;
    std::size_t projected_ = 0;
    bool in_fog_ = false;
};

}  // namespace rr
