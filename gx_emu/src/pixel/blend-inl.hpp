// Blending and logic operations. Colours are Rgba8 as words.

#if defined(RETRORASTER_GX_BLEND_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef RETRORASTER_GX_BLEND_INL
#undef RETRORASTER_GX_BLEND_INL
#else
#define RETRORASTER_GX_BLEND_INL
#endif

#include "pixel/fragments-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace rr::gx::HWY_NAMESPACE {

template <BlendKind Kind>
class Blender {
public:
    HWY_INLINE explicit Blender(const BlendMode& mode)
        : source_(mode.source, true), destination_(mode.destination, false) {
        for (std::size_t i = 0; i < logic_.size(); ++i) {
            logic_[i] = spot_ints(((static_cast<unsigned>(mode.logic) >> i) & 1) != 0 ? ~0U : 0);
        }
    }

    HWY_INLINE SpotInts operator()(SpotInts source, SpotInts destination) const {
        if constexpr (Kind == BlendKind::replace) {
            return source;
        } else if constexpr (Kind == BlendKind::add) {
            return hn::BitCast(spot,
                               hn::SaturatedAdd(hn::BitCast(bytes, source), hn::BitCast(bytes, destination)));
        } else if constexpr (Kind == BlendKind::subtract) {
            return hn::BitCast(spot,
                               hn::SaturatedSub(hn::BitCast(bytes, destination), hn::BitCast(bytes, source)));
        } else if constexpr (Kind == BlendKind::logic) {
            return choose(source, choose(destination, logic_[0], logic_[1]),
                          choose(destination, logic_[2], logic_[3]));
        } else if constexpr (Kind == BlendKind::by_source_alpha) {
            return mix_by_alpha(source, destination);
        } else {
            return weigh(split(source), source_(source, destination), split(destination),
                         destination_(source, destination));
        }
    }

private:
    static constexpr hn::Repartition<std::uint8_t, SpotTag> bytes{};
    static constexpr hn::Repartition<std::uint16_t, SpotTag> halves{};
    using Halves = hn::Vec<hn::Repartition<std::uint16_t, SpotTag>>;
    /// Red and blue, then green and alpha, with 16 bits each.
    using Split = std::array<Halves, 2>;

    static HWY_INLINE Split split(SpotInts color) {
        return {hn::BitCast(halves, color) & hn::Set(halves, 0xFF),
                hn::ShiftRight<8>(hn::BitCast(halves, color))};
    }

    static HWY_INLINE SpotInts high_bytes(const Split& color) {
        return hn::BitCast(spot, hn::ShiftRight<8>(color[0]) | (color[1] & hn::Set(halves, 0xFF00)));
    }

    /// The byte shuffle that changes nothing.
    static HWY_INLINE SpotInts bytes_in_order() {
        alignas(16) static constexpr std::array<std::int32_t, 4> order{0x03020100, 0x07060504, 0x0B0A0908,
                                                                       0x0F0E0D0C};
        return hn::LoadDup128(spot, order.data());
    }

    /// Each pixel's alpha in all of its channels.
    static HWY_INLINE SpotInts alphas(SpotInts color) {
        alignas(16) static constexpr std::array<std::int32_t, 4> spread{0x03030303, 0x07070707, 0x0B0B0B0B,
                                                                        0x0F0F0F0F};
        return hn::TableLookupBytes(color, hn::LoadDup128(spot, spread.data()));
    }

    /// A factor of 255 counts as 256.
    static HWY_INLINE Halves to_256ths(Halves factor) { return factor + hn::ShiftRight<7>(factor); }

    static HWY_INLINE SpotInts choose(SpotInts bits, SpotInts if_set, SpotInts if_clear) {
        return (bits & if_set) | hn::AndNot(bits, if_clear);
    }

    static HWY_INLINE SpotInts weigh(const Split& a, const Split& a_factor, const Split& b,
                                     const Split& b_factor) {
        const auto sum = [&](std::size_t i)
                             HWY_ATTR { return hn::SaturatedAdd(a[i] * a_factor[i], b[i] * b_factor[i]); };
        return high_bytes({sum(0), sum(1)});
    }

    /// The weights add up to 256, so each channel moves by the high byte of one product.
    static HWY_INLINE SpotInts mix_by_alpha(SpotInts source, SpotInts destination) {
        const SpotInts alpha_bytes = alphas(bytes_in_order()) | spot_ints(0x80008000);
        const Halves share = to_256ths(hn::BitCast(halves, hn::TableLookupBytesOr0(source, alpha_bytes)));
        const Split from = split(destination);
        const Split to = split(source);
        const SpotInts moves = high_bytes({(to[0] - from[0]) * share, (to[1] - from[1]) * share});
        return hn::BitCast(spot, hn::BitCast(bytes, destination) + hn::BitCast(bytes, moves));
    }

    /// Any BlendFactor, as a choice of bytes from the two colours that is then inverted or not.
    class Factor {
    public:
        HWY_INLINE Factor(BlendFactor factor, bool of_source) {
            const auto plain = static_cast<BlendFactor>(static_cast<int>(factor) & ~1);
            const auto pick = [&](bool whole_color, BlendFactor its_alpha) HWY_ATTR {
                const SpotInts in_order = bytes_in_order();
                if (plain == BlendFactor::other_color && whole_color) {
                    return in_order;
                }
                return plain == its_alpha ? alphas(in_order) : spot_ints(0x80808080);
            };
            from_source_ = pick(!of_source, BlendFactor::source_alpha);
            from_destination_ = pick(of_source, BlendFactor::destination_alpha);
            invert_ = spot_ints(plain == factor ? 0 : ~0U);
        }

        HWY_INLINE Split operator()(SpotInts source, SpotInts destination) const {
            const Split factor = split((hn::TableLookupBytesOr0(source, from_source_) |
                                        hn::TableLookupBytesOr0(destination, from_destination_)) ^
                                       invert_);
            return {to_256ths(factor[0]), to_256ths(factor[1])};
        }

    private:
        SpotInts from_source_;
        SpotInts from_destination_;
        SpotInts invert_;
    };

    Factor source_;
    Factor destination_;
    std::array<SpotInts, 4> logic_;  ///< A LogicOp's bits, each in every bit.
};

}  // namespace rr::gx::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
