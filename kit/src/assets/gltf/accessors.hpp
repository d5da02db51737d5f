#pragma once

// Accessors as plain arrays, whatever their component type, stride and sparse part. Each function throws
// Error if the accessor is of another kind than asked for, or reaches beyond its data.

#include <cstdint>
#include <cstring>
#include <vector>

#include "assets/gltf/document.hpp"

namespace rr::assets {

/// Its elements' components, `width` to an element, all of them finite. With `mend`, those that are not
/// become 0 instead of an error.
std::vector<float> read_floats(const Document& document, int accessor, int width, bool mend = false);

/// The same for unsigned integers.
std::vector<std::uint32_t> read_integers(const Document& document, int accessor, int width);

/// As glm's vectors or matrices of floats.
template <typename Element>
std::vector<Element> read_elements(const Document& document, int accessor, bool mend = false) {
    constexpr int width = sizeof(Element) / sizeof(float);
    const std::vector<float> floats = read_floats(document, accessor, width, mend);
    std::vector<Element> elements(floats.size() / width);
    if (!floats.empty()) {
        std::memcpy(static_cast<void*>(elements.data()), floats.data(), floats.size() * sizeof(float));
    }
    return elements;
}

}  // namespace rr::assets
