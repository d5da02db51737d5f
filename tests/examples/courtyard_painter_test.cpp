#include "scenes/ps1_courtyard/render/painter.hpp"

#include <doctest/doctest.h>

#include <retroraster/kit/random.hpp>

#include "support/psx_canvas.hpp"

namespace gallery::courtyard {
namespace {

/// A closed cube about the origin, of six faces that look inwards.
Mesh make_room(float half_side) {
    Mesh room;
    for (int corner = 0; corner < 8; ++corner) {
        room.add_vertex((vec3(corner & 1, (corner >> 1) & 1, corner >> 2) * 2.0F - 1.0F) * half_side,
                        untinted);
    }
    constexpr std::array<std::array<std::uint16_t, 4>, 6> sides{
        {{2, 3, 0, 1}, {7, 6, 5, 4}, {6, 2, 4, 0}, {3, 7, 1, 5}, {0, 1, 4, 5}, {6, 7, 2, 3}}};
    for (const auto& side : sides) {
        room.add_face(side, {}, {});
    }
    room.update_bounds();
    return room;
}

TEST_CASE("a closed room shows no crack or hole from anywhere inside it") {
    rr::Random random(7);
    psx::Gpu gpu = rr::test::make_canvas();
    psx::OrderingTable table = make_ordering_table();
    VertexCache cache;
    for (int flight = 0; flight < 300; ++flight) {
        CAPTURE(flight);
        const float half_side = flight % 3 == 0 ? 15 : 1.5F;
        // Often with the eye 5 cm from a wall, the floor or both.
        const auto place = [&] {
            return std::clamp(random.between(-1.5F, 1.5F), -1.0F, 1.0F) * (half_side - 0.05F);
        };
        const Pose pose{{place(), place(), place()}, random.between(-4, 4), random.between(-1.55F, 1.55F)};
        const Lens lens(pose, rr::test::screen.size(), random.between(30, 100));

        table.clear();
        Painter({}, lens, {.subdivision = flight % 4 != 0}, table, cache).draw(make_room(half_side));
        gpu.draw(psx::Fill{.area = rr::test::screen});
        gpu.draw(table);
        REQUIRE(std::ranges::count(rr::test::snapshot(gpu, rr::test::screen).pixels(), 0) == 0);
    }
}

}  // namespace
}  // namespace gallery::courtyard
