// The typed calls that run a command: each loads its inputs, calls execute() and unpacks the results.

#include <retroraster/psx/gte.hpp>

#include "gte/packing.hpp"

namespace rr::psx {
namespace {

using gte::lighting_mode;
using gte::Opcode;
using gte::Registers;
using gte::Triple;

constexpr std::uint32_t word(Opcode opcode, GteMode mode = {}) {
    return gte::Command::make(opcode, mode).raw;
}

Triple<std::int16_t> elements(ShortVector vector) {
    return {vector.x, vector.y, vector.z};
}

Triple<std::int16_t> elements(Vector3<Fixed12> vector) {
    return {vector.x.raw(), vector.y.raw(), vector.z.raw()};
}

/// RGBC keeps its code byte.
void set_color(Registers& registers, Rgb8 color) {
    registers.rgbc = gte::pack_color(color, registers.rgbc);
}

Rgb8 last_color(const Registers& registers) {
    return gte::unpack_color(registers.rgb[2]);
}

Triple<Rgb8> last_colors(const Registers& registers) {
    return {gte::unpack_color(registers.rgb[0]), gte::unpack_color(registers.rgb[1]), last_color(registers)};
}

LongVector mac(const Registers& registers) {
    return {registers.mac[0], registers.mac[1], registers.mac[2]};
}

}  // namespace

GteFlags Gte::flags() const {
    return {registers_.flag};
}

Projected Gte::project(ShortVector vertex) {
    registers_.v[0] = elements(vertex);
    execute(word(Opcode::rtps));
    return {.position = gte::unpack_point(registers_.sxy[2]),
            .depth = registers_.sz[3],
            .depth_cue = Fixed12::from_raw(registers_.ir0),
            .flags = flags()};
}

ProjectedTriangle Gte::project(ShortVector a, ShortVector b, ShortVector c) {
    registers_.v = {elements(a), elements(b), elements(c)};
    execute(word(Opcode::rtpt));
    const auto& sxy = registers_.sxy;
    return {.positions = {gte::unpack_point(sxy[0]), gte::unpack_point(sxy[1]), gte::unpack_point(sxy[2])},
            .depths = {registers_.sz[1], registers_.sz[2], registers_.sz[3]},
            .depth_cue = Fixed12::from_raw(registers_.ir0),
            .flags = flags()};
}

std::int32_t Gte::normal_clip() {
    execute(word(Opcode::nclip));
    return registers_.mac0;
}

std::int32_t Gte::normal_clip(Point a, Point b, Point c) {
    registers_.sxy = {gte::pack_halves(a.x, a.y), gte::pack_halves(b.x, b.y), gte::pack_halves(c.x, c.y)};
    return normal_clip();
}

std::uint16_t Gte::average_z3() {
    execute(word(Opcode::avsz3));
    return registers_.otz;
}

std::uint16_t Gte::average_z4() {
    execute(word(Opcode::avsz4));
    return registers_.otz;
}

std::uint16_t Gte::average_z(std::uint16_t a, std::uint16_t b, std::uint16_t c) {
    registers_.sz = {registers_.sz[0], a, b, c};
    return average_z3();
}

std::uint16_t Gte::average_z(std::uint16_t a, std::uint16_t b, std::uint16_t c, std::uint16_t d) {
    registers_.sz = {a, b, c, d};
    return average_z4();
}

Rgb8 Gte::light(Normal normal) {
    registers_.v[0] = elements(normal);
    execute(word(Opcode::ncs, lighting_mode));
    return last_color(registers_);
}

Triple<Rgb8> Gte::light(Normal a, Normal b, Normal c) {
    registers_.v = {elements(a), elements(b), elements(c)};
    execute(word(Opcode::nct, lighting_mode));
    return last_colors(registers_);
}

Rgb8 Gte::light(Normal normal, Rgb8 color) {
    registers_.v[0] = elements(normal);
    set_color(registers_, color);
    execute(word(Opcode::nccs, lighting_mode));
    return last_color(registers_);
}

Triple<Rgb8> Gte::light(Normal a, Normal b, Normal c, Rgb8 color) {
    registers_.v = {elements(a), elements(b), elements(c)};
    set_color(registers_, color);
    execute(word(Opcode::ncct, lighting_mode));
    return last_colors(registers_);
}

Rgb8 Gte::light(Normal normal, Rgb8 color, Fixed12 cue) {
    registers_.v[0] = elements(normal);
    set_color(registers_, color);
    registers_.ir0 = cue.raw();
    execute(word(Opcode::ncds, lighting_mode));
    return last_color(registers_);
}

Triple<Rgb8> Gte::light(Normal a, Normal b, Normal c, Rgb8 color, Fixed12 cue) {
    registers_.v = {elements(a), elements(b), elements(c)};
    set_color(registers_, color);
    registers_.ir0 = cue.raw();
    execute(word(Opcode::ncdt, lighting_mode));
    return last_colors(registers_);
}

Rgb8 Gte::shade(Vector3<Fixed12> strengths, Rgb8 color) {
    registers_.ir = elements(strengths);
    set_color(registers_, color);
    execute(word(Opcode::cc, lighting_mode));
    return last_color(registers_);
}

Rgb8 Gte::shade(Vector3<Fixed12> strengths, Rgb8 color, Fixed12 cue) {
    registers_.ir = elements(strengths);
    set_color(registers_, color);
    registers_.ir0 = cue.raw();
    execute(word(Opcode::cdp, lighting_mode));
    return last_color(registers_);
}

Rgb8 Gte::depth_cue(Rgb8 color, Fixed12 cue) {
    set_color(registers_, color);
    registers_.ir0 = cue.raw();
    execute(word(Opcode::dpcs));
    return last_color(registers_);
}

Triple<Rgb8> Gte::depth_cue(Rgb8 a, Rgb8 b, Rgb8 c, Fixed12 cue) {
    registers_.rgb = {gte::pack_color(a, 0), gte::pack_color(b, 0), gte::pack_color(c, 0)};
    registers_.ir0 = cue.raw();
    execute(word(Opcode::dpct));
    return last_colors(registers_);
}

Rgb8 Gte::depth_cue(Vector3<Fixed12> light, Rgb8 color, Fixed12 cue) {
    registers_.ir = elements(light);
    set_color(registers_, color);
    registers_.ir0 = cue.raw();
    execute(word(Opcode::dcpl));
    return last_color(registers_);
}

LongVector Gte::multiply(GteMatrix matrix, ShortVector vector, GteOffset offset, GteMode mode) {
    registers_.v[0] = elements(vector);
    execute(gte::Command::multiply(matrix, offset, mode).raw);
    return mac(registers_);
}

LongVector Gte::square(ShortVector vector, GteMode mode) {
    registers_.ir = elements(vector);
    execute(word(Opcode::sqr, mode));
    return mac(registers_);
}

LongVector Gte::cross(ShortVector a, ShortVector b, GteMode mode) {
    const Matrix rotation = registers_.rt;
    registers_.rt = Matrix::scaling({Fixed12::from_raw(a.x), Fixed12::from_raw(a.y), Fixed12::from_raw(a.z)});
    registers_.ir = elements(b);
    execute(word(Opcode::op, mode));
    registers_.rt = rotation;
    return mac(registers_);
}

LongVector Gte::interpolate(ShortVector vector, Fixed12 factor, GteMode mode) {
    registers_.ir = elements(vector);
    registers_.ir0 = factor.raw();
    execute(word(Opcode::intpl, mode));
    return mac(registers_);
}

LongVector Gte::scale(ShortVector vector, Fixed12 factor, GteMode mode) {
    registers_.ir = elements(vector);
    registers_.ir0 = factor.raw();
    execute(word(Opcode::gpf, mode));
    return mac(registers_);
}

LongVector Gte::scale_add(LongVector base, ShortVector vector, Fixed12 factor, GteMode mode) {
    registers_.mac = {base.x, base.y, base.z};
    registers_.ir = elements(vector);
    registers_.ir0 = factor.raw();
    execute(word(Opcode::gpl, mode));
    return mac(registers_);
}

}  // namespace rr::psx
