#include "classic/sea/height_field.hpp"

#include <retroraster/kit/colors.hpp>

namespace rr::fx {
namespace {

constexpr std::uint8_t still_water_level = 128;

}  // namespace

HeightField::HeightField(int side)
    : side_(side), context_({.efb_size = {side, side}, .execution = {.threads = 1}}) {
    const auto size = static_cast<float>(side);
    context_.set(gx::Projection::orthographic(0, size, 0, size, 0, 1));
    context_.set(gx::ZMode{.test = false});
    context_.set_texture(0, make_bump());
    context_.set_texgens({gx::TexGen{}});
    context_.set_tev({gx::TevStage::modulate()});
}

void HeightField::draw(std::span<const WaveParticle> bumps, glm::vec2 low, glm::vec2 high, float range) {
    step_ = range / still_water_level;
    const glm::vec2 texels_per_metre = static_cast<float>(side_ - 1) / (high - low);
    corners_.reserve(4 * bumps.size());
    uvs_.reserve(4 * bumps.size());
    colors_.reserve(4 * bumps.size());
    context_.clear({.color = {still_water_level, still_water_level, still_water_level, 255}});
    for (const float sign : {1.0F, -1.0F}) {
        corners_.clear();
        uvs_.clear();
        colors_.clear();
        for (const WaveParticle& bump : bumps) {
            if (bump.height * sign <= 0) {
                continue;
            }
            const Rgba8 color = to_rgba8(glm::vec4(bump.height * sign / step_ / 255));
            for (const glm::vec2 uv : {glm::vec2{0, 0}, {1, 0}, {1, 1}, {0, 1}}) {
                const glm::vec2 corner =
                    (bump.position - low + (uv * 2.0F - 1.0F) * bump.radius) * texels_per_metre + 0.5F;
                corners_.push_back({corner.x, corner.y, -0.5F});
                uvs_.push_back({uv.x, uv.y});
                colors_.push_back(color);
            }
        }
        if (!corners_.empty()) {
            context_.set(gx::BlendMode{sign > 0 ? gx::BlendOp::blend : gx::BlendOp::subtract,
                                       gx::BlendFactor::one, gx::BlendFactor::one});
            context_.draw(gx::Primitive::quads,
                          {.positions = corners_, .colors = {colors_}, .texcoords = {uvs_}});
        }
    }
    context_.copy_to_texture(texture_, {.format = gx::CopyFormat::r8});
    texels_ = texture_.data().bytes;
}

float HeightField::height(int x, int y) const {
    constexpr Size tile = gx::tile_size(gx::TextureFormat::i8);
    const int in_row = (x / tile.width * tile.height + y % tile.height) * tile.width + x % tile.width;
    const std::size_t row =
        gx::tile_row_bytes(gx::TextureFormat::i8, side_) * static_cast<std::size_t>(y / tile.height);
    return static_cast<float>(std::to_integer<int>(texels_[row + static_cast<std::size_t>(in_row)]) -
                              still_water_level) *
           step_;
}

}  // namespace rr::fx
