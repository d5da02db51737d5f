// However vertices are handed over, they draw the same.

#include <numeric>
#include <ostream>

#include <doctest/doctest.h>

#include "gx_emu/random_state.hpp"
#include "support/gx_canvas.hpp"
#include "support/same_pictures.hpp"

namespace rr::gx {
namespace {

using test::RandomMesh;

/// Checks that `draw(context, primitive, mesh)` does what a plain draw does, in many states.
void check_same_as_arrays(auto draw) {
    test::Random random(6);
    Context plain = test::make_gx_canvas();
    Context other = test::make_gx_canvas();
    for (int round = 0; round < 42; ++round) {
        const State state = test::any_state(random, plain.efb_size());
        const auto primitive = static_cast<Primitive>(round % 7);
        const RandomMesh mesh(random, random.between(1, 20));
        plain.set(state);
        plain.draw(primitive, mesh.vertices(true));
        other.set(state);
        draw(other, primitive, mesh);
        REQUIRE_SAME_EFB(test::picture_of(other), test::picture_of(plain));
    }
    CHECK_FALSE(test::painted_area(plain.read_colors()).empty());
}

RandomMesh reversed(RandomMesh mesh) {
    std::ranges::reverse(mesh.all);
    return mesh;
}

template <typename Index>
std::vector<Index> counting_down(std::size_t count) {
    std::vector<Index> indices(count);
    std::iota(indices.rbegin(), indices.rend(), Index{0});
    return indices;
}

TEST_CASE("GX immediate vertices draw what arrays draw") {
    check_same_as_arrays([](Context& context, Primitive primitive, const RandomMesh& mesh) {
        context.begin(primitive);
        for (const RandomMesh::Vertex& vertex : mesh.all) {
            context.position(vertex.position).normal(vertex.normal).tangents(vertex.tangent, vertex.binormal);
            context.color(vertex.color0)
                .color(vertex.color1, 1)
                .texcoord(vertex.texcoord0)
                .texcoord(vertex.texcoord1, 1);
            context.position_matrix(vertex.position_matrix).texture_matrix(vertex.texture_matrix);
        }
        context.end();
    });
}

TEST_CASE("a GX immediate vertex keeps the attributes of the one before") {
    Context context = test::make_gx_canvas();
    context.begin(Primitive::quads);
    for (const int left : {0, 8, 16, 24}) {
        for (const Vec3& corner : test::corners_of({left, 0, left + 8, 8})) {
            context.position(corner);
            if (corner.y == 0 && corner.x == static_cast<float>(left) && left % 16 == 0) {
                context.color(left == 0 ? test::red : test::green);
            }
        }
    }
    context.end();
    CHECK(context.peek_color({12, 4}) == test::red);
    CHECK(context.peek_color({28, 4}) == test::green);
}

TEST_CASE_TEMPLATE("GX indices draw what arrays draw", Index, std::uint16_t, std::uint32_t) {
    check_same_as_arrays([](Context& context, Primitive primitive, const RandomMesh& mesh) {
        context.draw(primitive, reversed(mesh).vertices(true), counting_down<Index>(mesh.all.size()));
    });
}

TEST_CASE("GX indices for each attribute draw what arrays draw") {
    check_same_as_arrays([](Context& context, Primitive primitive, const RandomMesh& mesh) {
        const RandomMesh turned = reversed(mesh);
        const Vertices forwards = mesh.vertices(true);
        const Vertices backwards = turned.vertices(true);
        const auto down = counting_down<std::uint16_t>(mesh.all.size());
        context.draw_arrays(primitive,
                            {.positions = {backwards.positions, {}, down},
                             .normals = {forwards.normals},
                             .tangents = {backwards.tangents, {}, down},
                             .binormals = {forwards.binormals},
                             .colors = {{{forwards.colors[0]}, {backwards.colors[1], {}, down}}},
                             .texcoords = {{{backwards.texcoords[0], {}, down}, {forwards.texcoords[1]}}},
                             .position_matrices = {backwards.position_matrices, {}, down},
                             .texture_matrices = {{{forwards.texture_matrices[0]}}}});
    });
}

TEST_CASE_TEMPLATE("GX fixed-point arrays draw what their floats draw", Integer, std::uint8_t, std::int8_t,
                   std::uint16_t, std::int16_t) {
    constexpr int fraction_bits = 8 * sizeof(Integer) - 6;
    constexpr float unit = 1.0F / (1 << fraction_bits);
    test::Random random(7);
    const RandomMesh mesh(random, 30);
    std::vector<std::array<Integer, 2>> integers;
    std::vector<Vec3> floats;
    for (std::size_t index = 0; index < mesh.all.size(); ++index) {
        const auto [x, y] = integers.emplace_back(std::array{random.bits<Integer>(), random.bits<Integer>()});
        floats.push_back({x * unit, y * unit, 0});
    }
    Context plain = test::make_gx_canvas();
    Context fixed = test::make_gx_canvas();
    const Attribute<Rgba8> colors = mesh.vertices().colors[0];
    plain.draw(Primitive::triangles, {.positions = floats, .colors = {colors}});
    fixed.draw_arrays(Primitive::triangles, {.positions = {.fixed = FixedArray::of(integers, fraction_bits)},
                                             .colors = {{{colors}}}});
    CHECK_SAME_EFB(test::picture_of(fixed), test::picture_of(plain));
    CHECK_FALSE(test::painted_area(plain.read_colors()).empty());
}

TEST_CASE("a GX display list draws what arrays draw, after they are gone") {
    check_same_as_arrays([](Context& context, Primitive primitive, const RandomMesh& mesh) {
        context.begin_list();
        context.draw(primitive, reversed(mesh).vertices(true), counting_down<std::uint16_t>(mesh.all.size()));
        context.call(context.end_list());
    });
}

TEST_CASE("a GX display list does nothing until it is called, and then all that its calls do") {
    const auto scene = [](Context& context) {
        test::Random random(8);
        test::draw_arbitrary_scene(context, random, 30);
    };
    Context maker = test::make_gx_canvas();
    const State before = maker.state();
    maker.begin_list();
    scene(maker);
    const DisplayList inner = maker.end_list();
    maker.begin_list();
    maker.call(inner);
    maker.call({});
    maker.call(inner);
    const DisplayList twice = maker.end_list();
    CHECK(maker.state() == before);
    CHECK(test::painted_area(maker.read_colors()).empty());

    Context direct = test::make_gx_canvas();
    scene(direct);
    scene(direct);
    Context caller = test::make_gx_canvas();
    caller.call(twice);
    CHECK_SAME_EFB(test::picture_of(caller), test::picture_of(direct));
}

TEST_CASE("a GX display list sets only what its calls set, even to the value that was there") {
    Context context = test::make_gx_canvas();
    context.begin_list();
    context.set(Cull::none);
    context.set_material_color(0, test::red.rgb());
    const DisplayList list = context.end_list();
    context.set(RasterMode{.cull = Cull::all, .clip_depth = false});
    context.set_material_alpha(0, 7);
    context.call(list);
    CHECK(context.state().raster == RasterMode{.cull = Cull::none, .clip_depth = false});
    CHECK(context.state().channels[0].material == Rgba8{255, 0, 0, 7});
}

}  // namespace
}  // namespace rr::gx
