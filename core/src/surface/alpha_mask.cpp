#include <retroraster/raster/alpha_mask.hpp>

namespace rr::raster {

void AlphaMask::assign(ImageView<const Rgba8> image, std::array<Tiling, 2> new_tiling, bool new_smooth) {
    tiling = new_tiling;
    smooth = new_smooth;
    levels.clear();
    cells.clear();
    const auto add_level = [this](Size size, const auto& alpha_at) {
        levels.push_back({size, cells.size()});
        cells.resize(cells.size() + Size{size.width + 1, size.height + 1}.area());
        std::int32_t* cell = &cells[levels.back().first];
        for (int y = 0; y <= size.height; ++y) {
            const int above = border_texel(y - 1, size.height, tiling[1]);
            const int below = border_texel(y, size.height, tiling[1]);
            std::uint32_t corners = 0;
            for (int x = -1; x <= size.width; ++x) {
                const int column = border_texel(x, size.width, tiling[0]);
                corners = (corners >> 8 & 0x00FF00FFU) | alpha_at(column, above) << 8 |
                          alpha_at(column, below) << 24;
                if (x >= 0) {
                    *cell++ = static_cast<std::int32_t>(corners);
                }
            }
        }
    };
    add_level(image.size(), [&](int x, int y) { return std::uint32_t{image(x, y).a}; });
    while (smooth && levels.back().size.area() > 1) {
        const Level finer = levels.back();
        const Size size = halved(finer.size);
        add_level(size, [&](int x, int y) {
            const std::size_t column = ((2 * x + 1) * finer.size.width + size.width) / (2 * size.width);
            const std::size_t row = ((2 * y + 1) * finer.size.height + size.height) / (2 * size.height);
            const auto four =
                static_cast<std::uint32_t>(cells[finer.first + row * (finer.size.width + 1) + column]);
            return ((four & 0xFF) + (four >> 8 & 0xFF) + (four >> 16 & 0xFF) + (four >> 24) + 2) / 4;
        });
    }
}

}  // namespace rr::raster
