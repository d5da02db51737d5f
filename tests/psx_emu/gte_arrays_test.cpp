#include <algorithm>
#include <functional>
#include <string>
#include <vector>

#include <doctest/doctest.h>

#include <retroraster/core/error.hpp>
#include <retroraster/psx/gte.hpp>

#include "psx_emu/gte_inputs.hpp"

namespace rr::psx {
namespace {

/// A GTE and arrays of one length.
struct Batch {
    Gte gte;
    std::vector<ShortVector> vertices{};
    std::vector<Normal> normals{};
    std::vector<Rgb8> colors{};
    std::vector<Fixed12> cues{};
    std::vector<Projected> projected{};  ///< Holds the same factors as `cues`.

    /// What `command` gives for each index.
    template <typename Command>
    [[nodiscard]] auto each(Command command) const {
        std::vector<decltype(command(0))> results;
        results.reserve(vertices.size());
        for (std::size_t i = 0; i < vertices.size(); ++i) {
            results.push_back(command(i));
        }
        return results;
    }
};

Batch draw_batch(test::GteInputs& inputs, Isa isa, int length) {
    Batch batch{inputs.gte(isa)};
    for (int i = 0; i < length; ++i) {
        batch.vertices.push_back(inputs.vertex());
        batch.normals.push_back(inputs.normal());
        batch.colors.push_back(inputs.color());
        batch.cues.push_back(inputs.unit());
        batch.projected.push_back({{-1, -1}, 0xFFFF, batch.cues.back(), {~0U}});
    }
    return batch;
}

/// Every instruction set and regime, with every length up to four of the widest vectors.
void for_each_batch(const std::function<void(Batch&)>& check) {
    for (const Isa isa : available_isas()) {
        for (const test::Regime regime : test::regimes) {
            test::GteInputs inputs(regime, 1);
            for (int round = 0; round < 650; ++round) {
                INFO(std::string(isa_name(isa)), ", regime ", regime, ", round ", round);
                Batch batch = draw_batch(inputs, isa, round % 65);
                check(batch);
            }
        }
    }
}

TEST_CASE("projecting an array equals RTPS, flags included") {
    GteFlags seen;
    for_each_batch([&](Batch& batch) {
        batch.gte.project(batch.vertices, batch.projected);
        REQUIRE(batch.projected ==
                batch.each([&](std::size_t i) { return batch.gte.project(batch.vertices[i]); }));
        for (const Projected& vertex : batch.projected) {
            seen = seen | vertex.flags;
        }
    });
    // The inputs reach every flag but the three for colour.
    CHECK(seen.bits == 0xFFC7F000);
}

TEST_CASE("lighting an array equals NCS") {
    for_each_batch([](Batch& batch) {
        batch.gte.light(batch.normals, batch.colors);
        REQUIRE(batch.colors == batch.each([&](std::size_t i) { return batch.gte.light(batch.normals[i]); }));
    });
}

TEST_CASE("lighting an array of colours in place equals NCCS") {
    for_each_batch([](Batch& batch) {
        const auto expected =
            batch.each([&](std::size_t i) { return batch.gte.light(batch.normals[i], batch.colors[i]); });
        batch.gte.light(batch.normals, batch.colors, batch.colors);
        REQUIRE(batch.colors == expected);
    });
}

TEST_CASE("lighting an array with depth cues equals NCDS") {
    for_each_batch([](Batch& batch) {
        const auto expected = batch.each(
            [&](std::size_t i) { return batch.gte.light(batch.normals[i], batch.colors[i], batch.cues[i]); });
        std::vector<Rgb8> out(expected.size());
        batch.gte.light(batch.normals, batch.colors, batch.cues, out);
        REQUIRE(out == expected);
        batch.gte.light(batch.normals, batch.colors, batch.projected, batch.colors);
        REQUIRE(batch.colors == expected);
    });
}

TEST_CASE("depth-cueing an array equals DPCS") {
    for_each_batch([](Batch& batch) {
        const auto expected =
            batch.each([&](std::size_t i) { return batch.gte.depth_cue(batch.colors[i], batch.cues[i]); });
        std::vector<Rgb8> out(expected.size());
        batch.gte.depth_cue(batch.colors, batch.cues, out);
        REQUIRE(out == expected);
        batch.gte.depth_cue(batch.colors, batch.projected, batch.colors);
        REQUIRE(batch.colors == expected);
    });
}

TEST_CASE("the array divider equals the command's for every divisor") {
    std::vector<ShortVector> vertices;
    for (int z = -32768; z < 32768; ++z) {
        vertices.push_back({static_cast<std::int16_t>(z % 500), 500, static_cast<std::int16_t>(z)});
    }
    std::vector<Projected> out(vertices.size());
    for (const Isa isa : available_isas()) {
        for (const int distance : {1, 300, 0x7FFF, 0xFE3F}) {
            Gte gte(isa);
            gte.set_transform({.translation = {0, 0, 32768}});
            gte.set_projection_distance(distance);
            // The depth-cue factor then shows all of a small quotient, and the top bits of any.
            for (const int scale : {4096, 128}) {
                gte.write(gte_register::dqa, scale);
                gte.project(vertices, out);
                CHECK(std::ranges::equal(out, vertices, {}, {},
                                         [&](ShortVector vertex) { return gte.project(vertex); }));
            }
        }
    }
}

TEST_CASE("an array call writes nothing past its output") {
    for_each_batch([](Batch& batch) {
        constexpr Rgb8 fence{1, 2, 3};
        const std::size_t length = batch.vertices.size();
        std::vector<Projected> projected(length + 1);
        std::vector<Rgb8> colors(length + 1, fence);
        batch.gte.project(batch.vertices, std::span(projected).first(length));
        batch.gte.light(batch.normals, std::span(colors).first(length));
        REQUIRE(projected.back() == Projected{});
        REQUIRE(colors.back() == fence);
    });
}

TEST_CASE("arrays of different lengths are refused") {
    const Gte gte;
    const std::vector<Normal> normals(3);
    std::vector<Rgb8> colors(3);
    CHECK_THROWS_WITH_AS(
        gte.light(normals, std::span(colors).first(2), colors),
        "a GTE array call has an input of 2 elements and an output of 3; make them one length", Error);
}

}  // namespace
}  // namespace rr::psx
