#pragma once

#include <string_view>

#include <retroraster/gx/copy.hpp>

namespace rr::gx {

/// These throw an Error that names the field unless it is in range.
void validate(const Clear& clear);
void validate(const TextureCopy& copy);
void validate(const DisplayCopy& copy);

/// An area to read has sides from 1 to max_texture_side, and may lie anywhere.
void validate_area(std::string_view name, const Rect& area);

}  // namespace rr::gx
