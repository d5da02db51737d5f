#pragma once

#include <array>
#include <vector>

#include "atmosphere/common/light.hpp"
#include "weather/common/wet_frame.hpp"
#include "weather/wetness/wiped_arc.hpp"

namespace rr::fx::weather {

/// A WetBody, and the water on it.
struct SoakedBody {
    static constexpr int bands = 32;
    /// The middles of the thirds of its bounds along x, and then along z.
    using Thirds = std::array<std::array<float, 3>, 3>;

    WetBody described{};  ///< Without its wipers.
    std::array<WipedArc, max_wipers> arcs{};
    std::size_t arc_count = 0;

    bool settled = false;  ///< It has been in a frame.
    Thirds exposure{};
    Thirds wetness{};
    /// From wading, in slices of its bounds from the bottom up.
    std::array<float, bands> soaking{};
    float most_soaking = 0;

    glm::mat4 to_world{1};
    /// From the eye's space to that in which its bounds run from 0 to 1.
    glm::mat3 to_box{1};
    glm::vec3 eye_in_box{0};
};

/// The things that carry their own wetness about.
class Bodies {
public:
    explicit Bodies(raster::Scheduler& scheduler) : scheduler_(scheduler) {}

    /// Those whose ids were here before stay as wet as they were. Returns whether what they shelter has
    /// changed. Throws Error, and changes nothing, if any is wrong.
    bool set(std::span<const WetBody> bodies);
    /// Casts their rays, through the frame's tracer or else against `shadow`, and lets time pass.
    void advance(const WetFrame& frame, glm::vec3 fall, const atmos::Occluder& shadow);

    [[nodiscard]] const SoakedBody* find(std::uint32_t id) const;
    [[nodiscard]] std::optional<BodyWetness> wetness_of(std::uint32_t id) const;
    [[nodiscard]] bool empty() const { return bodies_.empty(); }
    [[nodiscard]] bool any_wet() const { return any_wet_; }
    /// The ids of those that shelter nothing, in order.
    [[nodiscard]] std::span<const std::uint32_t> roaming() const { return roaming_; }

private:
    raster::Scheduler& scheduler_;
    std::vector<SoakedBody> bodies_;  ///< By id.
    std::vector<SoakedBody> next_;
    std::vector<const WetBody*> order_;
    std::vector<std::uint32_t> roaming_;
    double seconds_ = 0;
    float ground_wetness_ = 0;
    bool any_wet_ = false;
};

}  // namespace rr::fx::weather
