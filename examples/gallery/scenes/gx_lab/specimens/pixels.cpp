// Specimens of what becomes of a pixel: in the TEV, the alpha test, fog, the depth test and the blender.

#include <retroraster/kit/noise.hpp>

#include "scenes/gx_lab/specimens/specimens.hpp"

namespace gallery::lab {
namespace {

/// Two stages colour and light the skin. Four more cut rings from one grey texture, by comparing it with
/// konst alphas that pulse.
class Octopus final : public Specimen {
public:
    Octopus() {
        skin_.add_surface({20, 12}, [](vec2 at) {
            const vec3 round = on_sphere(at);
            return SurfacePoint{
                round * vec3(0.36F, 0.46F, 0.36F) * (1 + 0.2F * round.y * (1 - round.y * round.y)) +
                    vec3(0, 0.32F, -0.06F * round.y),
                white};
        });
        constexpr int arms = 8;
        for (int arm = 0; arm < arms; ++arm) {
            const vec3 way = heading(ratio(2 * arm + 1, 2 * arms));
            const float drop = 0.16F + 0.13F * static_cast<float>(arm * 3 % 4);
            skin_.add_tube({6, 16}, [&](float along) {
                const vec2 curl = around(along * (0.45F + along) - 0.5F) * 0.27F * (1 - 0.8F * along * along);
                const float ease = along * (2 - along);
                return Section{
                    way * (0.38F + curl.x + (0.42F - drop * 0.35F) * ease) + upwards * (curl.y - drop * ease),
                    0.125F - 0.11F * along, white};
            });
        }
        for (const float side : {-1.0F, 1.0F}) {
            eyes_.add_ellipsoid({side * 0.16F, 0.15F, 0.26F}, vec3(0.115F), cream, 10);
            eyes_.add_ellipsoid({side * 0.155F, 0.17F, 0.35F}, {0.055F, 0.065F, 0.04F}, ink, 8);
        }
    }

    void draw(Stage& stage) override {
        gx::Context& gpu = stage.gpu;
        stage.orbit(0.05F, 0.06F * wave(stage.time / 10));
        const float pulse = wave(stage.time / 3);
        stage.place(moved(upwards * 0.03F * pulse) * scaled({1 - 0.03F * pulse, 1 + 0.03F * pulse, 1}));
        stage.light(hex(0x806078), {gx::Light::directional({-0.5F, 0.7F, 0.7F}, to_rgba8(cream * 0.8F)),
                                    gx::Light::directional({1, -0.3F, -0.2F}, to_rgba8(teal))});
        stage.draw(eyes_);

        gpu.load_texture_matrix({{{0.75F, 0, 0, 0.1F}, {0, 0.7F, -0.3F, 0}}}, gx::texture_slot(0));
        gpu.load_texture_matrix({{{0.2F, 0, 0, 0}, {0, 0.3F, 0, math::fract(stage.time / 12)}}},
                                gx::texture_slot(1));
        gpu.set_texgens({{.source = gx::TexGenSource::position, .matrix = gx::texture_slot(0)},
                         {.source = gx::TexGenSource::position, .matrix = gx::texture_slot(1)}});
        gpu.set_texture(0, distances_, tiling);
        gpu.set_tev_color(gx::TevRegister::reg0, to_rgba8(gold));
        gpu.set_tev_color(gx::TevRegister::reg1, to_rgba8(coral));
        const float ring = 0.34F + 0.07F * wave(stage.time / 2);
        gpu.set_konst(0, to_rgba8(plum, ring + 0.07F));
        gpu.set_konst(1, to_rgba8(aqua, ring));
        gpu.set_konst(2, to_rgba8(coral, ring - 0.11F));

        constexpr gx::AlphaCombiner within{
            .a = Alpha::konst, .b = Alpha::texture, .c = Alpha::raster, .op = gx::TevOp::each_greater};
        constexpr gx::ColorCombiner fill{.a = Color::previous, .b = Color::konst, .c = Color::previous_alpha};
        using enum gx::Konst;
        gpu.set_tev(
            {{.color = {.a = Color::reg0, .b = Color::reg1, .c = Color::texture},
              .texture = 0,
              .texcoord = 1},
             {.color = {.b = Color::previous, .c = Color::raster}},
             {.color = {.d = Color::previous}, .alpha = within, .texture = 0, .alpha_konst = k0_alpha},
             {.color = fill, .alpha = within, .color_konst = k0, .alpha_konst = k1_alpha},
             {.color = fill, .alpha = within, .color_konst = k1, .alpha_konst = k2_alpha},
             {.color = fill, .color_konst = k2}});
        stage.draw(skin_);
    }

private:
    Mesh skin_;
    Mesh eyes_;
    gx::Texture distances_ = paint_intensity(
        128, [](vec2 at) { return rr::Noise{61, {6, 6}}.cell(at.x * 3 + 3, at.y * 3 + 3).nearest * 1.4F; });
};

/// Cards that the alpha test cuts into fronds, rank behind rank in fog.
class Kelp final : public Specimen {
public:
    void draw(Stage& stage) override {
        gx::Context& gpu = stage.gpu;
        if (stage.settings.on("fog")) {
            gpu.set(gx::Fog::between(gx::FogCurve::exp, 3.7F, 19, to_rgb8(teal), gpu.state().projection));
        }
        if (stage.settings.on("alpha-test")) {
            gpu.set(cut_out);
        }
        gpu.set(gx::Cull::none);
        gpu.set_texgens({{}});
        gpu.set_texture(0, frond_);
        gpu.set_tev({gx::TevStage::replace()});
        constexpr std::array<vec2, 11> roots{{{-0.55F, 0.3F},
                                              {0.62F, -0.3F},
                                              {0.05F, -1.3F},
                                              {-1.3F, -1.8F},
                                              {1.4F, -2.4F},
                                              {-0.5F, -3},
                                              {0.65F, -3.8F},
                                              {-1.5F, -4.6F},
                                              {-0.1F, -5.5F},
                                              {1.7F, -6},
                                              {-1, -7}}};
        const float slide = 0.25F * wave(stage.time / 14) + 0.5F * wave(stage.turn.x);
        for (const vec2 root : roots) {
            const float height = 2.1F - root.y * 0.42F;
            gpu.begin(gx::Primitive::triangle_strip);
            for (int joint = 0; joint <= joints; ++joint) {
                const float up = ratio(joint, joints);
                const float x = root.x + slide + 0.13F * up * wave(stage.time / 5 - up * 0.9F + root.y);
                for (const float side : {0.0F, 1.0F}) {
                    gpu.position({x + (side - 0.5F) * 0.9F, height * (up - 0.56F), root.y})
                        .texcoord({side, 1 - up});
                }
            }
            gpu.end();
        }
    }

private:
    static constexpr int joints = 8;

    static vec4 frond(vec2 at) {
        at.y *= 2.4F;
        vec4 texel(glm::mix(coral, gold, 0.4F),
                   inside(std::max(std::abs(at.x) - 0.035F, at.y - 1.6F), 0.03F));
        constexpr int blades = 14;
        for (int blade = 0; blade < blades; ++blade) {
            const float rise = ratio(blade, blades - 1);
            const vec2 from{blade % 2 == 0 ? at.x : -at.x, at.y + 2.4F - 3.9F * rise};
            const vec2 axis = around(0.13F + 0.09F * rise * rise * rise);
            const float along = glm::dot(from, axis) / (1.3F - 0.42F * rise);
            const float across = from.y * axis.x - from.x * axis.y - 0.07F * wave(along);
            if (along > 0 && along < 1) {
                const float cover = inside(std::abs(across) - 0.17F * wave(along / 2), 0.03F);
                const vec3 color = gradient({0xD85838, 0xF5B841, 0xFBE8B0}, along * 0.7F + rise * 0.2F) *
                                   (across > 0 ? 1 : 0.8F);
                texel = cover > texel.w ? vec4(color, cover) : texel;
            }
        }
        return texel;
    }

    gx::Texture frond_{paint({128, 256}, frond), {.format = gx::TextureFormat::rgb5a3, .mipmaps = true}};
};

/// Flat sprites that cut into each other as spheres would, since a second texture adds to their depth.
class Roe final : public Specimen {
public:
    void draw(Stage& stage) override {
        gx::Context& gpu = stage.gpu;
        // A 16-bit texel then spans one radius of the 24 bits of depth.
        stage.flatten(radius * 256);
        stage.orbit(0.06F, stage.time / 18);
        const mat4 spin = moved(outwards * Stage::eye_distance) * stage.view();
        stage.face();
        gpu.set(cut_out);
        if (stage.settings.on("z-textures")) {
            gpu.set(gx::ZTexture{.op = gx::ZTexture::Op::add, .format = gx::ZTexture::Format::z16});
        }
        gpu.set_texgens({{}});
        gpu.set_texture(0, shading_);
        gpu.set_texture(1, depths_);
        // Red is the shade, and green the shine.
        gpu.set_tev({{.color = {.a = Color::konst, .b = Color::raster, .c = Color::texture},
                      .texture = 0,
                      .color_konst = gx::Konst::k0,
                      .texture_swap = 1},
                     {.color = {.a = Color::previous, .b = Color::one, .c = Color::texture},
                      .alpha = {.d = Alpha::texture},
                      .texture = 0,
                      .texture_swap = 2},
                     {.color = {.d = Color::previous}, .alpha = {.d = Alpha::previous}, .texture = 1}});
        gpu.set_konst(0, to_rgba8(plum * 0.8F));
        stage.card({}, vec2(radius), to_rgba8(cream));
        constexpr int eggs = 14;
        for (int egg = 0; egg < eggs; ++egg) {
            const vec3 way = scattered(egg, eggs);
            const vec3 center = spin * vec4(way * (0.43F + 0.13F * wave(stage.time / 4 + ratio(egg, 7))), 1);
            stage.card(center, vec2(radius), to_rgba8(std::array{coral, gold, coral, aqua}[egg % 4]));
        }
    }

private:
    static constexpr float radius = 0.34F;

    gx::Texture shading_{paint({64, 64}, [](vec2 at) {
        const float lit = glm::dot(sphere_normal(at), {-0.45F, 0.55F, 0.7F});
        const float bounce = math::smoothstep(0.5F, 1, glm::dot(at, {0.6F, -0.8F}));
        return vec4(0.25F + 0.9F * std::max(lit, 0.0F) + 0.5F * bounce,
                    math::smoothstep(0.93F, 0.99F, lit) * 0.9F, 0, inside(glm::length(at) - 0.98F, 0.03F));
    })};
    gx::Texture depths_{paint({64, 64}, [](vec2 at) { return vec4(0, 0, 0, 1 - sphere_normal(at).z); }),
                        {.format = gx::TextureFormat::ia8, .alpha_is_opacity = false}};
};

/// Three glass wheels: one adds to what is behind it, one subtracts, and one flips its bits.
class Diatoms final : public Specimen {
public:
    void draw(Stage& stage) override {
        gx::Context& gpu = stage.gpu;
        gpu.set(gx::ZMode{.write = false});
        gpu.set_texgens({{}});
        gpu.set_tev({gx::TevStage::modulate()});
        const auto wheel = [&](int index, vec3 color) {
            const float place = 0.25F + ratio(index, 3) + stage.time / 50 + stage.turn.x;
            gpu.set_texture(0, wheels_[index]);
            stage.place(moved(vec3(around(place) * 0.45F, 0)) *
                        turned(outwards, stage.time / (index == 1 ? 30.0F : -24.0F)));
            stage.card({}, vec2(0.5F), to_rgba8(color));
        };
        {
            // First, since flipped bits give a chosen colour only over the plain ground.
            const gx::ScopedState restore(gpu);
            gpu.set(gx::BlendMode{.op = gx::BlendOp::logic, .logic = gx::LogicOp::bit_xor});
            gpu.set(gx::WriteMode{.alpha = false, .dither = false});
            gpu.set(cut_out);
            gpu.set_tev({stencil});
            wheel(2, hex(0xF03428));
        }
        gpu.set(gx::BlendMode{.op = gx::BlendOp::subtract});
        wheel(1, hex(0x584828));
        gpu.set(additive);
        wheel(0, hex(0xE07810));
    }

private:
    static gx::Texture paint_wheel(float spokes) {
        return paint_intensity(256, [=](vec2 at) {
            const float distance = glm::length(at);
            const float sector = math::atan2(at.y, at.x) / full_turn * spokes;
            const auto pore = [&](float ring, float offset, vec2 radii) {
                const float across = (math::fract(sector + offset) - 0.5F) * distance * full_turn / spokes;
                return (glm::length(vec2(across, distance - ring) / radii) - 1) * radii.x;
            };
            const float gap = 1 / spokes;
            const float holes = std::min({pore(0.5F, 0, {gap, 0.22F}), pore(0.77F, 0.5F, vec2(gap * 1.05F)),
                                          std::abs(distance - 0.16F) - 0.04F});
            return inside(std::max(distance - 0.92F - 0.06F * std::abs(wave(sector / 2 + 0.25F)), -holes),
                          0.012F);
        });
    }

    std::array<gx::Texture, 3> wheels_{paint_wheel(12), paint_wheel(9), paint_wheel(10)};
};

}  // namespace

std::unique_ptr<Specimen> make_octopus() {
    return std::make_unique<Octopus>();
}

std::unique_ptr<Specimen> make_kelp() {
    return std::make_unique<Kelp>();
}

std::unique_ptr<Specimen> make_roe() {
    return std::make_unique<Roe>();
}

std::unique_ptr<Specimen> make_diatoms() {
    return std::make_unique<Diatoms>();
}

}  // namespace gallery::lab
