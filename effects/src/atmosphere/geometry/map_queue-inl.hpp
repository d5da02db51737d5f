// Lays a paint's maps on patches.

#if defined(RETRORASTER_ATMOSPHERE_MAP_QUEUE_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef RETRORASTER_ATMOSPHERE_MAP_QUEUE_INL
#undef RETRORASTER_ATMOSPHERE_MAP_QUEUE_INL
#else
#define RETRORASTER_ATMOSPHERE_MAP_QUEUE_INL
#endif

#include "atmosphere/geometry/packed_maps-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace rr::fx::atmos::HWY_NAMESPACE {

/// Patches that wait for their maps. Each step is a long chain of dependent instructions, and texels are
/// seldom in the cache, so a step goes over all the patches before the next.
class MapQueue {
public:
    explicit MapQueue(SurfaceTile& tile) : tile_(tile) {}

    /// `hits` last until the next flush().
    HWY_INLINE void add(const Patch& patch, const Paint& paint, const Hits& hits) {
        const auto add_one = [&](Use use, const auto& maps, const UvRows& rows) HWY_ATTR {
            Waiting& waiting = waiting_[count_++];
            waiting.own = patch.own;
            waiting.order = {use, patch.at, &paint, &hits, &maps, maps.texels.data(), &rows};
            if (count_ == waiting_.size()) {
                flush();
            }
        };
        if (paint.map.texture != nullptr) {
            add_one(Use::albedo, *paint.map.texture, paint.map.rows);
        }
        if (paint.emissive.texture != nullptr) {
            add_one(Use::emission, *paint.emissive.texture, paint.emissive.rows);
        }
        for (const BoundPack& pack : std::span(paint.packs).first(paint.pack_count)) {
            add_one(pack.maps->bends ? Use::bending_pack : Use::pack, *pack.maps, pack.rows);
        }
    }

    HWY_NOINLINE void flush() {
        const std::span all(waiting_.data(), std::exchange(count_, 0));
        for (std::span rest = all; !rest.empty();) {
            rest = rest.subspan(map(rest));
        }
        for (Waiting& waiting : all) {
            waiting.mips = {*waiting.order.maps, *waiting.order.rows, waiting.footprint, waiting.own};
        }
        for (Waiting& waiting : all) {
            waiting.taps.aim(*waiting.order.maps, waiting.order.texels, waiting.mips);
        }
        for (Waiting& waiting : all) {
            lay(waiting);
        }
        for (const Waiting& waiting : all) {
            if (waiting.order.use == Use::bending_pack) {
                bend_normal({tile_, waiting.order.at, waiting.own}, *waiting.order.paint, waiting.tangents,
                            waiting.bend);
            }
        }
    }

private:
    enum class Use : std::uint8_t { albedo, emission, pack, bending_pack };

    struct Order {
        Use use;
        std::size_t at;
        const Paint* paint;
        const Hits* hits;
        const Mipmaps* maps;
        const void* texels;
        const UvRows* rows;
    };

    struct Waiting {
        FloatMask own;
        Footprint footprint;
        MipChoice mips;
        MipTaps taps;
        Order order;
        std::array<Vectors, 2> tangents;
        Vectors bend;
    };

    /// Maps the first, and those after it that are of the same patch. Returns how many they are.
    [[nodiscard]] HWY_INLINE std::size_t map(std::span<Waiting> all) const {
        const Order& first = all.front().order;
        const Mapping mapping(*first.hits, *first.paint, all.front().own,
                              tile_.set->settings().from.projection);
        std::size_t count = 0;
        for (; count < all.size() && all[count].order.hits == first.hits &&
               all[count].order.paint == first.paint;
             ++count) {
            all[count].footprint = mapping.footprint;
            if (all[count].order.use == Use::bending_pack) {
                all[count].tangents = mapping.tangents(*first.hits, *all[count].order.rows);
            }
        }
        return count;
    }

    HWY_INLINE void lay(Waiting& waiting) const {
        const Order& order = waiting.order;
        const Patch patch{tile_, order.at, waiting.own};
        if (order.use >= Use::pack) {
            waiting.bend = lay_packed_maps(patch, *order.paint, waiting.taps);
            return;
        }
        const Texels texels = filtered_texels(waiting.taps);
        patch.scale(texels.color, order.use == Use::albedo ? tile_.albedo : tile_.emission);
        if (order.use == Use::albedo && !is_solid(order.paint->surface.blending)) {
            patch.scale(texels.alpha, tile_.alpha);
        }
    }

    SurfaceTile& tile_;
    std::array<Waiting, 16> waiting_;
    std::size_t count_ = 0;
};

}  // namespace rr::fx::atmos::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
