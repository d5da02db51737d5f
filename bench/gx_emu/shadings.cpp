#include "gx_emu/shadings.hpp"

namespace rr::bench {
namespace {

using gx::AlphaInput;
using gx::ColorInput;
using gx::TevStage;

constexpr gx::AlphaCombiner keep_alpha{.d = AlphaInput::previous};

constexpr TevStage tint_stage{
    .color = {.b = ColorInput::previous, .c = ColorInput::konst},
    .alpha = keep_alpha,
    .color_konst = gx::Konst::k0,
};

/// Adds some of the texel that was sampled last.
constexpr TevStage glow_stage{
    .color = {.b = ColorInput::texture, .c = ColorInput::konst, .d = ColorInput::previous},
    .alpha = keep_alpha,
    .color_konst = gx::Konst::k1,
};

gx::Tev four_stage_tev() {
    const TevStage overlay{
        .color = {.a = ColorInput::previous, .b = ColorInput::texture, .c = ColorInput::texture_alpha},
        .alpha = keep_alpha,
        .texture = 1,
        .texcoord = 1,
    };
    TevStage double_tint = tint_stage;
    double_tint.color.scale = gx::TevScale::two;
    double_tint.alpha = {.b = AlphaInput::previous, .c = AlphaInput::konst};
    double_tint.alpha_konst = gx::Konst::k0_alpha;
    return {.stage_count = 4, .stages = {TevStage::modulate(), overlay, double_tint, glow_stage}};
}

gx::Tev sixteen_stage_tev() {
    gx::Tev tev{.stage_count = 0};
    for (std::uint8_t unit = 0; unit < 4; ++unit) {
        TevStage lit_texel = TevStage::modulate(unit, unit % 2);
        lit_texel.color.output = gx::TevRegister::reg0;
        lit_texel.alpha = {.d = AlphaInput::raster};
        const TevStage overlay{.color = {.a = unit == 0 ? ColorInput::raster : ColorInput::previous,
                                         .b = ColorInput::reg0,
                                         .c = ColorInput::texture_alpha},
                               .alpha = keep_alpha};
        for (const TevStage& stage : {lit_texel, overlay, glow_stage, tint_stage}) {
            tev.stages.at(tev.stage_count++) = stage;
        }
    }
    return tev;
}

gx::Tev refracting_tev() {
    TevStage stage = TevStage::modulate(grab_unit, 1);
    stage.indirect = {.bias = {true, true, false}, .kind = gx::IndirectMatrixKind::constant};
    return {.stages = {stage}, .indirect_count = 1};
}

}  // namespace

const gx::Tev& tev_for(Shading shading) {
    static const std::array by_shading{gx::Tev{}, gx::Tev{.stages = {TevStage::modulate()}}, four_stage_tev(),
                                       sixteen_stage_tev(), refracting_tev()};
    return by_shading.at(static_cast<std::size_t>(shading));
}

gx::TevConstants shading_constants() {
    return {.konsts = {look::tint, look::glow},
            .indirect_matrices = {
                gx::IndirectMatrix::of({{{look::refraction, 0, 0}, {0, look::refraction, 0}}})}};
}

}  // namespace rr::bench
