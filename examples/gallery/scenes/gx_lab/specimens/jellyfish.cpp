// The middle of the poster: a jellyfish whose vertices name their matrices, with lines for tentacles and
// points for plankton, behind bubbles that bend a copy of the EFB.

#include <retroraster/kit/random.hpp>

#include "scenes/gx_lab/specimens/specimens.hpp"

namespace gallery::lab {
namespace {

constexpr int bell_bones = 10;
/// What trails is unlit, so it can have the slots of the texture matrices as well.
constexpr int trail_bones = 20;
constexpr float bell_radius = 0.74F;
constexpr float bell_height = 0.66F;
constexpr float trail_length = 2.5F;
constexpr float beats_per_second = 0.36F;
constexpr int lappets = 16;

int trail_bone_at(float down) {
    return std::clamp(static_cast<int>(down * trail_bones), 0, trail_bones - 1);
}

/// In the sixths of a pixel that lines and points are measured in.
std::uint8_t thickness(const Stage& stage, float length) {
    return static_cast<std::uint8_t>(std::clamp(nearest(length * stage.porthole.radius * 6), 6, 255));
}

void draw_skinned(Stage& stage, gx::Primitive primitive, const Mesh& mesh) {
    gx::Vertices vertices = mesh.attributes();
    vertices.position_matrices = {mesh.vertices, &Vertex::bone};
    stage.gpu.draw(primitive, vertices, mesh.indices);
}

Mesh build_bell() {
    Mesh bell;
    bell.add_surface({4 * lappets, bell_bones - 1}, [](vec2 at) {
        const float lappet = wave(at.x * lappets + 0.25F);
        const float rim = (1 - at.y) * (1 - at.y);
        const vec2 arc = around(math::lerp(-0.035F, 0.25F, at.y));
        const vec3 color = glm::mix(gradient({0xEE5B45, 0xF5B841, 0xFBEFD3}, at.y * 1.2F + 0.15F),
                                    glm::mix(coral, plum, 0.3F),
                                    inside(lappet + 0.5F, 0.5F) * math::smoothstep(1, 0.6F, at.y));
        return SurfacePoint{heading(at.x) * arc.x * bell_radius * (1 + 0.025F * lappet * rim) +
                                upwards * (arc.y * bell_height - 0.04F * lappet * rim * rim),
                            color, 0.78F};
    });
    for (Vertex& vertex : bell.vertices) {
        vertex.bone = gx::position_slot(nearest(vertex.texcoord.y * (bell_bones - 1)));
    }
    return bell;
}

Mesh build_arms() {
    Mesh arms;
    constexpr int count = 4;
    for (int arm = 0; arm < count; ++arm) {
        const float start = ratio(arm, count);
        arms.add_surface({1, 2 * trail_bones}, [&](vec2 at) {
            const float length = (0.66F + 0.32F * start) * trail_length;
            const float width = 0.42F * wave(0.1F + at.y * 0.39F);
            const vec3 stem = heading(start + at.y * 0.35F) * (0.08F + 0.17F * wave(at.y * 0.42F));
            return SurfacePoint{stem + heading(start * 0.5F + at.y * 0.45F) * width * (at.x - 0.5F) +
                                    upwards * (0.15F - at.y * length),
                                white, 1 - at.y * at.y * 0.5F};
        });
    }
    for (Vertex& vertex : arms.vertices) {
        vertex.bone = gx::position_slot(trail_bone_at(-vertex.position.y / trail_length));
    }
    return arms;
}

/// The ruffles of an arm.
vec4 lace(vec2 at) {
    const float ripple = wave(at.y * 5.5F + (at.x < 0 ? 0.4F : 0));
    const float edge = 0.72F + 0.17F * ripple + 0.07F * wave(at.y * 14 + ripple * 0.2F);
    const float out = std::abs(at.x + 0.1F * wave(at.y * 3)) / edge;
    const float pleat = wave(at.y * 14 - out * 0.7F) * out;
    return {gradient({0xB83050, 0xEE5B45, 0xF89868, 0xFBEFD3}, out * out * 0.8F + 0.16F * pleat + 0.25F),
            inside(out - 0.96F, 0.07F) * (0.85F + 0.15F * pleat)};
}

/// Its indices are pairs, for lines.
Mesh build_tentacles() {
    Mesh tentacles;
    for (int tentacle = 0; tentacle < lappets; ++tentacle) {
        rr::Random random(71, tentacle);
        const float phase = random.unit();
        const int joints = trail_bones - random.below(6);
        const vec3 way = heading(ratio(tentacle, lappets));
        for (int joint = 0; joint < joints; ++joint) {
            const float down = ratio(joint, trail_bones);
            const vec3 at = way * bell_radius * (0.96F - 0.55F * down * (1.6F - down)) +
                            heading(phase + down * 1.3F) * 0.13F * down -
                            upwards * (0.14F + down * trail_length);
            if (joint > 0) {
                const auto last = static_cast<std::uint16_t>(tentacles.vertices.size());
                tentacles.indices.insert(tentacles.indices.end(),
                                         {static_cast<std::uint16_t>(last - 1), last});
            }
            tentacles.vertices.push_back({.position = to_gx(at),
                                          .color = to_rgba8(glm::mix(gold, aqua, std::min(down * 2, 1.0F)),
                                                            1 - 0.9F * ratio(joint, joints)),
                                          .bone = gx::position_slot(joint)});
        }
    }
    return tentacles;
}

class Jellyfish final : public Specimen {
public:
    void draw(Stage& stage) override {
        stage.gpu.set(gx::Cull::none);
        stage.gpu.set(gx::ZMode{.write = false});
        stage.gpu.set(additive);
        draw_shafts(stage);
        draw_plankton(stage);
        draw_animal(stage);
        if (stage.settings.on("grab-pass")) {
            draw_bubbles(stage);
        }
    }

private:
    static void draw_shafts(Stage& stage) {
        stage.gpu.begin(gx::Primitive::triangles);
        for (int shaft = 0; shaft < 5; ++shaft) {
            const float place = ratio(shaft - 2, 2);
            const float x = place * 1.3F + 0.4F + 0.15F * wave(stage.time / 13 + place * 0.8F);
            const rr::Rgba8 light = to_rgba8(aqua, 0.3F + 0.12F * wave(stage.time / 5 + place * 1.3F));
            stage.gpu.position({place * 0.3F - 0.4F, 3, -1}).color(light);
            stage.gpu.position({x - 0.22F, -1.6F, -1}).color(to_rgba8(aqua, 0));
            stage.gpu.position({x + 0.22F, -1.6F, -1});
        }
        stage.gpu.end();
    }

    static void draw_plankton(Stage& stage) {
        for (const int size : {1, 2}) {
            stage.gpu.set(
                gx::LinesAndPoints{.point_size = thickness(stage, 0.015F * static_cast<float>(size))});
            stage.gpu.begin(gx::Primitive::points);
            for (int speck = 0; speck < 70 / size / size; ++speck) {
                rr::Random random(72, speck, size);
                const vec3 home{random.between(-1.1F, 1.1F), random.unit(), random.unit()};
                const float fall = math::fract(home.y + stage.time * static_cast<float>(size) / 70);
                stage.gpu
                    .position({home.x + 0.04F * wave(stage.time / 6 + home.z), 2.1F - 4.2F * fall, -0.4F})
                    .color(to_rgba8(aqua, 0.5F + 0.35F * wave(stage.time / 3 + home.z * 7)));
            }
            stage.gpu.end();
        }
    }

    void draw_animal(Stage& stage) const {
        gx::Context& gpu = stage.gpu;
        const float vigor = stage.settings.on("skinning") ? 1 : 0;
        const float beat = stage.time * beats_per_second;
        const auto squeeze = [&](float lag) {
            const float width = 1 + 0.11F * vigor * wave(beat - lag);
            return scaled({width, 1, width});
        };
        stage.orbit(0.012F);
        const mat4 body = moved({0, 0.88F - 0.06F * wave(beat - 0.1F), 0}) *
                          turned(outwards, 0.008F * wave(stage.time / 9 + 0.2F));
        const mat4 spin = turned(upwards, stage.time / 45);

        // Each bone is a shear that meets the next, so one matrix to a vertex is enough for a smooth curve.
        const auto sway = [&](int bone) {
            const float down = ratio(bone, trail_bones);
            return 0.24F * vigor * down * wave(stage.time / 5 - down * 1.2F);
        };
        for (int bone = 0; bone < trail_bones; ++bone) {
            const float down = ratio(bone, trail_bones);
            mat4 shear(1);
            shear[1].x = (sway(bone) - sway(bone + 1)) * trail_bones / trail_length;
            shear[3].x = sway(bone) + shear[1].x * down * trail_length;
            stage.place(body * shear * squeeze(down) * spin, gx::position_slot(bone));
        }
        gpu.set(gx::LinesAndPoints{.line_width = thickness(stage, 0.013F)});
        gpu.set(translucent);
        draw_skinned(stage, gx::Primitive::lines, tentacles_);
        gpu.set_texgens({{}});
        gpu.set_texture(0, lace_);
        gpu.set_tev({gx::TevStage::modulate()});
        gpu.set(gx::AlphaTest{.first = gx::Compare::greater, .first_reference = 16});
        gpu.set(gx::ZMode{});
        draw_skinned(stage, gx::Primitive::triangles, arms_);
        gpu.set(gx::Tev{});
        gpu.set(gx::AlphaTest{});

        for (int bone = 0; bone < bell_bones; ++bone) {
            stage.place(body * squeeze(-0.3F * ratio(bone, bell_bones)) * spin, gx::position_slot(bone));
        }
        const gx::ScopedState restore(gpu);
        stage.light(hex(0xC098A8), {gx::Light::directional({-0.4F, 0.8F, 0.6F}, to_rgba8(cream * 0.75F))});
        gpu.set(gx::Cull::front);
        draw_skinned(stage, gx::Primitive::triangles, bell_);
        // A light at the eye is dim at the outline, and there the bell glows.
        stage.light_second_channel(white * 0.3F, gx::Light::directional({0, 0, 1}, to_rgba8(white)),
                                   gx::Attenuation::spot);
        gpu.set_konst(0, to_rgba8(cream));
        gpu.set_tev({{},
                     {.color = {.a = Color::konst, .b = Color::previous, .c = Color::raster},
                      .raster = gx::RasterInput::channel1,
                      .color_konst = gx::Konst::k0}});
        gpu.set(gx::Cull::back);
        draw_skinned(stage, gx::Primitive::triangles, bell_);
    }

    void draw_bubbles(Stage& stage) {
        gx::Context& gpu = stage.gpu;
        // All of the EFB, so that the copy keeps its size however the poster is zoomed.
        gpu.copy_to_texture(grabbed_);
        stage.face();
        stage.flatten(40);
        stage.place(moved(outwards * 18.0F));
        const vec2 screen(gpu.efb_size().width, gpu.efb_size().height);
        const vec2 scale = stage.porthole.radius / screen;
        const vec2 center = stage.porthole.center / screen;
        gpu.load_texture_matrix({{{scale.x, 0, 0, center.x}, {0, -scale.y, 0, center.y}}},
                                gx::texture_slot(0));
        gpu.set_texgens({{}, {.source = gx::TexGenSource::position, .matrix = gx::texture_slot(0)}});
        gpu.set_texture(0, film_);
        gpu.set_texture(1, grabbed_);
        gpu.set_texture(2, lens_);
        gpu.set_indirect_stages({{.texture = 2}});
        gpu.set_tev({{.color = {.d = Color::texture},
                      .texture = 1,
                      .texcoord = 1,
                      .indirect = {.bias = {true, true, false}, .kind = gx::IndirectMatrixKind::constant}},
                     {.color = {.a = Color::texture, .d = Color::previous},
                      .alpha = {.d = Alpha::texture},
                      .texture = 0}});
        gpu.set(gx::ZMode{.write = false});

        struct Bubble {
            float x;
            float radius;
            float start;
        };
        for (const auto [x, radius, start] : {Bubble{0.45F, 0.32F, 0.28F},
                                              {-0.62F, 0.2F, 0.5F},
                                              {-0.5F, 0.26F, 0.94F},
                                              {0.74F, 0.11F, 0.47F},
                                              {-0.55F, 0.1F, 0.24F}}) {
            const float bend = stage.settings.on("indirect") ? stage.settings.value("warp") : 0;
            const float rise = math::fract(start + stage.time / 19);
            // It is gone before it reaches the paper, which it would magnify.
            const float size = radius * math::smoothstep(0.5F, 0.36F, std::abs(rise - 0.5F));
            const float texels = bend * 0.26F * size * stage.porthole.radius / 128;
            gpu.set_indirect_matrix(0, gx::IndirectMatrix::of({{{texels, 0, 0}, {0, texels, 0}}}));
            stage.card({x + 0.08F * wave(stage.time / 4 + start * 3), rise * 3.2F - 1.6F, 0}, vec2(size));
        }
    }

    static vec4 film(vec2 at) {
        const float distance = glm::length(at);
        const vec3 rim = glm::mix(aqua, cream, at.y / 2 + 0.5F) * (0.05F + 0.6F * math::pow(distance, 9));
        const float glint = inside(glm::distance(at, {-0.42F, 0.5F}) - 0.13F, 0.06F);
        return {rim + glint * 0.8F, inside(distance - 0.97F, 0.03F)};
    }

    Mesh bell_ = build_bell();
    Mesh arms_ = build_arms();
    Mesh tentacles_ = build_tentacles();
    gx::Texture lace_{paint({64, 512}, lace), {.mipmaps = true}};
    gx::Texture grabbed_;
    gx::Texture film_{paint({128, 128}, film), {.mipmaps = true}};
    gx::Texture lens_ =
        paint_offsets(128, [](vec2 at) { return vec2(-at.x, at.y) * 2.0F * sphere_normal(at).z; });
};

}  // namespace

std::unique_ptr<Specimen> make_jellyfish() {
    return std::make_unique<Jellyfish>();
}

}  // namespace gallery::lab
