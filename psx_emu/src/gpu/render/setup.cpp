#include "gpu/render/setup.hpp"

#include <algorithm>
#include <utility>

#include "gpu/video_memory.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "gpu/render/setup.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include <retroraster/simd/dispatch.hpp>

#include <retroraster/simd/masks-inl.hpp>

#include "gpu/render/fine_setup-inl.hpp"
#include "gpu/render/forms-inl.hpp"
#include "gpu/render/tile_coverage-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace rr::psx::setup::HWY_NAMESPACE {
namespace {

/// The record of each lane, given its place among `records`.
template <typename Record, typename PlaceOf>
HWY_INLINE std::array<const Record*, shape_lanes> by_lane(const Record* records, const PlaceOf& place_of) {
    return [&]<int... Lane>(std::integer_sequence<int, Lane...>) {
        return std::array{records + place_of(Lane)...};
    }(std::make_integer_sequence<int, shape_lanes>());
}

HWY_INLINE V doubled(V value) {
    return value | hn::ShiftLeft<16>(value);
}

/// Fills the slots of one vector of primitives.
class SlotWriter {
public:
    HWY_INLINE SlotWriter(const ShapeLanes& shapes, int wrap, Point origin, Primitives& primitives, int first)
        : placement_(shapes, wrap),
          origin_(all_pairs(origin.x, origin.y)),
          color_(load_quarter(shapes, &Shape::color)),
          uv_(corners_in(load_quarter(shapes, &Shape::uv))),
          out_(primitives),
          first_(first),
          edges_{no_edge(), no_edge(), no_edge()} {}

    /// What does not depend on the form.
    HWY_INLINE void write_common(V numbers) {
        store(placement_.material, out_.materials);
        store(doubled(numbers), out_.doubled_number);
        const V texture_kind = hn::IfThenElseZero(
            has_any(placement_.material, Material::textured_bit),
            hn::Min(field_of<Material::depth_shift, 2>(placement_.material), all(2)) + all(1));
        store(hn::ShiftLeft<2>(field_of<Material::color_shift, 4>(placement_.material)) + texture_kind,
              out_.kinds);
        const Corners level =
            each_of_three([&](int i) HWY_ATTR { return bytes_of(corners_in(color_), i)[0]; });
        for (std::size_t i = 0; i < level.size(); ++i) {
            store(doubled(level[i]), out_.doubled_color[i]);
        }
        store(doubled(hn::ShiftRight<3>(level[0]) | hn::ShiftLeft<5>(hn::ShiftRight<3>(level[1])) |
                      hn::ShiftLeft<10>(hn::ShiftRight<3>(level[2]))),
              out_.doubled_pixel);
        write_texture();
    }

    /// If any lane has that form, writes the edges and planes that `make()` gives for those lanes.
    template <typename Make>
    HWY_INLINE void write_form(Form which, const Make& make) {
        const hn::Mask<D> lanes = placement_.is(which);
        if (hn::AllFalse(d, lanes)) {
            return;
        }
        const auto any_has = [&](std::uint32_t bits) HWY_ATTR {
            return !hn::AllFalse(d, hn::And(lanes, has_any(placement_.material, bits)));
        };
        // The first form may fill every lane, since the others will replace theirs.
        const bool whole = !std::exchange(has_form_, true);
        const auto put = [&](V values, Primitives::Ints& column) HWY_ATTR {
            store(whole ? values : hn::IfThenElse(lanes, values, hn::LoadU(d, &column[first_])), column);
        };
        const auto put_plane = [&](const PlaneLanes& plane, Plane& columns) HWY_ATTR {
            put(plane.per_x, columns.per_x);
            put(plane.per_y, columns.per_y);
            put(plane.offset, columns.offset);
        };

        const auto form = make();
        if constexpr (requires { form.edges(); }) {
            keep_edges(form.edges(), hn::And(lanes, has_any(placement_.material, Material::has_edges_bit)));
            if (any_has(place<Material::color_shift, 2>(ColorSource::gouraud))) {
                for (int channel = 0; channel < 3; ++channel) {
                    put_plane(form.color(corners_in(color_), channel), out_.color[channel]);
                }
            }
        }
        if constexpr (requires { form.uv(uv_, 0); }) {
            if (any_has(Material::textured_bit)) {
                put_plane(form.uv(uv_, 0), out_.uv[0]);
                put_plane(form.uv(uv_, 1), out_.uv[1]);
            }
        }
    }

    /// Follows the forms.
    HWY_INLINE void write_coverage() const {
        const Boxes bounds = placement_.extent.within(placement_.area)
                                 .within({origin_, origin_ + all_pairs(tile_side, tile_side)});
        const TileCoverage coverage({bounds.low - origin_, bounds.high - origin_}, edges_);
        store(coverage.top(), out_.top);
        store(coverage.height(), out_.height);
        coverage.write_rows(has_edges_, out_);
    }

    [[nodiscard]] HWY_INLINE Corners x() const {
        return each_of_three([&](int i) HWY_ATTR { return x_of(placement_.corners[i] - origin_); });
    }
    [[nodiscard]] HWY_INLINE Corners y() const {
        return each_of_three([&](int i) HWY_ATTR { return y_of(placement_.corners[i] - origin_); });
    }

private:
    static HWY_INLINE Corners no_edge() { return {hn::Zero(d), hn::Zero(d), hn::Zero(d)}; }

    HWY_INLINE void store(V values, Primitives::Ints& column) const {
        hn::StoreU(values, d, &column[first_]);
    }

    HWY_INLINE void write_texture() {
        const V depth = field_of<Material::depth_shift, 2>(placement_.material);
        const V per_word =
            hn::IfThenElse(depth == hn::Zero(d), all(4), hn::IfThenElse(depth == all(1), all(2), all(1)));
        const V page_x = field_of<0, 4>(placement_.material) * all(page_grid.width) * per_word;
        const V page_y = field_of<4, 1>(placement_.material) * all(page_grid.height);
        const V low_bytes = all(0x00FF00FF);
        store(placement_.window & low_bytes, out_.window_keep);
        store((hn::ShiftRight<8>(placement_.window) & low_bytes) + page_x + hn::ShiftLeft<16>(page_y),
              out_.page_corner);
        const V row = page_y + field_of<8, 8>(uv_[0]) - y()[0];
        store(row * all(VideoMemory::stride) * per_word + page_x + field_of<0, 8>(uv_[0]) - x()[0],
              out_.first_texel);
        store(color_[3], out_.palette);
    }

    HWY_INLINE void keep_edges(const EdgeLanes& edges, hn::Mask<D> lanes) {
        const auto merged = [lanes](const Corners& these, const Corners& others) HWY_ATTR {
            return each_of_three([&](int i) HWY_ATTR { return hn::IfThenElse(lanes, these[i], others[i]); });
        };
        edges_ = {merged(edges.per_x, edges_.per_x), merged(edges.per_y, edges_.per_y),
                  merged(edges.offset, edges_.offset)};
        has_edges_ = true;
    }

    Placement placement_;
    Pairs origin_;
    std::array<V, 4> color_;  ///< And then the palette.
    Corners uv_;
    Primitives& out_;
    int first_;
    bool has_form_ = false;
    bool has_edges_ = false;
    EdgeLanes edges_;  ///< Zeros, which hold every pixel, in the lanes that have none.
};

HWY_FLATTEN void set_up(const ShapeSource& source, std::span<const std::uint16_t> numbers, Point origin,
                        Primitives& primitives, int first) {
    // Spare lanes repeat the last primitive.
    const auto number_in = [numbers](std::size_t lane) {
        return numbers[std::min(lane, numbers.size() - 1)];
    };
    SlotWriter writer(by_lane(source.shapes, number_in), source.wrap, origin, primitives, first);
    writer.write_common(hn::PromoteTo(d, hn::LoadU(hn::Rebind<std::uint16_t, D>(), numbers.data())));
    writer.write_form(Form::triangle, [&]() HWY_ATTR { return TriangleForm(writer.x(), writer.y()); });
    writer.write_form(Form::rectangle, [&]() HWY_ATTR { return RectangleForm(writer.x(), writer.y()); });
    writer.write_form(Form::line, [&]() HWY_ATTR { return LineForm(writer.x(), writer.y()); });
    writer.write_form(Form::fine, [&]() HWY_ATTR {
        const auto corners = by_lane(source.fine_corners, number_in);
        const auto from_origin = [&](auto axis, int pixels) HWY_ATTR {
            const std::array<V, 4> given = load_quarter(corners, axis);
            return each_of_three([&](int i) HWY_ATTR { return given[i] - all(pixels * subpixels); });
        };
        return FineForm(from_origin(&FineCorners::x, origin.x), from_origin(&FineCorners::y, origin.y));
    });
    writer.write_coverage();
}

HWY_FLATTEN Survey place_shapes(Batch& batch, int begin, int end, int wrap) {
    constexpr int work_per_primitive = 150;
    constexpr int most_work = 1 << 20;  // So that the sum for a chunk fits.
    const Shape* const shapes = batch.shapes();
    const Boxes nowhere{all_pairs(INT16_MAX, INT16_MAX), hn::Zero(halves)};
    Boxes around = nowhere;
    V work = hn::Zero(d);
    V materials = hn::Zero(d);
    for (int first = begin; first < end; first += shape_lanes) {
        const Placement placement(by_lane(shapes, [=](int lane) { return std::min(first + lane, end - 1); }),
                                  wrap);
        Boxes bounds = placement.extent.within(placement.area);
        const V shown =
            hn::VecFromMask(d, hn::And(bounds.filled(), hn::FirstN(d, std::min(end - first, shape_lanes))));
        bounds.high = bounds.high & hn::BitCast(halves, shown);
        around = {hn::Min(around.low, bounds.low | hn::AndNot(hn::BitCast(halves, shown), nowhere.low)),
                  hn::Max(around.high, bounds.high)};
        const Pairs size = bounds.high - bounds.low;
        work += (hn::Min(x_of(size) * y_of(size), all(most_work)) + all(work_per_primitive)) & shown;
        materials |= placement.material;

        raster::TileBins::Group& group = batch.bins.group_of(first);
        const unsigned slot = static_cast<unsigned>(first) % raster::TileBins::Group::size;
        const auto store_tiles = [slot](Pairs pixels, auto& by_axis) HWY_ATTR {
            static_assert(tile_side == 1 << 5);
            const hn::Rebind<std::int8_t, D> bytes;
            hn::StoreU(hn::DemoteTo(bytes, x_of(hn::ShiftRight<5>(pixels))), bytes, &by_axis[0][slot]);
            hn::StoreU(hn::DemoteTo(bytes, y_of(hn::ShiftRight<5>(pixels))), bytes, &by_axis[1][slot]);
        };
        store_tiles(bounds.low, group.first);
        store_tiles(bounds.high - all_pairs(1, 1), group.last);
        std::uint64_t& readers = batch.layers[static_cast<unsigned>(first) / raster::TileBins::Group::size];
        readers =
            (slot == 0 ? 0 : readers) |
            (simd::HWY_NAMESPACE::bits_of(d, has_any(placement.material, Material::background_bits)) << slot);
    }
    const auto least = [](V values) HWY_ATTR { return hn::GetLane(hn::MinOfLanes(d, values)); };
    const auto most = [](V values) HWY_ATTR { return hn::GetLane(hn::MaxOfLanes(d, values)); };
    return {
        {least(x_of(around.low)), least(y_of(around.low)), most(x_of(around.high)), most(y_of(around.high))},
        hn::GetLane(hn::SumOfLanes(d, work)),
        !hn::AllFalse(d, has_any(materials, Material::depth_plane_bits)),
        !hn::AllFalse(d, has_any(materials, Material::background_bits))};
}

HWY_FLATTEN Rect extent_of(const Shape& shape, int wrap) {
    const Boxes extent = Placement(by_lane(&shape, [](int /*lane*/) { return 0; }), wrap).extent;
    return {hn::GetLane(x_of(extent.low)), hn::GetLane(y_of(extent.low)), hn::GetLane(x_of(extent.high)),
            hn::GetLane(y_of(extent.high))};
}

SetupKernels setup_kernels() {
    return {set_up, place_shapes, extent_of};
}

}  // namespace
}  // namespace rr::psx::setup::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace rr::psx::setup {

SetupKernels kernels_for(Isa isa) {
    return RR_KERNEL_FOR(isa, setup_kernels)();
}

}  // namespace rr::psx::setup
#endif
