#include "atmosphere/common/blue_noise.hpp"

#include <algorithm>
#include <limits>
#include <vector>

#include <retroraster/kit/math.hpp>
#include <retroraster/kit/random.hpp>

namespace rr::fx::atmos {

// Each place in turn goes to the largest void: where the places taken so far crowd it least.
BlueNoise::BlueNoise() {
    constexpr int reach = 6;
    std::array<float, 2 * reach + 1> bell{};
    for (int offset = -reach; offset <= reach; ++offset) {
        bell[offset + reach] = math::exp(static_cast<float>(offset * offset) / -5.0F);
    }
    // A little disorder breaks the ties, which would otherwise grow a lattice.
    Random random(1);
    std::vector<std::array<float, side>> crowding(side);
    std::array<float, side> least_in_row{};
    for (int y = 0; y < side; ++y) {
        std::ranges::generate(crowding[y], [&] { return random.between(0, 0.02F); });
        least_in_row[y] = std::ranges::min(crowding[y]);
    }
    for (int rank = 0; rank < side * side; ++rank) {
        const auto y = static_cast<int>(std::ranges::min_element(least_in_row) - least_in_row.begin());
        const auto x = static_cast<int>(std::ranges::min_element(crowding[y]) - crowding[y].begin());
        rows_[y][x] = (static_cast<float>(rank) + 0.5F) / (side * side);
        crowding[y][x] = std::numeric_limits<float>::infinity();
        for (int down = -reach; down <= reach; ++down) {
            const int row = (y + down) & (side - 1);
            bool least_changed = down == 0;
            for (int across = -reach; across <= reach; ++across) {
                float& crowd = crowding[row][(x + across) & (side - 1)];
                least_changed = least_changed || crowd == least_in_row[row];
                crowd += bell[down + reach] * bell[across + reach];
            }
            if (least_changed) {
                least_in_row[row] = std::ranges::min(crowding[row]);
            }
        }
    }
    for (auto& row : rows_) {
        std::copy_n(row.begin(), widest_vector, row.begin() + side);
    }
}

}  // namespace rr::fx::atmos
