// The typed calls that set control registers.

#include <algorithm>
#include <cstdint>
#include <limits>
#include <utility>

#include <retroraster/fail.hpp>
#include <retroraster/psx/gte.hpp>

#include "gte/packing.hpp"

namespace rr::psx {
namespace {

namespace reg = gte_register;

constexpr int farthest_z = std::numeric_limits<std::uint16_t>::max();

/// BK and FC give a channel four fraction bits.
gte::Triple<std::int32_t> color_registers(Rgb8 color) {
    return {color.r << 4, color.g << 4, color.b << 4};
}

void put_matrix(gte::Registers& registers, int first, const Matrix& matrix) {
    const auto element = [&matrix](int index) { return matrix.rows[index / 3][index % 3].raw(); };
    for (int pair = 0; pair < 4; ++pair) {
        registers[first + pair] = gte::pack_halves(element(2 * pair), element(2 * pair + 1));
    }
    gte::put(registers, first + 4, element(8));
}

}  // namespace

DepthCue DepthCue::between(int near_z, int far_z, int projection_distance) {
    if (near_z <= 0 || far_z <= near_z || far_z > farthest_z) {
        fail("fog cannot run from z = {} to {}; use 0 < near < far <= {}", near_z, far_z, farthest_z);
    }
    if (projection_distance <= 0 || projection_distance >= 2 * far_z || projection_distance > farthest_z) {
        fail("fog that ends at z = {} cannot be seen with a projection distance of {}; use 1 to {}", far_z,
             projection_distance, std::min(2 * far_z - 1, farthest_z));
    }
    // The factor is linear in distance / z, and the GTE's 1.16 quotient is within this of the floor.
    constexpr std::int64_t division_error = 4;
    constexpr std::int64_t one = Fixed<24>::scale;
    const std::int64_t dividend = std::int64_t{projection_distance} << 16;
    const std::int64_t at_near = std::min<std::int64_t>(dividend / near_z, 0x1FFFF) - division_error;
    const std::int64_t at_far = dividend / far_z + division_error;

    // Rounding the slope up keeps both promises: the ramp ends at far_z and starts no nearer than near_z.
    const std::int64_t run = at_near - at_far;
    const std::int64_t slope = run > 0 ? (one + run - 1) / run : one;
    const std::int64_t offset = one + slope * at_far;
    if (!std::in_range<std::int16_t>(-slope) || !std::in_range<std::int32_t>(offset)) {
        fail("fog from z = {} to {} is too steep for a projection distance of {}; start it nearer", near_z,
             far_z, projection_distance);
    }
    return {.scale = Fixed<8, std::int16_t>::from_raw(-slope), .offset = Fixed<24>::from_raw(offset)};
}

void Gte::set_rotation(const Matrix& rotation) {
    put_matrix(registers_, reg::rt, rotation);
}

void Gte::set_translation(LongVector translation) {
    gte::put_triple(registers_, reg::tr, std::array{translation.x, translation.y, translation.z});
}

void Gte::set_transform(const Transform& transform) {
    set_rotation(transform.rotation);
    set_translation(transform.translation);
}

Transform Gte::transform() const {
    Transform result;
    for (int i = 0; i < 9; ++i) {
        result.rotation.rows[i / 3][i % 3] = Fixed12::from_raw(gte::half_at(registers_, reg::rt, i));
    }
    const auto [x, y, z] = gte::triple_at(registers_, reg::tr);
    result.translation = {x, y, z};
    return result;
}

void Gte::set_screen_offset(Point center) {
    set_screen_offset(Fixed<16>::from_int(center.x), Fixed<16>::from_int(center.y));
}

void Gte::set_screen_offset(Fixed<16> x, Fixed<16> y) {
    gte::put(registers_, reg::ofx, x.raw());
    gte::put(registers_, reg::ofy, y.raw());
}

void Gte::set_projection_distance(int distance) {
    if (distance < 0 || distance > farthest_z) {
        fail("the projection distance cannot be {}; use 0 to {}", distance, farthest_z);
    }
    write(reg::h, distance);
}

void Gte::set_light_matrix(const Matrix& directions) {
    put_matrix(registers_, reg::llm, directions);
}

void Gte::set_color_matrix(const Matrix& colors) {
    put_matrix(registers_, reg::lcm, colors);
}

void Gte::set_background_color(Rgb8 color) {
    gte::put_triple(registers_, reg::bk, color_registers(color));
}

void Gte::set_far_color(Rgb8 color) {
    gte::put_triple(registers_, reg::fc, color_registers(color));
}

void Gte::set_depth_cue(DepthCue cue) {
    gte::put(registers_, reg::dqa, cue.scale.raw());
    gte::put(registers_, reg::dqb, cue.offset.raw());
}

void Gte::set_z_scale(Fixed12 triangle, Fixed12 quad) {
    gte::put(registers_, reg::zsf3, triangle.raw());
    gte::put(registers_, reg::zsf4, quad.raw());
}

void Gte::set_z_range(int far_z, int slots) {
    if (far_z <= 0 || far_z > farthest_z) {
        fail("depths cannot end at {}; use 1 to {}", far_z, farthest_z);
    }
    // The largest scale of the mean that keeps far_z itself below `slots`.
    const std::int64_t scale = (slots * Fixed12::scale - 1) / far_z;
    if (scale / 4 < 1 || !std::in_range<std::int16_t>(scale / 3)) {
        fail("the GTE cannot spread depths up to {} over {} slots; use {} to {}", far_z, slots,
             far_z / 1024 + 1, far_z * 24);
    }
    set_z_scale(Fixed12::from_raw(scale / 3), Fixed12::from_raw(scale / 4));
}

}  // namespace rr::psx
