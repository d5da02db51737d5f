// From positions in a texture to each pixel's entry of its Texels, and the weights within that.

#if defined(RETRORASTER_GX_LOCATE_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef RETRORASTER_GX_LOCATE_INL
#undef RETRORASTER_GX_LOCATE_INL
#else
#define RETRORASTER_GX_LOCATE_INL
#endif

#include <limits>

#include <retroraster/prefetch.hpp>

#include "texture/lod-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace rr::gx::HWY_NAMESPACE {

/// Positions have this many bits below a texel.
inline constexpr int texel_fraction_bits = 7;
inline constexpr int whole_texel = 1 << texel_fraction_bits;

/// Wraps along one axis. The code for clamping can repeat too, and that for mirroring can do all three.
template <Wrap Hardest>
class Wrapper {
public:
    HWY_INLINE explicit Wrapper(Wrap mode)
        : repeats_(ints(Hardest == Wrap::repeat || mode == Wrap::repeat ? -1 : 0)),
          mirrors_(ints(mode == Wrap::mirror ? -1 : 0)) {}

    /// Brings positions into levels whose last texels are `last`. With `linear`, all ones, the results are
    /// measured from the centre of texel 0. Documented: repeating is a bitwise AND, whatever the size.
    HWY_INLINE Ints operator()(Ints position, Ints last, Ints linear) const {
        const Ints last_start = hn::ShiftLeft<texel_fraction_bits>(last);
        const Ints inside = last_start | ints(whole_texel - 1);
        if constexpr (Hardest == Wrap::mirror) {
            // A reflected pair of texels is the same pair with its weights swapped, which negating gives.
            const Ints reflected =
                hn::VecFromMask(di, (position & ((inside + ints(1)) & mirrors_)) != ints(0));
            position = ((position ^ reflected) & (inside | hn::Not(mirrors_))) - (reflected & linear);
        }
        position -= linear & ints(whole_texel / 2);
        if constexpr (Hardest != Wrap::repeat) {
            using Range = std::numeric_limits<std::int32_t>;
            position = clamped(position, repeats_ & ints(Range::min()),
                               last_start | (repeats_ & ints(Range::max())));
        }
        return position & (inside | hn::Not(repeats_));
    }

private:
    Ints repeats_;
    Ints mirrors_;
};

/// A large texture is far away in memory. The corners of each eight pixels stand for the others.
HWY_INLINE void prefetch_entries(const Texels& texels, const std::int32_t* entries) {
    for (int pixel = 0; pixel < short_lanes; pixel += 8) {
        prefetch_to_read(texels.data() + std::ptrdiff_t{entries[pixel]} * texels.entry_bytes());
        prefetch_to_read(texels.data() + std::ptrdiff_t{entries[pixel + 7]} * texels.entry_bytes());
    }
}

/// With `PerPixel`, each pixel has its own filter, and a level that is `level` past its own. Otherwise all
/// have `level` and the magnification filter.
template <bool PerPixel, Wrap Hardest>
HWY_FLATTEN void locate_as(PixelQueue& queue, const PixelQueue::Position& position,
                           const BoundTexture& texture, int level) {
    constexpr std::size_t bytes_worth_prefetching = 384 << 10;
    const Texels& texels = *texture.texels;
    const bool distant = (texels.byte_count() >> (PerPixel ? 0 : 2 * level)) > bytes_worth_prefetching;
    const Wrapper<Hardest> wrap_s(texture.sampler.wrap_s);
    const Wrapper<Hardest> wrap_t(texture.sampler.wrap_t);
    const Ints last_column = ints(texels.size().width - 1);
    const Ints last_row = ints(texels.size().height - 1);
    const Shorts last_level = shorts(texels.levels() - 1);
    const Ints row_span = ints(texels.row_span());
    const int row_entries = texels.row_entries();
    const Shorts magnify = shorts(texture.sampler.magnify == Filter::linear ? -1 : 0);

    for (int first = 0, end = queue.count; first < end; first += short_lanes) {
        const Shorts linear = PerPixel ? hn::Load(ds, &queue.linear[first]) : magnify;
        const Shorts own_level = hn::ShiftRight<lod_bits>(hn::Load(ds, &queue.lods[first]));
        const Wide levels =
            to_wide(PerPixel ? hn::Min(own_level + shorts(level), last_level) : shorts(level));
        const auto place = [&](int half) HWY_ATTR {
            // SSE4 cannot shift lanes by different amounts at once.
            const auto shrunk = [&](Ints value) HWY_ATTR {
                return PerPixel ? value >> levels[half] : hn::ShiftRightSame(value, level);
            };
            const int at = first + half * lanes;
            const Ints is_linear = to_wide(linear)[PerPixel ? half : 0];
            const Ints s = wrap_s(shrunk(hn::Load(di, &position[0][at])), shrunk(last_column), is_linear);
            const Ints t = wrap_t(shrunk(hn::Load(di, &position[1][at])), shrunk(last_row), is_linear);
            const Shorts column_and_row =
                hn::OddEven(hn::BitCast(ds, hn::ShiftLeft<16 - texel_fraction_bits>(t)),
                            hn::BitCast(ds, hn::ShiftRight<texel_fraction_bits>(s)));
            const Ints first_row = row_span - shrunk(row_span) + levels[PerPixel ? half : 0];
            hn::Store(ops::multiply_add_halves(column_and_row + hn::BitCast(ds, hn::ShiftLeft<16>(first_row)),
                                               1, row_entries),
                      di, &queue.entries[at]);
            return Wide{s, t};
        };
        const auto [first_s, first_t] = place(0);
        const auto [second_s, second_t] = place(1);
        if (distant) {
            prefetch_entries(texels, &queue.entries[first]);
        }
        const Shorts fraction = linear & shorts(whole_texel - 1);
        const Shorts across = low_halves({first_s, second_s}) & fraction;
        const Shorts down = low_halves({first_t, second_t}) & fraction;
        // Across: the fraction in the top bits. Down: both rows' weights as bytes, negated so that 128 fits.
        hn::Store(hn::ShiftLeft<16 - texel_fraction_bits>(across), ds, &queue.weights[0][first]);
        hn::Store(down * shorts(1 - 0x100) + shorts(whole_texel), ds, &queue.weights[1][first]);
    }
}

/// Fills in the queue's `entries` and `weights`, for the level that is `further` past each pixel's own.
HWY_INLINE void locate(PixelQueue& queue, const PixelQueue::Position& position, const BoundTexture& texture,
                       const Levels& levels, int further) {
    using enum Wrap;
    const auto any = [&](Wrap mode) {
        return texture.sampler.wrap_s == mode || texture.sampler.wrap_t == mode;
    };
    static constexpr std::array shared{locate_as<false, repeat>, locate_as<false, clamp>,
                                       locate_as<false, mirror>};
    static constexpr std::array apart{locate_as<true, repeat>, locate_as<true, clamp>,
                                      locate_as<true, mirror>};
    const std::size_t hardest = std::max(any(mirror) ? 2 : 0, any(clamp) ? 1 : 0);
    if (levels.are_shared) {
        shared[hardest](queue, position, texture,
                        std::min(levels.shared + further, texture.texels->levels() - 1));
    } else {
        apart[hardest](queue, position, texture, further);
    }
}

}  // namespace rr::gx::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
