#include "weather/wetness/detail_map.hpp"

#include <bit>

#include "kit/vectors.hpp"

namespace rr::fx::weather {

void DetailMap::add_level(const Painting& painting) {
    const int side = painting.width();
    if (levels++ == 0) {
        side_bits = std::countr_zero(static_cast<unsigned>(side));
        stride = side + 4;  // Four texels are loaded at a time.
    }
    const std::size_t first = texels.size();
    texels.resize(first + Size{stride, side + 1}.area());
    for (int y = 0; y <= side; ++y) {
        for (int x = 0; x <= side; ++x) {
            const glm::vec4 value = painting(x & (side - 1), y & (side - 1));
            texels[first + y * stride + x] = {to_level(value.x), to_level(value.y), to_level(value.z),
                                              to_level(value.w)};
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
