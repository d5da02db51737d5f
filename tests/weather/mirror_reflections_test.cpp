#include "weather/reflections/reflections.hpp"

#include <atomic>
#include <cmath>
#include <numeric>

#include <doctest/doctest.h>

#include <retroraster/kit/random.hpp>
#include <retroraster/kit/shapes.hpp>

#include "support/allocations.hpp"
#include "weather/bake/baked_cube.hpp"
#include "weather/reflections/coarse_mirror.hpp"

namespace rr::fx::weather {
namespace {

constexpr Size mirror_size{224, 128};
constexpr Conditions mirror_noon{.cirrus = {0, 0}, .clouds = {.cover = 0}};

/// A grey box that may glow, hit in closed form from outside or inside.
struct BoxTracer final : RayTracer {
    BoxTracer(const Bounds& shape, glm::vec3 light) : box(shape), glow(light) {}

    [[nodiscard]] RayHit hit(const Ray& ray) const {
        const glm::vec3 a = (box.low - ray.origin) / ray.direction;
        const glm::vec3 b = (box.high - ray.origin) / ray.direction;
        const glm::vec3 in = glm::min(a, b);
        const glm::vec3 out = glm::max(a, b);
        const float enters = std::max({in.x, in.y, in.z});
        const float leaves = std::min({out.x, out.y, out.z});
        if (enters > leaves || leaves < 0) {
            return {};
        }
        return {enters > 0 ? enters : leaves, -ray.direction, glm::vec3(glow.x > 0 ? 0 : 0.5F), glow};
    }

    void trace(std::span<const Ray> rays, float /*reach*/, std::span<RayHit> hits) const override {
        std::ranges::transform(rays, hits.begin(), [&](const Ray& ray) { return hit(ray); });
        count += rays.size();
    }

    Bounds box;
    glm::vec3 glow;
    mutable std::atomic<std::size_t> count = 0;
};

/// Lights a scene as matte, and keeps what each pixel mirrors, as exposed.
class MirrorRig final : public OutdoorRenderer, atmos::Lighting {
public:
    explicit MirrorRig(int threads)
        : OutdoorRenderer({.size = mirror_size, .execution = {.threads = threads}},
                          {.quality = Quality::low, .techniques = {.antialiasing = false}}),
          reflections(workers()),
          probes_(workers()),
          matte_(workers().isa) {
        set_lighting(*this);
    }

    MirrorRig& reset(const Conditions& conditions = mirror_noon) {
        atmosphere().update(0, conditions);
        atmosphere().set_lamps({});
        atmosphere().cut();
        techniques = {};
        bake = {};
        tracer = nullptr;
        view = SurfaceView::lit;
        return *this;
    }

    WetTechniques techniques;
    LightBake bake;
    const RayTracer* tracer = nullptr;
    SurfaceView view = SurfaceView::lit;
    Reflections reflections;
    mutable Image<glm::vec3> mirrored{mirror_size};

private:
    const atmos::Workers& workers() { return atmosphere().stages().workers(); }

    [[nodiscard]] atmos::SurfacePlanes planes() const override {
        return {.geometric_normal = true, .finish = true, .occlusion = true};
    }

    atmos::LightingAdditions prepare(const atmos::UnlitScene& scene) override {
        const WetFrame frame{scene, weather_, techniques, bake, tracer};
        exposure_ = scene.surroundings.exposure;
        matte_.prepare(scene);
        reflections.prepare(frame, probes_);
        reflections.trace(frame, *this);
        recorder_ = reflections.recorder();
        return {nullptr, {&recorder_, recorder_ == nullptr ? 0U : 1U}};
    }

    void shade(atmos::SurfaceTile& tile, atmos::Colors& light) const override {
        atmos::Values openness;
        openness.fill(1);
        reflections.gather(tile, openness, view, light);
        for (int i = 0; i < static_cast<int>(tile.position.count); ++i) {
            mirrored(tile.corner.x + tile.place[i] % 32, tile.corner.y + tile.place[i] / 32) =
                triple_at(light, i) * exposure_;
        }
        matte_.shade(tile, light);
    }

    Weather weather_;
    ProbeLight probes_;
    atmos::MatteLighting matte_;
    float exposure_ = 1;
    const atmos::Overlay* recorder_ = nullptr;
};

MirrorRig& mirror_rig(const Conditions& conditions = mirror_noon) {
    static MirrorRig rig(2);
    return rig.reset(conditions);
}

void add_glowing_box(Scene& scene, const Bounds& box, Rgb8 glow) {
    scene.add(Mesh(shapes::box(box.high - box.low)), {.color = {0, 0, 0, 255}, .emissive = glow},
              {.position = (box.low + box.high) / 2.0F});
}

/// A floor at `place`, seen from 2 m up, with a red box over it.
Scene mirror_scene(const Bounds& box, float roughness = 0, glm::vec3 place = {0, 0, 0}) {
    Scene scene;
    scene.camera = {.position = place + glm::vec3(0, 2, 0), .target = place + glm::vec3(0, 1, -10)};
    scene.add(Mesh(shapes::plane({200, 200})), {.physical = {.roughness = roughness}}, {.position = place});
    add_glowing_box(scene, box, {255, 0, 0});
    return scene;
}

/// Of the floor's pixels that are red or by the law of reflection should be, the share that are both.
float mirror_agreement(MirrorRig& rig, const Scene& scene, const Bounds& box) {
    const BoxTracer truth(box, {1, 0, 0});
    const View view(scene.camera, Rect::at({}, mirror_size));
    const Image<float> depths = rig.read_depth();
    int both = 0;
    int either = 0;
    for (int i = 0; i < mirror_size.width * mirror_size.height; ++i) {
        const Point pixel{i % mirror_size.width, i / mirror_size.width};
        const Ray ray = view.ray_through(glm::vec2(pixel.x, pixel.y) + 0.5F);
        const glm::vec3 point =
            ray.origin + ray.direction * (depths(pixel.x, pixel.y) / glm::dot(ray.direction, view.forward()));
        if (std::abs(point.y) < 0.01F) {
            const bool due = has_hit(truth.hit({point, ray.direction * glm::vec3(1, -1, 1)}));
            const glm::vec3 light = rig.mirrored(pixel.x, pixel.y);
            const bool red = light.x > light.z && light.x > 0.2F;
            both += due && red ? 1 : 0;
            either += due || red ? 1 : 0;
        }
    }
    REQUIRE(either > 100);
    return static_cast<float>(both) / static_cast<float>(either);
}

void render_frames(MirrorRig& rig, const Scene& scene, int count) {
    for (int frame = 0; frame < count; ++frame) {
        rig.render(scene);
    }
}

glm::vec3 cube_light(const CubeMap& map, glm::vec3 direction, float roughness = 0) {
    Lobes lobes{.direction = {}, .roughness = {}, .count = 1};
    set_triple(lobes.direction, 0, glm::normalize(direction));
    lobes.roughness[0] = roughness;
    atmos::Values weights;
    weights.fill(1);
    atmos::Colors light{};
    map.add_light(lobes, weights, light);
    return triple_at(light, 0);
}

constexpr Bounds box_on_screen{{-2, 1, -8.3F}, {1, 3, -8}};
constexpr Bounds box_above_screen{{-4, 7, -14}, {3, 11, -13}};

TEST_CASE("an object on the screen lands at its mirror position, from the first frame on and in motion") {
    for (const glm::vec3 place : {glm::vec3(0), glm::vec3(7000, 0, -7000)}) {
        MirrorRig& rig = mirror_rig();
        const Bounds box{box_on_screen.low + place, box_on_screen.high + place};
        Scene scene = mirror_scene(box, 0, place);
        for (int frame = 0; frame < 3; ++frame) {
            rig.render(scene);
            CHECK(mirror_agreement(rig, scene, box) > 0.9F);
            scene.camera.position.x += 0.4F;
        }
        rig.techniques.screen_reflections = false;
        rig.render(scene);
        CHECK(mirror_agreement(rig, scene, box) == 0);
    }
}

TEST_CASE("a thin bar mirrors as a thin bar, with no streak from the rays that pass behind it") {
    MirrorRig& rig = mirror_rig();
    constexpr Bounds bar{{-3, 1.4F, -6.05F}, {3, 1.7F, -6}};
    const Scene scene = mirror_scene(bar);
    render_frames(rig, scene, 2);
    CHECK(mirror_agreement(rig, scene, bar) > 0.75F);
}

TEST_CASE("a surface that blends mirrors the screen, and a scene without perspective mirrors the sky") {
    MirrorRig& rig = mirror_rig();
    Scene scene = mirror_scene(box_on_screen, 1);
    scene.add(Mesh(shapes::plane({200, 200})),
              {.color = {0, 0, 0, 128}, .blending = Blending::alpha, .physical = {.roughness = 0}},
              {.position = {0, 0.005F, 0}});
    render_frames(rig, scene, 2);
    CHECK(mirror_agreement(rig, scene, box_on_screen) > 0.9F);

    scene.camera = {.position = {0, 10, 0}, .target = {0, 0, -10}, .orthographic_height = 8};
    rig.render(scene);
    const glm::vec3 sky = cube_light(rig.reflections.sky(), {0, 1, -1});
    for (const glm::vec3 light : {rig.mirrored(5, 120), rig.mirrored(220, 100)}) {
        CHECK(light.z / light.x == doctest::Approx(sky.z / sky.x).epsilon(0.01));
    }
}

TEST_CASE("rays find what is off the screen, within their cap, and without them a cube map fills in") {
    MirrorRig& rig = mirror_rig();
    Scene scene = mirror_scene(box_above_screen);
    scene.camera.target.y = -4;
    const BoxTracer tracer(box_above_screen, {1, 0, 0});
    const LightBake bake(tracer, {.bounds = {{-1, 0, -1}, {1, 2, 1}}, .cube_maps = {{0.5F, 1, -3}}});
    rig.render(scene);
    CHECK(mirror_agreement(rig, scene, box_above_screen) == 0);

    rig.tracer = &tracer;
    render_frames(rig, scene, 3);
    tracer.count = 0;
    rig.render(scene);
    CHECK(mirror_agreement(rig, scene, box_above_screen) > 0.8F);
    CHECK(tracer.count <= CoarseMirror::most_rays);
    CHECK(tracer.count > CoarseMirror::most_rays / 2);
    rig.view = SurfaceView::cube_reflections;
    rig.render(scene);
    CHECK(mirror_agreement(rig, scene, box_above_screen) == 0);

    rig.techniques.ray_reflections = false;
    rig.bake = bake;
    rig.render(scene);
    CHECK(mirror_agreement(rig, scene, box_above_screen) > 0.65F);
    rig.techniques.cube_maps = false;
    rig.render(scene);
    CHECK(mirror_agreement(rig, scene, box_above_screen) == 0);
}

TEST_CASE("roughness stretches a reflection towards the eye, far more than it widens it") {
    const auto spread_at = [](float roughness) {
        MirrorRig& rig = mirror_rig();
        rig.view = SurfaceView::screen_reflections;
        render_frames(rig, mirror_scene({{-0.6F, 1.4F, -12.2F}, {0.6F, 2.6F, -12}}, roughness), 10);
        glm::vec2 first{0, 0};
        glm::vec2 second{0, 0};
        float total = 0;
        for (int y = 64; y < mirror_size.height; ++y) {
            for (int x = 90; x < 134; ++x) {
                // Under a blue sky, only the box has more red than this.
                const glm::vec3 light = rig.mirrored(x, y);
                const glm::vec3 beside = rig.mirrored(70, y);
                const float red = std::max(light.x - light.z * beside.x / (beside.z + 1e-6F) - 0.05F, 0.0F);
                first += glm::vec2(x, y) * red;
                second += glm::vec2(x * x, y * y) * red;
                total += red;
            }
        }
        return glm::sqrt(second / total - first * first / (total * total));
    };
    const glm::vec2 stretch = spread_at(0.3F) / spread_at(0);
    CHECK(stretch.y > 2);
    CHECK(stretch.y > 1.5F * stretch.x);
}

TEST_CASE("a calm mirror does not flicker, and a still of a rough one has less noise than a frame") {
    MirrorRig& rig = mirror_rig();
    rig.view = SurfaceView::screen_reflections;
    constexpr Bounds box{{-2, 1, -12.2F}, {2, 3, -12}};
    const auto red_below_box = [&] {
        std::vector<float> reds;
        for (int y = 80; y < 120; ++y) {
            for (int x = 102; x < 122; ++x) {
                reds.push_back(rig.mirrored(x, y).x);
            }
        }
        return reds;
    };
    const auto gap = [](const std::vector<float>& a, const std::vector<float>& b) {
        return std::transform_reduce(a.begin(), a.end(), b.begin(), 0.0F, std::plus(),
                                     [](float x, float y) { return std::abs(x - y); });
    };
    render_frames(rig, mirror_scene(box), 2);
    const std::vector<float> calm = red_below_box();
    rig.render(mirror_scene(box));
    CHECK(gap(red_below_box(), calm) < 0.5F);

    // The mean of many frames stands for the truth.
    const Scene rough = mirror_scene(box, 0.35F);
    rig.atmosphere().cut();
    std::vector<float> mean(calm.size());
    constexpr int frames = 40;
    for (int frame = 0; frame < frames; ++frame) {
        rig.render(rough);
        std::ranges::transform(mean, red_below_box(), mean.begin(),
                               [](float sum, float red) { return sum + red / frames; });
    }
    const float of_a_frame = gap(red_below_box(), mean);
    rig.render_still(rough);
    CHECK(gap(red_below_box(), mean) < of_a_frame);
}

TEST_CASE(
    "a change of light reaches one face of a cube map a frame, and a cut reaches all, with no new bake") {
    MirrorRig& rig = mirror_rig();
    const BoxTracer room({{-3, 0, -3}, {3, 6, 3}}, {0, 0, 0});
    rig.bake = LightBake(room, {.bounds = room.box, .cube_maps = {{0, 3, 0}}, .cube_side = 16});
    const Scene scene = mirror_scene(box_on_screen);
    const auto faces = [&] {
        std::array<float, cube_faces> levels{};
        for (int face = 0; face < cube_faces; ++face) {
            levels[face] = cube_light(rig.reflections.cubes()[0].map, cube_direction(face, 0, 0)).y;
        }
        return levels;
    };
    rig.render(scene);
    const float dimmest_by_day = std::ranges::min(faces());
    const auto dark_faces = [&] {
        return std::ranges::count_if(faces(), [&](float level) { return level < dimmest_by_day / 4; });
    };
    Conditions night = mirror_noon;
    night.heavens.sun = night.heavens.moon = {0, -1, 0};
    rig.atmosphere().update(0, night);
    rig.render(scene);
    CHECK(dark_faces() == cube_faces);

    rig.atmosphere().set_lamps(std::array{Lamp{.position = {0, 3, 0}, .color = glm::vec3(100)}});
    render_frames(rig, scene, cube_faces);
    CHECK(dark_faces() == 0);
    rig.atmosphere().set_lamps({});
    for (int frame = 1; frame <= cube_faces; ++frame) {
        rig.render(scene);
        CHECK(dark_faces() == frame);
    }
}

TEST_CASE("the sky's cube map agrees with the sky on the screen, and has no seams at any roughness") {
    MirrorRig& rig =
        mirror_rig({.heavens = {.sun = {1, 0.3F, -1}}, .cirrus = {0, 0}, .clouds = {.cover = 0}});
    const Scene scene = mirror_scene({{0, 0, 5}, {1, 1, 6}});
    render_frames(rig, scene, 2);
    const Image<glm::vec3> from_screen = rig.mirrored;
    rig.techniques.screen_reflections = false;
    rig.render(scene);
    for (const Point pixel : {Point{30, 70}, Point{112, 80}, Point{160, 90}}) {
        const glm::vec3 light = from_screen(pixel.x, pixel.y);
        CHECK(glm::distance(rig.mirrored(pixel.x, pixel.y), light) < 0.08F * glm::length(light));
    }

    Random random(5);
    for (int trial = 0; trial < 200; ++trial) {
        const glm::vec3 edge =
            cube_direction(trial % cube_faces, trial % 12 < 6 ? 1 : -1, 2 * random.unit() - 1);
        const glm::vec3 nudge = cube_direction(trial % cube_faces, 0, 0) * 1e-5F;
        const float roughness = random.unit();
        const glm::vec3 light = cube_light(rig.reflections.sky(), edge + nudge, roughness);
        CHECK(glm::distance(cube_light(rig.reflections.sky(), edge - nudge, roughness), light) <
              0.005F * glm::length(light));
    }
}

TEST_CASE("under overcast, the sky's cube map has no blue band at the horizon") {
    const auto bluest_band = [](const WeatherParameters& parameters) {
        MirrorRig& rig = mirror_rig(conditions_of({.parameters = parameters}));
        rig.render(mirror_scene(box_on_screen));
        float bluest = 0;
        for (int step = -2; step <= 12; ++step) {
            glm::vec3 sum{0, 0, 0};
            for (const int face : {0, 1, 4, 5}) {
                sum += cube_light(rig.reflections.sky(),
                                  cube_direction(face, 0.3F, -0.02F * static_cast<float>(step)));
            }
            bluest = std::max(bluest, sum.z / sum.x);
        }
        return bluest;
    };
    CHECK(bluest_band({.cloud_cover = 1, .cloud_gloom = 0.6F}) < 1.5F);
    CHECK(bluest_band({.cloud_cover = 0, .cirrus = 0}) > 2);
}

TEST_CASE("reflections are the same on any number of threads, and a steady frame allocates nothing") {
    const BoxTracer tracer(box_above_screen, {1, 0, 0});
    const LightBake bake(tracer,
                         {.bounds = {{-1, 0, -1}, {1, 2, 1}}, .cube_maps = {{0, 1, -3}}, .cube_side = 8});
    const Scene scene = mirror_scene(box_on_screen, 0.15F);
    MirrorRig single(1);
    for (MirrorRig* const rig : {&single.reset(), &mirror_rig()}) {
        rig->tracer = &tracer;
        rig->bake = bake;
        render_frames(*rig, scene, 3);
        CHECK(test::allocations_in([&] { render_frames(*rig, scene, 2); }) == 0);
    }
    constexpr std::size_t floor_pixels = std::size_t{mirror_size.width} * 64;
    CHECK(std::ranges::equal(single.mirrored.pixels().last(floor_pixels),
                             mirror_rig().mirrored.pixels().last(floor_pixels)));
}

}  // namespace
}  // namespace rr::fx::weather
