// Seeded scenes of flat colour and depth, whose texture coordinates are constant or one texel to a pixel.
// Dolphin must draw their recordings to the byte. They stay clear of where it differs from the hardware.

#include <ostream>

#include "gx_emu/random_state.hpp"
#include "gx_emu/texture_inputs.hpp"
#include "support/dolphin.hpp"
#include "support/same_pictures.hpp"

namespace rr::gx {
namespace {

using test::Random;

constexpr Size frame_size{128, 128};
constexpr int cell_side = 8;

/// Dolphin blends a source alpha of 1 as 0.
Rgba8 blendable_color(Random& random) {
    Rgba8 color = test::any_color(random);
    color.a = color.a == 1 ? 0 : color.a;
    return color;
}

/// Two colours and two coordinates. The hardware samples a pixel at 7/12 and Dolphin at 9/16, which stays
/// hidden while a coordinate is constant, or `steps` from one whole texel to the next with no filter.
void draw_cell(Context& context, Random& random, const Rect& cell, bool steps = false) {
    const std::array<Vec3, 4> offsets = test::corners_of(steps ? Rect::at({}, cell.size()) : Rect{});
    const auto texels = [&] {
        return static_cast<float>(random.between(-4000, 8000) & (steps ? ~127 : ~0)) / 128;
    };
    std::array<std::array<Vec2, 4>, 2> texcoords{};
    for (int index = 0; index < 2; ++index) {
        const Size scale = texcoord_scale(context.state(), index);
        const Vec2 first{texels(), texels()};
        for (int corner = 0; corner < 4; ++corner) {
            texcoords[index][corner] = {(first.x + offsets[corner].x) / static_cast<float>(scale.width),
                                        (first.y + offsets[corner].y) / static_cast<float>(scale.height)};
        }
    }
    const std::array colors{blendable_color(random), blendable_color(random)};
    const float z = static_cast<float>(-random.between(1, 3)) / 4;
    context.draw(Primitive::quads,
                 {.positions = test::corners_of(cell, z),
                  .colors = {Attribute<Rgba8>::constant(colors[0]), Attribute<Rgba8>::constant(colors[1])},
                  .texcoords = {texcoords[0], texcoords[1]}});
}

void bind_any_textures(Context& context, Random& random, Filter filter) {
    context.set_texgens({{}, {.source = TexGenSource::texcoord1}});
    for (int unit = 0; unit < 2; ++unit) {
        const Sampler any = test::any_sampler(random);
        context.set_texture(unit, test::any_texture(random, false), {any.wrap_s, any.wrap_t, filter, filter});
    }
}

void textures(Context& context, Random& random, const Rect& cell) {
    const Filter filter = test::any_up_to(random, Filter::linear);
    bind_any_textures(context, random, filter);
    context.set_tev({TevStage::replace()});
    draw_cell(context, random, cell, filter == Filter::nearest && random.one_in(2));
}

void combiners(Context& context, Random& random, const Rect& cell) {
    bind_any_textures(context, random, Filter::nearest);
    context.set_channel_count(2);
    context.set(test::any_constants(random));
    Tev tev{.stage_count = random.between(1, random.one_in(4) ? max_tev_stages : 3)};
    for (TevStage& stage : tev.stages) {
        stage = test::any_stage(random, 2, 2);
        // Dolphin rounds a subtraction of alpha in a way of its own.
        stage.alpha.op = stage.alpha.op == TevOp::subtract ? TevOp::add : stage.alpha.op;
    }
    // What it reads before any stage has sampled is left over from another pixel.
    tev.stages[0].texture = 0;
    std::ranges::generate(tev.swap_tables, [&] { return test::any_swap_table(random); });
    context.set(tev);
    draw_cell(context, random, cell, true);
}

void indirect_lookups(Context& context, Random& random, const Rect& cell) {
    bind_any_textures(context, random, test::any_up_to(random, Filter::linear));
    context.set(test::any_constants(random));
    context.set_indirect_stages({{1, 1}, {0, 1, test::index_below(random, 4), test::index_below(random, 4)}});
    std::array stages{TevStage::replace(), TevStage::replace()};
    for (TevStage& stage : stages) {
        stage.indirect = test::any_lookup(random, 2);
        // Dolphin rounds the negative products of the other kinds towards zero.
        stage.indirect.kind = std::min(stage.indirect.kind, IndirectMatrixKind::constant);
        stage.raster = random.one_in(2) ? RasterInput::bump_alpha : RasterInput::normalized_bump_alpha;
        stage.alpha.d = AlphaInput::raster;
    }
    stages[0].indirect.add_previous = false;
    context.set_tev(stages);
    draw_cell(context, random, cell);
}

void pixel_engine(Context& context, Random& random, const Rect& cell) {
    for (int layer = 0; layer < 3; ++layer) {
        context.set(random.one_in(3) ? test::any_alpha_test(random) : AlphaTest{});
        context.set(test::any_z_mode(random));
        context.set(test::any_blend(random));
        context.set(test::any_write(random));
        draw_cell(context, random, cell);
    }
}

void z_textures(Context& context, Random& random, const Rect& cell) {
    context.set(ZTexture{test::any_up_to(random, ZTexture::Op::replace),
                         test::any_up_to(random, ZTexture::Format::z24), random.bits() & max_depth});
    context.set(test::any_z_mode(random));
    textures(context, random, cell);
}

void copies(Context& context, Random& random, const Rect& cell) {
    const Texture noise(test::noise_image(random, cell.size()));
    const Sampler nearest{Wrap::repeat, Wrap::repeat, Filter::nearest, Filter::nearest};
    test::show_texture(context, noise, nearest);
    context.set(ZMode{.compare = Compare::always});
    context.set(ZTexture{.op = ZTexture::Op::replace});
    test::draw_rect(context, cell);
    context.set(ZTexture{});

    const CopyFormat format = test::any_copy_format(random, false);
    // Dolphin halves RGBA6 in a way of its own, and swaps the outer bytes of depth in formats that have
    // several.
    const bool wide_depth = is_depth(format) && bits_per_texel(texture_format_of(format)) > 8;
    const bool half_scale = context.state().format == EfbFormat::rgb8 && !wide_depth && random.one_in(2);
    Texture copy;
    context.copy_to_texture(copy, {.source = cell,
                                   .format = format,
                                   .half_scale = half_scale,
                                   .clear = Clear{test::any_color(random), random.bits() & max_depth}});
    context.set_texture(0, copy, nearest);
    test::draw_rect(context,
                    {cell.left, cell.top, cell.left + copy.size().width, cell.top + copy.size().height});
}

/// A frame in each format that Dolphin has, with `paint` called for each of its cells.
void check_against_dolphin(std::uint32_t seed, void (*paint)(Context&, Random&, const Rect&)) {
    constexpr int columns = frame_size.width / cell_side;
    Random random(seed);
    Context context = test::make_gx_canvas({.efb_size = frame_size});
    std::vector<test::GxPicture> ours;
    context.start_recording();
    for (const EfbFormat format : {EfbFormat::rgb8, EfbFormat::rgba6, EfbFormat::rgb8, EfbFormat::rgba6}) {
        context.set(format);
        context.clear({test::any_color(random), max_depth * 5 / 8});
        for (int cell = 0; cell < columns * columns; ++cell) {
            const ScopedState scope(context);
            paint(context, random,
                  Rect::at({cell % columns * cell_side, cell / columns * cell_side}, {cell_side, cell_side}));
        }
        ours.push_back(test::end_frame(context));
    }
    const std::vector<test::GxPicture> theirs = test::play_in_dolphin(context.stop_recording());
    for (std::size_t frame = 0; frame < ours.size(); ++frame) {
        CAPTURE(frame);
        CHECK_SAME_EFB(ours[frame], theirs[frame]);
    }
}

TEST_CASE("Dolphin samples random textures as we do" * test::needs_dolphin()) {
    check_against_dolphin(20, textures);
}

TEST_CASE("Dolphin combines random TEV stages as we do" * test::needs_dolphin()) {
    check_against_dolphin(21, combiners);
}

TEST_CASE("Dolphin follows random indirect lookups as we do" * test::needs_dolphin()) {
    check_against_dolphin(22, indirect_lookups);
}

TEST_CASE("Dolphin tests and blends random pixels as we do" * test::needs_dolphin()) {
    check_against_dolphin(23, pixel_engine);
}

TEST_CASE("Dolphin takes depth from random textures as we do" * test::needs_dolphin()) {
    check_against_dolphin(24, z_textures);
}

TEST_CASE("Dolphin makes random EFB copies as we do" * test::needs_dolphin()) {
    check_against_dolphin(25, copies);
}

}  // namespace
}  // namespace rr::gx
