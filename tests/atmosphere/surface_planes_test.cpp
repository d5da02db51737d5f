#include <cmath>

#include <doctest/doctest.h>

#include <retroraster/kit/random.hpp>
#include <retroraster/kit/shapes.hpp>

#include "atmosphere/geometry/surface_set.hpp"

namespace rr::fx::atmos {
namespace {

/// A square of ground, 8 m across, whose u runs east and v south, seen in one LightTile.
struct GroundPatch {
    void resolve(const Material& material, glm::vec3 eye = {0.3F, 3, 3}) {
        const View view({.position = eye, .field_of_view = 8}, {0, 0, LightTile::width, LightTile::height});
        set.begin({Viewpoint::of(view), {true, true, true, true, true, true}, eye});
        set.add({.geometry = {positions, normals, uvs, colors, indices},
                 .to_world = Transform{.scale = {4, 4, 4}}.matrix(),
                 .material = &material,
                 .color = material.color,
                 .culled = Winding::none,
                 .flip_normals = true,
                 .id = 7},
                textures);
        set.set_up();
        target.resize(view.viewport().size(), true);
        set.rasterizer().draw(target);
        set.resolve(target, {0, 0}, tile);
        for (std::size_t i = 0; i < batch_capacity; ++i) {
            const Ray ray =
                view.ray_through({static_cast<float>(i % 32) + 0.5F, static_cast<float>(i >> 5) + 0.5F});
            hits[i] = eye - ray.direction * (eye.y / ray.direction.y);
        }
    }

    /// The largest error of `error(pixel)` over the tile.
    static float worst(const auto& error) {
        float largest = 0;
        for (std::size_t i = 0; i < batch_capacity; ++i) {
            largest = std::abs(error(i)) <= largest ? largest : std::abs(error(i));
        }
        return largest;
    }
    static float worst(const Triples& planes, glm::vec3 expected) {
        return worst([&](std::size_t i) {
            return glm::length(glm::vec3(planes.x[i], planes.y[i], planes.z[i]) - expected);
        });
    }

    std::array<glm::vec3, 4> positions{{{-1, 0, -1}, {1, 0, -1}, {-1, 0, 1}, {1, 0, 1}}};
    std::array<glm::vec3, 4> normals{{{0, 1, 0}, {0, 1, 0}, {0, 1, 0}, {0, 1, 0}}};
    std::array<glm::vec2, 4> uvs{{{0, 0}, {1, 0}, {0, 1}, {1, 1}}};
    std::array<Rgba8, 4> colors{white, white, white, white};
    std::array<std::uint16_t, 6> indices{0, 2, 1, 1, 2, 3};
    raster::Scheduler scheduler{{.threads = 1}};
    TextureStore textures;
    SurfaceSet set{{scheduler, Isa::best}};
    raster::SurfaceTarget target;
    SurfaceTile tile;
    std::array<glm::vec3, batch_capacity> hits{};
};

Texture texture_of_one(Rgba8 color) {
    return Texture(Image<Rgba8>({1, 1}, color));
}

TEST_CASE("a surface tile's attributes are those where each ray meets the surface") {
    GroundPatch patch;
    patch.colors[1] = patch.colors[3] = {0, 255, 255, 0};
    const Material material;
    patch.resolve(material);
    const SurfaceTile& tile = patch.tile;
    const auto& hits = patch.hits;
    CHECK(tile.set->paints()[tile.surface[100]].surface.id == 7);
    CHECK(GroundPatch::worst([&](auto i) { return tile.position.z[i] + 3 - hits[i].z; }) < 1e-4F);
    CHECK(GroundPatch::worst([&](auto i) { return tile.model_position.x[i] - hits[i].x / 4; }) < 1e-4F);
    CHECK(GroundPatch::worst([&](auto i) { return tile.v[i] - (hits[i].z / 8 + 0.5F); }) < 1e-4F);
    CHECK(GroundPatch::worst([&](auto i) { return tile.vertex_alpha[i] - (0.5F - hits[i].x / 8); }) < 1e-4F);
    CHECK(GroundPatch::worst([&](auto i) {
              return tile.albedo.x[i] - std::pow((0.555F - hits[i].x / 8) / 1.055F, 2.4F);
          }) < 2e-3F);
    CHECK(GroundPatch::worst(tile.normal, {0, 1, 0}) < 1e-5F);
    CHECK(GroundPatch::worst(tile.geometric_normal, {0, 1, 0}) < 1e-5F);

    patch.resolve(material, {0.3F, -3, 3});
    CHECK(GroundPatch::worst(tile.normal, {0, -1, 0}) < 1e-5F);
    CHECK(GroundPatch::worst(tile.geometric_normal, {0, -1, 0}) < 1e-5F);
}

TEST_CASE("a surface tile's empty pixels face up, whatever is beside them") {
    GroundPatch patch;
    patch.positions[1].x = patch.positions[3].x = 0.03F;
    patch.resolve({}, {0.3F, -3, 3});
    const SurfaceTile& tile = patch.tile;
    REQUIRE((tile.surface[0] == no_surface) != (tile.surface[LightTile::width - 1] == no_surface));
    for (const Triples* normals : {&tile.normal, &tile.geometric_normal}) {
        CHECK(GroundPatch::worst([&](auto i) {
                  return normals->y[i] - (tile.surface[i] == no_surface ? 1.0F : -1.0F);
              }) < 1e-5F);
    }
}

TEST_CASE("a surface tile reads glTF's physical maps") {
    GroundPatch patch;
    patch.resolve({.emissive = {255, 255, 0},
                   .emissive_map = {texture_of_one({255, 0, 255, 255})},
                   .emissive_strength = 3,
                   .physical = {.metallic = 0.5F,
                                .metallic_roughness = {texture_of_one({0, 51, 102, 255})},
                                .normal = {texture_of_one({170, 212, 212, 255})},
                                .occlusion = {texture_of_one({51, 0, 0, 255})},
                                .occlusion_strength = 0.5F}});
    // Red leans the way that u rises, and green the way that v falls.
    CHECK(GroundPatch::worst(patch.tile.normal, glm::vec3(1, 2, -2) / 3.0F) < 0.01F);
    CHECK(GroundPatch::worst(patch.tile.emission, {3, 0, 0}) < 1e-4F);
    CHECK(patch.tile.roughness[40] == doctest::Approx(0.2));
    CHECK(patch.tile.metallic[40] == doctest::Approx(0.2));
    CHECK(patch.tile.occlusion[40] == doctest::Approx(0.6));
}

TEST_CASE("maps that are laid on alike are packed, and read as they would be one by one") {
    Random random(3);
    const auto noisy = [&](int least, int most, int blue) {
        Image<Rgba8> image({48, 32});
        const auto level = [&] { return static_cast<std::uint8_t>(least + random.below(most - least + 1)); };
        for (Rgba8& texel : image.pixels()) {
            texel = {level(), level(), blue < 0 ? level() : static_cast<std::uint8_t>(blue), 255};
        }
        return image;
    };
    Material material{.map = {Texture(noisy(0, 255, -1))},
                      .physical = {.metallic = 1,
                                   .metallic_roughness = {Texture(noisy(0, 255, -1))},
                                   .normal = {Texture(noisy(112, 144, 255))},
                                   .occlusion = {Texture(noisy(0, 255, -1))}}};
    GroundPatch packed;
    GroundPatch apart;
    for (const float repeats : {1.0F, 9.0F, 25.0F, 60.0F}) {
        CAPTURE(repeats);
        material.physical.occlusion.texture.update(noisy(0, 255, -1));
        for (TextureMap* map : {&material.map, &material.physical.metallic_roughness,
                                &material.physical.normal, &material.physical.occlusion}) {
            map->transform = {.scale = {repeats, repeats}};
        }
        packed.resolve(material);
        Material unlike = material;
        unlike.blending = Blending::alpha;  // Its colours are then filtered from 16 bits.
        unlike.physical.normal.transform.offset = {1, 0};
        unlike.physical.occlusion.transform.offset = {0, 1};
        apart.resolve(unlike);
        REQUIRE(packed.set.paints()[0].pack_count == 1);
        REQUIRE(apart.set.paints()[0].pack_count == 3);
        const auto difference = [](const Values& a, const Values& b) {
            return GroundPatch::worst([&](std::size_t i) { return a[i] - b[i]; });
        };
        CHECK(difference(packed.tile.albedo.x, apart.tile.albedo.x) < 1.1F / 255);
        CHECK(difference(packed.tile.albedo.z, apart.tile.albedo.z) < 1.1F / 255);
        CHECK(difference(packed.tile.roughness, apart.tile.roughness) < 0.6F / 255);
        CHECK(difference(packed.tile.metallic, apart.tile.metallic) < 0.6F / 255);
        CHECK(difference(packed.tile.occlusion, apart.tile.occlusion) < 0.6F / 255);
        CHECK(difference(packed.tile.normal.x, apart.tile.normal.x) < 2.0F / 255);
    }

    FrameStats stats;
    material.physical.normal = {};
    packed.textures.sweep();
    packed.textures.report(stats);
    CHECK(stats.texture_uploads == 4 + 3);
    CHECK(stats.texture_bytes == 0);
}

TEST_CASE("a distant texture is the mean of its light, and is converted only when it changes") {
    Image<Rgba8> checks({64, 64});
    for (int i = 0; i < 64 * 64; ++i) {
        checks.pixels()[i] = (i + i / 64) % 2 == 0 ? white : Rgba8{};
    }
    Material material{.map = {.texture = Texture(checks), .transform = {.scale = {30, 30}}}};
    GroundPatch patch;
    patch.resolve(material);
    CHECK(GroundPatch::worst(patch.tile.albedo, glm::vec3(0.5F)) < 0.01F);
    patch.resolve(material);
    material.map.texture.update(Image<Rgba8>({5, 3}, {128, 128, 128, 0}));
    patch.resolve(material);
    CHECK(GroundPatch::worst(patch.tile.albedo, glm::vec3(0.2159F)) < 0.002F);
    FrameStats stats;
    patch.textures.report(stats);
    CHECK(stats.texture_uploads == 2);
}

TEST_CASE("a near texture is filtered and wrapped as its map says") {
    Image<Rgba8> ramp({2, 1});
    ramp(1, 0) = white;
    const auto triangle_wave = [](float u) { return std::abs(u - 2 * std::round(u / 2)); };
    GroundPatch patch;
    for (const Wrap wrap : {Wrap::repeat, Wrap::clamp, Wrap::mirror}) {
        patch.resolve({.map = {Texture(ramp), wrap, wrap, true, {.offset = {-3.6F, 0}, .scale = {8, 1}}}});
        CHECK(GroundPatch::worst([&](auto i) {
                  const float u = patch.hits[i].x + 0.4F;
                  const float held =
                      std::clamp(2 * (wrap == Wrap::mirror ? triangle_wave(u) : u) - 0.5F, 0.0F, 1.0F);
                  return patch.tile.albedo.y[i] - (wrap == Wrap::repeat ? triangle_wave(2 * u - 0.5F) : held);
              }) < 0.002F);
    }
}

}  // namespace
}  // namespace rr::fx::atmos
