#pragma once

#include <filesystem>
#include <map>
#include <span>
#include <string>

#include <tiny_obj_loader.h>

#include "assets/loading.hpp"

namespace rr::assets {

struct MtlEntry {
    tinyobj::material_t material;
    std::filesystem::path folder;  ///< Of its MTL file.
    bool from_blender = false;
};

/// The materials of all of a model's MTL files.
class MtlLibrary {
public:
    /// `statements` are what follows each "mtllib". A file that is missing or broken gives a warning.
    MtlLibrary(std::span<const std::string> statements, Loading& loading);

    /// Null if there is none.
    [[nodiscard]] const MtlEntry* find(std::string_view name) const;
    /// Whether every file was read.
    [[nodiscard]] bool complete() const { return complete_; }

private:
    void add_file(const std::filesystem::path& path, Loading& loading);

    std::map<std::string, MtlEntry, std::less<>> entries_;
    bool complete_ = true;
};

/// The file that the end of a statement names, with or without quotation marks or a comment.
std::optional<std::filesystem::path> find_stated_file(const std::filesystem::path& folder,
                                                      std::string_view name);

}  // namespace rr::assets
