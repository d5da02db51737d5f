// What the conformance cases cannot see of vertex decoding: exact values, and the odd formats.

#include <cstring>

#include <doctest/doctest.h>

#include <retroraster/testing/doctest.hpp>

#include "command/vertex_loader.hpp"
#include "support/gx_commands.hpp"

namespace rr::gx {
namespace {

using test::CommandRig;
using test::GxCommands;

/// Decodes one vertex. Every array starts at address 0, with a stride of 16.
class Decoded {
public:
    Decoded(const VertexFormat& format, const GxCommands& vertex, const GxCommands& ram = {})
        : loader_(format) {
        Bank bank(4096);
        bank.write(0, ram.bytes());
        ArrayWindows arrays;
        arrays.fill({{bank, 0}, 16});
        REQUIRE(loader_.stride() == vertex.bytes().size());
        loader_.load(vertex.bytes(), arrays, record_.data());
    }

    [[nodiscard]] const RecordLayout& layout() const { return loader_.layout(); }
    template <typename T>
    [[nodiscard]] T at(std::size_t offset) const {
        T value;
        std::memcpy(&value, &record_[offset], sizeof(T));
        return value;
    }
    [[nodiscard]] std::array<Vec3, 3> normals() const {
        return {at<Vec3>(layout().normals[0]), at<Vec3>(layout().normals[1]), at<Vec3>(layout().normals[2])};
    }

private:
    VertexLoader loader_;
    std::array<std::byte, 256> record_{};
};

TEST_CASE("GX positions are scaled by their fraction bits, unless they are floats or unscaled bytes") {
    const auto position = [](NumberType type, const GxCommands& bytes, bool scale_bytes = true) {
        return Decoded({.position = {Presence::direct, false, type, 2}, .scale_bytes = scale_bytes}, bytes)
            .at<Vec3>(0);
    };
    CHECK(position(NumberType::u8, GxCommands().numbers(1, {255, 1})) == Vec3{63.75F, 0.25F, 0});
    CHECK(position(NumberType::s8, GxCommands().numbers(1, {-128, 1})) == Vec3{-32, 0.25F, 0});
    CHECK(position(NumberType::s8, GxCommands().numbers(1, {-128, 1}), false) == Vec3{-128, 1, 0});
    CHECK(position(NumberType::u16, GxCommands().numbers(2, {65535, 2})) == Vec3{16383.75F, 0.5F, 0});
    CHECK(position(NumberType::s16, GxCommands().numbers(2, {-6, 2}), false) == Vec3{-1.5F, 0.5F, 0});
    CHECK(position(NumberType::f32, GxCommands().floats({-1.5F, 3})) == Vec3{-1.5F, 3, 0});
}

TEST_CASE("a GX normal, tangent and binormal come in line, by one index or by three") {
    GxCommands ram;
    ram.numbers(1, {64, 0, 0, 0, 64, 0, 0, 0, 64, 0, 0, 0, 0, 0, 0, 0})
        .numbers(1, {-32, 0, 0, 0, -32, 0, 0, 0, -32});
    const auto normals = [&](Presence presence, bool three, const GxCommands& vertex) {
        return Decoded({.normal = {presence, true, NumberType::s8}, .three_normal_indices = three}, vertex,
                       ram)
            .normals();
    };
    using Three = std::array<Vec3, 3>;
    CHECK(normals(Presence::direct, true, GxCommands().numbers(1, {64, 0, 0, 0, 32, 0, 0, 0, 16})) ==
          Three{{{1, 0, 0}, {0, 0.5F, 0}, {0, 0, 0.25F}}});
    CHECK(normals(Presence::index16, false, GxCommands().numbers(2, {1})) ==
          Three{{{-0.5F, 0, 0}, {0, -0.5F, 0}, {0, 0, -0.5F}}});
    CHECK(normals(Presence::index8, true, GxCommands().numbers(1, {0, 1, 0})) ==
          Three{{{1, 0, 0}, {0, -0.5F, 0}, {0, 0, 1}}});
}

TEST_CASE("a GX index past the end of RAM reads zeros") {
    const Decoded vertex({.position = {Presence::index16}}, GxCommands().numbers(2, {256}),
                         GxCommands().floats({1, 2, 3}));
    CHECK(vertex.at<Vec3>(0) == Vec3{});
}

TEST_CASE("the largest GX vertex keeps its last attribute") {
    VertexFormat format{
        .position_matrix = true, .position = {Presence::direct}, .normal = {Presence::direct}};
    format.texture_matrices.fill(true);
    format.colors.fill({Presence::direct});
    format.texcoords.fill({Presence::direct});
    const Decoded vertex(format, GxCommands().append(test::Bytes(121, std::byte{0xFF})).floats({5, 6}));
    CHECK(vertex.at<Vec2>(vertex.layout().texcoords[7]) == Vec2{5, 6});
    CHECK(vertex.at<MatrixSlot>(vertex.layout().position_matrix) == MatrixSlot{63});
}

TEST_CASE_FIXTURE(CommandRig, "a GX vertex whose position's index is all ones is skipped") {
    processor.write_ram(0, GxCommands().numbers(2, {0, 0, 8, 0, 8, 8, 0, 8}).bytes());
    int size = 1;
    SUBCASE("8 bits") {}
    SUBCASE("16 bits") {
        size = 2;
    }
    run(GxCommands()
            .cp(0x50, (1 + size) << 9)
            .cp(0x60, 0)
            .cp(0xB0, 4)
            .primitive(0x80, 6)
            .numbers(size, {0, -1, 1, 2, -1, 3}));
    CHECK(test::painted_area(context.read_colors()) == Rect{0, 0, 8, 8});
    CHECK(context.peek_color({1, 6}) == test::white);
}

TEST_CASE_FIXTURE(CommandRig, "a lone GX colour 1 goes to channel 0") {
    run(GxCommands()
            .cp(0x50, 1 << 9 | 1 << 15)
            .cp(0x70, 3 << 1 | 5 << 18 | 1 << 21)
            .rect({0, 0, 8, 8}, test::green));
    CHECK(context.peek_color({4, 4}) == test::green);
}

TEST_CASE_FIXTURE(CommandRig, "a GX vertex without a normal has the last one sent") {
    context.set_light(0, Light::directional({0, 0, 1}, test::white));
    context.set_color_control(0, {.lit = true, .lights = 1, .attenuation = Attenuation::none});
    for (const int z : {64, -64}) {
        GxCommands commands;
        commands.cp(0x50, 1 << 9 | 1 << 11).cp(0x60, 0).cp(0x71, 3 << 1 | 1 << 10).primitive(0x91, 2);
        commands.numbers(2, {0, 0}).numbers(1, {0, 0, -z}).numbers(2, {0, 0}).numbers(1, {0, 0, z});
        run(commands.cp(0x50, 1 << 9 | 1 << 13).cp(0x60, 1).rect({0, 0, 8, 8}, test::red));
        CHECK(context.peek_color({4, 4}) == (z > 0 ? test::red : test::black));
    }
}

TEST_CASE_FIXTURE(CommandRig, "more GX vertices than one draw joins all arrive") {
    GxCommands commands;
    for (int round = 0; round < 5; ++round) {
        for (int pixel = 0; pixel < 64 * 64; ++pixel) {
            commands.rect(Rect::at({pixel % 64, pixel / 64}, {1, 1}), {1, 1, 1});
        }
    }
    context.set(BlendMode{BlendOp::blend, BlendFactor::one, BlendFactor::one});
    run(commands);
    CHECK_SAME_PIXELS(context.read_colors(), Image<Rgba8>({64, 64}, {5, 5, 5}));
}

}  // namespace
}  // namespace rr::gx
