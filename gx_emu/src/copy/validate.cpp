#include "copy/validate.hpp"

#include <cstdint>

#include <retroraster/fail.hpp>

namespace rr::gx {
namespace {

void validate(const CopyFilter& filter) {
    for (std::size_t i = 0; i < filter.weights.size(); ++i) {
        if (filter.weights[i] > 63) {
            fail("the copy's filter.weights[{}] is {}; make it at most 63", i, filter.weights[i]);
        }
    }
    if (filter.gamma > Gamma::gamma_2_2) {
        fail("the copy's filter.gamma is {}, which is not a Gamma", static_cast<int>(filter.gamma));
    }
}

}  // namespace

void validate_area(std::string_view name, const Rect& area) {
    const std::int64_t width = std::int64_t{area.right} - area.left;
    const std::int64_t height = std::int64_t{area.bottom} - area.top;
    if (width < 1 || height < 1 || width > max_texture_side || height > max_texture_side) {
        fail("{} is {}x{}; make each side from 1 to {}", name, width, height, max_texture_side);
    }
}

void validate(const Clear& clear) {
    if (clear.depth > Clear{}.depth) {
        fail("clear.depth is {:#x}; make it at most {:#x}", clear.depth, Clear{}.depth);
    }
}

void validate(const DisplayCopy& copy) {
    if (copy.source) {
        validate_area("the copy's source", *copy.source);
    }
    validate(copy.filter);
    if (copy.clear) {
        validate(*copy.clear);
    }
}

void validate(const TextureCopy& copy) {
    if (!is_valid(copy.format)) {
        fail("the copy's format is {:#x}, which is not a CopyFormat", static_cast<int>(copy.format));
    }
    validate(DisplayCopy{copy.source, copy.filter, copy.clear});
}

}  // namespace rr::gx
