#pragma once

#include <retroraster/atmosphere/lamp.hpp>

#include "atmosphere/common/light.hpp"
#include "atmosphere/shadows/depth_mapper.hpp"
#include "atmosphere/shadows/shadow_maps.hpp"

namespace rr::fx::atmos {

/// Cubes of depths round the nearest shadowed lamps in view. One that is new or has moved is drawn at once,
/// and the others take turns.
class LampShadows {
public:
    static constexpr std::size_t most_maps = 16;

    explicit LampShadows(Isa isa);

    void update(const Moment& moment, const Scene& casters, std::span<const Lamp> lamps, DepthMapper& mapper);
    void forget();

    /// Empty, or one for each lamp; null where it casts none.
    [[nodiscard]] std::span<const Occluder* const> occluders() const { return occluders_; }

private:
    struct Slot final : Occluder {
        void shade(const Points& points, Values& visibility) const override {
            kernel(map, points, visibility);
        }

        decltype(ShadowKernels::shade_lamp) kernel = nullptr;
        LampMap map;
        std::optional<Lamp> lamp;  ///< That it was drawn for.
        bool taken = false;        ///< In this frame.
    };

    void choose(const View& view, std::span<const Lamp> lamps);
    static void draw(Slot& slot, const Lamp& lamp, const Scene& casters, DepthMapper& mapper);

    std::array<Slot, most_maps> slots_;
    std::vector<std::size_t> chosen_;
    std::vector<const Occluder*> occluders_;
};

}  // namespace rr::fx::atmos
