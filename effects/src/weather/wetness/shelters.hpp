#pragma once

// The parts of a scene that keep rain off.

#include <cstdint>
#include <span>
#include <vector>

#include <retroraster/kit/scene.hpp>

namespace rr::fx::weather {

/// Solid shapes and panes shelter. Plants do not, since rain drips through them, and nor do billboards or
/// skinned characters.
class Shelters {
public:
    /// `left_out` has the Style::ids, in order, of things that are not to count.
    void find(const Scene& scene, std::span<const std::uint32_t> left_out);

    /// It changes when those within `radius` of `eye` come or go, or move by about `step`. In metres.
    [[nodiscard]] std::uint64_t fingerprint(glm::vec3 eye, float radius, float step) const;

    /// Only them, with the panes made solid. `scene` is that of find(), and the result refers to it.
    const Scene& excerpt_of(const Scene& scene);

private:
    struct Shelter {
        std::size_t shape;
        Bounds bounds;  ///< In the world.
    };

    std::vector<Shelter> shelters_;
    Scene excerpt_;
};

}  // namespace rr::fx::weather
