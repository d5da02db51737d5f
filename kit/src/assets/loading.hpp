#pragma once

#include <deque>
#include <filesystem>
#include <functional>
#include <map>
#include <set>
#include <span>
#include <string>
#include <vector>

#include <retroraster/assets/model_file.hpp>

#include "assets/files.hpp"

namespace rr::assets {

struct EncodedImage {
    std::string name;
    Bytes bytes;
    bool physical_only = false;  ///< No console shows it.
};

/// What the readers of all formats share while one model loads: its files, memory limit, threads and
/// warnings.
class Loading {
public:
    Loading(std::filesystem::path model, LoadOptions options);

    [[nodiscard]] std::filesystem::path folder() const { return model_.parent_path(); }

    /// Call it before allocating. Throws Error if that would pass max_model_bytes.
    void reserve(std::size_t count, std::size_t bytes_each = 1);
    /// A file, which is read once and lasts as long as this does.
    Bytes read(const std::filesystem::path& path);
    /// Makes `bytes` last as long as this does.
    Bytes keep(std::vector<unsigned char> bytes);

    /// One for each image: none, with a warning, for one that is broken, and none for one that is not wanted.
    std::vector<Texture> make_textures(std::span<const EncodedImage> images);
    std::vector<Mesh> make_meshes(std::vector<MeshData> meshes);

    /// Repeats are dropped.
    void warn(const std::string& text);
    void warn_of_texture(std::string_view name, std::string_view fault);
    [[nodiscard]] const std::vector<std::string>& warnings() const { return warnings_; }

private:
    /// Runs the tasks side by side. The first of any exceptions is thrown afterwards.
    void run_tasks(std::size_t count, const std::function<void(std::size_t)>& task) const;

    std::filesystem::path model_;
    LoadOptions options_;
    std::size_t reserved_ = 0;
    std::map<std::filesystem::path, std::vector<std::byte>> files_;
    std::deque<std::vector<unsigned char>> kept_;
    std::vector<std::string> warnings_;
    std::set<std::string> warned_;
};

inline constexpr std::string_view missing_file = "is missing; put it beside the model";

Model read_gltf(Bytes bytes, Loading& loading);
Model read_obj(Bytes bytes, Loading& loading);

}  // namespace rr::assets
