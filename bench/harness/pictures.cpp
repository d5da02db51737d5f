#include "harness/pictures.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>

namespace rr::bench {

double block_difference(const Image<Rgba8>& a, const Image<Rgba8>& b, int side) {
    double total = 0;
    for (int top = 0; top < a.height(); top += side) {
        for (int left = 0; left < a.width(); left += side) {
            std::array<int, 3> sums{};
            for (int pixel = 0; pixel < side * side; ++pixel) {
                const Rgba8 ours = a(left + pixel % side, top + pixel / side);
                const Rgba8 theirs = b(left + pixel % side, top + pixel / side);
                sums = {sums[0] + ours.r - theirs.r, sums[1] + ours.g - theirs.g,
                        sums[2] + ours.b - theirs.b};
            }
            total += std::max({std::abs(sums[0]), std::abs(sums[1]), std::abs(sums[2])});
        }
    }
    return total / static_cast<double>(a.size().area());
}

}  // namespace rr::bench
