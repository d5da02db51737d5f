#include "gx_emu/random_state.hpp"

#include <bit>
#include <limits>

#include "gx_emu/texture_inputs.hpp"

namespace rr::test {

using namespace gx;

namespace {

template <typename Input>
Combiner<Input> any_combiner(Random& random) {
    const auto input = [&] { return any_up_to(random, Input::zero); };
    return {input(),
            input(),
            input(),
            input(),
            random.one_in(4) ? static_cast<TevOp>(random.between(8, 15)) : any_up_to(random, TevOp::subtract),
            any_up_to(random, TevBias::subtract_half),
            any_up_to(random, TevScale::half),
            !random.one_in(3),
            any_up_to(random, TevRegister::reg2)};
}

Konst any_konst(Random& random, Konst first_of_a_colour) {
    return random.one_in(3) ? any_up_to(random, Konst::zero)
                            : static_cast<Konst>(random.between(static_cast<int>(first_of_a_colour),
                                                                static_cast<int>(Konst::k3_alpha)));
}

LightControl any_control(Random& random) {
    return {random.one_in(2),
            any_up_to(random, LightSource::vertex),
            any_up_to(random, LightSource::vertex),
            random.bits<std::uint8_t>(),
            any_up_to(random, Diffuse::clamped_cosine),
            any_up_to(random, Attenuation::spot)};
}

TexGen any_texgen(Random& random, int index) {
    using enum TexGenSource;
    TexGen texgen{
        .type = any_up_to(random, index == 0 ? TexGenType::matrix3x4 : TexGenType::color1),
        .source = one_of(random, {position, normal, tangent, binormal, texcoord0, texcoord1}),
        .ignore_z = random.one_in(2),
        .matrix = MatrixSlot{index_below(random, 64)},
        .normalize = random.one_in(4),
        .post_matrix = PostMatrixSlot{index_below(random, 64)},
        .emboss_coordinate = index_below(random, std::max(index, 1)),
        .emboss_light = index_below(random, max_lights),
        .spread_on_lines = random.one_in(2),
        .spread_on_points = random.one_in(2),
    };
    if (random.one_in(4)) {
        texgen.scale = Size{random.between(1, 300), random.between(1, 300)};
    }
    return texgen;
}

void jitter(Random& random, auto& rows) {
    for (auto& row : rows) {
        for (float& element : row) {
            element += any_float(random, -0.2F, 0.2F);
        }
    }
}

void randomize_geometry(Random& random, State& state, Size efb_size) {
    jitter(random, state.matrices.rows);
    jitter(random, state.matrices.normal_rows);
    jitter(random, state.matrices.post_rows);
    state.position_matrix = position_slot(random.between(0, 9));
    state.projection = random.one_in(2) ? Projection::perspective(any_float(random, 60, 150), 1, 0.1F, 1.5F)
                                        : Projection::orthographic(1, -1, -1, 1, -1, 1);
    state.viewport =
        Viewport::over(Rect::at({}, efb_size), any_float(random, 0, 0.2F), any_float(random, 0.8F, 1));
    state.viewport.centre.x += any_float(random, -4, 4);
    for (Light& light : state.lights) {
        light = {any_color(random), any_vector(random, 3), any_vector(random), any_vector(random),
                 any_vector(random, 2)};
    }
    state.channel_count = max_channels;
    for (Channel& channel : state.channels) {
        channel = {any_control(random), any_control(random), any_color(random), any_color(random)};
    }
    state.texgen_count = random.between(1, max_texgens);
    for (int index = 0; index < max_texgens; ++index) {
        state.texgens[index] = any_texgen(random, index);
    }
    state.dual_transform = random.one_in(2);
    state.raster = {one_of(random, {Cull::none, Cull::none, Cull::back, Cull::front}), !random.one_in(4),
                    random.one_in(8)};
    state.scissor.offset = {2 * random.between(-2, 2), 2 * random.between(-2, 2)};
    state.scissor.area = {random.between(0, 9), random.between(0, 9), efb_size.width - random.between(0, 9),
                          efb_size.height - random.between(0, 9)};
    state.lines_and_points = {random.bits<std::uint8_t>(), random.bits<std::uint8_t>(),
                              any_up_to(random, Spread::whole), any_up_to(random, Spread::whole)};
}

void randomize_tev(Random& random, State& state) {
    for (TextureUnit& unit : state.texture_units) {
        unit = {any_texture(random, random.one_in(2)), any_sampler(random)};
    }
    Tev& tev = state.tev;
    tev.stage_count = random.between(1, random.one_in(4) ? max_tev_stages : 3);
    tev.indirect_count = random.one_in(2) ? 0 : random.between(1, max_indirect_stages);
    for (TevStage& stage : tev.stages) {
        stage = any_stage(random, max_texture_units, state.texgen_count);
        if (tev.indirect_count > 0 && random.one_in(2)) {
            stage.indirect = any_lookup(random, tev.indirect_count);
        }
    }
    for (IndirectStage& stage : tev.indirect_stages) {
        stage = {index_below(random, state.texgen_count), index_below(random, max_texture_units),
                 index_below(random, 9), index_below(random, 9)};
    }
    std::ranges::generate(tev.swap_tables, [&] { return any_swap_table(random); });
    state.tev_constants = any_constants(random);
}

Fog any_fog(Random& random, const State& state) {
    using enum FogCurve;
    const FogCurve curve = one_of(random, {linear, exp, exp2, reverse_exp, reverse_exp2});
    const float start = any_float(random, 0, 0.4F);
    const float end = any_float(random, 0.5F, 2);
    Fog fog = Fog::between(curve, start, end, any_color(random).rgb(), state.projection);
    if (random.one_in(2)) {
        fog.range = FogRange::of(state.projection, state.viewport);
    }
    return fog;
}

}  // namespace

float any_float(Random& random, float least, float most) {
    return least + (most - least) * static_cast<float>(random.bits<std::uint16_t>()) / 65535;
}

Vec3 any_vector(Random& random, float reach) {
    return {any_float(random, -reach, reach), any_float(random, -reach, reach),
            any_float(random, -reach, reach)};
}

Rgba8 any_color(Random& random) {
    return std::bit_cast<Rgba8>(random.bits());
}

Texture any_texture(Random& random, bool mipmaps) {
    const Size size{1 << random.between(0, 5), 1 << random.between(0, 5)};
    const TextureLayout layout{size, texture_formats[index_below(random, texture_formats.size())],
                               mipmaps ? random.between(1, full_level_count(size)) : 1};
    return Texture(random_texture(random, layout).data());
}

CopyFormat any_copy_format(Random& random, bool or_intensity) {
    using enum CopyFormat;
    if (or_intensity && random.one_in(5)) {
        return one_of(random, {i4, i8, ia4, ia8, yuva8});
    }
    return one_of(random, {r4, ra4, ra8, rgb565, rgb5a3, rgba8, a8, r8, g8, b8, rg8, gb8, z4, z8, z24x8,
                           z8_middle, z8_low, z16, z16_low});
}

Sampler any_sampler(Random& random) {
    return {any_up_to(random, Wrap::mirror),         any_up_to(random, Wrap::mirror),
            any_up_to(random, Filter::linear),       any_up_to(random, Filter::linear),
            any_up_to(random, MipFilter::linear),    LodBias::from_raw(random.between(-128, 127)),
            Lod::from_raw(random.between(0, 31)),    Lod::from_raw(random.between(31, 255)),
            any_up_to(random, LodMeasure::diagonal), any_up_to(random, Anisotropy::four)};
}

TevStage any_stage(Random& random, int textures, int texgens) {
    using enum RasterInput;
    TevStage stage{.color = any_combiner<ColorInput>(random),
                   .alpha = any_combiner<AlphaInput>(random),
                   .texcoord = index_below(random, texgens),
                   .raster = one_of(random, {channel0, channel0, channel1, channel1, bump_alpha,
                                             normalized_bump_alpha, zero}),
                   .color_konst = any_konst(random, Konst::k0),
                   .alpha_konst = any_konst(random, Konst::k0_red),
                   .texture_swap = index_below(random, 4),
                   .raster_swap = index_below(random, 4)};
    if (!random.one_in(4)) {
        stage.texture = index_below(random, textures);
    }
    return stage;
}

IndirectLookup any_lookup(Random& random, int indirect_stages) {
    return {index_below(random, indirect_stages),
            any_up_to(random, IndirectFormat::bits3),
            {random.one_in(2), random.one_in(2), random.one_in(2)},
            any_up_to(random, IndirectMatrixKind::scale_t),
            index_below(random, max_indirect_matrices),
            any_up_to(random, IndirectWrap::zero),
            any_up_to(random, IndirectWrap::zero),
            random.one_in(3),
            any_up_to(random, BumpAlpha::u)};
}

SwapTable any_swap_table(Random& random) {
    SwapTable table{};
    std::ranges::generate(table, [&] { return any_up_to(random, ColorChannel::alpha); });
    return table;
}

TevConstants any_constants(Random& random) {
    TevConstants constants;
    for (TevColor& color : constants.registers) {
        std::ranges::generate(color, [&] {
            return static_cast<std::int16_t>(random.one_in(4) ? random.between(-1024, 1023)
                                                              : random.between(0, 255));
        });
    }
    std::ranges::generate(constants.konsts, [&] { return any_color(random); });
    for (IndirectMatrix& matrix : constants.indirect_matrices) {
        for (auto& row : matrix.rows) {
            std::ranges::generate(
                row, [&] { return IndirectMatrix::Element::from_raw(random.between(-1024, 1023)); });
        }
        matrix.exponent = random.one_in(4) ? random.between(-17, 14) : random.between(-6, 1);
    }
    return constants;
}

AlphaTest any_alpha_test(Random& random) {
    return {any_up_to(random, Compare::always), random.bits<std::uint8_t>(),
            any_up_to(random, AlphaLogic::both_or_neither), any_up_to(random, Compare::always),
            random.bits<std::uint8_t>()};
}

ZMode any_z_mode(Random& random) {
    return {!random.one_in(4), any_up_to(random, Compare::always), !random.one_in(4), random.one_in(2)};
}

BlendMode any_blend(Random& random) {
    return {any_up_to(random, BlendOp::logic), any_up_to(random, BlendFactor::inverse_destination_alpha),
            any_up_to(random, BlendFactor::inverse_destination_alpha), any_up_to(random, LogicOp::set)};
}

WriteMode any_write(Random& random) {
    WriteMode mode{!random.one_in(6), !random.one_in(4), random.one_in(2)};
    if (random.one_in(4)) {
        mode.constant_alpha = random.bits<std::uint8_t>();
    }
    return mode;
}

State any_state(Random& random, Size efb_size) {
    State state;
    randomize_geometry(random, state, efb_size);
    randomize_tev(random, state);
    if (random.one_in(5)) {
        state.z_texture = {any_up_to(random, ZTexture::Op::replace), any_up_to(random, ZTexture::Format::z24),
                           random.bits() & max_depth};
    }
    if (random.one_in(3)) {
        state.fog = any_fog(random, state);
    }
    if (random.one_in(3)) {
        state.alpha_test = any_alpha_test(random);
    }
    state.z_mode = any_z_mode(random);
    state.blend = any_blend(random);
    state.write = any_write(random);
    state.format = any_up_to(random, EfbFormat::rgb565);
    return state;
}

RandomMesh::RandomMesh(Random& random, int count) {
    const auto texcoord = [&] { return Vec2{any_float(random, -1, 2), any_float(random, -1, 2)}; };
    all.reserve(count);
    for (int index = 0; index < count; ++index) {
        all.push_back({any_vector(random, 1.2F), any_vector(random), any_vector(random), any_vector(random),
                       any_color(random), any_color(random), texcoord(), texcoord(),
                       position_slot(random.between(0, 9)), MatrixSlot{index_below(random, 64)}});
    }
}

void RandomMesh::spoil(Random& random) {
    using Limits = std::numeric_limits<float>;
    for (Vertex& vertex : all) {
        for (float* number :
             {&vertex.position.x, &vertex.position.y, &vertex.position.z, &vertex.normal.x, &vertex.tangent.y,
              &vertex.texcoord0.x, &vertex.texcoord0.y, &vertex.texcoord1.x}) {
            if (random.one_in(8)) {
                *number = one_of(random, {Limits::quiet_NaN(), Limits::infinity(), Limits::max(),
                                          Limits::denorm_min(), 0.0F, 1e4F, 1e9F, 1e20F});
                *number *= one_of(random, {-1.0F, 1.0F});
            }
        }
    }
}

Vertices RandomMesh::vertices(bool with_matrices) const {
    Vertices vertices{.positions = {all, &Vertex::position},
                      .normals = {all, &Vertex::normal},
                      .tangents = {all, &Vertex::tangent},
                      .binormals = {all, &Vertex::binormal},
                      .colors = {{{all, &Vertex::color0}, {all, &Vertex::color1}}},
                      .texcoords = {{{all, &Vertex::texcoord0}, {all, &Vertex::texcoord1}}}};
    if (with_matrices) {
        vertices.position_matrices = {all, &Vertex::position_matrix};
        vertices.texture_matrices[0] = {all, &Vertex::texture_matrix};
    }
    return vertices;
}

void draw_arbitrary_scene(Context& context, Random& random, int draws) {
    const Size size = context.efb_size();
    for (int draw = 0; draw < draws; ++draw) {
        const State state = any_state(random, size);
        context.set(state);
        const Rect area =
            Rect::at({random.between(0, size.width - 17), random.between(0, size.height - 17)}, {16, 16});
        const Clear clear{any_color(random), random.bits() & max_depth};
        if (random.one_in(8)) {
            context.clear(clear, area);
        }
        if (random.one_in(3)) {
            Texture grabbed;
            context.copy_to_texture(grabbed,
                                    {.source = area,
                                     .format = any_copy_format(random, true),
                                     .half_scale = random.one_in(2),
                                     .filter = random.one_in(3) ? CopyFilter::deflicker() : CopyFilter{},
                                     .clear = random.one_in(2) ? std::optional(clear) : std::nullopt});
            const int unit = state.tev.stages[0].texture.value_or(0);
            context.set_texture(unit, grabbed, any_sampler(random));
        }
        const RandomMesh mesh(random, random.between(3, 14));
        const Primitive primitive = any_up_to(random, Primitive::points);
        context.draw(primitive, mesh.vertices(random.one_in(2)));
    }
}

}  // namespace rr::test
