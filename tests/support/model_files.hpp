#pragma once

// Small model files, written for a test into a folder of their own.

#include <filesystem>
#include <initializer_list>
#include <string>
#include <string_view>

#include <retroraster/assets/model_file.hpp>

#include "support/scratch_folder.hpp"

namespace rr::test {

class ModelFolder {
public:
    /// Creates any folders in `name`, and returns the whole path.
    std::filesystem::path write(const std::filesystem::path& name, std::string_view bytes);
    /// A PNG of one row.
    std::filesystem::path write_png(const std::filesystem::path& name, std::initializer_list<Rgba8> texels);
    /// Writes the file and loads it.
    Model load(const std::filesystem::path& name, std::string_view bytes);

    [[nodiscard]] const std::filesystem::path& path() const { return folder_.path(); }

private:
    ScratchFolder folder_;
};

/// Their bytes, as a glTF's buffer holds them.
template <typename Number>
std::string packed(std::initializer_list<Number> numbers) {
    return {reinterpret_cast<const char*>(numbers.begin()), numbers.size() * sizeof(Number)};
}

/// Writes a glTF piece by piece. Pieces are JSON with ' for ".
class GltfText {
public:
    /// Adds a buffer view, and returns its index.
    int view(std::string_view bytes, std::string_view more = {});
    /// Adds an accessor with a view of its own. `rest` is such as "'type':'VEC3','count':3".
    void accessor(std::string_view bytes, int component_type, std::string_view rest);
    void floats(std::initializer_list<float> numbers, std::string_view type, int count);
    /// An accessor that is given whole.
    void accessor(std::string_view members);

    [[nodiscard]] const std::string& buffer() const { return buffer_; }
    /// With the root's other `members`, and the buffer at `uri`; by default in a data URI.
    [[nodiscard]] std::string json(std::string_view members, std::string_view uri = {}) const;
    [[nodiscard]] std::string glb(std::string_view members) const;

private:
    [[nodiscard]] std::string with_buffer(std::string_view members, std::string_view buffer_members) const;

    std::string buffer_;
    std::string views_;
    std::string accessors_;
    int view_count_ = 0;
};

/// Whose accessor 0 has the corners (0, 0, 0), (1, 0, 0) and (0, 1, 0).
GltfText gltf_triangle();

std::string data_uri(std::string_view media_type, std::string_view bytes);
std::string png_bytes(std::initializer_list<Rgba8> texels);
/// With every `from` made `to`.
std::string replaced(std::string text, std::string_view from, std::string_view to);

/// Of the first node that has any.
const MeshData& first_mesh(const Model& model);
/// Checks that there is one warning, which holds `text`.
void check_warning(const Model& model, std::string_view text);

}  // namespace rr::test
