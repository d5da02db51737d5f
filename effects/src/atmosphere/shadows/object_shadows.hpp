#pragma once

#include <memory>
#include <span>

#include <retroraster/atmosphere/lamp.hpp>
#include <retroraster/core/color.hpp>
#include <retroraster/core/image.hpp>

#include "atmosphere/common/light.hpp"
#include "atmosphere/common/moment.hpp"

namespace rr {
class Scene;
}

namespace rr::fx::atmos {

/// The shadow maps of a scene's solid surfaces: cascades for the key light, and maps for shadowed lamps.
class ObjectShadows {
public:
    /// `execution` has the executor that the workers use.
    ObjectShadows(const Workers& workers, const Execution& execution);
    ~ObjectShadows();

    /// With no casters, or the technique off, every occluder is null. Without `to_key` there are no
    /// cascades.
    void update(const Moment& moment, const Scene* casters, std::optional<glm::vec3> to_key,
                std::span<const Lamp> lamps);

    /// Sharp.
    [[nodiscard]] const Occluder* on_surfaces() const;
    /// Smaller and blurred, if Techniques::soft_shafts is on.
    [[nodiscard]] const Occluder* on_fog() const;
    /// Empty, or one for each lamp; null where it casts none.
    [[nodiscard]] std::span<const Occluder* const> of_lamps() const;

    [[nodiscard]] Image<Rgba8> picture() const;

private:
    struct Parts;
    std::unique_ptr<Parts> parts_;
};

}  // namespace rr::fx::atmos
