// Reads what columns hold, at pixels between them.

#if defined(RETRORASTER_ATMOSPHERE_AIR_READER_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef RETRORASTER_ATMOSPHERE_AIR_READER_INL
#undef RETRORASTER_ATMOSPHERE_AIR_READER_INL
#else
#define RETRORASTER_ATMOSPHERE_AIR_READER_INL
#endif

#include <algorithm>
#include <bit>

#include <retroraster/kit/math.hpp>
#include <retroraster/prefetch.hpp>
#include <retroraster/simd/masks-inl.hpp>

#include "atmosphere/common/columns.hpp"
#include "atmosphere/common/lens-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace rr::fx::atmos::HWY_NAMESPACE {

/// An AirCell to a lane.
struct AirLanes {
    Vectors light;
    Floats transmittance;

    /// How `behind` looks through it.
    [[nodiscard]] HWY_INLINE Vectors over(const Vectors& behind) const {
        return fused(behind, transmittance, light);
    }
};

/// Where pixels lie among the columns.
struct ColumnPlace {
    Ints column, row;
    Floats across, down;

    /// `x` and `y` are not negative, and are whole at pixels' centres.
    static HWY_INLINE ColumnPlace of(const Columns& columns, Floats x, Floats y) {
        const Floats scale = splat(1.0F / static_cast<float>(columns.spacing));
        const Floats u = (x + splat(0.5F)) * scale;
        const Floats v = (y + splat(0.5F)) * scale;
        const Ints column = hn::Min(truncate_to_int(u), splat_int(columns.count.width - 2));
        const Ints row = hn::Min(truncate_to_int(v), splat_int(columns.count.height - 2));
        return {column, row, hn::Min(u - hn::ConvertTo(floats, column), splat(1.0F)),
                hn::Min(v - hn::ConvertTo(floats, row), splat(1.0F))};
    }
};

/// Calls `read(index)` for each different index among the wanted lanes, and gives each lane its own result.
/// Neighbouring pixels mostly share their cells, so this costs much less than gathering.
template <typename Read>
HWY_INLINE AirLanes read_shared_cells(Ints indices, FloatMask wanted, const Read& read) {
    using simd::HWY_NAMESPACE::bits_of;
    std::array<std::int32_t, float_lanes> listed;
    hn::StoreU(indices, ints, listed.data());
    AirLanes air{splat(glm::vec3(0)), splat(1.0F)};
    for (std::uint64_t left = bits_of(floats, wanted); left != 0;) {
        const std::int32_t index = listed[std::countr_zero(left)];
        const FloatMask sharing = hn::And(wanted, hn::RebindMask(floats, indices == splat_int(index)));
        const AirLanes cell = read(index);
        air = {select(sharing, cell.light, air.light),
               hn::IfThenElse(sharing, cell.transmittance, air.transmittance)};
        left &= ~bits_of(floats, sharing);
    }
    return air;
}

/// The weights of the four columns round each pixel.
class ColumnBlend {
public:
    HWY_INLINE ColumnBlend(Floats across, Floats down)
        : lower_right_(across * down),
          lower_left_(down - lower_right_),
          upper_right_(across - lower_right_),
          upper_left_(splat(1.0F) - down - upper_right_) {}

    HWY_INLINE AirLanes operator()(const AirCell* upper, const AirCell* lower) const {
        const auto blend = [&](float AirCell::* part) HWY_ATTR {
            return fused(
                splat(upper[0].*part), upper_left_,
                fused(splat(upper[1].*part), upper_right_,
                      fused(splat(lower[0].*part), lower_left_, splat(lower[1].*part) * lower_right_)));
        };
        return {{blend(&AirCell::red), blend(&AirCell::green), blend(&AirCell::blue)},
                blend(&AirCell::transmittance)};
    }

private:
    Floats lower_right_, lower_left_, upper_right_, upper_left_;
};

/// One cell to a column, with rows `pitch` cells apart. Lanes that are not wanted are clear.
HWY_INLINE AirLanes read_air_layer(const AirCell* cells, int pitch, const ColumnPlace& place,
                                   FloatMask wanted) {
    const ColumnBlend blend(place.across, place.down);
    return read_shared_cells(place.row * splat_int(pitch) + place.column, wanted,
                             [&](std::int32_t index)
                                 HWY_ATTR { return blend(cells + index, cells + index + pitch); });
}

/// Reads a volume that is not empty.
class AirReader {
public:
    /// The first of the eight cells round each lane's point, and the ways to the others.
    struct Cells {
        Ints indices;
        Floats across, down, deep;
    };

    HWY_INLINE explicit AirReader(const AirVolume& volume)
        : cells_(volume.cells.data()),
          start_(volume.start),
          per_scale_(1 / volume.scale),
          slices_an_octave_(1 / math::log2(volume.growth)),
          slices_(volume.slices),
          stride_(volume.stride),
          pitch_(volume.slices * volume.stride) {}

    /// All that lies up to `distance`. Lanes that are not wanted are clear.
    [[nodiscard]] HWY_INLINE AirLanes up_to(const ColumnPlace& place, Floats distance,
                                            FloatMask wanted) const {
        return read(find(place, distance), wanted);
    }

    /// The same in steps, for a caller that takes many vectors through each.
    [[nodiscard]] HWY_INLINE Cells find(const ColumnPlace& place, Floats distance) const {
        const Floats grown =
            fused(hn::Max(distance - splat(start_), splat(0.0F)), splat(per_scale_), splat(1.0F));
        const Floats along = log2(grown) * splat(slices_an_octave_);
        const Ints slice = hn::Max(hn::Min(truncate_to_int(along), splat_int(slices_ - 2)), splat_int(0));
        const Floats through = hn::Min(along - hn::ConvertTo(floats, slice), splat(1.0F));
        // Bent so that it is nearly linear in the distance.
        const Floats deep =
            fused(fused(through, through, hn::Neg(through)), splat(0.3466F / slices_an_octave_), through);
        return {place.row * splat_int(pitch_) + slice * splat_int(stride_) + place.column, place.across,
                place.down, deep};
    }

    /// The first lane's, which most of the others share.
    HWY_INLINE void prefetch(const Cells& cells) const {
        for (const int offset : {0, stride_, pitch_, pitch_ + stride_}) {
            prefetch_to_read(cells_ + hn::GetLane(cells.indices) + offset + 1);
        }
    }

    [[nodiscard]] HWY_INLINE AirLanes read(const Cells& cells, FloatMask wanted) const {
        const ColumnBlend blend(cells.across, cells.down);
        return read_shared_cells(cells.indices, wanted, [&](std::int32_t index) HWY_ATTR {
            const AirCell* const cell = cells_ + index;
            const AirLanes front = blend(cell, cell + pitch_);
            const AirLanes back = blend(cell + stride_, cell + stride_ + pitch_);
            return AirLanes{lerp(front.light, back.light, cells.deep),
                            lerp(front.transmittance, back.transmittance, cells.deep)};
        });
    }

private:
    const AirCell* cells_;
    float start_, per_scale_, slices_an_octave_;
    int slices_, stride_, pitch_;
};

}  // namespace rr::fx::atmos::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
