#include <ostream>

#include <doctest/doctest.h>

#include <retroraster/gx/describe.hpp>

#include "gx_emu/random_state.hpp"
#include "support/allocations.hpp"
#include "support/gx_canvas.hpp"
#include "support/same_pictures.hpp"

namespace rr::gx {
namespace {

constexpr Rect whole_canvas{0, 0, 64, 64};

void set_geometry_by_parts(Context& context, const State& state) {
    const auto three_from = [](const auto& rows, std::size_t row) {
        return std::array{rows[row], rows[(row + 1) % rows.size()], rows[(row + 2) % rows.size()]};
    };
    for (std::uint8_t row = 0; row < 64; row += 3) {
        context.load_texture_matrix(three_from(state.matrices.rows, row), MatrixSlot{row});
        context.load_normal_matrix(three_from(state.matrices.normal_rows, row % 32), MatrixSlot{row});
        context.load_post_matrix(three_from(state.matrices.post_rows, row), PostMatrixSlot{row});
    }
    context.select_position_matrix(state.position_matrix);
    context.set(state.projection);
    context.set(state.viewport);
    for (int index = 0; index < max_lights; ++index) {
        context.set_light(index, state.lights[index]);
        context.set_texgen(index, state.texgens[index]);
    }
    context.set_texgens(std::span(state.texgens).first(state.texgen_count));
    context.set_dual_transform(state.dual_transform);
    context.set_channel_count(state.channel_count);
    context.set_channel(0, state.channels[0]);
    const Channel& second = state.channels[1];
    context.set_alpha_control(1, second.alpha);
    context.set_color_control(1, second.color);
    context.set_material_alpha(1, second.material.a);
    context.set_material_color(1, second.material.rgb());
    context.set_ambient_color(1, second.ambient.rgb());
    context.set_ambient_alpha(1, second.ambient.a);
    context.set(state.raster);
    context.set(state.scissor);
    context.set(state.lines_and_points);
}

void set_pixels_by_parts(Context& context, const State& state) {
    for (int unit = 0; unit < max_texture_units; ++unit) {
        context.set_texture(unit, state.texture_units[unit].texture, state.texture_units[unit].sampler);
    }
    for (int index = 0; index < max_tev_stages; ++index) {
        context.set_tev_stage(index, state.tev.stages[index]);
    }
    context.set_tev(std::span(state.tev.stages).first(state.tev.stage_count));
    context.set_indirect_stages(state.tev.indirect_stages);
    context.set_indirect_stages(std::span(state.tev.indirect_stages).first(state.tev.indirect_count));
    for (int index = 0; index < 4; ++index) {
        context.set_swap_table(index, state.tev.swap_tables[index]);
        context.set_konst(index, state.tev_constants.konsts[index]);
        context.set_tev_signed_color(static_cast<TevRegister>(index), state.tev_constants.registers[index]);
        context.set_indirect_matrix(index % 3, state.tev_constants.indirect_matrices[index % 3]);
    }
    context.set(state.z_texture);
    context.set(state.fog);
    context.set(state.alpha_test);
    context.set(state.z_mode);
    context.set(state.blend);
    context.set(state.write);
    context.set(state.format);
}

TEST_CASE("GX setters, one by one, give the state and the picture that setting it whole does") {
    test::Random random(1);
    Context by_parts = test::make_gx_canvas();
    Context at_once = test::make_gx_canvas();
    for (int round = 0; round < 40; ++round) {
        const State state = test::any_state(random, whole_canvas.size());
        const test::RandomMesh mesh(random, 12);
        at_once.set(state);
        at_once.draw(Primitive::triangles, mesh.vertices());
        set_geometry_by_parts(by_parts, state);
        set_pixels_by_parts(by_parts, state);
        by_parts.draw(Primitive::triangles, mesh.vertices());
        REQUIRE(describe(by_parts.state()) == describe(at_once.state()));
        REQUIRE_SAME_EFB(test::picture_of(by_parts), test::picture_of(at_once));
    }
}

TEST_CASE("a GX draw notices a change to any one part of the state") {
    test::Random random(2);
    for (int round = 0; round < 12; ++round) {
        State state = test::any_state(random, whole_canvas.size());
        State other = test::any_state(random, whole_canvas.size());
        state.texgen_count = other.texgen_count = max_texgens;
        state.raster.freeze_depth = other.raster.freeze_depth = false;
        const test::RandomMesh mesh(random, 12);
        const auto picture_in = [&](Context& context) {
            context.set(state);
            context.clear();
            context.draw(Primitive::triangles, mesh.vertices());
            return test::picture_of(context);
        };
        Context seasoned = test::make_gx_canvas();
        picture_in(seasoned);
        const auto change = [&](auto part) {
            state.*part = other.*part;
            Context fresh = test::make_gx_canvas();
            CHECK_SAME_EFB(picture_in(seasoned), picture_in(fresh));
        };
        const auto change_each = [&](auto... parts) { (change(parts), ...); };
        change_each(&State::matrices, &State::position_matrix, &State::projection, &State::viewport,
                    &State::lights, &State::channels, &State::texgens, &State::dual_transform, &State::raster,
                    &State::scissor, &State::texture_units, &State::tev, &State::tev_constants,
                    &State::z_texture, &State::fog, &State::alpha_test, &State::z_mode, &State::blend,
                    &State::write, &State::format);
    }
}

TEST_CASE("setting a GX channel's alpha leaves its colour alone, and the other way round") {
    Context context = test::make_gx_canvas({.efb_size = whole_canvas.size(), .format = EfbFormat::rgba6});
    context.set_color_control(0, {.material = LightSource::constant});
    context.set_material_color(0, test::green.rgb());
    context.set_alpha_control(0, {.material = LightSource::constant});
    context.set_material_alpha(0, 0);
    test::draw_rect(context, whole_canvas, test::red);
    CHECK(context.peek_color({5, 5}) == Rgba8{0, 255, 0, 0});

    context.set_material_color(0, test::red.rgb());
    test::draw_rect(context, whole_canvas, test::green);
    CHECK(context.peek_color({5, 5}) == Rgba8{255, 0, 0, 0});
}

TEST_CASE("a ScopedState puts the GX state back") {
    test::Random random(3);
    Context context = test::make_gx_canvas();
    const State before = context.state();
    {
        const ScopedState scope(context);
        context.set(test::any_state(random, whole_canvas.size()));
        CHECK(context.state() != before);
    }
    CHECK(context.state() == before);
}

TEST_CASE("a GX clear ignores the write masks, and a copy's clear obeys them") {
    Context context = test::make_gx_canvas({.efb_size = whole_canvas.size(), .format = EfbFormat::rgba6});
    context.set(WriteMode{.color = false});
    context.set(ZMode{.write = false});
    context.clear({test::red, 1234});
    context.clear({test::green, 99}, {8, 8, 16, 16});
    CHECK(context.peek_color({8, 8}) == test::green);
    CHECK(context.peek_depth({15, 15}) == 99);

    const Image<Rgba8> shown =
        context.copy_to_display({.source = Rect{0, 0, 8, 8}, .clear = Clear{{0, 0, 255, 0}, 5}});
    CHECK_SAME_PIXELS(shown, Image<Rgba8>({8, 8}, test::red));
    CHECK(context.peek_color({7, 7}) == Rgba8{255, 0, 0, 0});
    CHECK(context.peek_color({8, 7}) == test::red);
    CHECK(context.peek_depth({7, 7}) == 1234);
}

TEST_CASE("pending GX draws keep a texture's old texels") {
    Context context = test::make_gx_canvas();
    Texture texture(Image<Rgba8>({4, 4}, test::red));
    test::show_texture(context, texture);
    test::draw_rect(context, {0, 0, 16, 16});
    texture.update(Image<Rgba8>({8, 8}, test::green));
    test::draw_rect(context, {16, 0, 32, 16});
    context.copy_to_texture(texture, {.source = Rect{0, 0, 32, 16}});
    test::draw_rect(context, {0, 16, 32, 32});
    texture = {};
    context.set_texture(0, texture);

    for (const int y : {8, 24}) {
        CHECK(context.peek_color({8, y}) == test::red);
        CHECK(context.peek_color({24, y}) == test::green);
    }
}

TEST_CASE("a steady GX frame allocates nothing") {
    test::Random random(4);
    Context context = test::make_gx_canvas({.efb_size = {200, 150}, .execution = {.threads = 2}});
    const State plain = context.state();
    std::vector<State> states(30);
    std::ranges::generate(states, [&] { return test::any_state(random, context.efb_size()); });
    const test::RandomMesh mesh(random, 30);
    const std::vector<std::array<std::int16_t, 2>> corners{{0, 0}, {40, 0}, {0, 40}};
    context.begin_list();
    context.set(states[0]);
    context.draw(Primitive::quads, mesh.vertices());
    const DisplayList list = context.end_list();
    Texture grabbed;
    Image<Rgba8> window(context.efb_size());

    const auto frame = [&] {
        for (const State& state : states) {
            const ScopedState scope(context);
            context.set(state);
            context.draw(Primitive::triangles, mesh.vertices());
        }
        context.call(list);
        context.set(plain);
        context.draw_arrays(Primitive::triangles, {.positions = {.fixed = FixedArray::of(corners, 0)}});
        context.begin(Primitive::lines);
        context.position({1, 1, 0}).color(test::red).position({90, 40, 0}).end();
        context.copy_to_texture(grabbed, {.half_scale = true});
        test::show_texture(context, grabbed);
        test::draw_rect(context, whole_canvas);
        context.copy_to_display(PixelBuffer::of(window), {.clear = Clear{}});
    };
    for (int warm_up = 0; warm_up < 4; ++warm_up) {
        frame();
    }
    CHECK(test::allocations_in(frame) == 0);
}

TEST_CASE("GX state prints as words") {
    CHECK(describe(ZMode{}) == "{test: true, compare: less_equal, write: true, early: false}");
    CHECK(describe(WriteMode{.constant_alpha = 64}) ==
          "{color: true, alpha: true, dither: true, constant_alpha: 64}");
    CHECK(describe(IndirectMatrix::of({{{0.5F, 0, 0}, {0, -0.25F, 0}}})) ==
          "{rows: [[0.5, 0, 0], [0, -0.25, 0]], exponent: 0}");
    CHECK(describe(Texture(Image<Rgba8>({8, 4}), {.format = TextureFormat::cmpr})) ==
          "{size: 8x4, format: cmpr, levels: 1}");
    CHECK(describe(static_cast<EfbFormat>(7)) == "7");
    CHECK(describe(TevStage{.color_konst = Konst::k3_blue}).find("color_konst: k3_blue") !=
          std::string::npos);
    CHECK(describe(TextureCopy{.format = CopyFormat::yuva8}).find("source: none, format: yuva8") !=
          std::string::npos);
    CHECK(describe(Tev{}).find("stages: [" + describe(TevStage{}) +
                               "], indirect_count: 0, indirect_stages: []") != std::string::npos);
    CHECK(describe(State{}).find("\nz_mode: " + describe(ZMode{}) + "\n") != std::string::npos);
}

}  // namespace
}  // namespace rr::gx
