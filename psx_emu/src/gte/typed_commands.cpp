// The typed calls that run a command: each loads its inputs, calls execute() and unpacks the results.

#include <retroraster/psx/gte.hpp>

#include "gte/command.hpp"
#include "gte/packing.hpp"

namespace rr::psx {
namespace {

namespace reg = gte_register;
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

/// Loads V0, or V0 to V2.
template <typename... Vectors>
void set_vectors(Registers& registers, Vectors... vectors) {
    int index = reg::vxy0;
    for (const auto& [x, y, z] : {elements(vectors)...}) {
        registers[index++] = gte::pack_halves(x, y);
        gte::put(registers, index++, z);
    }
}

void set_ir(Registers& registers, auto vector) {
    gte::put_triple(registers, reg::ir1, elements(vector));
}

void set_ir0(Registers& registers, Fixed12 factor) {
    gte::put(registers, reg::ir0, factor.raw());
}

/// RGBC keeps its code byte.
void set_color(Registers& registers, Rgb8 color) {
    registers[reg::rgbc] = gte::pack_color(color, registers[reg::rgbc]);
}

Point point(const Registers& registers, int index) {
    return gte::unpack_point(registers[index]);
}

std::uint16_t depth(const Registers& registers, int index) {
    return static_cast<std::uint16_t>(registers[index]);
}

Rgb8 last_color(const Registers& registers) {
    return gte::unpack_color(registers[reg::rgb2]);
}

Triple<Rgb8> last_colors(const Registers& registers) {
    return {gte::unpack_color(registers[reg::rgb0]), gte::unpack_color(registers[reg::rgb1]),
            last_color(registers)};
}

LongVector mac(const Registers& registers) {
    const auto [x, y, z] = gte::triple_at(registers, reg::mac1);
    return {x, y, z};
}

}  // namespace

GteFlags Gte::flags() const {
    return {registers_[reg::flag]};
}

Projected Gte::project(ShortVector vertex) {
    set_vectors(registers_, vertex);
    execute(word(Opcode::rtps));
    return {.position = point(registers_, reg::sxy2),
            .depth = depth(registers_, reg::sz3),
            .depth_cue = Fixed12::from_raw(registers_[reg::ir0]),
            .flags = flags()};
}

ProjectedTriangle Gte::project(ShortVector a, ShortVector b, ShortVector c) {
    set_vectors(registers_, a, b, c);
    execute(word(Opcode::rtpt));
    return {.positions = {point(registers_, reg::sxy0), point(registers_, reg::sxy1),
                          point(registers_, reg::sxy2)},
            .depths = {depth(registers_, reg::sz1), depth(registers_, reg::sz2), depth(registers_, reg::sz3)},
            .depth_cue = Fixed12::from_raw(registers_[reg::ir0]),
            .flags = flags()};
}

std::int32_t Gte::normal_clip() {
    execute(word(Opcode::nclip));
    return gte::signed_at(registers_, reg::mac0);
}

std::int32_t Gte::normal_clip(Point a, Point b, Point c) {
    gte::put_triple(
        registers_, reg::sxy0,
        std::array{gte::pack_halves(a.x, a.y), gte::pack_halves(b.x, b.y), gte::pack_halves(c.x, c.y)});
    return normal_clip();
}

std::uint16_t Gte::average_z3() {
    execute(word(Opcode::avsz3));
    return depth(registers_, reg::otz);
}

std::uint16_t Gte::average_z4() {
    execute(word(Opcode::avsz4));
    return depth(registers_, reg::otz);
}

std::uint16_t Gte::average_z(std::uint16_t a, std::uint16_t b, std::uint16_t c) {
    gte::put_triple(registers_, reg::sz1, std::array{a, b, c});
    return average_z3();
}

std::uint16_t Gte::average_z(std::uint16_t a, std::uint16_t b, std::uint16_t c, std::uint16_t d) {
    registers_[reg::sz0] = a;
    gte::put_triple(registers_, reg::sz1, std::array{b, c, d});
    return average_z4();
}

Rgb8 Gte::light(Normal normal) {
    set_vectors(registers_, normal);
    execute(word(Opcode::ncs, lighting_mode));
    return last_color(registers_);
}

Triple<Rgb8> Gte::light(Normal a, Normal b, Normal c) {
    set_vectors(registers_, a, b, c);
    execute(word(Opcode::nct, lighting_mode));
    return last_colors(registers_);
}

Rgb8 Gte::light(Normal normal, Rgb8 color) {
    set_vectors(registers_, normal);
    set_color(registers_, color);
    execute(word(Opcode::nccs, lighting_mode));
    return last_color(registers_);
}

Triple<Rgb8> Gte::light(Normal a, Normal b, Normal c, Rgb8 color) {
    set_vectors(registers_, a, b, c);
    set_color(registers_, color);
    execute(word(Opcode::ncct, lighting_mode));
    return last_colors(registers_);
}

Rgb8 Gte::light(Normal normal, Rgb8 color, Fixed12 cue) {
    set_vectors(registers_, normal);
    set_color(registers_, color);
    set_ir0(registers_, cue);
    execute(word(Opcode::ncds, lighting_mode));
    return last_color(registers_);
}

Triple<Rgb8> Gte::light(Normal a, Normal b, Normal c, Rgb8 color, Fixed12 cue) {
    set_vectors(registers_, a, b, c);
    set_color(registers_, color);
    set_ir0(registers_, cue);
    execute(word(Opcode::ncdt, lighting_mode));
    return last_colors(registers_);
}

Rgb8 Gte::shade(Vector3<Fixed12> strengths, Rgb8 color) {
    set_ir(registers_, strengths);
    set_color(registers_, color);
    execute(word(Opcode::cc, lighting_mode));
    return last_color(registers_);
}

Rgb8 Gte::shade(Vector3<Fixed12> strengths, Rgb8 color, Fixed12 cue) {
    set_ir(registers_, strengths);
    set_color(registers_, color);
    set_ir0(registers_, cue);
    execute(word(Opcode::cdp, lighting_mode));
    return last_color(registers_);
}

Rgb8 Gte::depth_cue(Rgb8 color, Fixed12 cue) {
    set_color(registers_, color);
    set_ir0(registers_, cue);
    execute(word(Opcode::dpcs));
    return last_color(registers_);
}

Triple<Rgb8> Gte::depth_cue(Rgb8 a, Rgb8 b, Rgb8 c, Fixed12 cue) {
    gte::put_triple(registers_, reg::rgb0,
                    std::array{gte::pack_color(a, 0), gte::pack_color(b, 0), gte::pack_color(c, 0)});
    set_ir0(registers_, cue);
    execute(word(Opcode::dpct));
    return last_colors(registers_);
}

Rgb8 Gte::depth_cue(Vector3<Fixed12> light, Rgb8 color, Fixed12 cue) {
    set_ir(registers_, light);
    set_color(registers_, color);
    set_ir0(registers_, cue);
    execute(word(Opcode::dcpl));
    return last_color(registers_);
}

LongVector Gte::multiply(GteMatrix matrix, ShortVector vector, GteOffset offset, GteMode mode) {
    set_vectors(registers_, vector);
    execute(gte::Command::multiply(matrix, offset, mode).raw);
    return mac(registers_);
}

LongVector Gte::square(ShortVector vector, GteMode mode) {
    set_ir(registers_, vector);
    execute(word(Opcode::sqr, mode));
    return mac(registers_);
}

LongVector Gte::cross(ShortVector a, ShortVector b, GteMode mode) {
    const Matrix rotation = transform().rotation;
    set_rotation(Matrix::scaling({Fixed12::from_raw(a.x), Fixed12::from_raw(a.y), Fixed12::from_raw(a.z)}));
    set_ir(registers_, b);
    execute(word(Opcode::op, mode));
    set_rotation(rotation);
    return mac(registers_);
}

LongVector Gte::interpolate(ShortVector vector, Fixed12 factor, GteMode mode) {
    set_ir(registers_, vector);
    set_ir0(registers_, factor);
    execute(word(Opcode::intpl, mode));
    return mac(registers_);
}

LongVector Gte::scale(ShortVector vector, Fixed12 factor, GteMode mode) {
    set_ir(registers_, vector);
    set_ir0(registers_, factor);
    execute(word(Opcode::gpf, mode));
    return mac(registers_);
}

LongVector Gte::scale_add(LongVector base, ShortVector vector, Fixed12 factor, GteMode mode) {
    gte::put_triple(registers_, reg::mac1, std::array{base.x, base.y, base.z});
    set_ir(registers_, vector);
    set_ir0(registers_, factor);
    execute(word(Opcode::gpl, mode));
    return mac(registers_);
}

}  // namespace rr::psx
