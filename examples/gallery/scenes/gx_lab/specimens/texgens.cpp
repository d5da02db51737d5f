// Specimens of generated texture coordinates: from the normal, from the position, and from a light.

#include <glm/mat3x3.hpp>

#include <retroraster/kit/noise.hpp>

#include "scenes/gx_lab/specimens/specimens.hpp"

namespace gallery::lab {
namespace {

/// The first matrix turns the normal towards the eye, and the second maps it on to a picture of a ball.
class Nautilus final : public Specimen {
public:
    Nautilus() {
        constexpr float whorls = 3;
        constexpr int chambers = 22;
        const auto path = [](float along) {
            const float turns = (along * (1.65F - 0.65F * along) - 1) * whorls;  // Finer where it is larger.
            const float size = math::exp2(turns * 1.15F);
            const float rib = wave(along * chambers + 0.25F);
            const vec2 center = around(turns - 0.25F) * 0.68F * size + vec2(0.02F, 0.14F);
            return Section{vec3(center, 0), size * (0.3F + 0.003F * rib),
                           glm::mix(white, hex(0xE89078), inside(rib + 0.9F, 0.2F))};
        };
        shell_.add_tube({12, 4 * chambers}, path);
        shell_.add_ellipsoid(path(1).center, {0.07F, 0.29F, 0.29F}, coral);
        shell_.add_ellipsoid(path(1).center + vec3(0.46F, 0.22F, 0), vec3(0.2F), white, 16);
        shell_.add_ellipsoid(path(0).center, vec3(0.08F), white, 8);
    }

    void draw(Stage& stage) override {
        gx::Context& gpu = stage.gpu;
        stage.orbit(0.03F * wave(stage.time / 11), 0.06F * wave(stage.time / 8 - 0.2F) - 0.04F);
        gpu.load_texture_matrix(to_gx(mat4(glm::mat3(stage.view()))), gx::texture_slot(0));
        gpu.load_post_matrix({{{0.49F, 0, 0, 0.5F}, {0, -0.49F, 0, 0.5F}, {0, 0, 0, 1}}}, gx::post_slot(0));
        gpu.set_texgens({{.type = gx::TexGenType::matrix3x4,
                          .source = gx::TexGenSource::normal,
                          .matrix = gx::texture_slot(0),
                          .normalize = true,
                          .post_matrix = gx::post_slot(0)}});
        gpu.set_texture(0, ball_);
        gpu.set_tev({gx::TevStage::modulate()});
        stage.draw(shell_);
    }

private:
    static vec4 polished_gold(vec2 at) {
        const vec3 normal = sphere_normal(at);
        const vec3 ray = 2 * normal.z * normal - outwards;
        const float height = ray.y - 0.3F * ray.x + 0.15F;
        vec3 color = glm::mix(gradient({0xF5B841, 0xFBD888, 0xE09830}, height),
                              gradient({0x38183C, 0xA84830, 0xE89838}, -height), inside(height, 0.12F));
        color = glm::mix(color, aqua, math::smoothstep(0.55F, 0.95F, glm::dot(at, {0.8F, -0.6F})));
        return {glm::mix(color, white, inside(glm::distance(at, {-0.36F, 0.42F}) - 0.2F, 0.14F)), 1};
    }

    Mesh shell_;
    gx::Texture ball_{paint({128, 128}, polished_gold), {.format = gx::TextureFormat::rgb565}};
};

/// Two projectors throw the same net of light over sand and starfish alike.
class Starfish final : public Specimen {
public:
    Starfish() {
        bed_.add_surface({40, 10}, [](vec2 at) {
            const float radius = (1 - at.y) * (3.2F - 2.2F * at.y);
            const vec3 level = heading(at.x) * radius;
            const float shade = math::smoothstep(-0.12F, 0.25F, radius - arm_length(at.x));
            return SurfacePoint{
                level + upwards * 0.04F * wave(level.x * 0.5F + level.z * 0.8F) * shade,
                glm::mix(ink, glm::mix(teal, aqua, 0.3F), shade * math::smoothstep(2.2F, 0.4F, radius))};
        });
        const auto skin = [](vec2 at) {
            const float height = wave(at.y / 4) * (0.1F + 0.14F * at.y);
            return heading(at.x) * arm_length(at.x) * (1 - at.y) + upwards * (0.03F + height);
        };
        bed_.add_surface({50, 5}, [&](vec2 at) {
            return SurfacePoint{skin(at),
                                glm::mix(glm::mix(coral, plum, 0.5F), coral, std::min(at.y * 4, 1.0F))};
        });
        for (int arm = 0; arm < arms; ++arm) {
            for (int knob = 1; knob < 6; ++knob) {
                const float inwards = ratio(knob, 6);
                bed_.add_knob(skin({ratio(arm, arms), inwards}), upwards * (0.025F + 0.028F * inwards),
                              cream);
            }
        }
    }

    void draw(Stage& stage) override {
        gx::Context& gpu = stage.gpu;
        stage.orbit(0.16F, stage.time / 90 + 0.05F);
        stage.light(white * 0.45F, {gx::Light::directional({-0.5F, 0.8F, 0.5F}, to_rgba8(cream * 0.7F))});
        gpu.set_texture(0, caustics_, tiling);
        gpu.set_texgens(
            {projector(stage, 0, vec2(0.04F, 0.025F)), projector(stage, 1, vec2(-0.03F, 0.035F))});
        gpu.set_konst(0, to_rgba8(glm::mix(aqua, cream, 0.6F) * 0.5F));
        gpu.set_konst(1, to_rgba8(aqua * 0.2F));
        const auto shine = [](std::uint8_t texcoord, Color under, gx::Konst tint) {
            return gx::TevStage{.color = {.b = Color::texture, .c = Color::konst, .d = under},
                                .texture = 0,
                                .texcoord = texcoord,
                                .color_konst = tint};
        };
        gpu.set_tev({shine(0, Color::raster, gx::Konst::k0), shine(1, Color::previous, gx::Konst::k1)});
        stage.draw(bed_);
    }

private:
    static constexpr int arms = 5;

    static float arm_length(float turns) {
        const float between = std::abs(wave(turns * arms / 2));
        return 0.86F / (1 + 1.75F * between * (0.6F + 0.4F * between));
    }

    /// It hangs above the origin and looks down, so q is the distance below it.
    static gx::TexGen projector(Stage& stage, int index, vec2 drift) {
        constexpr float height = 2.2F;
        const vec2 axis = around(0.1F + 0.17F * static_cast<float>(index)) * 0.95F;
        const vec2 slide = glm::fract(drift * stage.time);
        stage.gpu.load_texture_matrix({{{axis.x, -slide.x, axis.y, slide.x * height},
                                        {-axis.y, -slide.y, axis.x, slide.y * height},
                                        {0, -1, 0, height}}},
                                      gx::texture_slot(index));
        return {.type = gx::TexGenType::matrix3x4,
                .source = gx::TexGenSource::position,
                .matrix = gx::texture_slot(index)};
    }

    Mesh bed_;
    gx::Texture caustics_ = paint_intensity(128, [](vec2 at) {
        const vec2 bent = (at + 1.0F) * 2.0F + 0.13F * vec2(wave(at.y * 1.5F), wave(at.x * 1.5F));
        const rr::Noise::Cell cell = rr::Noise{31, {4, 4}}.cell(bent.x, bent.y);
        return math::exp2((cell.nearest - cell.second) * 13) * (0.35F + cell.nearest);
    });
};

/// A flat stone. Its height is sampled twice, once a step towards the light, and the difference shades it.
class Trilobite final : public Specimen {
public:
    Trilobite() {
        slab_.add_surface(
            {4, 4}, [](vec2 at) { return SurfacePoint{vec3((at - 0.5F) * vec2(2 * reach), 0), white}; });
    }

    void draw(Stage& stage) override {
        gx::Context& gpu = stage.gpu;
        stage.place(turned(outwards, 0.44F + 0.01F * wave(stage.time / 12) - stage.turn.x));
        const vec3 lamp(around(0.33F + stage.time / 6) * 1.7F, 1.3F);
        stage.light(white * 0.45F, {gx::Light::point(stage.to_eye(lamp), to_rgba8(cream), 6)});
        gpu.set_texgens({{}, {.type = gx::TexGenType::emboss}});
        gpu.set_texture(0, heights_);
        gpu.set_texture(1, colors_);
        gpu.set_tev(
            {{.color = {.d = Color::texture, .scale = gx::TevScale::two, .clamp = false}, .texture = 0},
             {.color = {.a = Color::texture, .d = Color::previous, .op = gx::TevOp::subtract, .clamp = false},
              .texture = 0,
              .texcoord = 1},
             {.color = {.a = Color::texture,
                        .d = Color::previous,
                        .op = gx::TevOp::subtract,
                        .bias = gx::TevBias::add_half}},
             {.color = {.b = Color::previous, .c = Color::texture, .scale = gx::TevScale::two}, .texture = 1},
             {.color = {.b = Color::previous, .c = Color::raster}}});
        // The length of the tangents is the length of the step.
        const float step = stage.settings.on("emboss") ? 0.011F * stage.settings.value("relief") : 0;
        const gx::Vec3 tangent{step, 0, 0};
        const gx::Vec3 binormal{0, step, 0};
        gx::Vertices vertices = slab_.attributes();
        vertices.tangents = gx::Attribute<gx::Vec3>::constant(tangent);
        vertices.binormals = gx::Attribute<gx::Vec3>::constant(binormal);
        gpu.draw(gx::Primitive::triangles, vertices, slab_.indices);
    }

private:
    static constexpr float reach = 1.04F;

    static float dome(vec2 at, vec2 center, vec2 radii) {
        const vec2 offset = (at - center) / radii;
        return std::sqrt(std::max(1 - glm::dot(offset, offset), 0.0F));
    }

    /// The height of the animal, whose head is up; 0 beside it.
    static float fossil(vec2 at) {
        at.x = std::abs(at.x);
        const float neck = 0.3F - at.x * at.x * at.x * 2.4F;
        const float shield = dome(at, {0, 0.12F}, {0.6F, 0.66F}) * inside(neck - at.y, 0.02F);
        const float face =
            0.35F * dome(at, {0, 0.52F}, {0.16F, 0.2F}) + 0.3F * dome(at, {0.3F, 0.45F}, {0.07F, 0.09F});
        const float rib = std::abs(wave((at.y + at.x * at.x * (1 - at.y)) * 4.2F));
        const float flanks = dome(at, {0, 0.1F}, vec2(0.44F, 0.88F) + 0.06F * rib);
        const float spine = dome(at, {0, 0.25F}, {0.16F, 0.95F});
        const float body =
            (flanks * 0.55F + spine * 0.35F) * (0.55F + 0.45F * rib) * inside(at.y - neck + 0.03F, 0.02F);
        return std::max(shield * 0.6F + face, body);
    }

    static float grain(vec2 at) { return rr::Noise{41}.fractal(at.x * 4, at.y * 4, 4); }

    Mesh slab_;
    gx::Texture heights_ = paint_intensity(256, [](vec2 at) {
        return 0.12F + 0.85F * fossil(at) + grain(at) * (fossil(at) > 0.05F ? 0.03F : 0.2F);
    });
    gx::Texture colors_{
        paint({256, 256},
              [](vec2 at) {
                  const vec3 stone = glm::mix(deep, teal, 0.6F + grain(at) * 0.5F);
                  const vec3 shell = gradient({0x6A2450, 0xD07838, 0xF5B841, 0xFBE0A0}, fossil(at) * 1.3F);
                  return vec4(glm::mix(stone, shell, math::smoothstep(0.02F, 0.12F, fossil(at))), 1);
              }),
        {.mipmaps = true}};
};

}  // namespace

std::unique_ptr<Specimen> make_nautilus() {
    return std::make_unique<Nautilus>();
}

std::unique_ptr<Specimen> make_starfish() {
    return std::make_unique<Starfish>();
}

std::unique_ptr<Specimen> make_trilobite() {
    return std::make_unique<Trilobite>();
}

}  // namespace gallery::lab
