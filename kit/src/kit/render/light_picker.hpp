#pragma once

#include <span>
#include <vector>

#include <retroraster/arena.hpp>
#include <retroraster/kit/light.hpp>

namespace rr {

/// Chooses the lights for each surface of a scene.
class LightPicker {
public:
    /// Throws Error, naming the field, if a light is malformed.
    void start(std::span<const Light> lights);

    /// Those that matter within a box of the world, directional ones first. They last as long as `arena`'s
    /// contents, and until the next start().
    std::span<const Light> reaching(const Bounds& bounds, Arena& arena);
    /// Whether reaching() looks at its bounds.
    [[nodiscard]] bool any_local() const { return any_local_; }

private:
    struct Candidate {
        float strength;
        std::size_t index;
    };

    std::vector<Light> lights_;
    std::vector<Candidate> candidates_;
    bool any_local_ = false;
};

}  // namespace rr
