#pragma once

#include "scenes/storm/art/stuff.hpp"

namespace gallery::storm {

/// A woman in a shirt and trousers, who stands on the origin and faces +z.
class Figure {
public:
    struct Gait {
        float strides = 0;  ///< Of two steps each, so far.
        float vigour = 0;   ///< 0 when she stands, and 1 when she walks.
    };

    static constexpr rr::Bounds bounds{{-0.35F, 0, -0.45F}, {0.35F, 1.75F, 0.45F}};
    static constexpr float stride_length = 1.4F;

    Figure();

    void add_to(rr::Scene& world, const Materials& materials, const rr::Transform& place, Gait gait,
                const rr::Style& style) const;

private:
    // Each limb hangs from its joint.
    Thing trunk_;
    Thing upper_arm_;
    Thing forearm_;
    Thing thigh_;
    Thing shin_;
};

}  // namespace gallery::storm
