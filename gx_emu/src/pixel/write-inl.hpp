// From the queue back to the EFB: the tests after the TEV, and the colour.

#if defined(RETRORASTER_GX_WRITE_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef RETRORASTER_GX_WRITE_INL
#undef RETRORASTER_GX_WRITE_INL
#else
#define RETRORASTER_GX_WRITE_INL
#endif

#include "pixel/blend-inl.hpp"
#include "pixel/depth-inl.hpp"
#include "pixel/formats-inl.hpp"
#include "pixel/interpolate-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace rr::gx::HWY_NAMESPACE {

/// Gives `survivors[i]` the pixels of fragment i that pass the alpha test and the late depth test. They may
/// be the fragments themselves.
template <DepthUse Use>
HWY_FLATTEN void find_survivors_as(const PixelQueue& queue, const Queued& queued, const PixelState& pixels,
                                   Fragment* survivors) {
    const TileMap& map = queued.map;
    const DepthTest<SpotTag> depth_test(pixels);
    const auto walk = [&](auto slot) HWY_ATTR {
        for (const Fragment& fragment : queued.fragments.list) {
            slot.enter(fragment);
            const SpotInts depth = slot.get(queue.depths);
            const SpotMask opaque = hn::AndNot(depth < hn::Zero(spot), lanes_of(fragment));
            (survivors++)->pixels = pixels_of(depth_test.run<Use>(opaque, depth, map.depths(fragment)));
        }
    };
    if (queued.grain == Grain::whole) {
        walk(QueueSlot<true>{});
    } else {
        walk(QueueSlot<false>{});
    }
}

HWY_INLINE void find_survivors(const PixelQueue& queue, const Queued& queued, const PixelState& pixels,
                               Fragment* survivors) {
    static constexpr std::array by_use{find_survivors_as<DepthUse::none>, find_survivors_as<DepthUse::test>,
                                       find_survivors_as<DepthUse::test_and_write>};
    by_use[static_cast<std::size_t>(pixels.late_depth)](queue, queued, pixels, survivors);
}

/// Writes a row of the queue's colours: for fragment i, the pixels of `survivors[i]`.
template <BlendKind Kind, EfbFormat Format>
HWY_FLATTEN void write_colors_as(const PixelQueue::Words& colors, const Queued& queued,
                                 const PixelState& pixels, const Fragment* survivors) {
    const TileMap& map = queued.map;
    const Blender<Kind> blend(pixels.blend);
    const Quantizer<Format> quantize(pixels.dither);
    const SpotInts blended_bits = spot_ints(pixels.constant_alpha ? color_bits : ~0U);
    const SpotInts constant = spot_ints(std::uint32_t{pixels.constant_alpha.value_or(0)} << 24);
    const SpotInts written_bits = spot_ints(pixels.written_bits);
    const auto walk = [&]<bool Whole>(QueueSlot<Whole> slot) HWY_ATTR {
        for (const Fragment& fragment : queued.fragments.list) {
            slot.enter(fragment);
            std::int32_t* const stored = map.colors(fragment);
            SpotInts after = blend(slot.get(colors), hn::Load(spot, stored));
            if constexpr (Format != EfbFormat::rgb8) {
                after = quantize((after & blended_bits) | constant);
            }
            store_bits(after, Whole ? written_bits : hn::IfThenElseZero(lanes_of(*survivors++), written_bits),
                       stored);
        }
    };
    if (queued.grain == Grain::whole && survivors == queued.fragments.list.data()) {
        walk(QueueSlot<true>{});
    } else {
        walk(QueueSlot<false>{});
    }
}

template <EfbFormat Format>
constexpr std::array color_writers{
    write_colors_as<BlendKind::replace, Format>,         write_colors_as<BlendKind::add, Format>,
    write_colors_as<BlendKind::by_source_alpha, Format>, write_colors_as<BlendKind::factors, Format>,
    write_colors_as<BlendKind::subtract, Format>,        write_colors_as<BlendKind::logic, Format>};

HWY_INLINE void write_colors(const PixelQueue::Words& colors, const Queued& queued, const PixelState& pixels,
                             const Fragment* survivors) {
    static constexpr std::array by_format{color_writers<EfbFormat::rgb8>, color_writers<EfbFormat::rgba6>,
                                          color_writers<EfbFormat::rgb565>};
    by_format[static_cast<std::size_t>(pixels.format)][static_cast<std::size_t>(pixels.blend_kind)](
        colors, queued, pixels, survivors);
}

}  // namespace rr::gx::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
