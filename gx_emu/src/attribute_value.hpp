#pragma once

#include <cstddef>
#include <cstring>

#include <retroraster/gx/vertices.hpp>

namespace rr::gx {

/// Does not check `index`.
template <typename T>
T value_of(const Attribute<T>& attribute, std::size_t index) {
    T value{};
    std::memcpy(&value, static_cast<const std::byte*>(attribute.data()) + index * attribute.stride(),
                sizeof value);
    return value;
}

}  // namespace rr::gx
