#include "gx_emu/painter.hpp"

#include <cmath>

#include "gx_emu/shadings.hpp"

namespace rr::bench {
namespace {

/// With y down, which makes the scenes' front faces clockwise.
gx::Projection scene_projection() {
    using look::near_z;
    gx::Projection projection =
        gx::Projection::frustum(near_z, -near_z, -near_z, near_z, near_z, look::far_z);
    projection.scale.y = -projection.scale.y;
    return projection;
}

Rgb8 grey(float brightness) {
    const auto level = static_cast<std::uint8_t>(std::lround(brightness * 255));
    return {level, level, level};
}

gx::BlendMode blend_mode_of(Blending blending) {
    using enum gx::BlendFactor;
    switch (blending) {
    case Blending::translucent:
        return {gx::BlendOp::blend, source_alpha, inverse_source_alpha};
    case Blending::volume_back:
        return {gx::BlendOp::blend, one, one};
    case Blending::volume_front:
        return {gx::BlendOp::subtract};
    case Blending::volume_light:
        return {gx::BlendOp::blend, destination_alpha, one};
    default:
        return {};
    }
}

void set_blending(gx::Context& context, Blending blending) {
    const bool marks = marks_volume(blending);
    context.set(blend_mode_of(blending));
    context.set(gx::WriteMode{.color = !marks});
    context.set(gx::ZMode{.compare = marks ? gx::Compare::greater : gx::Compare::less_equal,
                          .write = blending == Blending::opaque});
    context.set(blending == Blending::volume_back ? gx::Cull::front : gx::Cull::back);
}

}  // namespace

gx::Vertices arrays_of(const Scene& scene, const SceneDraw& draw) {
    const std::span<const SceneVertex> source = scene.vertices_of(draw);
    gx::Vertices vertices{.positions = {source, &SceneVertex::position}};
    vertices.colors[0] = {source, &SceneVertex::color};
    if (draw.surface.lit) {
        vertices.normals = {source, &SceneVertex::normal};
    }
    for (int index = 0; index < uv_count(draw.surface.shading); ++index) {
        vertices.texcoords[index] = {source, index == 0 ? &SceneVertex::uv0 : &SceneVertex::uv1};
    }
    return vertices;
}

void submit_arrays(gx::Context& context, const Scene& scene, const SceneDraw& draw) {
    context.draw(scene.primitive, arrays_of(scene, draw), scene.indices_of(draw));
}

void submit_immediate(gx::Context& context, const Scene& scene, const SceneDraw& draw) {
    const std::span<const SceneVertex> source = scene.vertices_of(draw);
    const int uvs = uv_count(draw.surface.shading);
    context.begin(scene.primitive);
    for (const std::uint32_t corner : scene.indices_of(draw)) {
        const SceneVertex& vertex = source[corner];
        context.position(vertex.position).color(vertex.color);
        if (draw.surface.lit) {
            context.normal(vertex.normal);
        }
        for (int index = 0; index < uvs; ++index) {
            context.texcoord(index == 0 ? vertex.uv0 : vertex.uv1, index);
        }
    }
    context.end();
}

gx::EncodedTexture encode_levels(const MipChain& levels) {
    gx::EncodedTexture texture{{.size = levels.front().size(), .levels = static_cast<int>(levels.size())}};
    for (const Image<Rgba8>& level : levels) {
        const gx::EncodedTexture encoded = gx::encode_texture(level, {.alpha_is_opacity = false});
        texture.bytes.insert(texture.bytes.end(), encoded.bytes.begin(), encoded.bytes.end());
    }
    return texture;
}

Painter::Painter(const Scene& scene, Submit submit)
    : scene_(&scene),
      submit_(submit),
      projection_(scene_projection()),
      fog_(gx::Fog::between(gx::FogCurve::linear, look::fog_start, look::fog_end, look::fog_color,
                            projection_)) {
    for (const MipChain& levels : scene.textures) {
        const gx::EncodedTexture encoded = encode_levels(levels);
        textures_.emplace_back(encoded.data());
        if (scene.is_reel) {
            reel_.push_back(encoded);
        }
    }
}

void Painter::paint(gx::Context& context) {
    start_frame(context);
    const Surface* last = nullptr;
    for (const SceneDraw& draw : scene_->draws) {
        const Surface& surface = draw.surface;
        const auto changes = [&](auto part) { return last == nullptr || last->*part != surface.*part; };
        if (changes(&Surface::shading)) {
            set_shading(context, surface.shading);
        }
        if (changes(&Surface::blending)) {
            set_blending(context, surface.blending);
        }
        if (changes(&Surface::lit)) {
            context.set_color_control(
                0, {.lit = surface.lit, .lights = 1, .attenuation = gx::Attenuation::none});
        }
        if (changes(&Surface::alpha_tested)) {
            context.set(surface.alpha_tested ? gx::AlphaTest{gx::Compare::greater_equal, look::least_alpha}
                                             : gx::AlphaTest{});
        }
        for (int unit = 0; unit < texture_count(surface.shading); ++unit) {
            context.set_texture(unit, textures_[draw.textures[unit]], {gx::Wrap::repeat, gx::Wrap::repeat});
        }
        context.load_position_matrix(gx::identity);
        submit_(context, *scene_, draw);
        last = &surface;
    }
}

void Painter::start_frame(gx::Context& context) const {
    context.set(scene_->keeps_alpha ? gx::EfbFormat::rgba6 : gx::EfbFormat::rgb8);
    context.set(projection_);
    context.set(shading_constants());
    context.set_light(0,
                      gx::Light::directional(look::towards_light, Rgba8::from_rgb(grey(1 - look::ambient))));
    context.set_ambient_color(0, grey(look::ambient));
    context.clear({.color = look::background});
}

void Painter::set_shading(gx::Context& context, Shading shading) {
    static constexpr std::array texgens{gx::TexGen{}, gx::TexGen{.source = gx::TexGenSource::texcoord1}};
    context.set_texgens(std::span(texgens).first(uv_count(shading)));
    context.set(tev_for(shading));
    context.set(shading == Shading::four_stages ? fog_ : gx::Fog{});
    if (shading == Shading::refracted) {
        context.copy_to_texture(grabbed_);
        context.set_texture(grab_unit, grabbed_);
    }
}

}  // namespace rr::bench
