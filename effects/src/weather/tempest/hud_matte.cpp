#include "weather/tempest/hud_matte.hpp"

#include <retroraster/kit/renderer.hpp>
#include <retroraster/pixel_writer.hpp>

namespace rr::fx::weather {

ImageView<Rgba8> HudMatte::picture(Size size) {
    constexpr int whole = atmos::widest_vector;
    const Size padded{(size.width + whole - 1) / whole * whole, size.height};
    for (Image<Rgba8>* image : {&picture_, &on_black_, &on_white_}) {
        if (image->size() != padded) {
            *image = Image<Rgba8>(padded);
        }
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
    draw_over({0, 0, 0}, on_black_);
    draw_over({255, 255, 255}, on_white_);
    for (int y = 0; y < size.height; ++y) {
        const std::span<Rgba8> row = picture_.view().row(y);
        kernels_.lay_hud({on_black_.view().row(y), on_white_.view().row(y), colors}, row);
        writer.write_row(y, row.first(size.width));
    }
}

}  // namespace rr::fx::weather
