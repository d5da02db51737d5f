// What follows the TEV. Each row is one textured layer over 640x480, so a feature costs its row less `plain`.

#include <array>
#include <utility>

#include "gx_emu/easel.hpp"
#include "gx_emu/sheet.hpp"

namespace rr::bench {
namespace {

void set_sheet_fog(gx::Context& context, gx::FogCurve curve, bool ranged) {
    const gx::Projection lens = gx::Projection::frustum(1, -1, -1, 1, 1, 100);
    gx::Fog fog = gx::Fog::between(curve, 1, 2, {90, 120, 200}, lens);
    if (ranged) {
        fog.range = gx::FogRange::of(lens, context.state().viewport);
    }
    context.set(fog);
}

void measure_pixel_features(Bench& bench) {
    using gx::Context;
    constexpr std::array<std::pair<std::string_view, void (*)(Context&)>, 9> features{{
        {"plain", [](Context&) {}},
        {"dither_rgba6", [](Context& context) { context.set(gx::EfbFormat::rgba6); }},
        {"dither_rgb565", [](Context& context) { context.set(gx::EfbFormat::rgb565); }},
        {"blend", [](Context& context) { context.set(gx::BlendMode{.op = gx::BlendOp::blend}); }},
        {"logic",
         [](Context& context) {
             context.set(gx::BlendMode{.op = gx::BlendOp::logic, .logic = gx::LogicOp::bit_xor});
         }},
        {"alpha_test", [](Context& context) { context.set(gx::AlphaTest{gx::Compare::greater, 100}); }},
        {"z_texture", [](Context& context) { context.set(gx::ZTexture{.op = gx::ZTexture::Op::replace}); }},
        {"fog", [](Context& context) { set_sheet_fog(context, gx::FogCurve::linear, false); }},
        {"fog_exp2_ranged", [](Context& context) { set_sheet_fog(context, gx::FogCurve::exp2, true); }},
    }};
    const auto cover = [](Sheet& sheet) { sheet.cover(); };
    for (const auto& feature : features) {
        measure_on_sheet(
            bench, feature.first, console_size, [&](Sheet& sheet) { feature.second(sheet.context); }, cover);
    }
    measure_on_sheet(bench, "plain_2048x1500", {2048, 1500}, {}, cover);
    bench.compare_growth("plain", "plain_2048x1500", 10);

    measure_on_sheet(bench, "clear", console_size, {}, [](Sheet& sheet) {
        sheet.context.clear();
        sheet.context.flush();
    });
    measure_on_sheet(bench, "format_and_back", console_size, {}, [](Sheet& sheet) {
        for (const gx::EfbFormat format : {gx::EfbFormat::rgba6, gx::EfbFormat::rgb8}) {
            sheet.context.set(format);
            (void)sheet.context.peek_color({});
        }
    });
}

const Group pixel_engine_group{"gx/pixels", measure_pixel_features};

}  // namespace
}  // namespace rr::bench
