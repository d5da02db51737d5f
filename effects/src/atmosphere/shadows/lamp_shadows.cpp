#include "atmosphere/shadows/lamp_shadows.hpp"

#include "kit/vectors.hpp"

namespace rr::fx::atmos {
namespace {

/// Metres from a lamp within which nothing casts: its own glass and fitting.
constexpr float lamp_clearance = 0.15F;

int lamp_map_side(Quality quality) {
    constexpr std::array sides{96, 160, 256};
    return sides[static_cast<std::size_t>(quality)];
}

bool casts_alike(const Lamp& a, const Lamp& b) {
    return a.position == b.position && a.range == b.range && a.direction == b.direction && a.cone == b.cone;
}

/// What glows does not, so that a lamp shines out of its own bulb.
bool blocks_lamps(const Surface& surface) {
    const Material& material = *surface.material;
    return !(material.emissive != Rgb8{} && material.emissive_strength > 0 && !material.emissive_map.texture);
}

}  // namespace

LampShadows::LampShadows(Isa isa) {
    for (Slot& slot : slots_) {
        slot.kernel = shadow_kernels_for(isa).shade_lamp;
    }
    chosen_.reserve(max_lamps);
    occluders_.reserve(max_lamps);
}

void LampShadows::forget() {
    occluders_.clear();
    for (Slot& slot : slots_) {
        slot.lamp.reset();
    }
}

void LampShadows::choose(const View& view, std::span<const Lamp> lamps) {
    chosen_.clear();
    for (std::size_t index = 0; index < lamps.size(); ++index) {
        const Lamp& lamp = lamps[index];
        if (lamp.shadowed && lamp.range > lamp_clearance * 2 && lamp.color != glm::vec3(0) &&
            view.sees(lamp.position, lamp.range)) {
            chosen_.push_back(index);
        }
    }
    std::ranges::sort(chosen_, {}, [&](std::size_t index) {
        return std::pair(glm::length(lamps[index].position - view.eye()), index);
    });
    chosen_.resize(std::min(chosen_.size(), most_maps));
    std::ranges::sort(chosen_);
}

void LampShadows::update(const Moment& moment, const Scene& casters, std::span<const Lamp> lamps,
                         DepthMapper& mapper) {
    const int side = lamp_map_side(moment.quality);
    if (!moment.previous || side != slots_[0].map.side) {
        forget();
    }
    choose(moment.view, lamps);
    for (Slot& slot : slots_) {
        slot.taken = false;
        slot.map.side = side;
    }
    std::array<Slot*, most_maps> kept{};
    for (std::size_t i = 0; i < chosen_.size(); ++i) {
        for (Slot& slot : slots_) {
            if (kept[i] == nullptr && !slot.taken && slot.lamp &&
                casts_alike(*slot.lamp, lamps[chosen_[i]])) {
                kept[i] = &slot;
                slot.taken = true;
            }
        }
    }

    occluders_.assign(chosen_.empty() ? 0 : lamps.size(), nullptr);
    for (std::size_t i = 0; i < chosen_.size(); ++i) {
        const Lamp& lamp = lamps[chosen_[i]];
        Slot& slot = kept[i] != nullptr ? *kept[i] : *std::ranges::find(slots_, false, &Slot::taken);
        slot.taken = true;
        if (kept[i] == nullptr || i == moment.index % chosen_.size()) {
            draw(slot, lamp, casters, mapper);
        }
        slot.map.position = lamp.position - moment.view.eye();
        occluders_[chosen_[i]] = slot.map.filled_faces == 0 ? nullptr : &slot;
    }
    for (Slot& slot : slots_) {
        if (!slot.taken) {
            slot.lamp.reset();
        }
    }
}

void LampShadows::draw(Slot& slot, const Lamp& lamp, const Scene& casters, DepthMapper& mapper) {
    LampMap& map = slot.map;
    const auto side = static_cast<float>(map.side);
    slot.lamp.reset();
    map.axes = map_axes(unit_or(lamp.direction, {0, -1, 0}));
    map.faces.resize({map.side, 6 * map.side}, false);
    map.filled_faces = 0;
    // Degrees from the lamp's axis at which each face begins.
    constexpr std::array<float, 6> openings{45, 45, 45, 45, 125, -1};
    for (int face = 0; face < 6; ++face) {
        const int axis = face / 2;
        const Viewpoint from{lamp.position,
                             {map.axes[(axis + 1) % 3], map.axes[(axis + 2) % 3],
                              face % 2 == 0 ? -map.axes[axis] : map.axes[axis]},
                             {.size = {map.side, map.side},
                              .center = {side / 2, side / 2},
                              .focal = {LampMap::focal_share * side, LampMap::focal_share * side},
                              .near_depth = lamp_clearance,
                              .far_depth = lamp.range,
                              .slope_bias = shadow_filter_reach}};
        if (lamp.cone > openings[face] &&
            mapper.draw(casters, from,
                        map.faces.depths().crop(Rect::at({0, face * map.side}, from.projection.size)),
                        blocks_lamps)) {
            map.filled_faces |= 1U << face;
        }
    }
    slot.lamp = lamp;
}

}  // namespace rr::fx::atmos
