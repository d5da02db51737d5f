#pragma once

#include <cstddef>
#include <memory>

namespace rr {

/// An array that starts unset, so that its pages take up no memory until they are written. A vector would
/// touch them all.
template <typename T>
using UnsetArray = std::unique_ptr<T[]>;  // NOLINT(modernize-avoid-c-arrays)

template <typename T>
UnsetArray<T> make_unset_array(std::size_t count) {
    return UnsetArray<T>(new T[count]);
}

}  // namespace rr
