// Specimens of light: on vertices, through a ramp, and inside volumes.

#include <retroraster/kit/noise.hpp>

#include "scenes/gx_lab/specimens/specimens.hpp"

namespace gallery::lab {
namespace {

/// Channel 0 sums a directional light and a spot, and channel 1 holds a highlight for the TEV to add.
class Urchin final : public Specimen {
public:
    Urchin() {
        constexpr int lobes = 10;
        const auto skin = [](vec2 at) {
            return on_sphere(at) * vec3(0.7F, 0.52F, 0.7F) *
                   (1 + 0.05F * wave(at.x * lobes + 0.25F) * wave(at.y / 2));
        };
        shell_.add_surface({4 * lobes, 14}, [&](vec2 at) {
            const vec3 color =
                glm::mix(plum, coral, math::smoothstep(-1.1F, 0.1F, wave(at.x * lobes + 0.25F)));
            return SurfacePoint{skin(at), glm::mix(color, ink, math::smoothstep(0.9F, 1, at.y))};
        });
        for (int lobe = 0; lobe < lobes; ++lobe) {
            for (int bead = 0; bead < 6; ++bead) {
                const vec2 at{ratio(lobe, lobes), 0.42F + 0.09F * static_cast<float>(bead)};
                shell_.add_knob(skin(at), on_sphere(at) * (0.012F + 0.04F * wave(at.y / 2)),
                                glm::mix(cream, gold, 0.3F));
            }
        }
        floor_.add_surface({28, 11}, [](vec2 at) {
            const float radius = (1 - at.y) * (2.6F - 1.6F * at.y);
            const float shade = math::smoothstep(0.3F, 0.85F, radius);
            return SurfacePoint{heading(at.x) * radius - upwards * 0.45F, glm::mix(aqua, cream, 0.4F) * shade,
                                math::smoothstep(2.4F, 1.2F, radius)};
        });
    }

    void draw(Stage& stage) override {
        stage.orbit(0.09F);
        const vec3 lamp{-0.9F, 2.3F, 1.7F};
        const vec3 aim = heading(stage.time / 7) * 0.4F;
        const vec3 beam = stage.view() * vec4(aim - lamp, 0);
        gx::Light spot =
            gx::Light::spot(stage.to_eye(lamp), to_gx(beam), 21, to_rgba8(glm::mix(cream, gold, 0.25F)), 30);
        spot.angle_falloff = to_gx(from_gx(spot.angle_falloff) * 1.7F);
        stage.light(hex(0x383850), {spot, gx::Light::directional({1, 0.1F, 0.3F}, to_rgba8(teal))});
        stage.gpu.set(translucent);
        stage.draw(floor_);

        stage.gpu.set(gx::BlendMode{});
        stage.light_second_channel({}, gx::Light::specular({-0.5F, 0.8F, 0.6F}, to_rgba8(cream), 60),
                                   gx::Attenuation::specular);
        stage.gpu.set_tev(
            {{}, {.color = {.a = Color::raster, .d = Color::previous}, .raster = gx::RasterInput::channel1}});
        stage.place(moved({0, 0.06F, 0}) * turned(upwards, stage.time / 40));
        stage.draw(shell_);
    }

private:
    Mesh shell_;
    Mesh floor_;
};

/// A red light and a green one become the coordinates of a ramp. The outline is the back of a larger copy.
class Pufferfish final : public Specimen {
public:
    Pufferfish() {
        constexpr float radius = 0.56F;
        constexpr float waist = 0.42F;
        body_.add_surface(
            {24, 6}, [](vec2 at) { return SurfacePoint{on_sphere({at.x, at.y * waist}) * radius, cream}; });
        body_.add_surface({24, 8}, [](vec2 at) {
            return SurfacePoint{on_sphere({at.x, math::lerp(waist, 1, at.y)}) * radius, gold};
        });
        constexpr int spines = 36;
        for (int spine = 0; spine < spines; ++spine) {
            const vec3 way = scattered(spine, spines);
            if (way.z < 0.6F) {
                body_.add_spike(way * 0.53F, way * 0.73F, 0.06F, way.y < -0.25F ? cream : coral);
            }
        }
        for (const float side : {-1.0F, 1.0F}) {
            body_.add_ellipsoid({side * 0.24F, 0.17F, 0.4F}, vec3(0.17F), white);
            body_.add_ellipsoid({side * 0.24F, 0.18F, 0.53F}, {0.095F, 0.095F, 0.05F}, ink, 10);
            body_.add_knob({side * 0.24F - 0.03F, 0.215F, 0.575F}, outwards * 0.03F, white);
            body_.add_fin({side * 0.48F, -0.1F, 0.15F}, {side * 0.38F, -0.08F, 0}, {0, 0.2F, -0.05F}, coral,
                          gold);
        }
        body_.add_tube({5, 10}, [](float along) {
            return Section{vec3(around(along) * vec2(0.085F, 0.06F) - vec2(0, 0.11F), 0.56F), 0.04F, coral};
        });
        body_.add_fin({0, 0, -0.45F}, {0, 0, -0.6F}, {0, 0.34F, 0}, coral, gold);

        outline_ = body_;
        for (Vertex& vertex : outline_.vertices) {
            vertex.position = to_gx(from_gx(vertex.position) + from_gx(vertex.normal) * 0.026F);
            vertex.color = to_rgba8(ink);
        }
    }

    void draw(Stage& stage) override {
        gx::Context& gpu = stage.gpu;
        stage.orbit(0.015F, 0.02F + 0.06F * wave(stage.time / 9));
        stage.place(moved(upwards * 0.04F * wave(stage.time / 3)) *
                    turned(outwards, 0.015F * wave(stage.time / 4)) *
                    scaled(vec3(1.04F + 0.05F * wave(stage.time / 2.5F))));
        gpu.set(gx::Cull::front);
        stage.draw(outline_);

        gpu.set(gx::Cull::back);
        gpu.set_light(0, gx::Light::directional({-0.6F, 0.6F, 0.7F}, {255, 0, 0}));
        gpu.set_light(1, gx::Light::directional({1, -0.5F, -0.3F}, {0, 255, 0}));
        gpu.set_color_control(0, {.lit = true, .material = gx::LightSource::constant, .lights = 0b11});
        gpu.set_channel_count(2);
        gpu.set_texgens({{.type = gx::TexGenType::color0, .ignore_z = true}});
        gpu.set_texture(0, stage.settings.on("toon") ? stepped_ : smooth_);
        gpu.set_tev({{.color = {.b = Color::texture, .c = Color::raster, .scale = gx::TevScale::two},
                      .texture = 0,
                      .raster = gx::RasterInput::channel1}});
        stage.draw(body_);
    }

private:
    /// At half brightness, so that the highlight can be brighter than the paint.
    static gx::Texture paint_ramp(float softness) {
        return gx::Texture(paint({64, 64}, [&](vec2 at) {
            const vec2 light = vec2(1 + at.x, 1 - at.y) / 2.0F;
            vec3 color = glm::mix(hex(0x645C58), hex(0x808080), inside(0.36F - light.x, softness));
            color = glm::mix(color, hex(0xA0A8E0), inside(0.96F - light.x, softness));
            return vec4(glm::mix(color, hex(0x80786C), inside(0.6F - light.y, softness)), 1);
        }));
    }

    Mesh body_;
    Mesh outline_;
    gx::Texture stepped_ = paint_ramp(0.01F);
    gx::Texture smooth_ = paint_ramp(0.45F);
};

/// Where the back of a sphere is hidden, alpha rises; where its front is hidden too, alpha falls again. What
/// is left marks the surfaces inside it, and a second, lit pass shows through there.
class Anglerfish final : public Specimen {
public:
    Anglerfish() {
        rocks_.add_surface({20, 7}, [](vec2 at) {
            const vec3 level = heading(at.x) * (1 - at.y) * 2.3F;
            const float bump = rr::Noise{21}.fractal(level.x * 1.7F, level.z * 1.7F, 2);
            return SurfacePoint{level + upwards * (bump * 0.25F - 0.55F),
                                glm::mix(cream, gold, 0.35F + bump * 0.6F)};
        });
        for (const vec3 pebble : {vec3(0.62F, 0.17F, 0.05F), {0.86F, 0.26F, -0.5F}, {0.36F, 0.1F, 0.5F}}) {
            rocks_.add_ellipsoid({pebble.x, -0.52F, pebble.z}, vec3(pebble.y), glm::mix(cream, coral, 0.6F),
                                 7);
        }

        const vec3 skin = coral;
        fish_.add_ellipsoid({-0.3F, 0.1F, 0}, {0.42F, 0.38F, 0.3F}, skin, 16);
        fish_.add_ellipsoid({-0.1F, 0.01F, 0}, {0.27F, 0.17F, 0.275F}, ink * 0.5F);
        fish_.add_ellipsoid({-0.12F, -0.14F, 0}, {0.37F, 0.13F, 0.29F}, skin);
        for (int tooth = -4; tooth <= 4; ++tooth) {
            const vec3 way = heading(0.25F + ratio(tooth, 17));
            const vec3 lower = vec3(-0.1F, -0.11F, 0) + way * vec3(0.31F, 0, 0.275F);
            fish_.add_spike(lower, lower + upwards * (tooth % 2 == 0 ? 0.21F : 0.14F), 0.03F, white);
        }
        for (const float side : {-1.0F, 1.0F}) {
            fish_.add_ellipsoid({-0.14F, 0.27F, side * 0.2F}, vec3(0.085F), white, 8);
            fish_.add_ellipsoid({-0.11F, 0.275F, side * 0.25F}, vec3(0.045F), ink, 6);
            fish_.add_fin({-0.42F, 0, side * 0.27F}, {-0.22F, -0.16F, side * 0.15F}, {0.08F, -0.11F, 0},
                          cream, gold);
        }
        fish_.add_fin({-0.6F, 0.1F, 0}, {-0.32F, 0, 0}, {0, 0.24F, 0}, cream, aqua);
        fish_.add_tube({4, 10}, [](float along) {
            return Section{glm::mix(vec3(-0.22F, 0.44F, 0), lure, along * along * 0.4F + along * 0.6F) +
                               upwards * 0.36F * wave(along / 2),
                           0.016F, cream};
        });
        volume_.add_ellipsoid({}, vec3(1), {}, 9);
    }

    void draw(Stage& stage) override {
        gx::Context& gpu = stage.gpu;
        stage.orbit(0.04F, -0.04F);
        const mat4 swim = moved({0.08F + 0.05F * wave(stage.time / 7), 0.07F * wave(stage.time / 4), 0.2F}) *
                          turned(upwards, 0.03F * wave(stage.time / 6));
        const vec3 lamp = swim * vec4(lure, 1);
        const auto draw_solids = [&] {
            stage.place(mat4(1));
            stage.draw(rocks_);
            stage.place(swim);
            stage.draw(fish_);
        };
        stage.light(hex(0x283478), {gx::Light::directional({-0.5F, 0.8F, 0.4F}, to_rgba8(hex(0x103450)))});
        gpu.set(gx::WriteMode{.dither = gpu.state().write.dither, .constant_alpha = 0});
        draw_solids();

        if (stage.settings.on("light-volumes")) {
            const gx::ScopedState restore(gpu);
            mark_volumes(stage, lamp);
        }
        gpu.set(gx::WriteMode{.alpha = false, .dither = gpu.state().write.dither});
        gpu.set(gx::BlendMode{.op = gx::BlendOp::blend,
                              .source = gx::BlendFactor::destination_alpha,
                              .destination = gx::BlendFactor::inverse_destination_alpha});
        stage.light(hex(0xFF9848), {gx::Light::point(stage.to_eye(lamp), to_rgba8(cream), 2)});
        draw_solids();

        const gx::Vec3 seen = stage.to_eye(lamp);
        stage.face();
        gpu.set(gx::ZMode{.write = false});
        gpu.set(additive);
        gpu.set_color_control(0, {});
        gpu.set_texgens({{}});
        gpu.set_texture(0, glow_);
        gpu.set_tev({stencil});
        stage.card({seen.x, seen.y, seen.z + Stage::eye_distance + 0.1F}, vec2(0.5F),
                   to_rgba8(glm::mix(gold, cream, 0.5F)));
    }

private:
    static constexpr vec3 lure{0.4F, 0.16F, 0.05F};

    void mark_volumes(Stage& stage, vec3 lamp) const {
        gx::Context& gpu = stage.gpu;
        gpu.set(gx::WriteMode{.color = false, .dither = false});
        gpu.set(gx::ZMode{.compare = gx::Compare::greater, .write = false});
        gpu.set_tev({{.alpha = {.d = Alpha::konst}, .alpha_konst = gx::Konst::k0_alpha}});
        gpu.set_konst(0, {.a = 85});
        for (const float radius : {0.84F, 1.02F, 1.24F}) {
            stage.place(moved(lamp) * turned(upwards, stage.time * (radius - 0.9F) / 4) *
                        scaled(vec3(radius + 0.03F * wave(stage.time / 1.3F))));
            gpu.set(gx::Cull::front);
            gpu.set(gx::BlendMode{.op = gx::BlendOp::blend,
                                  .source = gx::BlendFactor::one,
                                  .destination = gx::BlendFactor::one});
            stage.draw(volume_);
            gpu.set(gx::Cull::back);
            gpu.set(gx::BlendMode{.op = gx::BlendOp::subtract});
            stage.draw(volume_);
        }
    }

    Mesh rocks_;
    Mesh fish_;
    Mesh volume_;
    gx::Texture glow_ = paint_intensity(64, [](vec2 at) {
        const float falloff = std::max(1 - glm::length(at), 0.0F);
        return falloff * falloff * 0.7F + inside(glm::length(at) - 0.13F, 0.04F);
    });
};

}  // namespace

std::unique_ptr<Specimen> make_urchin() {
    return std::make_unique<Urchin>();
}

std::unique_ptr<Specimen> make_pufferfish() {
    return std::make_unique<Pufferfish>();
}

std::unique_ptr<Specimen> make_anglerfish() {
    return std::make_unique<Anglerfish>();
}

}  // namespace gallery::lab
