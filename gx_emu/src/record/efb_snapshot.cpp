#include "record/efb_snapshot.hpp"

#include <algorithm>
#include <functional>

#include "copy/peek.hpp"

namespace rr::gx {
namespace {

bool is_uniform(const auto& image) {
    return std::ranges::adjacent_find(image.pixels(), std::not_equal_to{}) == image.pixels().end();
}

}  // namespace

EfbSnapshot::EfbSnapshot(const Efb& efb, EfbFormat format)
    : format_(format),
      colors_(color_plane(efb, Rect::at({}, efb.size()))),
      depths_(depth_plane(efb, Rect::at({}, efb.size()))) {}

std::optional<EfbFill> EfbSnapshot::as_fill() const {
    if (!is_uniform(colors_) || !is_uniform(depths_)) {
        return std::nullopt;
    }
    return EfbFill{colors_.view().bounds(), colors_(0, 0).rgb(), colors_(0, 0).a, depths_(0, 0)};
}

State EfbSnapshot::as_state() const {
    Image<Rgba8> depth_texels(depths_.size());
    std::ranges::transform(depths_.pixels(), depth_texels.pixels().begin(),
                           [](std::uint32_t depth) { return Rgba8::from_rgb(Rgb8::from_hex(depth)); });
    const Sampler nearest{.magnify = Filter::nearest, .minify = Filter::nearest, .mip = MipFilter::none};

    State state;
    state.viewport = Viewport::over(colors_.view().bounds());
    state.texgen_count = 1;
    state.texture_units[0] = {Texture(colors_, {.alpha_is_opacity = false}), nearest};
    state.texture_units[1] = {Texture(depth_texels), nearest};
    // The second stage only samples, since a Z texture is the last texel sampled.
    state.tev.stage_count = 2;
    state.tev.stages[0] = TevStage::replace();
    state.tev.stages[1] = {
        .color = {.d = ColorInput::previous}, .alpha = {.d = AlphaInput::previous}, .texture = 1};
    state.z_texture.op = ZTexture::Op::replace;
    state.z_mode.compare = Compare::always;
    state.write.dither = false;
    state.format = format_;
    return state;
}

}  // namespace rr::gx
