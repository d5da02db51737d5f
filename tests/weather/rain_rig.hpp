#pragma once

// The rain without an atmosphere, in a world of boxes.

#include <algorithm>
#include <cmath>
#include <optional>
#include <vector>

#include "atmosphere/common/distances.hpp"
#include "weather/rain/downpour.hpp"
#include "weather/rain/stroke_painter.hpp"

namespace rr::fx::weather::rain_test {

/// Metres along a ray to the nearest box, or infinity.
inline float reach_of_ray(std::span<const Bounds> boxes, glm::vec3 from, glm::vec3 way) {
    float nearest = Bounds::infinity;
    for (const Bounds& box : boxes) {
        const glm::vec3 low = (box.low - from) / (way + 1e-9F);
        const glm::vec3 high = (box.high - from) / (way + 1e-9F);
        const glm::vec3 in = glm::min(low, high);
        const glm::vec3 out = glm::max(low, high);
        const float enters = std::max({in.x, in.y, in.z, 0.0F});
        nearest = enters <= std::min({out.x, out.y, out.z}) ? std::min(nearest, enters) : nearest;
    }
    return nearest;
}

/// Rain that falls straight down under an even white sky. The eye is at the origin, and looks towards -z.
class RainRig final : private atmos::Occluder {
public:
    explicit RainRig(Size size = {160, 96}, int threads = 1, Isa isa = Isa::best)
        : scheduler({.threads = threads}),
          workers{scheduler, resolve_isa(isa)},
          moment{.view = View({.position = {0, 0, 0}, .target = {0, 0, -1}}, Rect::at({}, size))} {}

    raster::Scheduler scheduler;
    atmos::Workers workers;
    atmos::Moment moment;
    Rainfall rainfall{.drops = 6000};
    Fall fall{.amount = 1, .velocity = {0, -9, 0}};
    RainLight light{.sky = {0.5F, 0.5F, 0.5F}};
    std::vector<Bounds> boxes;
    std::vector<Bounds> roofs;  ///< They cast the rain shadow, and are not seen.
    atmos::AirVolume fog;
    atmos::Distances distances;
    atmos::Columns columns;
    std::optional<Downpour> downpour;

    /// Also draws the boxes.
    void look(glm::vec3 from, glm::vec3 way, float field_of_view = 50) {
        const Rect viewport = moment.view.viewport();
        moment.view =
            View({.position = from, .target = from + way * 1e4F, .field_of_view = field_of_view}, viewport);
        const atmos::Lens lens = atmos::Lens::of(moment.view);
        Image<float> depths(viewport.size(), Bounds::infinity);
        for (int y = 0; y < depths.height() && !boxes.empty(); ++y) {
            for (int x = 0; x < depths.width(); ++x) {
                depths(x, y) =
                    reach_of_ray(boxes, from, lens.at(static_cast<float>(x), static_cast<float>(y)));
            }
        }
        atmos::measure_distances(workers, moment.view, depths, {}, distances);
        atmos::place_columns(moment.view, distances, columns);
    }

    [[nodiscard]] RainFrame frame() const {
        static const atmos::Turbulence turbulence(0);
        return {moment,     rainfall,         fall,
                light,      distances.limits, roofs.empty() ? nullptr : static_cast<const Occluder*>(this),
                turbulence, columns,          fog};
    }

    void advance(int frames = 1) {
        if (!downpour) {
            downpour.emplace(workers, rainfall);
        }
        for (moment.step = 1.0F / 60; frames > 0; --frames) {
            moment.time += 1.0 / 60;
            downpour->advance(frame());
        }
    }

    /// Where the particles of a kind are in the world.
    [[nodiscard]] std::vector<glm::dvec3> places_of(Flock::Kind kind) const {
        std::vector<glm::dvec3> places;
        for (const Flock& flock : downpour->flocks()) {
            const auto arrays = flock.particles.arrays();
            for (std::size_t i = 0; i < arrays.x.size() && flock.kind == kind; ++i) {
                places.push_back(downpour->anchor() + glm::dvec3(arrays.x[i], arrays.y[i], arrays.z[i]));
            }
        }
        return places;
    }

    [[nodiscard]] std::vector<Stroke> streaks() const {
        std::vector<Stroke> all;
        for (const RainPass pass : {RainPass::far_streaks, RainPass::near_drops}) {
            for (const std::uint32_t number : downpour->strokes().pass(pass).numbers) {
                all.push_back(downpour->strokes().strokes[number]);
            }
        }
        return all;
    }

    /// The strokes of one drop, which falls as the rain does.
    [[nodiscard]] StrokeList strokes_of_drop(glm::vec3 position, float width) const {
        Flock flock{Flock::Kind::drops,
                    ParticleSystem({.capacity = 1, .material = {}, .forces = {.wind = fall.velocity}})};
        flock.particles.spawn({.position = position, .width = width, .angle = 0.5F});
        StrokeList list(1 + atmos::widest_vector);
        std::array<StrokeRun, 1> run{};
        flock_kernels_for(workers.isa)
            .survey({frame(), 0, moment.view.eye(), {0, 0, 0}, 1, &list}, flock, run[0]);
        list.sort(run, workers.scheduler);
        return list;
    }

    /// Over black.
    [[nodiscard]] Image<Rgba8> paint(const StrokeList& list) const {
        const Size size = moment.view.viewport().size();
        atmos::PixelPlane<std::int32_t> plane;
        plane.resize(size);
        Image<Rgba8> picture(size);
        for (int top = 0; top < size.height; top += atmos::PrintBand::height) {
            const atmos::PrintBand band{plane.at(0, 0), plane.stride(), size.width, top,
                                        std::min(top + atmos::PrintBand::height, size.height)};
            plane.clear();
            stroke_painter_for(workers.isa)(list, distances.limits, band);
            for (int y = top; y < band.bottom; ++y) {
                std::ranges::transform(
                    std::span(band.row(y), size.width), picture.view().row(y).begin(),
                    [](std::int32_t pixel) { return std::bit_cast<Rgba8>(pixel | (0xFF << 24)); });
            }
        }
        return picture;
    }

private:
    void shade(const atmos::Points& points, atmos::Values& visibility) const override {
        for (std::size_t i = 0; i < points.count; ++i) {
            const glm::vec3 point = moment.view.eye() + glm::vec3(points.x[i], points.y[i], points.z[i]);
            visibility[i] *= std::isinf(reach_of_ray(roofs, point, -fall.shadow_axis)) ? 1.0F : 0.0F;
        }
    }
};

/// The sum of the squares of a channel, which is the light that was painted.
inline double light_in(ImageView<const Rgba8> picture, std::uint8_t Rgba8::* channel = &Rgba8::g) {
    double sum = 0;
    for (int y = 0; y < picture.height(); ++y) {
        for (const Rgba8 pixel : picture.row(y)) {
            sum += pixel.*channel * pixel.*channel;
        }
    }
    return sum;
}

}  // namespace rr::fx::weather::rain_test
