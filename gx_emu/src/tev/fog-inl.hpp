// How much fog a pixel has.

#if defined(RETRORASTER_GX_FOG_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef RETRORASTER_GX_FOG_INL
#undef RETRORASTER_GX_FOG_INL
#else
#define RETRORASTER_GX_FOG_INL
#endif

#include "queue/queue_lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace rr::gx::HWY_NAMESPACE {

/// 2^(-8 x) for x from 0 to 1, to within 1/5000 of itself, and exactly 1 at 0.
HWY_INLINE Floats fading(Floats x) {
    const Floats halvings = x * floats(8);
    const Ints whole = ops::truncate_to_int(halvings);
    const Floats part = halvings - hn::ConvertTo(df, whole);
    const Floats power =
        floats(1) + part * (floats(-0.69159F) + part * (floats(0.23115F) + part * floats(-0.03956F)));
    return hn::BitCast(df, hn::BitCast(di, power) - hn::ShiftLeft<23>(whole));
}

class FogDensity {
public:
    HWY_INLINE explicit FogDensity(const Fog& fog)
        : fog_(fog),
          a_(floats(fog.projection == Projection::Type::perspective ? fog.a * float{max_depth}
                                                                    : fog.a / float{max_depth})) {
        if (fog.range) {
            for (std::size_t i = 0; i <= last_factor; ++i) {
                const int factor = i == 0 ? FogRange::Factor::scale : fog.range->factors[i - 1].raw();
                factor_bytes_[0][i] = static_cast<std::uint8_t>(factor);
                factor_bytes_[1][i] = static_cast<std::uint8_t>(factor >> 8);
            }
        }
    }

    /// From 0 to 256, for the pixels from `first` on.
    [[nodiscard]] HWY_INLINE Ints at(const PixelQueue& queue, int first) const {
        const Ints depth = hn::Load(di, &queue.depths[first]);
        Floats distance = fog_.projection == Projection::Type::perspective
                              ? a_ / hn::ConvertTo(df, ints(static_cast<std::int32_t>(fog_.b)) -
                                                           hn::ShiftRightSame(depth, fog_.shift))
                              : a_ * hn::ConvertTo(df, depth);
        if (fog_.range) {
            distance *= range_factor(hn::BitCast(df, hn::Load(di, &queue.columns[first])));
        }
        return ops::truncate_to_int(curve(at_most(at_least(distance - floats(fog_.c), 0), 1)) * floats(256));
    }

private:
    static constexpr std::size_t last_factor = std::tuple_size_v<decltype(FogRange::factors)>;

    /// Documented by the table that the SDK builds. That the hardware goes straight between entries is a
    /// guess.
    [[nodiscard]] HWY_INLINE Floats range_factor(Floats column) const {
        const Floats place =
            at_least(hn::Abs(column + floats(0.5F - static_cast<float>(fog_.range->centre))) *
                         floats(1.0F / FogRange::pixels_per_factor),
                     0);
        const Ints entry = ops::truncate_to_int(at_most(place, last_factor - 1));
        // Each word fetches its entry to the lower half, and the next to the upper.
        const Ints picks = (entry | hn::ShiftLeft<16>(entry)) + ints(static_cast<std::int32_t>(0x80018000));
        const auto bytes = [&](std::size_t which) HWY_ATTR {
            const hn::Repartition<std::uint8_t, IntTag> d;
            return hn::TableLookupBytesOr0(hn::LoadDup128(d, factor_bytes_[which].data()), picks);
        };
        const Ints both = bytes(0) | hn::ShiftLeft<8>(bytes(1));
        const auto factor = [](Ints raw) HWY_ATTR {
            return hn::ConvertTo(df, raw & ints(0xFFFF)) * floats(1.0F / FogRange::Factor::scale);
        };
        const Floats before = factor(both);
        const Floats after = factor(hn::ShiftRight<16>(both));
        return before + (after - before) * (place - hn::ConvertTo(df, entry));
    }

    [[nodiscard]] HWY_INLINE Floats curve(Floats x) const {
        if (fog_.curve < FogCurve::exp) {
            return x;
        }
        const bool reverse = fog_.curve >= FogCurve::reverse_exp;
        const bool squared = fog_.curve == FogCurve::exp2 || fog_.curve == FogCurve::reverse_exp2;
        const Floats from_start = reverse ? floats(1) - x : x;
        const Floats faded = fading(squared ? from_start * from_start : from_start);
        return reverse ? faded : floats(1) - faded;
    }

    const Fog& fog_;
    Floats a_;
    /// The low and the high bytes of the range's factors, from the centre on.
    alignas(16) std::array<std::array<std::uint8_t, 16>, 2> factor_bytes_{};
};

}  // namespace rr::gx::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
