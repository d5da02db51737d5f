#pragma once

// The fog's stages without the rest of the atmosphere, and slow references for them.

#include <cmath>
#include <functional>
#include <numbers>
#include <vector>

#include <glm/geometric.hpp>

#include "atmosphere/clouds/cloudscape.hpp"
#include "atmosphere/common/distances.hpp"
#include "atmosphere/fog/fog_field.hpp"
#include "atmosphere/fog/froxels.hpp"

namespace rr::fx::atmos::fog_test {

/// Casts the shadow that a function of the place in the world describes.
class ShadowRule final : public Occluder {
public:
    ShadowRule(const Moment& moment, std::function<bool(glm::vec3)> dark)
        : moment_(moment), dark_(std::move(dark)) {}

    void shade(const Points& points, Values& visibility) const override {
        for (std::size_t i = 0; i < points.count; ++i) {
            if (dark_(moment_.view.eye() + glm::vec3(points.x[i], points.y[i], points.z[i]))) {
                visibility[i] = 0;
            }
        }
    }

private:
    const Moment& moment_;
    std::function<bool(glm::vec3)> dark_;
};

/// Even white fog with single scattering, under a white sun overhead and a black sky, seen towards -z.
struct FogRig {
    explicit FogRig(Size frame = {128, 64}, int threads = 1)
        : scheduler({.threads = threads}),
          depths(frame, Bounds::infinity),
          moment{.view = View({.position = {0, 0, 0}, .target = {0, 0, -1}}, Rect::at({}, frame))} {
        moment.conditions.fog = {.density = 0.01F, .top = 5000, .patchiness = 0, .albedo = {1, 1, 1}};
        moment.conditions.clouds.cover = 0;
        moment.techniques.multiple_scattering = false;
    }

    /// A shallow layer lets the sun in.
    void use_sunlit_layer() {
        moment.conditions.fog.top = 5;
        moment.conditions.fog.falloff = 30;
        light.at_ground.direct = {1, 1, 1};
    }

    void look(glm::vec3 from, glm::vec3 to) {
        moment.view = View({.position = from, .target = to}, moment.view.viewport());
    }

    void place_columns() { columns = columns_of(workers, moment.view, depths); }

    void update() {
        fog.update(moment, light);
        froxels.update(moment, columns, fog, cloud, {light, occluders, lamps, lamp_shadows, probes});
        moment.previous = moment.view;
        ++moment.index;
    }

    void run(int frames = 1) {
        place_columns();
        for (int frame = 0; frame < frames; ++frame) {
            update();
        }
    }

    [[nodiscard]] glm::vec3 ray(int column, int row) const {
        const int at = row * columns.stride + column;
        return {columns.x[at], columns.y[at], columns.z[at]};
    }

    /// The light and the transmittance of a column, as far as `distance`.
    [[nodiscard]] glm::vec4 seen(int column, int row, float distance = froxel_reach) const {
        const AirVolume& volume = froxels.volume();
        if (volume.slices == 0) {
            return {0, 0, 0, 1};
        }
        const float place = std::log(1 + distance / volume.scale) / std::log(volume.growth);
        const int slice = std::min(static_cast<int>(place), volume.slices - 2);
        const auto cell = [&](int k) {
            const AirCell& found = volume.cells[volume.locate(column, row, k)];
            return glm::vec4(found.red, found.green, found.blue, found.transmittance);
        };
        return glm::mix(cell(slice), cell(slice + 1), place - static_cast<float>(slice));
    }

    /// Every column to its end, row after row.
    [[nodiscard]] std::vector<glm::vec4> picture() const {
        std::vector<glm::vec4> all(columns.count.area());
        for (int i = 0; i < static_cast<int>(all.size()); ++i) {
            all[i] = seen(i % columns.count.width, i / columns.count.width);
        }
        return all;
    }

    /// At a place in the world, over a stretch that rises by `rise`.
    [[nodiscard]] float extinction_at(glm::vec3 place, float rise = 0) const {
        Points points{};
        Values rises{};
        Values result;
        const glm::vec3 from_eye = place - moment.view.eye();
        points.x[0] = from_eye.x;
        points.y[0] = from_eye.y;
        points.z[0] = from_eye.z;
        points.count = 1;
        rises[0] = rise;
        fog.extinction(points, rises, result);
        return result[0];
    }

    raster::Scheduler scheduler;
    Workers workers{scheduler, Isa::best};
    Image<float> depths;
    Moment moment;
    OutdoorLight light;
    Occluders occluders;
    std::vector<Lamp> lamps;
    std::vector<const Occluder*> lamp_shadows;
    const AmbientSource* probes = nullptr;
    NearCloud cloud;
    Columns columns;
    FogField fog{workers, 1};
    Froxels froxels{workers, 1};
};

inline double reference_droplet_phase(double cosine) {
    const auto lobe = [&](double g) { return (1 - g * g) / std::pow(1 + g * g - 2 * g * cosine, 1.5); };
    return 0.7 * lobe(0.7) + 0.3 * lobe(-0.25);
}

inline double relative_gap(double found, double expected) {
    return std::abs(found - expected) / expected;
}

}  // namespace rr::fx::atmos::fog_test
