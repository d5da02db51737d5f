#pragma once

#include <vector>

namespace rr {

/// Makes a vector at least `count` long. It reserves half as much again, so that a count that wavers from
/// frame to frame allocates nothing.
template <typename Element>
void make_room_for(std::vector<Element>& elements, std::size_t count) {
    if (count > elements.capacity()) {
        elements.reserve(count + count / 2);
    }
    if (count > elements.size()) {
        elements.resize(count);
    }
}

}  // namespace rr
