// From texture coordinates of any size to the GPU's, which have 8 bits and wrap only within a window.

#if defined(RETRORASTER_KIT_PSX_TEXEL_MAPPING_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef RETRORASTER_KIT_PSX_TEXEL_MAPPING_INL
#undef RETRORASTER_KIT_PSX_TEXEL_MAPPING_INL
#else
#define RETRORASTER_KIT_PSX_TEXEL_MAPPING_INL
#endif

#include <retroraster/psx/vram_texture.hpp>

#include "kit/psx/lanes-inl.hpp"
#include "kit/psx/triangle_batch.hpp"

HWY_BEFORE_NAMESPACE();
namespace rr::psx_kernels::HWY_NAMESPACE {

constexpr int one_pixel = 1 << ScreenVertex::fraction_bits;
constexpr int one_texel = 1 << texel_fraction_bits;
constexpr int last_in_page = psx::page_reach - 1;
/// Exporters miss a texel's edge by a little, and a sliver this thin of the next one does not count.
constexpr int texel_tolerance = one_texel / 16;

/// Triangles on the screen.
struct Outlines {
    Corners<Ints> x;
    Corners<Ints> y;
    Floats doubled_area;  ///< In square sixteenths of a pixel; positive if clockwise.
    Floats nearest;
    Floats farthest;
    Lanes parallel;
    Lanes filler;
};

/// Texels along one axis, before wrapping.
struct Span {
    Ints first;
    Ints last;
};

/// Those that coordinates from `low` to `high` show.
HWY_INLINE Span span_between(Ints low, Ints high) {
    const Ints first = hn::ShiftRight<texel_fraction_bits>(low + ints(texel_tolerance));
    return {first, hn::Max(hn::ShiftRight<texel_fraction_bits>(high - ints(texel_tolerance + 1)), first)};
}

/// Maps one of u and v.
class AxisMapping {
public:
    HWY_INLINE AxisMapping(const TriangleRules& rules, const TextureAxis& axis, const Outlines& outlines,
                           const Corners<Ints>& given)
        : rules_(rules),
          axis_(axis),
          outlines_(outlines),
          given_(given),
          span_(span_between(least(given), most(given))) {
        find_stretch();
    }

    /// `whole` is of the triangles that these are pieces of, or else their own.
    HWY_INLINE void map(const Span& whole) {
        map_to_middles({hn::IfThenElse(outlines_.parallel, span_.first, whole.first),
                        hn::IfThenElse(outlines_.parallel, span_.last, whole.last)});
        if (any(outlines_.parallel)) {
            map_exactly();
        }
    }

    [[nodiscard]] HWY_INLINE Span span() const { return {span_.first, span_.last}; }
    /// Negative where no cut is needed.
    [[nodiscard]] HWY_INLINE Ints length_to_cut() const {
        return hn::IfThenElse(needs_cut, length(), ints(-1));
    }

    Corners<Ints> in_page;  ///< With texel_fraction_bits.
    Lanes windowed = where(false);
    Lanes needs_cut = where(false);
    Ints cut_line = ints(0);

private:
    /// Texels to a pixel, times the doubled area.
    struct Gradient {
        Floats rightwards;
        Floats downwards;
    };

    [[nodiscard]] HWY_INLINE Ints length() const { return span_.last - span_.first; }

    [[nodiscard]] HWY_INLINE Ints nearest_edge(int corner) const {
        return hn::ShiftRight<texel_fraction_bits>(given_[corner] + ints(one_texel / 2));
    }

    [[nodiscard]] HWY_INLINE Gradient gradient() const {
        const auto change = [](const Corners<Ints>& values, int corner)
                                HWY_ATTR { return to_floats(values[corner] - values[0]); };
        const Floats to_b = to_floats(nearest_edge(1) - nearest_edge(0)) * all(one_pixel);
        const Floats to_c = to_floats(nearest_edge(2) - nearest_edge(0)) * all(one_pixel);
        return {to_b * change(outlines_.y, 2) - to_c * change(outlines_.y, 1),
                to_c * change(outlines_.x, 1) - to_b * change(outlines_.x, 2)};
    }

    [[nodiscard]] HWY_INLINE Ints repeat_holding(Ints texel) const {
        return hn::ConvertTo(di,
                             hn::Floor((to_floats(texel) + all(0.5F)) / all(static_cast<float>(axis_.size))));
    }

    /// Where a repeat of the texture is a few pixels long, any of its texels is as good as another.
    [[nodiscard]] HWY_INLINE Lanes too_small_to_cut() const {
        constexpr int few_pixels = 3;
        constexpr int most_texels_to_a_pixel = 32;
        const Ints extent =
            hn::Max(most(outlines_.x) - least(outlines_.x), most(outlines_.y) - least(outlines_.y));
        const Lanes tiny = hn::Or(outlines_.filler, ints(few_pixels * one_pixel + 1) > extent);
        if (axis_.wrap == Wrap::clamp) {
            return tiny;
        }
        const Gradient slope = gradient();
        const Floats limit =
            all(static_cast<float>(std::min(axis_.size / few_pixels, most_texels_to_a_pixel)));
        const Lanes dense = where(hn::Max(hn::Abs(slope.rightwards), hn::Abs(slope.downwards)) >
                                  limit * hn::Abs(outlines_.doubled_area));
        const Lanes even = where(outlines_.farthest < outlines_.nearest * all(2));
        return hn::Or(tiny, hn::And(dense, even));
    }

    /// Finds the texels that lie in a row in the page and hold the span, or else where to cut it.
    HWY_INLINE void find_stretch() {
        const Ints size = ints(axis_.size);
        stretch_ = {ints(0), size - ints(1)};
        offset_ = ints(axis_.origin);
        crosses_ = hn::Or(span_.first<stretch_.first, span_.last> stretch_.last);
        if (!any(crosses_)) {
            return;
        }
        if (axis_.wrap == Wrap::clamp) {
            crosses_ = hn::And(crosses_, hn::And(span_.last > stretch_.first, span_.first < stretch_.last));
            needs_cut = hn::AndNot(too_small_to_cut(), crosses_);
            cut_line = hn::IfThenZeroElse(span_.first < ints(0), size);
            return;
        }
        Ints repeat = repeat_holding(span_.first);
        const Ints reach = span_.last - repeat * size;
        crosses_ = reach > stretch_.last;
        windowed = hn::And(hn::And(crosses_, where(rules_.has_window && axis_.wrap == Wrap::repeat)),
                           reach < ints(psx::page_reach));
        crosses_ = hn::AndNot(windowed, crosses_);
        if (any(crosses_)) {
            const Ints middle = repeat_holding(span_.first + hn::ShiftRight<1>(length()));
            needs_cut = hn::AndNot(too_small_to_cut(), crosses_);
            cut_line = hn::Max(middle, repeat + ints(1)) * size;
            repeat = hn::IfThenElse(crosses_, middle, repeat);
        }
        stretch_ = {repeat * size,
                    repeat * size + hn::IfThenElse(windowed, ints(last_in_page), stretch_.last)};
        flipped_ = hn::And(where(axis_.wrap == Wrap::mirror), hn::TestBit(repeat, ints(1)));
        offset_ = hn::IfThenZeroElse(windowed, offset_) +
                  hn::IfThenElse(flipped_, stretch_.last, hn::Neg(stretch_.first));
    }

    /// Both have texel_fraction_bits.
    [[nodiscard]] HWY_INLINE Ints to_page(Ints coordinate) const {
        return hn::ShiftLeft<texel_fraction_bits>(offset_) +
               hn::IfThenElse(flipped_, hn::Neg(coordinate), coordinate);
    }

    /// The GPU rounds to the nearest texel, so a texel's own number stands for its middle.
    HWY_INLINE void map_to_middles(const Span& shown) {
        const Ints first =
            hn::ShiftLeft<texel_fraction_bits>(within(shown.first, stretch_.first, stretch_.last));
        const Ints last =
            hn::ShiftLeft<texel_fraction_bits>(within(shown.last, stretch_.first, stretch_.last));
        in_page = by_corner([&](int corner) HWY_ATTR {
            Ints middle = (given_[corner] + ints(texel_tolerance)) & ints(-one_texel);
            if (rules_.perspective) {
                middle = hn::IfThenElse(outlines_.parallel, middle, given_[corner] - ints(one_texel / 2));
            }
            return to_page(within(middle, first, last));
        });
    }

    /// The GPU samples at a pixel's top left corner and leaves out a triangle's right and bottom edges. So
    /// where texels follow the screen's rows or columns, faster than one in two pixels, the coordinates there
    /// must be one past the last texel, or that would not show. If the page ends there, the last pixel's
    /// texels are cut off to be drawn by themselves.
    HWY_INLINE void map_exactly() {
        const Corners<Ints>& x = outlines_.x;
        const Corners<Ints>& y = outlines_.y;
        const Lanes on_grid = ((x[0] | x[1] | x[2] | y[0] | y[1] | y[2]) & ints(one_pixel - 1)) == ints(0);
        const Gradient slope = gradient();
        const Floats speed = (slope.rightwards + slope.downwards) / outlines_.doubled_area;
        const Lanes aligned = where(hn::Or(slope.rightwards == all(0), slope.downwards == all(0)));
        const Lanes varies = within(span_.first, stretch_.first, stretch_.last) <
                             within(span_.last, stretch_.first, stretch_.last);
        const Lanes suits = hn::And(hn::And(outlines_.parallel, on_grid), hn::And(aligned, varies));
        const Lanes exact =
            hn::AndNot(hn::Or(crosses_, outlines_.filler), hn::And(suits, where(hn::Abs(speed) > all(0.5F))));
        const Lanes rising = where(speed > all(0));

        Lanes off_page = where(false);
        in_page = by_corner([&](int corner) HWY_ATTR {
            const Ints edge = within(nearest_edge(corner), span_.first, span_.last + ints(1));
            const Ints wanted =
                to_page(hn::ShiftLeft<texel_fraction_bits>(hn::IfThenElse(rising, edge, edge - ints(1))));
            const Ints held = within(wanted, ints(0), ints(last_in_page * one_texel));
            off_page = hn::Or(off_page, held != wanted);
            return hn::IfThenElse(exact, held, in_page[corner]);
        });
        const Ints step = hn::ConvertTo(di, hn::Ceil(within(hn::Abs(speed), 0, psx::page_reach)));
        const Lanes trimmed = hn::AndNot(step > length(), hn::And(exact, off_page));
        needs_cut = hn::Or(needs_cut, trimmed);
        cut_line = hn::IfThenElse(
            trimmed, hn::IfThenElse(rising, span_.last + ints(1) - step, span_.first + step), cut_line);
    }

    const TriangleRules& rules_;
    const TextureAxis& axis_;
    const Outlines& outlines_;
    const Corners<Ints>& given_;
    Span span_;
    // Texel t of the stretch is at `offset + t` in the page, or if flipped at `offset - t`.
    Span stretch_;
    Ints offset_;
    Lanes flipped_ = where(false);
    Lanes crosses_;  ///< The span leaves the stretch.
};

}  // namespace rr::psx_kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
