#include <limits>
#include <ostream>
#include <vector>

#include <retroraster/gx/fifo_log.hpp>

#include "support/errors.hpp"
#include "support/gx_canvas.hpp"

namespace rr::gx {
namespace {

constexpr float not_a_number = std::numeric_limits<float>::quiet_NaN();
constexpr float infinite = std::numeric_limits<float>::infinity();
constexpr std::array<Vec3, 3> triangle{{{0, 0, -0.5F}, {60, 0, -0.5F}, {0, 60, -0.5F}}};

/// A number that no enumerator has.
template <typename Enum>
Enum stray(int number = 99) {
    return static_cast<Enum>(number);
}

/// A context that must end the case as it began it.
struct Untouched {
    Context context = test::make_gx_canvas();
    State before = context.state();

    ~Untouched() {
        CHECK(context.state() == before);
        CHECK(test::painted_area(context.read_colors()).empty());
    }
};

/// A context in which no draw may succeed.
struct Undrawn {
    Context context = test::make_gx_canvas();
    Texture texture{Image<Rgba8>({12, 8}, {255, 255, 255, 255})};

    void draw() { test::draw_rect(context, {0, 0, 8, 8}); }
    ~Undrawn() { CHECK(test::painted_area(context.read_colors()).empty()); }
};

TEST_CASE("a GX context refuses a description out of range") {
    CHECK_REFUSED(Context({.efb_size = {0, 480}}), "efb_size.width is 0");
    CHECK_REFUSED(Context({.efb_size = {640, 4097}}), "efb_size.height is 4097; make it from 1 to 4096");
    CHECK_REFUSED(Context({.format = stray<EfbFormat>()}), "one of rgb8, rgba6, rgb565");
    CHECK_REFUSED(Context({.tile_side = 48}), "tile_side is 48");
    CHECK_REFUSED(Context({.execution = {.threads = -1}}), "threads");
}

TEST_CASE_FIXTURE(Untouched, "GX setters refuse an index out of range") {
    CHECK_REFUSED(context.set_light(8, {}), "the light's index is 8; make it from 0 to 7");
    CHECK_REFUSED(context.set_channel(2, {}), "the channel's index is 2");
    CHECK_REFUSED(context.set_material_alpha(-1, 0), "the channel's index is -1");
    CHECK_REFUSED(context.set_texgen(8, {}), "the texgen's index");
    CHECK_REFUSED(context.set_texture(8, {}), "the texture unit");
    CHECK_REFUSED(context.set_tev_stage(16, {}), "the stage's index");
    CHECK_REFUSED(context.set_swap_table(4, {}), "the swap table's index");
    CHECK_REFUSED(context.set_konst(4, {}), "the konst's index");
    CHECK_REFUSED(context.set_indirect_matrix(3, {}), "the indirect matrix's index");
    CHECK_REFUSED(context.set_tev_color(stray<TevRegister>(4), {}), "the TEV register");
    CHECK_REFUSED(context.load_position_matrix({}, position_slot(22)), "slot is 66");
    CHECK_REFUSED(context.load_post_matrix({}, post_slot(22)), "slot is 66");
    CHECK_REFUSED(context.select_position_matrix(MatrixSlot{64}), "position_matrix is 64");
}

TEST_CASE_FIXTURE(Untouched, "GX setters refuse a count out of range") {
    CHECK_REFUSED(context.set_channel_count(3), "channel_count is 3");
    CHECK_REFUSED(context.set_texgens(std::vector<TexGen>(9)), "texgens.size() is 9");
    CHECK_REFUSED(context.set_tev({}), "tev.stages.size() is 0; make it from 1 to 16");
    CHECK_REFUSED(context.set_tev(std::vector(17, TevStage::replace())), "tev.stages.size() is 17");
    CHECK_REFUSED(context.set_indirect_stages(std::vector<IndirectStage>(5)), "tev.indirect_stages.size()");
    CHECK_REFUSED(context.set(Tev{.stage_count = 0}), "tev.stage_count");
}

TEST_CASE_FIXTURE(Untouched, "GX setters refuse a number that no enumerator has") {
    CHECK_REFUSED(context.set(ZMode{.compare = stray<Compare>(8)}), "z_mode.compare is 8");
    CHECK_REFUSED(context.set(stray<Cull>()),
                  "raster.cull is 99, which has no meaning; make it one of none, back, front, all");
    CHECK_REFUSED(context.set(BlendMode{.destination = stray<BlendFactor>()}), "blend.destination");
    CHECK_REFUSED(context.set(AlphaTest{.logic = stray<AlphaLogic>()}), "alpha_test.logic");
    CHECK_REFUSED(context.set(Fog{.curve = stray<FogCurve>(3)}), "fog.curve is 3");
    CHECK_REFUSED(context.set(LinesAndPoints{.point_spread = stray<Spread>()}),
                  "lines_and_points.point_spread");
    CHECK_REFUSED(context.set_alpha_control(1, {.diffuse = stray<Diffuse>()}), "channels[1].alpha.diffuse");
    CHECK_REFUSED(context.set_texgens({{.source = stray<TexGenSource>(2)}}), "texgens[0].source");
    CHECK_REFUSED(context.set_swap_table(2, {stray<ColorChannel>()}), "tev.swap_tables[2][0]");
    CHECK_REFUSED(context.set_tev({TevStage::replace(), {.color = {.op = stray<TevOp>(2)}}}),
                  "tev.stages[1].color.op");
    CHECK_REFUSED(context.set_texture(3, Texture(Image<Rgba8>({4, 4})), {.wrap_t = stray<Wrap>()}),
                  "texture_units[3].sampler.wrap_t");
    CHECK_REFUSED(context.draw(stray<Primitive>(), {.positions = triangle}), "primitive is 99");
    CHECK_REFUSED(context.begin(stray<Primitive>()), "primitive is 99");
}

TEST_CASE_FIXTURE(Untouched, "GX setters refuse NaN and infinity") {
    CHECK_REFUSED(context.load_position_matrix({{{2, 0, 0, 0}, {}, {0, 0, not_a_number, 0}}}),
                  "position matrix[2][2] is nan");
    CHECK_REFUSED(context.load_normal_matrix({{{infinite, 0, 0}}}), "normal matrix[0][0] is inf");
    CHECK_REFUSED(context.set(Projection{.shift = {0, not_a_number, 0}}), "projection.shift.y");
    CHECK_REFUSED(context.set(Viewport{.centre = {-infinite, 0, 0}}), "viewport.centre.x");
    CHECK_REFUSED(context.set_light(5, {.distance_falloff = {1, 0, infinite}}),
                  "lights[5].distance_falloff.z");
    CHECK_REFUSED(context.set(Fog{.a = not_a_number}), "fog.a");
}

TEST_CASE_FIXTURE(Untouched, "GX setters refuse a field out of range") {
    CHECK_REFUSED(context.set(Scissor{.offset = {1, 0}}), "scissor.offset is odd");
    CHECK_REFUSED(context.set(Scissor{.area = {0, 0, 1 << 30, 4}}), "scissor.area.right");
    CHECK_REFUSED(context.set(ZTexture{.bias = 1 << 24}), "z_texture.bias");
    CHECK_REFUSED(context.set_texture(0, {}, {.min_lod = Lod::one(), .max_lod = {}}),
                  "sampler.min_lod is above max_lod");
    CHECK_REFUSED(context.set(Fog{.shift = 32}), "fog.shift");
    CHECK_REFUSED(context.set(Fog{.range = FogRange{.factors = {FogRange::Factor::from_int(16)}}}),
                  "fog.range.factors[0]");
    CHECK_REFUSED(context.set_texgen(1, {.scale = Size{0, 1}}), "texgens[1].scale.width");
    CHECK_REFUSED(context.set_tev({TevStage::replace(8)}), "tev.stages[0].texture is 8");
    CHECK_REFUSED(context.set_tev({{.alpha_konst = Konst::k1}}),
                  "tev.stages[0].alpha_konst is a whole colour");
    CHECK_REFUSED(context.set_tev({{.indirect = {.matrix = 3}}}), "tev.stages[0].indirect.matrix");
    CHECK_REFUSED(context.set_indirect_stages({{.shrink_t = 9}}), "tev.indirect_stages[0].shrink_t");
    CHECK_REFUSED(context.set_indirect_matrix(1, {.exponent = 15}), "indirect_matrices[1].exponent");
    CHECK_REFUSED(context.set_tev_signed_color(TevRegister::reg1, {0, 1024, 0, 0}),
                  "registers[2][1] is 1024");
}

TEST_CASE_FIXTURE(Untouched, "a GX State with one wrong field sets none") {
    State state;
    state.z_mode.write = false;
    state.tev.stages[15].raster_swap = 4;
    CHECK_REFUSED(context.set(state), "tev.stages[15].raster_swap");
}

TEST_CASE_FIXTURE(Undrawn, "a GX draw refuses a stage whose texture or coordinate is missing") {
    context.set_tev({TevStage::replace(2, 1)});
    context.set_texgens({TexGen{}});
    CHECK_REFUSED(draw(), "tev.stages[0].texcoord is 1, but texgen_count is 1");
    context.set_texgens({{}, {.source = TexGenSource::texcoord3}});
    CHECK_REFUSED(draw(), "texture_units[2], which is empty");
    context.set_texture(2, texture);
    CHECK_REFUSED(draw(), "texgens[1] reads texcoords[3], which the vertices lack");
    context.set_texgen(1, {.source = TexGenSource::normal});
    CHECK_REFUSED(draw(), "texgens[1] reads normals");
    context.set_texgen(1, {.type = TexGenType::emboss});
    CHECK_REFUSED(draw(), "texgens[1] reads tangents");
    context.set_texgen(1, {.type = TexGenType::emboss, .emboss_coordinate = 1});
    CHECK_REFUSED(draw(), "texgens[1].emboss_coordinate is 1");
    context.set_texgen(1, {.type = TexGenType::color1});
    CHECK_REFUSED(draw(), "texgens[1].type uses channel 1, but channel_count is 1");
}

TEST_CASE_FIXTURE(Undrawn, "a GX draw refuses an indirect stage or a channel that is not there") {
    context.set_tev({{.indirect = {.kind = IndirectMatrixKind::constant}}});
    CHECK_REFUSED(draw(), "tev.stages[0].indirect.stage is 0, but indirect_count is 0");
    context.set_indirect_stages({{.texture = 4}});
    CHECK_REFUSED(draw(), "tev.indirect_stages[0].texcoord");
    context.set_texgens({TexGen{}});
    CHECK_REFUSED(draw(), "texture_units[4], which is empty");
    context.set_tev({{.raster = RasterInput::channel1}});
    CHECK_REFUSED(draw(), "tev.stages[0].raster uses channel 1");
}

TEST_CASE_FIXTURE(Undrawn, "a GX draw refuses to repeat a side that is not a power of two") {
    test::show_texture(context, texture, {.wrap_s = Wrap::mirror});
    CHECK_REFUSED(draw(), "texture_units[0].sampler.wrap_s repeats, but the texture's width is 12");

    // Also when only the texture has changed since a draw that was allowed.
    context.set_texture(0, texture, {.wrap_t = Wrap::repeat});
    test::draw_rect(context, {});
    texture.update(Image<Rgba8>({8, 6}));
    CHECK_REFUSED(draw(), "wrap_t repeats, but the texture's height is 6");
}

TEST_CASE_FIXTURE(Undrawn, "a GX draw refuses lighting without normals") {
    test::draw_rect(context, {});
    context.set_alpha_control(0, {.lit = true, .lights = 1});
    CHECK_REFUSED(draw(), "channels[0] is lit, but the vertices have no normals");
}

TEST_CASE_FIXTURE(Untouched, "a GX draw refuses short arrays and indices out of range") {
    constexpr Primitive triangles = Primitive::triangles;
    const std::vector<Vec2> two(2);
    const std::vector<std::uint32_t> indices{0, 1, 2, 0, 1, 3};
    const std::array slots{MatrixSlot{}, MatrixSlot{}, MatrixSlot{64}};
    CHECK_REFUSED(context.draw(triangles, {.positions = triangle, .texcoords = {{{}, two}}}),
                  "texcoords[1] has 2 values for 3 positions");
    CHECK_REFUSED(context.draw(triangles, {.positions = triangle}, indices),
                  "indices[5] is 3, but there are 3 positions");
    CHECK_REFUSED(context.draw(triangles, {}, indices), "indices[0] is 0, but there are 0 positions");
    CHECK_REFUSED(context.draw(triangles, {.positions = triangle, .position_matrices = slots}),
                  "position_matrices[2] is 64");
    CHECK_REFUSED(context.draw(triangles, {.positions = Attribute<Vec3>::constant(triangle[0])}),
                  "draw at most");
    CHECK_REFUSED(context.draw(triangles, {.positions = {nullptr, 12, 3}}), "positions points to nothing");
}

TEST_CASE_FIXTURE(Untouched, "a GX draw refuses wrong separate indices and fixed-point arrays") {
    const auto draw = [&](const VertexArrays& arrays) { context.draw_arrays(Primitive::triangles, arrays); };
    const std::vector<std::uint16_t> two{0, 1};
    const std::vector<std::uint16_t> beyond{0, 1, 7};
    const std::vector<std::array<std::int16_t, 3>> integers(3);
    const FixedArray fixed = FixedArray::of(integers, 4);
    CHECK_REFUSED(draw({.positions = {triangle}, .normals = {.values = triangle, .indices = two}}),
                  "normals has 2 indices for 3 vertices");
    CHECK_REFUSED(draw({.positions = {.fixed = fixed, .indices = beyond}}),
                  "positions.indices[2] is 7, but there are 3 values");
    CHECK_REFUSED(draw({.positions = {triangle, fixed}}), "positions has both values and fixed");
    CHECK_REFUSED(draw({.positions = {.fixed = FixedArray::of(integers, 32)}}),
                  "positions.fixed.fraction_bits");
    CHECK_REFUSED(draw({.positions = {triangle}, .texcoords = {{{.fixed = fixed}}}}),
                  "texcoords[0].fixed.components is 3");
    CHECK_REFUSED(draw({.positions = {triangle}, .colors = {{{.fixed = fixed}}}}), "colors[0].fixed");
}

TEST_CASE_FIXTURE(Untouched, "GX immediate vertices refuse calls out of order, and drop the draw") {
    const auto begun = [&]() -> Context& {
        context.begin(Primitive::points);
        return context;
    };
    CHECK_REFUSED(context.position({}), "position() was called outside a draw");
    CHECK_REFUSED(begun().color({}), "color() came before any vertex");
    CHECK_REFUSED(begun().position({}).position({}).normal({}),
                  "normal() was not called for the first vertex");
    CHECK_REFUSED(begun().position({}).texcoord({}, 8), "the index in texcoord() is 8");
    CHECK_REFUSED(begun().position({9, 9, 0}).set(Cull::back), "call end() first");
    CHECK_REFUSED(begun().position({9, 9, 0}).flush(), "call end() first");
    CHECK_REFUSED(begun().begin(Primitive::lines), "call end() first");
    CHECK_REFUSED(context.end(), "call begin() first");
}

TEST_CASE_FIXTURE(Untouched, "a GX display list refuses wrong calls as it is made") {
    CHECK_REFUSED(context.end_list(), "call begin_list() first");
    context.begin_list();
    CHECK_REFUSED(context.begin_list(), "call end_list() first");
    CHECK_REFUSED(context.peek_depth({}), "a display list cannot hold peek_depth()");
    CHECK_REFUSED(context.copy_to_display(), "cannot hold copy_to_display()");
    CHECK_REFUSED(ScopedState(context), "cannot hold a ScopedState");
    CHECK_REFUSED(context.set_channel_count(3), "channel_count");
    CHECK_REFUSED(context.draw(Primitive::points, {.positions = triangle}, std::vector<std::uint16_t>{3}),
                  "indices[0] is 3");
    context.call(context.end_list());
}

TEST_CASE_FIXTURE(Untouched, "a GX display list whose draw is refused puts the state back") {
    context.begin_list();
    context.set_tev({TevStage::replace()});
    test::draw_rect(context, {0, 0, 8, 8});
    const DisplayList list = context.end_list();
    CHECK_REFUSED(context.call(list), "tev.stages[0].texcoord");
}

TEST_CASE_FIXTURE(Untouched, "GX clears, copies and peeks refuse what lies off the EFB") {
    constexpr Clear white{.color = {255, 255, 255, 255}};
    Texture target;
    Image<Rgba8> small({63, 64});
    CHECK_REFUSED(context.clear(white, {60, 0, 65, 4}), "the area to clear is from (60, 0) to (65, 4)");
    CHECK_REFUSED(context.clear({.color = white.color, .depth = 1 << 24}), "depth");
    CHECK_REFUSED(context.copy_to_texture(target, {.source = Rect{8, 8, 8, 16}, .clear = white}),
                  "the copy's source");
    CHECK_REFUSED(context.copy_to_texture(target, {.format = stray<CopyFormat>(15), .clear = white}),
                  "format");
    CHECK_REFUSED(context.copy_to_display({.source = Rect{-1, 0, 8, 8}, .clear = white}),
                  "the copy's source");
    CHECK_REFUSED(context.copy_to_display(PixelBuffer::of(small), {.clear = white}), "63");
    CHECK_REFUSED(context.peek_color({64, 0}), "64");
    CHECK_REFUSED(context.peek_depth({0, -1}), "-1");
    CHECK_FALSE(target);
}

}  // namespace
}  // namespace rr::gx
