#include "kit/psx/vertex_kernels.hpp"

#include <algorithm>
#include <array>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kit/psx/vertex_kernels.cpp"
#include <hwy/foreach_target.h>

#include <hwy/highway.h>

#include <retroraster/simd/dispatch.hpp>
#include <retroraster/simd/transpose-inl.hpp>
#include <retroraster/simd/vectors-inl.hpp>

#include "kit/psx/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace rr::psx_kernels::HWY_NAMESPACE {
namespace {

using rr::HWY_NAMESPACE::dot;
using rr::HWY_NAMESPACE::splat;
using rr::HWY_NAMESPACE::Vectors;

HWY_INLINE Floats dot(const Vectors& a, glm::vec3 b) {
    return dot(a, splat(b));
}

HWY_INLINE Vectors product(const glm::mat3& matrix, const Vectors& vector) {
    const auto row = [&](int axis) HWY_ATTR {
        return dot(vector, glm::vec3(matrix[0][axis], matrix[1][axis], matrix[2][axis]));
    };
    return {row(0), row(1), row(2)};
}

HWY_INLINE Vectors load_triples(const glm::vec3* source) {
    Vectors result;
    hn::LoadInterleaved3(df, reinterpret_cast<const float*>(source), result.x, result.y, result.z);
    return result;
}

/// Rounds, and holds each value to 16 bits.
HWY_INLINE void store_shorts(const Vectors& values, void* target) {
    const hn::Rebind<std::int16_t, FloatTag> shorts;
    const auto narrowed = [&](Floats value) HWY_ATTR {
        return hn::DemoteTo(shorts, nearest(within(value, INT16_MIN, INT16_MAX)));
    };
    hn::StoreInterleaved3(narrowed(values.x), narrowed(values.y), narrowed(values.z), shorts,
                          static_cast<std::int16_t*>(target));
}

/// Rounds, and holds each value to a byte. It writes four bytes past the last colour.
HWY_INLINE void store_colors(const Vectors& values, Rgb8* target) {
    alignas(16) static constexpr std::array<std::uint8_t, 16> without_fourths{0, 1, 2,  4,  5,  6,
                                                                              8, 9, 10, 12, 13, 14};
    // NaN and what is negative come out negative.
    const auto level = [](Floats value) HWY_ATTR {
        return simd::HWY_NAMESPACE::truncate_to_int(hn::IfThenElse(value > all(255), all(255), value) +
                                                    all(0.5F));
    };
    const hn::Repartition<std::uint8_t, IntTag> bytes;
    const Ints words = simd::HWY_NAMESPACE::join_clamped_bytes(
        std::array{level(values.x), level(values.y), level(values.z), ints(0)});
    const Ints triples = hn::BitCast(
        di, hn::TableLookupBytes(hn::BitCast(bytes, words), hn::LoadDup128(bytes, without_fourths.data())));
    simd::HWY_NAMESPACE::store_blocks(di, triples, 0, [&](std::size_t lane) HWY_ATTR {
        return reinterpret_cast<std::int32_t*>(target + lane);
    });
}

/// One vector of a surface's vertices. An attribute that it lacks is null.
struct Source {
    const glm::vec3* positions;
    const glm::vec3* normals;
    const glm::vec2* uvs;
    const Rgba8* colors;
};

HWY_INLINE Floats share_of(const FloatLight& light, const Vectors& position, const Vectors& normal) {
    if (!light.local) {
        return within(dot(normal, light.backwards), 0, 1);
    }
    const Vectors to_light = splat(light.position) - position;
    const Floats distance_squared = dot(to_light, to_light);
    const Floats inverse_distance = all(1) / hn::Sqrt(distance_squared);
    const Floats facing = within(dot(to_light, normal) * inverse_distance, 0, 1);
    const Floats aim =
        all(light.ramp.offset) + all(light.ramp.slope) * dot(to_light, light.backwards) * inverse_distance;
    return facing * within(aim, 0, 1) / (all(1) + distance_squared * all(light.falloff));
}

/// From 0 to 255. Alpha goes to the store.
HWY_INLINE Vectors vertex_color(const VertexJob& job, const Rgba8* colors, std::uint8_t* alpha_target) {
    const Ints words =
        colors == nullptr ? hn::Set(di, -1) : hn::LoadU(di, reinterpret_cast<const std::int32_t*>(colors));
    const auto channel = [&](int index)
                             HWY_ATTR { return hn::ShiftRightSame(words, 8 * index) & hn::Set(di, 0xFF); };
    const hn::Rebind<std::uint8_t, FloatTag> bytes;
    hn::StoreU(hn::DemoteTo(bytes, channel(3)), bytes, alpha_target);

    const Floats alpha = hn::ConvertTo(df, channel(3));
    if (job.alpha_weight == AlphaWeight::replaces) {
        return {alpha, alpha, alpha};
    }
    const Vectors color{hn::ConvertTo(df, channel(0)), hn::ConvertTo(df, channel(1)),
                        hn::ConvertTo(df, channel(2))};
    return job.alpha_weight == AlphaWeight::multiplies ? color * (alpha * all(1.0F / 255)) : color;
}

/// Stores four vectors as one record to a lane.
template <typename Record>
HWY_INLINE void store_fields(Ints a, Ints b, Ints c, Ints d, Record* target) {
    simd::HWY_NAMESPACE::store_records(di, a, b, c, d, [&](std::size_t lane) HWY_ATTR {
        return reinterpret_cast<std::int32_t*>(target + lane);
    });
}

HWY_INLINE std::array<Ints, 2> texels_of(const UvRows& rows, const glm::vec2* uvs) {
    if (uvs == nullptr) {
        return {ints(0), ints(0)};
    }
    // Small enough that the difference of any two fits 32 bits.
    constexpr float reach = 1 << 29;
    Vectors uv{all(0), all(0), all(1)};
    hn::LoadInterleaved2(df, reinterpret_cast<const float*>(uvs), uv.x, uv.y);
    return {nearest(within(dot(uv, rows.u), -reach, reach)), nearest(within(dot(uv, rows.v), -reach, reach))};
}

HWY_INLINE void prepare_vector(const VertexJob& job, const Source& source, std::size_t at,
                               VertexStore& store) {
    const Vectors position = product(glm::mat3(job.to_eye_origin), load_triples(source.positions)) +
                             splat(glm::vec3(job.to_eye_origin[3]));
    hn::StoreU(position.x, df, &store.position[0][at]);
    hn::StoreU(position.y, df, &store.position[1][at]);
    hn::StoreU(position.z, df, &store.position[2][at]);
    const std::array<Ints, 2> texel = texels_of(job.texels, source.uvs);
    store_fields(texel[0], texel[1], hn::BitCast(di, position.y), ints(0), &store.on_surface[at]);

    const Vectors color = vertex_color(job, source.colors, &store.alpha[at]);
    Vectors light = splat(job.ambient);
    if (source.normals != nullptr) {
        Vectors normal = product(job.turning, load_triples(source.normals));
        normal = normal * (all(1) / hn::Sqrt(dot(normal, normal)));
        for (const FloatLight& lamp : job.lights) {
            light = light + splat(lamp.color) * share_of(lamp, position, normal);
        }
        if (job.feeds_gte) {
            store_shorts(normal * all(psx::Fixed12::scale), &store.normal[at]);
            store_colors(color, &store.unlit[at]);
        }
    }
    // The GTE's part of the light will be rounded down, so this part is rounded up.
    const Floats bias = all(job.feeds_gte ? 0.49F : 0);
    store_colors({color.x * light.x + bias, color.y * light.y + bias, color.z * light.z + bias},
                 &store.lit[at]);
}

/// Reads an attribute a vector at a time, with zeros after its last value.
template <typename T>
class Tail {
public:
    const T* at(std::span<const T> values, std::size_t first) {
        if (values.empty()) {
            return nullptr;
        }
        if (first + lane_count <= values.size()) {
            return &values[first];
        }
        std::fill(std::ranges::copy(values.subspan(first), padded_.begin()).out, padded_.end(), T{});
        return padded_.data();
    }

private:
    std::array<T, lane_count> padded_;
};

HWY_FLATTEN void prepare(const VertexJob& shared, VertexStore& store) {
    const VertexJob job = shared;  // No store can change a copy, so less is reloaded.
    const Geometry& geometry = job.geometry;
    const bool lit = job.feeds_gte || !job.lights.empty();
    const std::span<const glm::vec3> normals = geometry.normals.first(lit ? geometry.normals.size() : 0);
    const std::span<const glm::vec2> uvs = geometry.uvs.first(job.textured ? geometry.uvs.size() : 0);
    Tail<glm::vec3> position_tail;
    Tail<glm::vec3> normal_tail;
    Tail<glm::vec2> uv_tail;
    Tail<Rgba8> color_tail;
    for (std::size_t at = 0; at < geometry.positions.size(); at += lane_count) {
        prepare_vector(job,
                       {position_tail.at(geometry.positions, at), normal_tail.at(normals, at),
                        uv_tail.at(uvs, at), color_tail.at(geometry.colors, at)},
                       at, store);
    }
}

/// `bit` in the lanes where `high` is under `low`, or either is NaN.
HWY_INLINE Ints bit_if_under(Floats high, Floats low, std::uint32_t bit) {
    return hn::IfThenZeroElse(hn::RebindMask(di, high >= low), hn::Set(di, static_cast<std::int32_t>(bit)));
}

HWY_INLINE Ints side_bits(Floats x, Floats y, Floats w, glm::vec4 sides, int first_bit) {
    return bit_if_under(x, all(sides[0]) * w, 1U << first_bit) |
           bit_if_under(y, all(sides[1]) * w, 2U << first_bit) |
           bit_if_under(all(sides[2]) * w, x, 4U << first_bit) |
           bit_if_under(all(sides[3]) * w, y, 8U << first_bit);
}

/// In sixteenths, from pixels along one axis.
HWY_INLINE Ints screen_position(const Lens& lens, Floats from_center, int axis) {
    constexpr int bits = ScreenVertex::fraction_bits;
    const Floats pixels =
        within(from_center, lens.guard[axis] - 1, lens.guard[axis + 2] + 1) + all(lens.center[axis]);
    return lens.snap ? hn::ShiftLeft<bits>(nearest(pixels)) : nearest(pixels * all(1 << bits));
}

HWY_INLINE Vectors position_at(const VertexStore& store, std::size_t at) {
    return {hn::LoadU(df, &store.position[0][at]), hn::LoadU(df, &store.position[1][at]),
            hn::LoadU(df, &store.position[2][at])};
}

HWY_FLATTEN void aim(const Lens& shared, std::size_t first, VertexStore& store) {
    const Lens lens = shared;
    for (std::size_t at = first; at < store.count; at += lane_count) {
        const Vectors position = position_at(store, at);
        const Floats unit = all(1 << Lens::flat_bits);
        store_shorts(lens.orthographic
                         ? Vectors{dot(position, lens.across) * unit, dot(position, lens.down) * unit,
                                   all(Lens::flat_depth)}
                         : position * (all(lens.ray_length) / hn::Sqrt(dot(position, position))),
                     &store.ray[at]);
    }
}

HWY_FLATTEN bool place(const Lens& shared, FogRamp fog, std::size_t first, VertexStore& store) {
    const Lens lens = shared;
    const hn::Rebind<std::int16_t, FloatTag> shorts;
    Ints any_fog = hn::Zero(di);
    for (std::size_t at = first; at < store.count; at += lane_count) {
        const Vectors position = position_at(store, at);
        const Floats x = dot(position, lens.across);
        const Floats y = dot(position, lens.down);
        const Floats depth = dot(position, lens.forward);
        const Floats w = lens.orthographic ? all(1) : depth;
        const Ints bits = side_bits(x, y, w, lens.visible, beyond::visible_sides) |
                          side_bits(x, y, w, lens.guard, beyond::guard_sides) |
                          bit_if_under(depth, all(lens.near_depth), beyond::near_depth) |
                          bit_if_under(all(lens.far_depth), depth, beyond::far_depth);

        std::array<Ints, 2> pixel;
        if (lens.uses_gte) {
            const std::array<Ints, 4> projected = simd::HWY_NAMESPACE::load_records(
                di, [&](std::size_t lane) HWY_ATTR { return &store.projected[at + lane].position.x; });
            pixel = {hn::ShiftLeft<ScreenVertex::fraction_bits>(projected[0]),
                     hn::ShiftLeft<ScreenVertex::fraction_bits>(projected[1])};
        } else {
            pixel = {screen_position(lens, x / w, 0), screen_position(lens, y / w, 1)};
        }
        // A depth that is not a number would sort differently on each instruction set.
        const Floats finite_depth = within(depth, -hwy::HighestValue<float>(), hwy::HighestValue<float>());
        store_fields(pixel[0], pixel[1], hn::BitCast(di, finite_depth), bits, &store.screen[at]);

        if (fog.slope != 0) {
            const Ints cue =
                nearest(within(all(fog.offset) + all(fog.slope) * depth, 0, 1) * all(psx::Fixed12::scale));
            hn::StoreU(hn::DemoteTo(shorts, cue), shorts, reinterpret_cast<std::int16_t*>(&store.fog[at]));
            any_fog |= hn::IfThenElseZero(hn::FirstN(di, std::min(store.count - at, lane_count)), cue);
        }
    }
    return !hn::AllTrue(di, any_fog == hn::Zero(di));
}

}  // namespace
}  // namespace rr::psx_kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace rr::psx_kernels {

VertexKernels vertex_kernels_for(Isa isa) {
    return {RR_KERNEL_FOR(isa, prepare), RR_KERNEL_FOR(isa, aim), RR_KERNEL_FOR(isa, place)};
}

}  // namespace rr::psx_kernels
#endif
