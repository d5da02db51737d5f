#include "pixel/efb.hpp"

#include <retroraster/gx/transform.hpp>

namespace rr::gx {

Efb::Efb(Size size) : size_(size), columns_((size.width + square_side - 1) / square_side) {
    Square blank{};
    blank.colors.fill(0xFF000000);
    blank.depths.fill(max_depth);
    squares_.assign(square_index({size.width - 1, size.height - 1}) + 1, blank);
}

}  // namespace rr::gx
