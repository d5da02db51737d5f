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

/// Writes a row of the queue's colours: for fragment i, the pixels in `survivors[i]`, or all if that is null.
template <BlendKind Kind, EfbFormat Format>
HWY_FLATTEN void write_colors_as(const PixelQueue::Words& colors, std::span<const Fragment> fragments,
                                 Target target, const PixelState& pixels, const std::uint8_t* survivors) {
    const Blender<Kind> blend(pixels.blend);
    const Quantizer<Format> quantize(pixels.dither);
    const SpotInts blended_bits = spot_ints(pixels.constant_alpha ? color_bits : ~0U);
    const SpotInts constant = spot_ints(std::uint32_t{pixels.constant_alpha.value_or(0)} << 24);
    const SpotInts written_bits = spot_ints(pixels.written_bits);
    for_each_queued(fragments, [&](const Fragment& fragment, const QueueSlot& slot) HWY_ATTR {
        std::int32_t* const stored = target.colors(fragment.place);
        SpotInts after = blend(slot.get(colors), hn::Load(spot, stored));
        if constexpr (Format != EfbFormat::rgb8) {
            after = quantize((after & blended_bits) | constant);
        }
        const SpotMask live = lanes_of(survivors == nullptr ? fragment.pixels : *survivors++);
        store_bits(after, live, written_bits, stored);
    });
}

template <EfbFormat Format>
constexpr std::array color_writers{
    write_colors_as<BlendKind::replace, Format>,         write_colors_as<BlendKind::add, Format>,
    write_colors_as<BlendKind::by_source_alpha, Format>, write_colors_as<BlendKind::factors, Format>,
    write_colors_as<BlendKind::subtract, Format>,        write_colors_as<BlendKind::logic, Format>};

HWY_INLINE void write_colors(const PixelQueue::Words& colors, std::span<const Fragment> fragments,
                             Target target, const PixelState& pixels, const std::uint8_t* survivors) {
    static constexpr std::array by_format{color_writers<EfbFormat::rgb8>, color_writers<EfbFormat::rgba6>,
                                          color_writers<EfbFormat::rgb565>};
    by_format[static_cast<std::size_t>(pixels.format)][static_cast<std::size_t>(pixels.blend_kind)](
        colors, fragments, target, pixels, survivors);
}

}  // namespace rr::gx::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
