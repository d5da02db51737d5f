#pragma once

#include <concepts>
#include <optional>
#include <string_view>
#include <vector>

#include <tiny_gltf.h>

#include "assets/loading.hpp"

namespace rr::assets {

/// Element `index` of one of a file's lists. Throws Error, calling it a `kind`, if there is none.
template <typename List>
auto& listed(List& list, int index, std::string_view kind) {
    if (index < 0 || static_cast<std::size_t>(index) >= list.size()) {
        fail("it refers to {} {}, but has {} of them; export it again", kind, index, list.size());
    }
    return list[index];
}

/// A null value if there is no such member or extension.
const tinygltf::Value& member(const tinygltf::Value& object, const char* name);
const tinygltf::Value& member(const tinygltf::ExtensionMap& extensions, const char* name);

inline float number_or(const tinygltf::Value& value, float fallback) {
    return value.IsNumber() ? static_cast<float>(value.GetNumberAsDouble()) : fallback;
}

inline int integer_or(const tinygltf::Value& value, int fallback) {
    return value.IsInt() ? value.GetNumberAsInt() : fallback;
}

/// A parsed glTF or GLB file, with its buffers.
class Document {
public:
    /// Throws Error if it is not glTF 2, needs an extension that we lack, or a buffer is missing or short.
    /// Both arguments must outlive it.
    Document(Bytes file, Loading& loading);

    /// Its `buffers` and `images` are empty.
    [[nodiscard]] const tinygltf::Model& json() const { return json_; }
    [[nodiscard]] Loading& loading() const { return *loading_; }

    /// Throws Error if the buffer view does not lie within its buffer.
    [[nodiscard]] Bytes view(int index) const;
    /// Nothing, with a warning, if it cannot be read.
    [[nodiscard]] std::optional<EncodedImage> image(int index) const;

private:
    [[nodiscard]] Bytes read_buffer(const tinygltf::Value& buffer, Bytes binary_chunk) const;
    /// Nothing if it names a file that is missing.
    [[nodiscard]] std::optional<Bytes> read_uri(const std::string& uri) const;

    Loading* loading_;
    tinygltf::Model json_;
    std::vector<Bytes> buffers_;
    tinygltf::Value::Array images_;
};

}  // namespace rr::assets
