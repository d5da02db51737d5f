#include "support/model_files.hpp"

#include <fmt/format.h>
#include <openssl/evp.h>

#include <retroraster/assets/png.hpp>
#include <retroraster/core/file.hpp>

namespace rr::test {
namespace {

void append_object(std::string& list, std::string_view members) {
    list += fmt::format("{}{{{}}}", list.empty() ? "" : ",\n", members);
}

void pad_to_word(std::string& bytes, char filler) {
    bytes.resize((bytes.size() + 3) / 4 * 4, filler);
}

std::string glb_word(std::size_t value) {
    return packed({static_cast<std::uint32_t>(value)});
}

}  // namespace

std::filesystem::path ModelFolder::write(const std::filesystem::path& name, std::string_view bytes) {
    std::filesystem::path file = folder_ / name;
    std::filesystem::create_directories(file.parent_path());
    write_file(file, std::as_bytes(std::span(bytes)));
    return file;
}

std::filesystem::path ModelFolder::write_png(const std::filesystem::path& name,
                                             std::initializer_list<Rgba8> texels) {
    return write(name, png_bytes(texels));
}

Model ModelFolder::load(const std::filesystem::path& name, std::string_view bytes) {
    return load_model(write(name, bytes));
}

int GltfText::view(std::string_view bytes, std::string_view more) {
    append_object(views_, fmt::format("'buffer':0,'byteOffset':{},'byteLength':{}{}{}", buffer_.size(),
                                      bytes.size(), more.empty() ? "" : ",", more));
    buffer_ += bytes;
    pad_to_word(buffer_, '\0');
    return view_count_++;
}

void GltfText::accessor(std::string_view bytes, int component_type, std::string_view rest) {
    accessor(fmt::format("'bufferView':{},'componentType':{},{}", view(bytes), component_type, rest));
}

void GltfText::floats(std::initializer_list<float> numbers, std::string_view type, int count) {
    accessor(packed(numbers), 5126, fmt::format("'type':'{}','count':{}", type, count));
}

void GltfText::accessor(std::string_view members) {
    append_object(accessors_, members);
}

std::string GltfText::json(std::string_view members, std::string_view uri) const {
    return with_buffer(
        members,
        fmt::format(",'uri':'{}'", uri.empty() ? data_uri("application/octet-stream", buffer_) : uri));
}

std::string GltfText::glb(std::string_view members) const {
    std::string text = with_buffer(members, "");
    pad_to_word(text, ' ');
    const std::string chunks =
        glb_word(text.size()) + "JSON" + text + glb_word(buffer_.size()) + std::string("BIN\0", 4) + buffer_;
    return "glTF" + glb_word(2) + glb_word(12 + chunks.size()) + chunks;
}

std::string GltfText::with_buffer(std::string_view members, std::string_view buffer_members) const {
    return replaced(fmt::format("{{'asset':{{'version':'2.0'}},\n'buffers':[\n{{'byteLength':{}{}}}],\n"
                                "'bufferViews':[{}],\n'accessors':[{}],\n{}}}\n",
                                buffer_.size(), buffer_members, views_, accessors_, members),
                    "'", "\"");
}

GltfText gltf_triangle() {
    GltfText gltf;
    gltf.floats({0, 0, 0, 1, 0, 0, 0, 1, 0}, "VEC3", 3);
    return gltf;
}

std::string data_uri(std::string_view media_type, std::string_view bytes) {
    std::string digits(bytes.size() * 2 + 4, '\0');
    digits.resize(EVP_EncodeBlock(reinterpret_cast<unsigned char*>(digits.data()),
                                  reinterpret_cast<const unsigned char*>(bytes.data()),
                                  static_cast<int>(bytes.size())));
    return fmt::format("data:{};base64,{}", media_type, digits);
}

std::string png_bytes(std::initializer_list<Rgba8> texels) {
    const std::vector<std::byte> bytes =
        encode_png(ImageView<const Rgba8>(texels.begin(), {static_cast<int>(texels.size()), 1}));
    return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

std::string replaced(std::string text, std::string_view from, std::string_view to) {
    for (auto at = text.find(from); at != std::string::npos; at = text.find(from, at + to.size())) {
        text.replace(at, from.size(), to);
    }
    return text;
}

}  // namespace rr::test
