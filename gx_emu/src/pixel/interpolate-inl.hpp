// Evaluates triangles' planes at their fragments, and packs the live pixels into the queue.

#if defined(RETRORASTER_GX_INTERPOLATE_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef RETRORASTER_GX_INTERPOLATE_INL
#undef RETRORASTER_GX_INTERPOLATE_INL
#else
#define RETRORASTER_GX_INTERPOLATE_INL
#endif

#include "pixel/fragments-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace rr::gx::HWY_NAMESPACE {

/// Where one fragment's pixels go in the queue.
class QueueSlot {
public:
    QueueSlot(int first, unsigned pixels) : first_(first), pixels_(pixels) {}

    template <class Words>
    HWY_INLINE void put(PixelQueue::Words& row, Words words) const {
        hn::StoreU(ops::pack_lanes(hn::BitCast(spot, words), pixels_), spot, row.data() + first_);
    }
    /// The same for lanes that are all alike.
    HWY_INLINE void fill(PixelQueue::Words& row, std::int32_t word) const {
        hn::StoreU(hn::Set(spot, word), spot, row.data() + first_);
    }
    [[nodiscard]] HWY_INLINE SpotInts get(const PixelQueue::Words& row) const {
        return ops::spread_lanes(hn::LoadU(spot, row.data() + first_), pixels_);
    }

private:
    std::size_t first_;
    unsigned pixels_;
};

/// Calls `visit(fragment, slot)` for each of the fragments that make up the queue.
template <typename Fragments, typename Visit>
HWY_INLINE void for_each_queued(Fragments fragments, const Visit& visit) {
    int first = 0;
    for (auto& fragment : fragments) {
        const unsigned pixels = fragment.pixels;
        visit(fragment, QueueSlot(first, pixels));
        first += std::popcount(pixels);
    }
}

template <bool OnlyAlpha>
HWY_FLATTEN void interpolate_color(TileScratch& scratch, std::span<const Fragment> fragments, int channel,
                                   std::size_t red) {
    PixelQueue::Words& colors = scratch.queue.raster_colors[channel];
    for_each_queued(fragments, [&](const Fragment& fragment, const QueueSlot& slot) HWY_ATTR {
        const Plane* const planes = fragment.triangle->planes() + red;
        if ((fragment.triangle->flat_channels & (1 << channel)) != 0) {
            slot.fill(colors, std::bit_cast<std::int32_t>(planes->offset));
            return;
        }
        const Spot at = spot_of(scratch, fragment);
        const auto level = [&](std::size_t i) HWY_ATTR { return ops::round_to_int(at.evaluate(planes[i])); };
        if constexpr (OnlyAlpha) {
            slot.put(colors, hn::ShiftLeft<24>(clamped(level(3), hn::Zero(spot), spot_ints(0xFF))));
        } else {
            slot.put(colors, ops::join_clamped_bytes<SpotInts>({level(0), level(1), level(2), level(3)}));
        }
    });
}

/// As on the console, slopes are the steps from the top left pixel of each quad, whether it is live or not.
template <bool Largest, bool All>
HWY_FLATTEN void interpolate_position(TileScratch& scratch, std::span<const Fragment> fragments, int index,
                                      const PlaneLayout& layout) {
    PixelQueue& queue = scratch.queue;
    const std::size_t first_plane = layout.s[index];
    const std::size_t divisor = layout.divisor[index];
    for_each_queued(fragments, [&](const Fragment& fragment, const QueueSlot& slot) HWY_ATTR {
        const Plane* const planes = fragment.triangle->planes();
        const Spot at = spot_of(scratch, fragment);
        const SpotFloats scale = hn::Set(spot_floats, 1) / at.evaluate(planes[divisor]);
        const std::array<SpotFloats, 2> position{at.evaluate(planes[first_plane]) * scale,
                                                 at.evaluate(planes[first_plane + 1]) * scale};
        SpotInts largest = hn::Zero(spot);
        for (std::size_t axis = 0; axis < 2; ++axis) {
            slot.put(queue.positions[index][axis], ops::round_to_int(position[axis]));
            const SpotFloats step = position[axis] - hn::Broadcast<0>(position[axis]);
            // As integers, so that NaN is ordered the same way everywhere.
            largest = hn::Max(largest, hn::BitCast(spot, hn::Abs(step)));
            if constexpr (All) {
                slot.put(queue.slopes[index][axis], hn::Broadcast<1>(step));
                slot.put(queue.slopes[index][2 + axis], hn::Broadcast<2>(step));
            }
        }
        if constexpr (Largest) {
            slot.put(queue.largest_slopes[index],
                     hn::Max(hn::Broadcast<1>(largest), hn::Broadcast<2>(largest)));
        }
    });
}

HWY_FLATTEN inline void interpolate_depth(TileScratch& scratch, std::span<const Fragment> fragments) {
    for_each_queued(fragments, [&](const Fragment& fragment, const QueueSlot& slot) HWY_ATTR {
        slot.put(scratch.queue.depths,
                 spot_of(scratch, fragment).depth(fragment.triangle->planes()[PlaneLayout::depth]));
    });
}

/// Fills in all that `program` reads.
HWY_INLINE void interpolate(TileScratch& scratch, std::span<const Fragment> fragments, const DrawState& state,
                            const Program& program) {
    static constexpr std::array by_slopes{
        interpolate_position<false, false>, interpolate_position<true, false>,
        interpolate_position<false, true>, interpolate_position<true, true>};
    const PlaneLayout& layout = state.transform->planes;
    for (unsigned rest = program.varyings.channels; rest != 0; rest &= rest - 1) {
        const int channel = std::countr_zero(rest);
        const bool colored = ((program.colored_channels >> channel) & 1) != 0;
        (colored ? interpolate_color<false> : interpolate_color<true>)(scratch, fragments, channel,
                                                                       layout.red[channel]);
    }
    for (unsigned rest = program.varyings.coordinates; rest != 0; rest &= rest - 1) {
        const int index = std::countr_zero(rest);
        std::size_t slopes = 0;
        for (unsigned units = program.units_by_coordinate[index]; units != 0; units &= units - 1) {
            slopes |= static_cast<std::size_t>((*state.textures)[std::countr_zero(units)].slopes);
        }
        by_slopes[slopes](scratch, fragments, index, layout);
    }
}

}  // namespace rr::gx::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
