#include <retroraster/assets/image_file.hpp>

#include <retroraster/psx/tim.hpp>

#include "assets/image_size.hpp"
#include "assets/stb_decoder.hpp"

namespace rr {
namespace {

constexpr std::string_view image_kinds = "PNG, JPEG or TIM";

bool holds_tim(assets::Bytes bytes) {
    return assets::as_text(bytes).starts_with(std::string_view("\x10\0\0\0", 4));
}

psx::Tim parse_tim(assets::Bytes bytes) {
    psx::Tim tim = psx::Tim::parse(bytes);
    assets::check_sides(tim.size(), "TIM");
    return tim;
}

}  // namespace

Size assets::image_size(Bytes bytes) {
    return holds_tim(bytes) ? parse_tim(bytes).size() : stb_size(bytes, image_kinds);
}

Image<Rgba8> decode_image(std::span<const std::byte> bytes) {
    return holds_tim(bytes) ? parse_tim(bytes).to_rgba() : assets::stb_decode(bytes, image_kinds);
}

Image<Rgba8> load_image(const std::filesystem::path& path) {
    return assets::decode_file(path, decode_image);
}

Texture load_texture(const std::filesystem::path& path) {
    return Texture(load_image(path), path_text(path.filename()));
}

}  // namespace rr
