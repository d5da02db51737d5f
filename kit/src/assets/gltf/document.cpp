#include "assets/gltf/document.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <charconv>
#include <cstring>

#include "assets/gltf/json_outline.hpp"

namespace rr::assets {
namespace {

static_assert(std::endian::native == std::endian::little, "glTF's numbers are copied as they are");

constexpr auto supported_extensions = std::to_array<std::string_view>({
    "KHR_lights_punctual",
    "KHR_materials_emissive_strength",
    "KHR_materials_unlit",
    "KHR_mesh_quantization",
    "KHR_texture_transform",
});

const tinygltf::Value null_value;

struct GlbChunks {
    Bytes json;
    Bytes binary{};
};

GlbChunks split_glb(Bytes file) {
    const auto take = [&file](std::size_t count) {
        if (count > file.size()) {
            fail("it is cut short: it promises {} more bytes, and holds {}; export it again", count,
                 file.size());
        }
        const Bytes taken = file.first(count);
        file = file.subspan(count);
        return taken;
    };
    const auto take_word = [&take] {
        std::uint32_t word = 0;
        std::memcpy(&word, take(sizeof word).data(), sizeof word);
        return word;
    };
    constexpr std::uint32_t header_size = 12;
    take_word();
    if (const std::uint32_t version = take_word(); version != 2) {
        fail("it is a GLB of version {}; export it as glTF 2.0", version);
    }
    file = take(std::max(take_word(), header_size) - header_size);

    GlbChunks chunks;
    // Any chunks after these two belong to extensions.
    for (int chunk = 0; chunk < 2 && !file.empty(); ++chunk) {
        const std::uint32_t length = take_word();
        const std::string_view type = as_text(take(4));
        const Bytes content = take(length);
        if (type == "JSON") {
            chunks.json = content;
        } else if (type.starts_with("BIN")) {
            chunks.binary = content;
        }
    }
    return chunks;
}

/// The first line of what tinygltf objects to, or nothing. The model is filled as far as it got.
std::optional<std::string> parse_json(const std::string& json, tinygltf::Model& model) {
    tinygltf::TinyGLTF parser;
    parser.SetFsCallbacks({});
    std::string errors;
    std::string warnings;
    if (parser.LoadASCIIFromString(&model, &errors, &warnings, json.data(),
                                   static_cast<unsigned>(json.size()), "", tinygltf::NO_REQUIRE)) {
        return std::nullopt;
    }
    const std::size_t tag_end = errors.starts_with("[json.") ? errors.find(' ') + 1 : 0;
    return errors.substr(tag_end, errors.find('\n') - tag_end);
}

void check_parsed(const std::optional<std::string>& fault) {
    if (fault) {
        fail("it is not valid glTF ({}); export it again", cited(*fault));
    }
}

void check_extensions(const tinygltf::Model& json, Loading& loading) {
    const auto unsupported = [](const std::string& name) {
        return std::ranges::find(supported_extensions, name) == supported_extensions.end();
    };
    std::string names;
    for (const std::string& name : json.extensionsRequired) {
        if (unsupported(name)) {
            names += (names.empty() ? "" : " and ") + cited(name);
        }
    }
    if (!names.empty()) {
        fail("it requires the unsupported extension {}; export it without that", names);
    }
    // Most files have some refinement of their materials, which no console could show.
    for (const std::string& name : json.extensionsUsed) {
        if (unsupported(name) && !name.starts_with("KHR_materials_")) {
            loading.warn(fmt::format("the optional extension {} is ignored", cited(name)));
        }
    }
}

std::string percent_decoded(std::string_view uri) {
    std::string text;
    for (std::size_t at = 0; at < uri.size(); ++at) {
        const char* digits = uri.data() + at + 1;
        auto code = static_cast<unsigned char>(uri[at]);
        if (unsigned char escaped = 0; code == '%' && at + 2 < uri.size() &&
                                       std::from_chars(digits, digits + 2, escaped, 16).ptr == digits + 2) {
            code = escaped;
            at += 2;
        }
        text += static_cast<char>(code);
    }
    return text;
}

bool is_data_uri(std::string_view uri) {
    return lower_case(uri.substr(0, 5)) == "data:";
}

std::vector<unsigned char> decode_data_uri(std::string_view uri) {
    const std::size_t comma = std::min(uri.find(','), uri.size());
    std::vector<unsigned char> bytes;
    std::string media_type;
    // tinygltf knows only a few media types, and the type does not matter.
    if (!uri.substr(0, comma).ends_with(";base64") ||
        !tinygltf::DecodeDataURI(
            &bytes, media_type, std::string("data:application/octet-stream;base64").append(uri.substr(comma)),
            0, false)) {
        fail("a data URI is not in base64; export it again");
    }
    return bytes;
}

}  // namespace

const tinygltf::Value& member(const tinygltf::Value& object, const char* name) {
    return object.IsObject() ? object.Get(name) : null_value;
}

const tinygltf::Value& member(const tinygltf::ExtensionMap& extensions, const char* name) {
    const auto found = extensions.find(name);
    return found != extensions.end() ? found->second : null_value;
}

Document::Document(Bytes file, Loading& loading) : loading_(&loading) {
    const GlbChunks chunks = as_text(file).starts_with("glTF") ? split_glb(file) : GlbChunks{file};
    const SplitJson split = split_json(std::string(checked_text(chunks.json)));

    // A version or an extension explains whatever else fails to parse.
    const std::optional<std::string> fault = parse_json(split.scene, json_);
    if (!json_.asset.version.starts_with('2')) {
        fail("it is glTF version {}; export it as glTF 2.0", cited(json_.asset.version));
    }
    check_extensions(json_, loading);
    check_parsed(fault);

    tinygltf::Model resources;
    check_parsed(parse_json(split.resources, resources));
    auto& lists = resources.extras.Get<tinygltf::Value::Object>();
    for (const tinygltf::Value& buffer : lists["buffers"].Get<tinygltf::Value::Array>()) {
        buffers_.push_back(read_buffer(buffer, buffers_.empty() ? chunks.binary : Bytes{}));
    }
    images_ = std::move(lists["images"].Get<tinygltf::Value::Array>());
}

Bytes Document::view(int index) const {
    const tinygltf::BufferView& range = listed(json_.bufferViews, index, "buffer view");
    const Bytes buffer = listed(buffers_, range.buffer, "buffer");
    if (range.byteOffset > buffer.size() || range.byteLength > buffer.size() - range.byteOffset) {
        fail("buffer view {} has {} bytes from byte {}, but its buffer holds {}; export it again", index,
             range.byteLength, range.byteOffset, buffer.size());
    }
    return buffer.subspan(range.byteOffset, range.byteLength);
}

std::optional<EncodedImage> Document::image(int index) const {
    std::string name = fmt::format("image {}", index);
    try {
        const tinygltf::Value& description = listed(images_, index, "image");
        const auto& uri = member(description, "uri").Get<std::string>();
        if (const auto& given = member(description, "name").Get<std::string>(); !given.empty()) {
            name = given;
        }
        if (uri.empty()) {
            return EncodedImage{name, view(integer_or(member(description, "bufferView"), -1))};
        }
        name = is_data_uri(uri) ? name : percent_decoded(uri);
        if (const std::optional<Bytes> bytes = read_uri(uri)) {
            return EncodedImage{name, *bytes};
        }
        loading_->warn_of_texture(name, missing_file);
    } catch (const Error& error) {
        loading_->warn_of_texture(name, fmt::format("is left out: {}", error.what()));
    }
    return std::nullopt;
}

Bytes Document::read_buffer(const tinygltf::Value& buffer, Bytes binary_chunk) const {
    const auto& uri = member(buffer, "uri").Get<std::string>();
    const std::optional<Bytes> bytes = uri.empty() ? binary_chunk : read_uri(uri);
    const std::string name =
        uri.empty() || is_data_uri(uri) ? std::to_string(buffers_.size()) : cited(percent_decoded(uri));
    if (!bytes) {
        fail("the buffer {} {}", name, missing_file);
    }
    const int length = integer_or(member(buffer, "byteLength"), -1);
    if (length < 0 || static_cast<std::size_t>(length) > bytes->size()) {
        fail("the buffer {} holds {} bytes, fewer than its byteLength; export it again", name, bytes->size());
    }
    return bytes->first(length);
}

std::optional<Bytes> Document::read_uri(const std::string& uri) const {
    if (is_data_uri(uri)) {
        return loading_->keep(decode_data_uri(uri));
    }
    // Not every exporter escapes a "%" in a name.
    for (const std::string& name : {percent_decoded(uri), uri}) {
        if (const auto path = find_file(loading_->folder(), name)) {
            return loading_->read(*path);
        }
    }
    return std::nullopt;
}

}  // namespace rr::assets
