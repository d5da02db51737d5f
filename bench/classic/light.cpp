// Lights, shadows and particles in the game's greatest numbers and in ten times those, at 640x480. Each row
// is a whole frame, so an effect costs its row less that of the floor.

#include <array>
#include <memory>
#include <optional>

#include <fmt/format.h>

#include <retroraster/classic/blob_shadows.hpp>
#include <retroraster/classic/cast_shadows.hpp>
#include <retroraster/classic/depth_light.hpp>
#include <retroraster/classic/rain.hpp>
#include <retroraster/classic/splashes.hpp>
#include <retroraster/kit/random.hpp>
#include <retroraster/kit/shapes.hpp>

#include "harness/bench.hpp"
#include "harness/memory.hpp"

namespace rr::bench {
namespace {

struct LitHallLoad {
    int volumes = 0;
    int depth_lights = 0;
    int blobs = 0;
    int casters = 0;
    int rain_clusters = 0;
    int splashes = 0;
};

class LitHall {
public:
    LitHall(const LitHallLoad& load, std::uint32_t seed, const Execution& execution)
        : renderer_({.execution = execution}, {.format = gx::EfbFormat::rgba6}), actors_(load.casters) {
        if (load.rain_clusters > 0) {
            rain_.emplace(fx::RainDescription{.clusters = load.rain_clusters});
        }
        if (load.splashes > 0) {
            splashes_.emplace(fx::SplashesDescription{.count = load.splashes});
        }
        const Mesh floor(shapes::plane({64, 64}, {32, 32}));
        ground_ = fx::collision_triangles(floor);
        hall_.camera = {.position = {0, 14, 17}};
        hall_.add(floor, {.color = {110, 100, 110, 255}});

        Random random(seed);
        const auto spot = [&](float height) {
            return glm::vec3{random.between(-10, 10), height, random.between(-12, 5)};
        };
        for (int index = 0; index < load.volumes; ++index) {
            torches_.push_back({.position = spot(0.6F), .radius = 1.5F});
        }
        for (int index = 0; index < load.depth_lights; ++index) {
            lamps_.push_back({.position = spot(0.6F), .radius = 4});
        }
        for (int index = 0; index < load.blobs; ++index) {
            blobs_.push_back({.ground = spot(0)});
        }
        const Mesh body(shapes::capsule(0.4F, 2));
        for (rr::Scene& actor : actors_) {
            casters_.push_back({.scene = &actor, .center = spot(1)});
            actor.add(body, {}, {.position = casters_.back().center});
        }
    }

    void frame() {
        time_ += 1.0 / 60;
        volumes_.update(time_, torches_);
        depth_light_.update(time_, lamps_);
        blob_shadows_.update(blobs_);
        cast_shadows_.update(casters_, ground_);

        const fx::Canvas canvas{renderer_, renderer_.view(hall_)};
        renderer_.begin_frame();
        cast_shadows_.draw_silhouettes(renderer_);
        renderer_.draw(hall_);
        cast_shadows_.draw(canvas);
        blob_shadows_.draw(canvas);
        volumes_.draw(canvas);
        depth_light_.draw(canvas);
        if (splashes_) {
            splashes_->update(time_, canvas.view);
            splashes_->draw(canvas);
        }
        if (rain_) {
            rain_->update(time_, canvas.view, {2, 0, 0});
            rain_->draw(canvas);
        }
        renderer_.end_frame();
    }

private:
    GxRenderer renderer_;
    rr::Scene hall_;
    std::vector<rr::Scene> actors_;
    std::vector<fx::CollisionTriangle> ground_;
    std::vector<fx::LightVolume> torches_;
    std::vector<fx::LightVolume> lamps_;
    std::vector<fx::Blob> blobs_;
    std::vector<fx::ShadowCaster> casters_;
    fx::LightVolumes volumes_;
    fx::DepthLight depth_light_;
    fx::BlobShadows blob_shadows_;
    fx::CastShadows cast_shadows_;
    std::optional<fx::Rain> rain_;
    std::optional<fx::Splashes> splashes_;
    double time_ = 0;
};

void measure_lit_hall(Bench& bench, const std::string& name, const LitHallLoad& load) {
    bench.measure(name, Threads::each, [&](const Execution& execution) {
        const auto hall = std::make_shared<LitHall>(load, bench.seed(), execution);
        return Contest{.ours = {.run = [hall] { hall->frame(); }}};
    });
    if (bench.settings().rounds > 1 && bench.wants(name)) {
        constexpr double limit_mb = 150;
        measure_heap(bench, "classic/light/" + name, limit_mb,
                     [&](const Execution& execution, const auto& sample) {
                         LitHall hall(load, bench.seed(), execution);
                         hall.frame();
                         sample();
                     });
    }
}

void measure_lit_halls(Bench& bench) {
    struct Kind {
        std::string_view name;
        int LitHallLoad::* count;
        int usual;
        int many;
    };
    constexpr std::array<Kind, 6> kinds{{
        {"volumes", &LitHallLoad::volumes, 64, 640},
        {"depth-light", &LitHallLoad::depth_lights, 1, 10},
        {"blobs", &LitHallLoad::blobs, 128, 1280},
        {"cast", &LitHallLoad::casters, 8, fx::max_shadow_casters},
        {"rain", &LitHallLoad::rain_clusters, 250, 2500},
        {"splashes", &LitHallLoad::splashes, 125, 1250},
    }};
    measure_lit_hall(bench, "floor", {});
    for (const Kind& kind : kinds) {
        const auto measure = [&](int count) {
            LitHallLoad load;
            load.*kind.count = count;
            std::string name = fmt::format("{}/{}", kind.name, count);
            measure_lit_hall(bench, name, load);
            return name;
        };
        const std::string usual = measure(kind.usual);
        if (bench.settings().rounds > 1) {
            bench.compare_growth(usual, measure(kind.many), static_cast<double>(kind.many) / kind.usual);
        }
    }
    measure_lit_hall(bench, "at-once", {.volumes = 64, .blobs = 128, .casters = 8});
}

const Group lit_halls{"classic/light", measure_lit_halls};

}  // namespace
}  // namespace rr::bench
