#include "weather/wetness/detail_map.hpp"

#include <bit>

#include "atmosphere/common/grids.hpp"
#include "kit/vectors.hpp"

namespace rr::fx::weather {

void DetailMap::add_level(const Painting& painting) {
    const int side = painting.width();
    const int bits = std::countr_zero(static_cast<unsigned>(side));
    side_bits = bits + levels;
    const std::size_t span = std::size_t{2} << (2 * side_bits);
    const std::size_t first = span - (span >> levels++);
    std::vector<std::uint8_t> bytes(painting.size().area());
    cells.reserve(span);
    cells.resize(first + bytes.size());
    atmos::ByteMap corners;
    for (int channel = 0; channel < 4; ++channel) {
        for (int i = 0; i < side * side; ++i) {
            bytes[i] = to_level(painting(i & (side - 1), i >> bits)[channel]);
        }
        corners.assign(bits, bits, bytes);
        for (std::size_t i = 0; i < bytes.size(); ++i) {
            cells[first + i].channels[channel] = static_cast<std::uint32_t>(corners.cells[i]);
        }
    }
}

DetailMap DetailMap::filtered(Painting painting, int levels) {
    DetailMap map;
    while (map.levels < levels) {
        map.add_level(painting);
        Painting smaller({painting.width() / 2, painting.height() / 2});
        for (int y = 0; y < smaller.height(); ++y) {
            for (int x = 0; x < smaller.width(); ++x) {
                smaller(x, y) = (painting(2 * x, 2 * y) + painting(2 * x + 1, 2 * y) +
                                 painting(2 * x, 2 * y + 1) + painting(2 * x + 1, 2 * y + 1)) /
                                4.0F;
            }
        }
        painting = std::move(smaller);
    }
    return map;
}

}  // namespace rr::fx::weather
