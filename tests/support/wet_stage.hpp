#pragma once

#include <functional>
#include <vector>

#include <retroraster/kit/math.hpp>
#include <retroraster/kit/shapes.hpp>

#include "atmosphere/frame/stage_parts.hpp"
#include "atmosphere/geometry/textures.hpp"
#include "kit/vectors.hpp"
#include "weather/wetness/wetting.hpp"

namespace rr::test {

/// What wetting made of the nearest surface at a pixel.
struct WetPixel {
    glm::vec3 position{0};  ///< From the eye.
    glm::vec3 albedo{0};
    glm::vec3 normal{0};
    float roughness = 0, alpha = 0, wetness = 0, exposure = 0, porosity = 0, foliage = 0;
    bool untouched = true;  ///< No bit of the surface changed.

    bool operator==(const WetPixel&) const = default;
};

/// Draws a scene as far as its wetting, and keeps the surfaces in place of lighting them.
class WetStage final : fx::OutdoorRenderer, fx::atmos::Lighting {
public:
    static constexpr int side = 96;

    explicit WetStage(const Execution& execution = {})
        : OutdoorRenderer({.size = Size{side, side}, .execution = execution}),
          wetting(atmosphere().stages().workers(), atmosphere().stages().parts().execution) {
        set_lighting(*this);
        antialias(false);
    }

    void antialias(bool on) {
        atmosphere().set_techniques({.aerial_perspective = false,
                                     .cirrus = false,
                                     .clouds = false,
                                     .froxel_fog = false,
                                     .far_fog = false,
                                     .cascaded_shadows = false,
                                     .antialiasing = on});
    }

    /// The one that tests share, empty, soaked, windless and looking down on 4 m of the ground.
    static WetStage& fresh() {
        static WetStage stage;
        stage.scene.clear();
        stage.weather = {.parameters = {.wind_speed = 0}, .wetness = 1};
        stage.techniques = {};
        stage.tracer = nullptr;
        stage.bake = {};
        stage.on_tile = {};
        stage.wetting.set_ground({});
        stage.wetting.set_bodies({});
        stage.look({0, 0, 0}, {0, 2, 0}, 4);
        stage.cut();
        return stage;
    }

    /// It sees `width` metres at the target.
    void look(glm::vec3 target, glm::vec3 from_target, float width);

    void add_box(glm::vec3 size, glm::vec3 middle, const Material& material, std::uint32_t id = 999) {
        scene.add(Mesh(shapes::box(size)), material, {.position = middle}, {.id = id});
    }
    void add_floor(const Material& material, glm::vec3 middle = {0, 0, 0}) {
        scene.add(Mesh(shapes::plane({400, 400})), material, {.position = middle}, {.id = 998});
    }

    /// The next frame has no past.
    void cut() { atmosphere().update(clock_ += 1000, {}); }

    const std::vector<WetPixel>& shoot(double seconds_later = 0) {
        weather.seconds += seconds_later;
        std::ranges::fill(pixels, WetPixel{});
        render(scene);
        return pixels;
    }

    /// A frame with a second scene over the first.
    const std::vector<WetPixel>& shoot_under(const Scene& guest) {
        begin_frame();
        draw(scene);
        draw(guest);
        end_frame();
        return pixels;
    }

    [[nodiscard]] const WetPixel& at(glm::vec3 place) const {
        const glm::ivec2 pixel(View(scene.camera, Rect::at({}, {side, side})).project(place).value());
        return pixels.at(pixel.y * side + pixel.x);
    }

    /// The mean of `measure(pixel)` over the picture.
    [[nodiscard]] float mean(const auto& measure) const {
        double sum = 0;
        for (const WetPixel& pixel : pixels) {
            sum += std::invoke(measure, pixel);
        }
        return static_cast<float>(sum / (side * side));
    }

    Scene scene;
    fx::Weather weather;
    fx::WetTechniques techniques;
    const fx::RayTracer* tracer = nullptr;
    fx::LightBake bake;
    /// It sees each tile once that is wet, on any thread.
    std::function<void(const fx::atmos::SurfaceTile&, const fx::weather::WetPlanes&)> on_tile;
    fx::weather::Wetting wetting;
    mutable std::vector<WetPixel> pixels = std::vector<WetPixel>(std::size_t{side} * side);

private:
    [[nodiscard]] fx::atmos::SurfacePlanes planes() const override { return fx::weather::Wetting::planes(); }

    fx::atmos::LightingAdditions prepare(const fx::atmos::UnlitScene& unlit) override {
        wetting.prepare({unlit, weather, techniques, bake, tracer});
        return {};
    }

    void shade(fx::atmos::SurfaceTile& tile, fx::atmos::Colors& light) const override {
        const auto vector = [](const fx::atmos::Triples& planes, std::size_t i) {
            return glm::vec3(planes.x[i], planes.y[i], planes.z[i]);
        };
        const fx::atmos::SurfaceTile dry = tile;
        fx::weather::WetPlanes wet;
        wetting.apply(tile, wet);
        if (on_tile) {
            on_tile(tile, wet);
        }
        for (std::size_t i = 0; i < tile.position.count; ++i) {
            if (tile.surface[i] == fx::atmos::no_surface) {
                continue;
            }
            const Point place = tile.corner + Point{tile.place[i] % 32, tile.place[i] / 32};
            pixels[place.y * side + place.x] = {vector(tile.position, i),
                                                vector(tile.albedo, i),
                                                vector(tile.normal, i),
                                                tile.roughness[i],
                                                tile.alpha[i],
                                                wet.wetness[i],
                                                wet.exposure[i],
                                                wet.porosity[i],
                                                wet.foliage[i],
                                                vector(tile.albedo, i) == vector(dry.albedo, i) &&
                                                    vector(tile.normal, i) == vector(dry.normal, i) &&
                                                    tile.roughness[i] == dry.roughness[i] &&
                                                    tile.metallic[i] == dry.metallic[i] &&
                                                    tile.alpha[i] == dry.alpha[i]};
        }
        light = {};
    }

    double clock_ = 0;
};

inline void WetStage::look(glm::vec3 target, glm::vec3 from_target, float width) {
    const bool from_above = from_target.x == 0 && from_target.z == 0;
    scene.camera = {
        .position = target + from_target,
        .target = target,
        .up = from_above ? glm::vec3(0, 0, -1) : glm::vec3(0, 1, 0),
        .field_of_view = 2 * math::atan(width / 2 / glm::length(from_target)) / radians_per_degree};
}

inline Material made_of(Substance substance, float roughness = 0.9F) {
    return {.color = {180, 160, 140, 255}, .physical = {.roughness = roughness, .substance = substance}};
}

}  // namespace rr::test
