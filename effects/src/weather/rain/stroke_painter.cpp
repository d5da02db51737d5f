#include "weather/rain/stroke_painter.hpp"

#include <retroraster/kit/math.hpp>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "weather/rain/stroke_painter.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include <retroraster/simd/compress-inl.hpp>
#include <retroraster/simd/dispatch.hpp>

#include "atmosphere/frame/film-inl.hpp"
#include "atmosphere/geometry/records-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace rr::fx::weather::HWY_NAMESPACE {
namespace {

using namespace atmos::HWY_NAMESPACE;

/// The rows of a band that one stroke crosses.
struct StrokePiece {
    const Stroke& stroke;
    const atmos::PixelPlane<float>& limits;
    const atmos::PrintBand& band;
    int top;
    int bottom;  ///< The last.
};

struct StrokeInk {
    Floats cover;
    Vectors color;
};

/// Blending the squares of the levels keeps a thin streak's light the same, however pixels share it.
HWY_INLINE Ints inked(Ints pixels, Floats limits, const Stroke& stroke, const StrokeInk& ink) {
    const Floats cover =
        hn::IfThenElseZero(hn::Abs(limits) > splat(stroke.distance), ink.cover * splat(stroke.opacity));
    const Vectors levels = channels_of(pixels);
    const Vectors squares = lerp(product(levels, levels), ink.color, cover);
    return simd::HWY_NAMESPACE::join_clamped_bytes<Ints>(
        {round_to_int(hn::Sqrt(squares.x)), round_to_int(hn::Sqrt(squares.y)),
         round_to_int(hn::Sqrt(squares.z)), splat_int(0xFF)});
}

HWY_NOINLINE void ink_row(std::int32_t* pixels, const float* limits, const Stroke& stroke,
                          const StrokeInk& ink) {
    hn::StoreU(inked(hn::LoadU(ints, pixels), load(limits), stroke, ink), ints, pixels);
}

/// `ink_at(along, across)` gives the stroke's profile.
HWY_INLINE void paint_piece(const StrokePiece& piece, const auto& ink_at) {
    const Stroke stroke = piece.stroke;
    const float least = std::max(stroke.center.x - stroke.reach.x, -1.0F);
    const float most = std::min(stroke.center.x + stroke.reach.x, static_cast<float>(piece.band.width - 1));
    if (least >= most || most < 0) {
        return;
    }
    const std::ptrdiff_t stride = piece.band.stride;
    const std::ptrdiff_t limit_stride = piece.limits.stride();
    std::int32_t* row = piece.band.row(piece.top);
    const float* limits = piece.limits.at(0, piece.top);
    for (int y = piece.top, last_row = piece.bottom; y <= last_row;
         ++y, row += stride, limits += limit_stride) {
        const float down = static_cast<float>(y) - stroke.center.y;
        const float line = stroke.center.x + stroke.slope * down;
        const auto last = static_cast<int>(std::min(line + stroke.span, most));
        for (auto x = static_cast<int>(std::max(line - stroke.span, least) + 1); x <= last;
             x += pixel_lanes) {
            const Floats right = positions_from(x) - splat(stroke.center.x);
            const StrokeInk ink = ink_at(fused(right, splat(stroke.along.x), splat(down * stroke.along.y)),
                                         fused(right, splat(stroke.across.x), splat(down * stroke.across.y)));
            ink_row(row + x, limits + x, stroke, ink);
        }
    }
}

HWY_INLINE Floats stroke_arch(Floats place) {
    return hn::Max(hn::NegMulAdd(place, place, splat(1.0F)), splat(0.0F));
}

/// From 0 to 1 and back, once to a unit.
HWY_INLINE Floats stroke_zigzag(Floats place) {
    return hn::Abs(place - hn::Round(place)) * splat(2.0F);
}

HWY_NOINLINE void paint_plain_streak(const StrokePiece& piece) {
    const Vectors color = splat(piece.stroke.color);
    paint_piece(piece, [&](Floats along, Floats across)
                           HWY_ATTR { return StrokeInk{stroke_arch(along) * tent(across), color}; });
}

/// Two lanes from each of `base + offsets[0]`, `base + offsets[1]` and so on.
template <class Tag>
HWY_INLINE hn::Vec<Tag> load_neighbours(Tag tag, const hn::TFromD<Tag>* base, const std::ptrdiff_t* offsets) {
    if constexpr (hn::MaxLanes(Tag{}) == 2) {
        return hn::LoadU(tag, base + *offsets);
    } else {
        const hn::Half<Tag> half;
        return hn::Combine(tag, load_neighbours(half, base, offsets + hn::MaxLanes(half) / 2),
                           load_neighbours(half, base, offsets));
    }
}

template <class Tag>
HWY_INLINE void store_neighbours(Tag tag, hn::Vec<Tag> lanes, hn::TFromD<Tag>* base,
                                 const std::ptrdiff_t* offsets) {
    if constexpr (hn::MaxLanes(Tag{}) == 2) {
        hn::StoreU(lanes, tag, base + *offsets);
    } else {
        const hn::Half<Tag> half;
        store_neighbours(half, hn::LowerHalf(half, lanes), base, offsets);
        store_neighbours(half, hn::UpperHalf(half, lanes), base, offsets + hn::MaxLanes(half) / 2);
    }
}

/// Whether it is steep and thin, so that it meets two pixels of a row, and all of those are in the frame.
/// The last vector runs on past the stroke's end, so those rows count too.
HWY_INLINE bool is_hairline(const StrokePiece& piece) {
    const Stroke& stroke = piece.stroke;
    const auto within = [&](int y) {
        const float x = stroke.center.x + stroke.slope * (static_cast<float>(y) - stroke.center.y);
        return x > -12 && x < static_cast<float>(piece.band.width + 12);
    };
    return stroke.span < 1.001F && within(piece.top) && within(piece.bottom + pixel_lanes / 2 - 1);
}

/// The same as paint_plain_streak(), with several rows to a vector. Most of the rain is drawn here.
HWY_INLINE void paint_hairline(const StrokePiece& piece) {
    constexpr int rows = pixel_lanes / 2;
    constexpr float unit = 0x1p16F;
    const Stroke stroke = piece.stroke;
    const float down = static_cast<float>(piece.top) - stroke.center.y;
    const float along_a_row = stroke.along.y + stroke.along.x * stroke.slope;
    const auto slope = static_cast<std::int32_t>(stroke.slope * unit);
    const auto first = static_cast<std::int32_t>((stroke.center.x + stroke.slope * down) * unit);
    const Ints row_of_lane = hn::ShiftRight<1>(counting_from(0));
    const Ints leftness = hn::OddEven(splat_int(0), splat_int(0xFFFF));
    Ints lines = splat_int(first) + row_of_lane * splat_int(slope);
    Floats along = (hn::ConvertTo(floats, row_of_lane) + splat(down)) * splat(along_a_row);

    std::int32_t* const pixels = piece.band.row(piece.top);
    const float* const limits = piece.limits.at(0, piece.top);
    // The column, and the rows before it, as one offset.
    std::int64_t line = first;
    const std::int64_t step = slope + (std::int64_t{piece.band.stride} << 16);
    for (int left = piece.bottom - piece.top; left >= 0; left -= rows) {
        std::array<std::ptrdiff_t, rows> offsets;
        HWY_UNROLL(8)
        for (int row = 0; row < rows; ++row, line += step) {
            offsets[row] = static_cast<std::ptrdiff_t>(line >> 16);
        }
        const Floats share = hn::ConvertTo(floats, (lines & splat_int(0xFFFF)) ^ leftness) * splat(1 / unit);
        store_neighbours(ints,
                         inked(load_neighbours(ints, pixels, offsets.data()),
                               load_neighbours(floats, limits, offsets.data()), stroke,
                               {stroke_arch(along) * share, splat(stroke.color)}),
                         pixels, offsets.data());
        lines = lines + splat_int(rows * slope);
        along = along + splat(rows * along_a_row);
    }
}

/// A falling drop wobbles, which beads its streak.
HWY_NOINLINE void paint_near_drop(const StrokePiece& piece, const StrokeLight& light) {
    const Stroke& stroke = piece.stroke;
    const float down = static_cast<float>(piece.top + piece.bottom) / 2 - stroke.center.y;
    const float headward =
        std::clamp(0.5F + 0.5F * down * (stroke.along.y + stroke.along.x * stroke.slope), 0.0F, 1.0F);
    std::array<glm::vec3, equator_terms> terms;
    for (std::size_t term = 0; term < equator_terms; ++term) {
        terms[term] = glm::mix(light.tail[term], light.head[term], headward);
    }
    const Floats sharpness = splat(1 / std::max(std::abs(stroke.across.x), std::abs(stroke.across.y)));
    const Floats beads = splat(1.2F + 2 * math::fract(16 * stroke.variant));
    const Floats phase = splat(64 * stroke.variant);
    paint_piece(piece, [&](Floats along, Floats across) HWY_ATTR {
        const Floats u = clamp(across * splat(1.4F), splat(-1.0F), splat(1.0F));
        const Floats ww = stroke_arch(u);
        const Floats w = hn::Sqrt(ww);
        const Vectors color = fused(
            splat(terms[4]), hn::MulSub(u, u, ww),
            fused(fused(splat(terms[3]), u, splat(terms[2])), w, fused(splat(terms[1]), u, splat(terms[0]))));
        const Floats albedo = fused(stroke_zigzag(fused(along, beads, phase)), splat(0.6F), splat(0.7F));
        return StrokeInk{hn::Min(stroke_arch(along) * hn::Min(tent(across) * sharpness, splat(1.0F)) * albedo,
                                 splat(1.0F)),
                         color};
    });
}

/// A flared cup that leans, and whose rim breaks into a few jets.
HWY_NOINLINE void paint_crown(const StrokePiece& piece) {
    const Vectors color = splat(piece.stroke.color);
    const Floats phase = splat(64 * piece.stroke.variant);
    const Floats jets = splat(0.5F + math::fract(16 * piece.stroke.variant));
    const Floats lean = splat(1.2F * math::fract(256 * piece.stroke.variant) - 0.6F);
    paint_piece(piece, [&](Floats along, Floats across) HWY_ATTR {
        const Floats out = across / fused(hn::Max(along, splat(-1.0F)), splat(0.27F), splat(0.73F));
        const Floats wall = stroke_arch(out) * fused(out, lean, splat(1.0F));
        const Floats rim = hn::NegMulAdd(stroke_zigzag(fused(out, jets, phase)), splat(0.9F), splat(1.0F));
        return StrokeInk{wall * saturate(hn::Min(rim - along, fused(along, splat(2.0F), splat(2.0F)))),
                         color};
    });
}

HWY_NOINLINE void paint_ring(const StrokePiece& piece) {
    const Vectors color = splat(piece.stroke.color);
    paint_piece(piece, [&](Floats along, Floats across) HWY_ATTR {
        return StrokeInk{tent(fused(fused(along, along, across * across), splat(3.0F), splat(-2.0F))), color};
    });
}

HWY_NOINLINE void paint_spray(const StrokePiece& piece) {
    const Vectors color = splat(piece.stroke.color);
    paint_piece(piece, [&](Floats along, Floats across) HWY_ATTR {
        return StrokeInk{
            hn::Max(hn::NegMulAdd(along, along, stroke_arch(across)), splat(0.0F)) * stroke_arch(across),
            color};
    });
}

HWY_INLINE void paint_in_pass(RainPass pass, const StrokePiece& piece, const StrokeLight& light) {
    if (pass == RainPass::near_drops) {
        paint_near_drop(piece, light);
    } else if (pass == RainPass::crowns) {
        paint_crown(piece);
    } else if (pass == RainPass::rings) {
        paint_ring(piece);
    } else if (pass == RainPass::spray) {
        paint_spray(piece);
    } else if (is_hairline(piece)) {
        paint_hairline(piece);
    } else {
        paint_plain_streak(piece);
    }
}

/// Lists the places in the pass, from `at` on, of strokes that cross the band. Returns how many.
HWY_NOINLINE std::size_t find_crossing(const StrokeList::Pass& pass, const atmos::PrintBand& band,
                                       std::size_t& at, std::span<std::int32_t> places) {
    std::size_t count = 0;
    std::size_t from = at;
    for (; from < pass.numbers.size() && count + float_lanes <= places.size(); from += float_lanes) {
        const Ints place = counting_from(static_cast<int>(from));
        const auto crosses = hn::And(hn::And(hn::LoadU(ints, pass.tops + from) < splat_int(band.bottom),
                                             hn::LoadU(ints, pass.bottoms + from) > splat_int(band.top - 1)),
                                     place < splat_int(static_cast<int>(pass.numbers.size())));
        hn::StoreU(simd::HWY_NAMESPACE::compressed(ints, place, crosses), ints, &places[count]);
        count += hn::CountTrue(ints, crosses);
    }
    at = from;
    return count;
}

void paint_strokes(const StrokeList& list, const atmos::PixelPlane<float>& limits,
                   const atmos::PrintBand& band) {
    std::array<std::int32_t, atmos::batch_capacity> places;
    for (std::size_t index = 0; index < rain_pass_count; ++index) {
        const auto which = static_cast<RainPass>(index);
        const StrokeList::Pass pass = list.pass(which);
        for (std::size_t at = 0; at < pass.numbers.size();) {
            const std::span crossing = std::span(places).first(find_crossing(pass, band, at, places));
            for (std::size_t i = 0; i < crossing.size(); ++i) {
                prefetch_to_read(&list.strokes[pass.numbers[crossing[std::min(i + 8, crossing.size() - 1)]]]);
                const std::int32_t place = crossing[i];
                const std::uint32_t number = pass.numbers[place];
                paint_in_pass(which,
                              {list.strokes[number], limits, band, std::max(pass.tops[place], band.top),
                               std::min(pass.bottoms[place], band.bottom - 1)},
                              list.lights[number]);
            }
        }
    }
}

}  // namespace
}  // namespace rr::fx::weather::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace rr::fx::weather {

StrokePainter stroke_painter_for(Isa isa) {
    return RR_KERNEL_FOR(isa, paint_strokes);
}

}  // namespace rr::fx::weather
#endif
