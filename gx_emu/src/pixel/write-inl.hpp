// From the queue back to the EFB: the tests after the TEV, and the colour.

#if defined(RETRORASTER_GX_WRITE_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef RETRORASTER_GX_WRITE_INL
#undef RETRORASTER_GX_WRITE_INL
#else
#define RETRORASTER_GX_WRITE_INL
#endif

#include "pixel/blend-inl.hpp"
#include "pixel/formats-inl.hpp"
#include "pixel/interpolate-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace rr::gx::HWY_NAMESPACE {

/// Gives `survivors[i]` the pixels of fragment i that pass the alpha test and the late depth test.
template <DepthUse Use>
HWY_FLATTEN void find_survivors_as(const PixelQueue& queue, std::span<const Fragment> fragments,
                                   Target target, const PixelState& pixels, std::uint8_t* survivors) {
    const DepthTest depth_test(pixels);
    for_each_queued(fragments, [&](const Fragment& fragment, const QueueSlot& slot) HWY_ATTR {
        const SpotInts depth = slot.get(queue.depths);
        const SpotMask opaque = hn::AndNot(depth < hn::Zero(spot), lanes_of(fragment.pixels));
        *survivors++ = pixels_of(depth_test.run<Use>(opaque, depth, target.depths(fragment.place)));
    });
}

HWY_INLINE void find_survivors(const PixelQueue& queue, std::span<const Fragment> fragments, Target target,
                               const PixelState& pixels, std::uint8_t* survivors) {
    static constexpr std::array by_use{find_survivors_as<DepthUse::none>, find_survivors_as<DepthUse::test>,
                                       find_survivors_as<DepthUse::test_and_write>};
    by_use[static_cast<std::size_t>(pixels.late_depth)](queue, fragments, target, pixels, survivors);
}

/// Writes the queue's colours: for fragment i, the pixels in `survivors[i]`, or all if that is null.
template <BlendKind Kind, bool Narrow>
HWY_FLATTEN void write_colors_as(const PixelQueue& queue, std::span<const Fragment> fragments, Target target,
                                 const PixelState& pixels, const std::uint8_t* survivors) {
    const Blender<Kind> blend(pixels.blend);
    const Quantizer quantize(pixels.format, pixels.dither);
    const SpotInts blended_bits = spot_ints(pixels.constant_alpha ? color_bits : ~0U);
    const SpotInts constant = spot_ints(std::uint32_t{pixels.constant_alpha.value_or(0)} << 24);
    const SpotInts written_bits = spot_ints(pixels.written_bits);
    for_each_queued(fragments, [&](const Fragment& fragment, const QueueSlot& slot) HWY_ATTR {
        std::int32_t* const stored = target.colors(fragment.place);
        SpotInts after = blend(slot.get(queue.colors), hn::Load(spot, stored));
        if constexpr (Narrow) {
            after = quantize((after & blended_bits) | constant);
        }
        const SpotMask live = lanes_of(survivors == nullptr ? fragment.pixels : *survivors++);
        store_bits(after, live, written_bits, stored);
    });
}

template <bool Narrow>
constexpr std::array color_writers{
    write_colors_as<BlendKind::replace, Narrow>,         write_colors_as<BlendKind::add, Narrow>,
    write_colors_as<BlendKind::by_source_alpha, Narrow>, write_colors_as<BlendKind::factors, Narrow>,
    write_colors_as<BlendKind::subtract, Narrow>,        write_colors_as<BlendKind::logic, Narrow>};

HWY_INLINE void write_colors(const PixelQueue& queue, std::span<const Fragment> fragments, Target target,
                             const PixelState& pixels, const std::uint8_t* survivors) {
    const auto& writers = pixels.format == EfbFormat::rgb8 ? color_writers<false> : color_writers<true>;
    writers[static_cast<std::size_t>(pixels.blend_kind)](queue, fragments, target, pixels, survivors);
}

}  // namespace rr::gx::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
