#include "weather/tempest/hud_matte.hpp"

#include <retroraster/kit/renderer.hpp>
#include <retroraster/pixel_writer.hpp>

namespace rr::fx::weather {

ImageView<Rgba8> HudMatte::picture(Size size) {
    matte_.reserve(size);
    if (picture_.size() != matte_.on_black.size()) {
        picture_ = Image<Rgba8>(matte_.on_black.size());
    }
    return picture_.view().crop(Rect::at({}, size));
}

void HudMatte::lay(Renderer& renderer, const Scene& hud, OutputColors colors, const PixelBuffer& target) {
    const Size size = renderer.size();
    const PixelWriter writer(target, size, isa_);
    const auto draw_over = [&](Rgb8 background, Image<Rgba8>& image) {
        renderer.begin_frame(background);
        renderer.draw(hud);
        renderer.end_frame(PixelBuffer::of(image));
    };
    draw_over({0, 0, 0}, matte_.on_black);
    draw_over({255, 255, 255}, matte_.on_white);
    for (int y = 0; y < size.height; ++y) {
        const std::span<Rgba8> row = picture_.view().row(y);
        kernels_.lay(matte_.row_from({0, y}), colors, row.data(), size.width);
        writer.write_row(y, row.first(size.width));
    }
}

}  // namespace rr::fx::weather
