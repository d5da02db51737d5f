// Reads and writes a CubeMap's texels, one to a lane.

#if defined(RETRORASTER_WEATHER_CUBE_READER_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef RETRORASTER_WEATHER_CUBE_READER_INL
#undef RETRORASTER_WEATHER_CUBE_READER_INL
#else
#define RETRORASTER_WEATHER_CUBE_READER_INL
#endif

#include <cstring>

#include "atmosphere/common/grids-inl.hpp"
#include "atmosphere/geometry/records-inl.hpp"
#include "weather/reflections/cube_map.hpp"

HWY_BEFORE_NAMESPACE();
namespace rr::fx::weather::HWY_NAMESPACE {

using namespace atmos::HWY_NAMESPACE;

/// The inverse of cube_direction(), with the face's edges at 0 and 1.
struct FacePlace {
    Floats face, across, down;

    FacePlace() = default;

    HWY_INLINE explicit FacePlace(const Vectors& way) {
        const FloatMask on_x = hn::Abs(way.x) >= hn::Max(hn::Abs(way.y), hn::Abs(way.z));
        const FloatMask on_y = hn::AndNot(on_x, hn::Abs(way.y) >= hn::Abs(way.z));
        const Floats major = hn::IfThenElse(on_x, way.x, hn::IfThenElse(on_y, way.y, way.z));
        const Floats half = splat(0.5F);
        const Floats signed_scale = half / hn::CopySign(hn::Max(hn::Abs(major), splat(1e-20F)), major);
        const Floats scale = hn::Abs(signed_scale);
        face = hn::IfThenZeroElse(on_x, hn::IfThenElse(on_y, splat(2.0F), splat(4.0F))) +
               hn::IfThenElseZero(major < splat(0.0F), splat(1.0F));
        across = half + hn::IfThenElse(on_y, way.x * scale,
                                       hn::IfThenElse(on_x, way.z, hn::Neg(way.x)) * signed_scale);
        down = half - hn::IfThenElse(on_y, way.z * signed_scale, way.y * scale);
    }
};

struct TexelLanes {
    Vectors light;
    Floats nearness;

    static HWY_INLINE TexelLanes none() { return {splat(glm::vec3(0)), splat(0.0F)}; }

    /// It writes only as many as there is room for.
    HWY_INLINE void store_in(std::span<CubeTexel> texels) const {
        const auto halves = [](Floats low, Floats high) HWY_ATTR {
            const auto rounded = [](Floats value) HWY_ATTR { return bits_in(value) + splat_int(0x8000); };
            return (hn::ShiftRight<16>(rounded(low)) & splat_int(0xFFFF)) |
                   (rounded(high) & splat_int(~0xFFFF));
        };
        std::array<std::int32_t, 2 * float_lanes> words;
        hn::StoreInterleaved2(halves(light.x, light.y), halves(light.z, nearness), ints, words.data());
        std::memcpy(static_cast<void*>(texels.data()), words.data(),
                    std::min(sizeof(words), texels.size_bytes()));
    }
};

/// A weighted, bilinear read of one level, which may differ between the lanes.
class CubeTaps {
public:
    HWY_INLINE void aim(const CubeMap& map, Ints level, const FacePlace& place, Floats weight) {
        const auto layout = records_at(map.layout().data(), level, all_alike(level));
        const Ints side = bits_in(layout[0]);
        const Floats span = hn::ConvertTo(floats, side - splat_int(1));
        const auto cell_of = [&](Floats share) HWY_ATTR {
            const Ints cell =
                hn::Min(hn::Max(truncate_to_int(share * span), splat_int(0)), side - splat_int(2));
            return CellPlace{cell, saturate(fused(share, span, hn::Neg(hn::ConvertTo(floats, cell))))};
        };
        const CellPlace across = cell_of(place.across);
        const CellPlace down = cell_of(place.down);
        const Ints upper =
            (truncate_to_int(place.face) * side + down.cell) * side + across.cell + bits_in(layout[1]);
        rows_ = {RecordPlaces<CubeTexel>(upper), RecordPlaces<CubeTexel>(upper + side)};
        lower_ = weight * down.fraction;
        upper_ = weight - lower_;
        rightness_ = across.fraction;
    }

    HWY_INLINE void prefetch(const CubeMap& map) const {
        rows_[0].prefetch(map.texels());
        rows_[1].prefetch(map.texels());
    }

    HWY_INLINE void add_to(const CubeMap& map, TexelLanes& sum) const {
        const auto add = [&](Floats first, Floats second, Floats share) HWY_ATTR {
            const auto low = [](Floats word)
                                 HWY_ATTR { return hn::BitCast(floats, hn::ShiftLeft<16>(bits_in(word))); };
            const auto high = [](Floats word) HWY_ATTR {
                return hn::BitCast(floats, bits_in(word) & splat_int(~0xFFFF));
            };
            sum = {fused({low(first), high(first), low(second)}, share, sum.light),
                   fused(high(second), share, sum.nearness)};
        };
        const auto add_row = [&](std::size_t row, Floats share) HWY_ATTR {
            const auto words = rows_[row].in(map.texels());
            const Floats right = share * rightness_;
            add(words[0], words[1], share - right);
            add(words[2], words[3], right);
        };
        add_row(0, upper_);
        add_row(1, lower_);
    }

private:
    Floats upper_, lower_, rightness_;
    std::array<RecordPlaces<CubeTexel>, 2> rows_;
};

inline HWY_NOINLINE void add_texels(const CubeMap& map, int level, const Vectors& way, float weight,
                                    TexelLanes& sum) {
    CubeTaps taps;
    taps.aim(map, splat_int(level), FacePlace(way), splat(weight));
    taps.add_to(map, sum);
}

}  // namespace rr::fx::weather::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
