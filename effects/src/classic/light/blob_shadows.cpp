#include <retroraster/classic/blob_shadows.hpp>

#include <algorithm>
#include <array>

#include <glm/geometric.hpp>

#include <retroraster/checks.hpp>
#include <retroraster/kit/colors.hpp>

#include "classic/light/glow.hpp"
#include "classic/light/volume_mark.hpp"

namespace rr::fx {
namespace {

/// It falls evenly through a half at the rim, so a threshold gives a round edge however close the eye is.
gx::Texture make_blob_disc() {
    constexpr int side = 64;
    constexpr float middle = side / 2.0F;
    Image<Rgba8> image({side, side});
    for (int y = 0; y < side; ++y) {
        for (int x = 0; x < side; ++x) {
            const float inside = middle - 1 - glm::length(glm::vec2(x, y) + 0.5F - middle);
            image(x, y) = to_rgba8(glm::vec4(glm::vec3(0.5F + inside / 8), 1));
        }
    }
    return gx::Texture(image, {.format = gx::TextureFormat::i8});
}

/// Makes later draws black, with this alpha within the disc and none outside it.
void use_blob_disc(const Brush& brush, std::uint8_t alpha) {
    using enum gx::AlphaInput;
    brush->set_texgens({gx::TexGen{}});
    brush->set_tev({{.color = {},
                     .alpha = {.a = texture, .b = konst, .c = reg0, .op = gx::TevOp::each_greater},
                     .texture = 0,
                     .alpha_konst = gx::Konst::half}});
    brush->set_tev_color(gx::TevRegister::reg0, {0, 0, 0, alpha});
}

/// The square that the disc fills, about the blob's point.
void draw_blob_quad(const Brush& brush, const Blob& blob) {
    static constexpr std::array<gx::Vec2, 4> uvs{{{0, 0}, {1, 0}, {1, 1}, {0, 1}}};
    const glm::vec3 level = direction_or(glm::cross(blob.normal, {0, 1, 0}), {1, 0, 0}) * blob.radius;
    const glm::vec3 uphill = glm::cross(level, blob.normal);
    const std::array corners{to_gx(-level - uphill), to_gx(level - uphill), to_gx(level + uphill),
                             to_gx(uphill - level)};
    brush->set(gx::Cull::none);
    brush->draw(gx::Primitive::quads, {.positions = corners, .texcoords = {uvs}});
}

void draw_boxed_blob(const Brush& brush, const Canvas& canvas, const Blob& blob, float thickness,
                     std::uint8_t level) {
    using enum SidePass::Side;
    const float rise = blob.radius * glm::length(glm::vec2(blob.normal.x, blob.normal.z));
    const glm::vec3 half{blob.radius, thickness + rise, blob.radius};
    const Solid cube = solid_cube();
    std::array<glm::vec3, 8> corners;
    std::ranges::transform(cube.positions, corners.begin(), [&](glm::vec3 corner) { return corner * half; });
    const Solid box{corners, cube.indices};

    brush.use_world(Transform{.position = blob.ground}.matrix());
    use_flat_color(brush, {0, 0, 0, level});
    brush->set(gx::WriteMode{.color = false});
    draw_side(brush, box, {front, gx::Compare::less_equal});
    draw_side(brush, box, {back, gx::Compare::less_equal, subtracting_blend});

    use_blob_disc(brush, 255);
    brush->set(gx::ZMode{.test = false});
    brush->set(gx::BlendMode{gx::BlendOp::blend, gx::BlendFactor::zero, gx::BlendFactor::source_alpha});
    draw_blob_quad(brush, blob);

    use_flat_color(brush, {});
    spend_marks(brush, canvas);
    brush->set(blend_by_mark);
    draw_blob_quad(brush, blob);

    clear_marks(brush, box);
}

void draw_sunken_blob(const Brush& brush, const View& view, const Blob& blob, float thickness,
                      std::uint8_t level) {
    // It grows as it goes back, and so covers the same pixels.
    const glm::vec3 sight = blob.ground - view.eye();
    const float growth =
        view.orthographic() ? 0 : thickness / std::max(glm::length(sight), view.near_depth());
    const glm::vec3 back = view.orthographic() ? view.forward() * thickness : sight * growth;
    brush.use_world(Transform{.position = blob.ground + back, .scale = glm::vec3(1 + growth)}.matrix());
    use_blob_disc(brush, level);
    brush->set(gx::ZMode{.compare = gx::Compare::greater, .write = false});
    brush->set(gx::BlendMode{gx::BlendOp::blend});
    draw_blob_quad(brush, blob);
}

}  // namespace

BlobShadows::BlobShadows(const BlobShadowsDescription& description) : disc_(make_blob_disc()) {
    set(description);
}

void BlobShadows::set(const BlobShadowsDescription& description) {
    require_within("BlobShadowsDescription::darkness", description.darkness, 0, 1);
    require_positive("BlobShadowsDescription::fade_height", description.fade_height);
    require_positive("BlobShadowsDescription::thickness", description.thickness);
    description_ = description;
}

void BlobShadows::update(std::span<const Blob> blobs) {
    require_within("the number of blobs", static_cast<double>(blobs.size()), 0, max_blob_shadows);
    for (const Blob& blob : blobs) {
        require_finite("Blob::ground", blob.ground);
        require_not_negative("Blob::radius", blob.radius);
        require_finite("Blob::normal", blob.normal);
        require_finite("Blob::height", blob.height);
    }
    blobs_.assign(blobs.begin(), blobs.end());
    for (Blob& blob : blobs_) {
        blob.normal = direction_or(blob.normal, {0, 1, 0});
    }
}

void BlobShadows::draw(const Canvas& canvas) const {
    const bool boxed = description_.form == BlobShadowsDescription::Form::game;
    if (boxed) {
        require_alpha_to_mark(canvas.renderer, "blob shadows in the game's form");
    }
    const Brush brush(canvas);
    brush->set_texture(0, disc_);
    for (const Blob& blob : blobs_) {
        const float nearness = 1 - std::max(blob.height, 0.0F) / description_.fade_height;
        const std::uint8_t level =
            mark_level(description_.darkness * nearness * share_through_fog(canvas, blob.ground));
        if (level == 0 || !canvas.view.sees(blob.ground, blob.radius)) {
            continue;
        }
        if (boxed) {
            draw_boxed_blob(brush, canvas, blob, description_.thickness, level);
        } else {
            draw_sunken_blob(brush, canvas.view, blob, description_.thickness, level);
        }
    }
}

}  // namespace rr::fx
