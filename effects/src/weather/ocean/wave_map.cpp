#include "weather/ocean/wave_map.hpp"

#include <algorithm>

namespace rr::fx::weather::ocean {

void Field::wrap(int side) {
    for (int y = 0; y < side; ++y) {
        std::copy_n(row(y), rim, row(y) + side);
        std::copy_n(row(y) + side - rim, rim, row(y) - rim);
    }
    for (int y = 0; y < rim; ++y) {
        std::copy_n(row(y) - rim, side + 2 * rim, row(side + y) - rim);
        std::copy_n(row(side - 1 - y) - rim, side + 2 * rim, row(-1 - y) - rim);
    }
}

}  // namespace rr::fx::weather::ocean
