// Evaluates triangles' planes at their fragments, and packs the live pixels into the queue.

#if defined(RETRORASTER_GX_INTERPOLATE_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef RETRORASTER_GX_INTERPOLATE_INL
#undef RETRORASTER_GX_INTERPOLATE_INL
#else
#define RETRORASTER_GX_INTERPOLATE_INL
#endif

#include <cstring>
#include <type_traits>

#include "pixel/fragments-inl.hpp"
#include "queue/queue_lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace rr::gx::HWY_NAMESPACE {

/// What a queue's fragments are like, which decides how they are best walked.
enum class Grain : std::uint8_t {
    fine,    ///< Few to a triangle.
    coarse,  ///< Many to a triangle.
    whole,   ///< Each has all its pixels, so there is nothing to pack.
};

/// The fragments whose pixels are in the queue.
struct Queued {
    const TileMap& map;
    Fragments fragments;
    Grain grain;
};

/// So many fragments are checked together for being whole.
inline constexpr std::size_t whole_run = 32;

HWY_INLINE bool are_whole(const Fragment* run) {
    SpotInts common = spot_ints(all_pixels);
    for (std::size_t first = 0; first < whole_run; first += spot_lanes) {
        common &= hn::LoadU(spot, reinterpret_cast<const std::int32_t*>(run + first));
    }
    return hn::AllTrue(spot, common == spot_ints(all_pixels));
}

/// Takes as many of the first `fragments` as have at most `capacity` pixels, and sets the queue's count.
HWY_INLINE Queued start_queue(PixelQueue& queue, const TileMap& map, Fragments& fragments, int capacity) {
    const std::span<Fragment> list = fragments.list;
    // More would be mostly empty.
    const std::size_t most = std::min<std::size_t>(list.size(), capacity);
    std::size_t taken = 0;
    while (taken + whole_run <= std::min<std::size_t>(most, capacity / spot_lanes) &&
           are_whole(&list[taken])) {
        taken += whole_run;
    }
    auto count = static_cast<int>(taken * spot_lanes);
    // A long whole queue is not spoilt for the sake of filling it.
    const int limit = count >= capacity / 2 ? count : capacity;
    for (; taken + 2 <= most && count <= limit - 2 * spot_lanes; taken += 2) {
        std::uint64_t two = 0;
        std::memcpy(&two, &list[taken], sizeof(two));
        count += std::popcount(two & 0xFF000000FF);
    }
    if (taken < most && count <= limit - spot_lanes) {
        count += std::popcount(list[taken++].pixels);
    }
    queue.count = (count + short_lanes - 1) & -short_lanes;
    fragments.list = list.subspan(taken);
    Queued queued{map, {list.first(taken), fragments.triangles}, Grain::whole};
    if (static_cast<std::size_t>(count) < taken * spot_lanes) {
        queued.grain = has_large_triangles(queued.fragments.list) ? Grain::coarse : Grain::fine;
    }
    return queued;
}

/// Where each fragment's pixels go in the queue, in turn.
template <bool Whole>
class QueueSlot {
public:
    /// Moves on to `fragment`.
    HWY_INLINE void enter(const Fragment& fragment) {
        pixels_ = fragment.pixels;
        first_ = next_;
        next_ += Whole ? spot_lanes : std::popcount(pixels_);
    }

    template <class Words>
    HWY_INLINE void put(PixelQueue::Words& row, Words words) const {
        const SpotInts all = hn::BitCast(spot, words);
        fill(row, Whole ? all : ops::pack_lanes(all, pixels_));
    }
    /// The same for lanes that are all alike.
    HWY_INLINE void fill(PixelQueue::Words& row, SpotInts words) const {
        hn::StoreU(words, spot, row.data() + first_);
    }
    [[nodiscard]] HWY_INLINE SpotInts get(const PixelQueue::Words& row) const {
        const SpotInts words = hn::LoadU(spot, row.data() + first_);
        return Whole ? words : ops::spread_lanes(words, pixels_);
    }

private:
    std::size_t first_ = 0;
    std::size_t next_ = 0;
    unsigned pixels_ = 0;
};

/// Calls `prepare(triangle)(spot, slot)` for each of the fragments that make up the queue.
template <typename Prepare>
HWY_INLINE void for_each_queued(const Queued& queued, const Prepare& prepare) {
    const TileMap& map = queued.map;
    const auto walk = [&](auto large, auto slot) HWY_ATTR {
        for_each_fragment<large>(queued.fragments, [&](const Triangle& triangle) HWY_ATTR {
            return [&, visit = prepare(triangle)](const Fragment& fragment) HWY_ATTR {
                slot.enter(fragment);
                visit(spot_of(map, fragment), slot);
            };
        });
    };
    if (queued.grain == Grain::whole) {
        walk(std::true_type{}, QueueSlot<true>{});
    } else if (queued.grain == Grain::coarse) {
        walk(std::true_type{}, QueueSlot<false>{});
    } else {
        walk(std::false_type{}, QueueSlot<false>{});
    }
}

template <std::size_t Count>
HWY_INLINE std::array<SpotPlane, Count> spot_planes(const Plane* planes) {
    std::array<SpotPlane, Count> all;
    for (std::size_t i = 0; i < Count; ++i) {
        all[i] = spot_plane(planes[i]);
    }
    return all;
}

template <bool Color, bool Alpha>
HWY_FLATTEN void interpolate_color(PixelQueue& queue, const Queued& queued, int channel, std::size_t red) {
    PixelQueue::Words& colors = queue.raster_colors[channel];
    for_each_queued(queued, [&](const Triangle& triangle) HWY_ATTR {
        const bool flat = (triangle.flat_channels & (1 << channel)) != 0;
        return
            [&, flat, planes = spot_planes<4>(triangle.planes() + red)](Spot at, const auto& slot) HWY_ATTR {
                const auto level = [&](std::size_t i)
                                       HWY_ATTR { return ops::round_to_int(at.evaluate(planes[i])); };
                if (flat) {
                    slot.fill(colors, hn::BitCast(spot, planes[0].offset));
                } else if constexpr (!Color) {
                    slot.put(colors, hn::ShiftLeft<24>(clamped(level(3), hn::Zero(spot), spot_ints(0xFF))));
                } else {
                    slot.put(colors, ops::join_clamped_bytes<SpotInts>(
                                         {level(0), level(1), level(2), Alpha ? level(3) : hn::Zero(spot)}));
                }
            };
    });
}

/// As on the console, slopes are the steps from the top left pixel of each quad, whether it is live or not.
template <Slopes Wanted>
HWY_INLINE void put_position(PixelQueue& queue, int index, const std::array<SpotFloats, 2>& position,
                             const auto& slot) {
    SpotInts largest = hn::Zero(spot);
    for (std::size_t axis = 0; axis < 2; ++axis) {
        slot.put(queue.positions[index][axis], ops::round_to_int(position[axis]));
        const SpotFloats step = position[axis] - hn::Broadcast<0>(position[axis]);
        // As integers, so that NaN is ordered the same way everywhere.
        const SpotInts size = hn::BitCast(spot, hn::Abs(step));
        largest = axis == 0 ? size : hn::Max(largest, size);
        if constexpr (Wanted == Slopes::all) {
            slot.put(queue.slopes[index][axis], hn::Broadcast<1>(step));
            slot.put(queue.slopes[index][2 + axis], hn::Broadcast<2>(step));
        }
    }
    if constexpr (Wanted != Slopes::none) {
        slot.put(queue.largest_slopes[index], hn::Max(hn::Broadcast<1>(largest), hn::Broadcast<2>(largest)));
    }
}

template <Slopes Wanted>
HWY_FLATTEN void interpolate_position(PixelQueue& queue, const Queued& queued, int index,
                                      const PlaneLayout& layout) {
    const std::size_t s = layout.s[index];
    const std::size_t divisor = layout.divisor[index];
    for_each_queued(queued, [&](const Triangle& triangle) HWY_ATTR {
        // Sprites and all else that faces the eye squarely need only one division.
        const Plane& divisors = triangle.planes()[divisor];
        const bool affine = divisors.per_x == 0 && divisors.per_y == 0;
        const SpotPlane q = spot_plane(divisors);
        const auto scale_at = [q](Spot at) HWY_ATTR { return hn::Set(spot_floats, 1) / at.evaluate(q); };
        const SpotFloats zero = hn::Zero(spot_floats);
        return [&, affine, scale_at, same_scale = affine ? scale_at({zero, zero}) : zero,
                st = spot_planes<2>(triangle.planes() + s)](Spot at, const auto& slot) HWY_ATTR {
            const SpotFloats scale = affine ? same_scale : scale_at(at);
            put_position<Wanted>(queue, index, {at.evaluate(st[0]) * scale, at.evaluate(st[1]) * scale},
                                 slot);
        };
    });
}

HWY_NOINLINE HWY_FLATTEN inline void interpolate_depth(PixelQueue& queue, const Queued& queued) {
    for_each_queued(queued, [&](const Triangle& triangle) HWY_ATTR {
        return [&, plane = spot_plane(triangle.planes()[PlaneLayout::depth])](Spot at, const auto& slot)
                   HWY_ATTR { slot.put(queue.depths, to_depth(at.evaluate(plane))); };
    });
}

HWY_INLINE void put_columns(PixelQueue& queue, const Queued& queued) {
    QueueSlot<false> slot;
    for (const Fragment& fragment : queued.fragments.list) {
        slot.enter(fragment);
        slot.put(queue.columns, spot_of(queued.map, fragment).x);
    }
}

/// Fills in all that `program` reads.
HWY_INLINE void interpolate(PixelQueue& queue, const Queued& queued, const DrawState& state,
                            const Program& program) {
    static constexpr std::array by_slopes{interpolate_position<Slopes::none>,
                                          interpolate_position<Slopes::largest>,
                                          interpolate_position<Slopes::all>};
    const PlaneLayout& layout = state.transform->planes;
    for (unsigned rest = program.varyings.channels; rest != 0; rest &= rest - 1) {
        const int channel = std::countr_zero(rest);
        const bool colored = ((program.colored_channels >> channel) & 1) != 0;
        const bool with_alpha = ((program.alpha_channels >> channel) & 1) != 0;
        const auto with_color = with_alpha ? interpolate_color<true, true> : interpolate_color<true, false>;
        (colored ? with_color : interpolate_color<false, true>)(queue, queued, channel, layout.red[channel]);
    }
    for (unsigned rest = program.varyings.coordinates; rest != 0; rest &= rest - 1) {
        const int index = std::countr_zero(rest);
        Slopes slopes = Slopes::none;
        for (unsigned units = program.units_by_coordinate[index]; units != 0; units &= units - 1) {
            slopes = std::max(slopes, (*state.textures)[std::countr_zero(units)].slopes);
        }
        by_slopes[static_cast<std::size_t>(slopes)](queue, queued, index, layout);
    }
}

}  // namespace rr::gx::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
