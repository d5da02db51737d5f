#include "atmosphere/shadows/object_shadows.hpp"

#include "atmosphere/shadows/cascades.hpp"
#include "atmosphere/shadows/lamp_shadows.hpp"

namespace rr::fx::atmos {

struct ObjectShadows::Parts {
    Parts(const Workers& workers, const Execution& execution)
        : mapper(workers, execution), cascades(workers), lamps(workers.isa) {}

    DepthMapper mapper;
    Cascades cascades;
    LampShadows lamps;
};

ObjectShadows::ObjectShadows(const Workers& workers, const Execution& execution)
    : parts_(std::make_unique<Parts>(workers, execution)) {}

ObjectShadows::~ObjectShadows() = default;

void ObjectShadows::update(const Moment& moment, const Scene* casters, std::optional<glm::vec3> to_key,
                           std::span<const Lamp> lamps) {
    if (casters == nullptr || !moment.techniques.cascaded_shadows) {
        parts_->cascades.forget();
        parts_->lamps.forget();
        return;
    }
    if (to_key) {
        parts_->cascades.update(moment, *casters, *to_key, parts_->mapper);
    } else {
        parts_->cascades.forget();
    }
    parts_->lamps.update(moment, *casters, lamps, parts_->mapper);
}

const Occluder* ObjectShadows::on_surfaces() const {
    return parts_->cascades.on_surfaces();
}

const Occluder* ObjectShadows::on_fog() const {
    return parts_->cascades.on_fog();
}

std::span<const Occluder* const> ObjectShadows::of_lamps() const {
    return parts_->lamps.occluders();
}

Image<Rgba8> ObjectShadows::picture() const {
    return parts_->cascades.picture();
}

}  // namespace rr::fx::atmos
