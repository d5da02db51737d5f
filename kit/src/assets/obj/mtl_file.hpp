#pragma once

#include <span>
#include <string>
#include <vector>

#include "assets/loading.hpp"

namespace rr::assets {

/// A material for each of `names`, from the MTL files that the "mtllib" statements `libraries` name. What is
/// missing or broken gives a warning, and a plain material.
std::vector<ModelMaterial> read_mtl_materials(std::span<const std::string> libraries,
                                              std::span<const std::string> names, Loading& loading);

}  // namespace rr::assets
