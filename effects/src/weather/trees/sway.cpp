#include "weather/trees/sway.hpp"

#include <algorithm>
#include <numeric>

#include <retroraster/kit/random.hpp>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "weather/trees/sway.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include <retroraster/simd/dispatch.hpp>

#include <retroraster/simd/vectors-inl.hpp>

// Nothing here is fused, so that the consoles' pixels are the same on every machine.

HWY_BEFORE_NAMESPACE();
namespace rr::fx::weather::HWY_NAMESPACE::trees {
namespace {

using namespace rr::HWY_NAMESPACE;

/// Metres a second at which a trunk and a frond have leant half as far as they can.
constexpr float trunk_yield = 20;
constexpr float frond_yield = 10;
/// Of its lean, how much a frond is lifted. Those that point into the wind are thrown back over the crown.
constexpr float frond_lift = 0.28F;
/// Turns by which a frond's tip lags behind its base, so that it whips.
constexpr float whip_lag = 0.45F;

constexpr hn::RebindToSigned<decltype(floats)> slot_numbers;

struct Quaternions {
    Vectors axis;
    Floats w;

    HWY_INLINE Quaternions operator*(const Quaternions& first) const {
        return {first.axis * w + axis * first.w + cross(axis, first.axis),
                w * first.w - dot(axis, first.axis)};
    }
    [[nodiscard]] HWY_INLINE Vectors turned_back(const Vectors& vector) const {
        const Vectors twice = cross(vector, axis) * splat(2.0F);
        return vector + twice * w + cross(twice, axis);
    }
};

HWY_INLINE Vectors vectors_at(std::span<const std::vector<float>> planes, std::size_t slot) {
    return {hn::LoadU(floats, &planes[0][slot]), hn::LoadU(floats, &planes[1][slot]),
            hn::LoadU(floats, &planes[2][slot])};
}

HWY_INLINE void put(const Quaternions& value, HingeRanks::Planes<4>& planes, std::size_t slot) {
    hn::StoreU(value.axis.x, floats, &planes[0][slot]);
    hn::StoreU(value.axis.y, floats, &planes[1][slot]);
    hn::StoreU(value.axis.z, floats, &planes[2][slot]);
    hn::StoreU(value.w, floats, &planes[3][slot]);
}

HWY_INLINE Floats picked(const std::vector<float>& plane, const std::int32_t& first_index) {
    return hn::GatherIndex(floats, plane.data(), hn::LoadU(slot_numbers, &first_index));
}

/// Like a sine of period 1: arcs of parabolas, which join with no kink.
HWY_INLINE Floats swing_wave(Floats turns) {
    const Floats centred = (turns - hn::Floor(turns)) * splat(2.0F) - splat(1.0F);
    return splat(4.0F) * centred * (splat(1.0F) - hn::Abs(centred));
}

/// In the model's space, and shorter than strongest_push.
HWY_INLINE Vectors push_on(const Buffeting& wind, const HingeRanks& ranks, std::size_t slot) {
    const Floats one = splat(1.0F);
    const Floats softness = hn::LoadU(floats, &ranks.softness[slot]);
    const Floats speed =
        splat(wind.speed) / (splat(trunk_yield) + splat(frond_yield - trunk_yield) * softness);
    const Floats pressure = speed * speed / (one + speed * speed);
    const Floats width = splat(0.11F + 0.19F * wind.gustiness) * speed / (one + speed);
    const Floats flutter = splat(0.55F) * softness * pressure;

    const Floats lag = splat(whip_lag) * softness * hn::LoadU(floats, &ranks.along[slot]);
    const auto wave = [&](std::size_t which) HWY_ATTR {
        return swing_wave(picked(ranks.phases[which], ranks.limbs[slot]) - lag);
    };
    const Floats across = wave(1);
    const Floats flap = wave(3);
    const Vectors slow{wave(0), across * splat(0.6F), across * softness * splat(0.5F)};
    const Vectors quick{flap, wave(2), flap};
    const Vectors lean{pressure, splat(0.0F), pressure * softness * splat(frond_lift)};
    const Vectors push = (lean + (slow + (quick - slow) * flutter) * width) * splat(wind.strength);
    return splat(wind.axes[0]) * push.x + splat(wind.axes[1]) * push.y + splat(wind.axes[2]) * push.z;
}

/// The push meets a joint as those below have left it, so a limb that streams downwind turns no further.
HWY_NOINLINE void turn_slots(const Buffeting& wind, HingeRanks& ranks, std::size_t slot) {
    const std::int32_t& parent = ranks.parents[slot];
    const Quaternions carried{
        {picked(ranks.turned[0], parent), picked(ranks.turned[1], parent), picked(ranks.turned[2], parent)},
        picked(ranks.turned[3], parent)};
    const Vectors half_turn =
        cross(vectors_at(ranks.levers, slot), carried.turned_back(push_on(wind, ranks, slot))) * splat(0.5F);
    const Floats w = splat(1.0F) / hn::Sqrt(splat(1.0F) + dot(half_turn, half_turn));
    const Vectors axis = half_turn * w;
    put(carried * Quaternions{axis, w}, ranks.turned, slot);

    const Vectors in_parent = vectors_at(ranks.to_parent[0], slot) * axis.x +
                              vectors_at(ranks.to_parent[1], slot) * axis.y +
                              vectors_at(ranks.to_parent[2], slot) * axis.z;
    const Quaternions rest{vectors_at(ranks.rest, slot), hn::LoadU(floats, &ranks.rest[3][slot])};
    put(Quaternions{in_parent, w} * rest, ranks.rotations, slot);
}

/// What a vector writes past the end of its rank, the next rank writes again.
void turn_hinges(const Buffeting& wind, HingeRanks& ranks) {
    std::size_t begin = 1;
    for (const std::size_t end : ranks.rank_ends) {
        for (std::size_t slot = begin; slot < end; slot += float_lanes) {
            turn_slots(wind, ranks, slot);
        }
        begin = end;
    }
}

}  // namespace
}  // namespace rr::fx::weather::HWY_NAMESPACE::trees
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace rr::fx::weather {
namespace {

/// Of a limb's frequency, for each of its phases. None is a multiple of another, so no path repeats.
constexpr std::array swing_ratios{1.0, 0.83, 2.37, 3.11};
constexpr std::size_t hinge_overrun = 16;

void set_slot(auto& planes, std::size_t slot, std::size_t slots, const auto& value) {
    for (std::size_t plane = 0; plane < planes.size(); ++plane) {
        planes[plane].resize(slots);
        planes[plane][slot] = value[static_cast<int>(plane)];
    }
}

}  // namespace

Sway::Sway(const Model& model, const Skeleton& skeleton, Isa isa)
    : kernel_(RR_KERNEL_FOR(isa, trees::turn_hinges)), limbs_(skeleton.limbs) {
    for (const Node& node : model.nodes) {
        transforms_.push_back(node.transform);
    }
    const std::span<const Hinge> hinges = skeleton.hinges;
    std::vector<std::size_t> order(hinges.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::sort(order, {}, [&](std::size_t index) { return std::pair(hinges[index].depth, index); });

    const std::size_t slots = 1 + hinges.size() + hinge_overrun;
    ranks_.parents.resize(slots);
    ranks_.limbs.resize(slots);
    ranks_.softness.resize(slots);
    ranks_.along.resize(slots);
    ranks_.phases.fill(std::vector<float>(limbs_.size()));
    set_slot(ranks_.turned, 0, slots, glm::vec4(0, 0, 0, 1));
    ranks_.rotations = ranks_.turned;
    std::vector<std::int32_t> slot_of(hinges.size());
    for (const std::size_t index : order) {
        const Hinge& hinge = hinges[index];
        nodes_.push_back(hinge.node);
        const std::size_t slot = nodes_.size();
        slot_of[index] = static_cast<std::int32_t>(slot);
        ranks_.rank_ends.resize(hinge.depth + 1);
        ranks_.rank_ends.back() = slot + 1;
        ranks_.parents[slot] = hinge.parent ? slot_of[*hinge.parent] : 0;
        ranks_.limbs[slot] = static_cast<std::int32_t>(hinge.limb);
        ranks_.softness[slot] = limbs_[hinge.limb].softness;
        ranks_.along[slot] = hinge.along;
        set_slot(ranks_.levers, slot, slots, hinge.lever);
        for (int column = 0; column < 3; ++column) {
            set_slot(ranks_.to_parent[column], slot, slots, hinge.to_parent[column]);
        }
        const glm::quat rest = transforms_[hinge.node].rotation;
        set_slot(ranks_.rest, slot, slots, glm::vec4(rest.x, rest.y, rest.z, rest.w));
    }
}

std::span<const Transform> Sway::bend(const Buffeting& wind) {
    Random random(wind.seed);
    for (std::size_t limb = 0; limb < limbs_.size(); ++limb) {
        const double luck = random.next() * 0x1p-32;
        const double frequency = double{limbs_[limb].frequency * wind.tempo} * (0.85 + 0.3 * luck);
        const double cycles = wind.seconds * frequency + 4096 * luck;
        for (std::size_t which = 0; which < swing_ratios.size(); ++which) {
            const double turns = cycles * swing_ratios[which];
            ranks_.phases[which][limb] = static_cast<float>(turns - std::floor(turns));
        }
    }
    kernel_(wind, ranks_);
    const auto& [x, y, z, w] = ranks_.rotations;
    for (std::size_t slot = 1; slot <= nodes_.size(); ++slot) {
        transforms_[nodes_[slot - 1]].rotation = glm::quat(w[slot], x[slot], y[slot], z[slot]);
    }
    return transforms_;
}

}  // namespace rr::fx::weather
#endif
