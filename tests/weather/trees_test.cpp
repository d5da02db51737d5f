#include <algorithm>
#include <cmath>
#include <limits>
#include <numbers>
#include <vector>

#include <doctest/doctest.h>
#include <glm/geometric.hpp>
#include <glm/matrix.hpp>

#include <retroraster/assets/model_file.hpp>
#include <retroraster/kit/math.hpp>
#include <retroraster/kit/pose.hpp>
#include <retroraster/kit/random.hpp>
#include <retroraster/kit/renderer.hpp>
#include <retroraster/kit/shapes.hpp>
#include <retroraster/weather/tree.hpp>

#include "kit/scene/contents.hpp"
#include "support/allocations.hpp"
#include "support/errors.hpp"
#include "support/shared_data.hpp"

namespace rr::test {
namespace {

using glm::vec3;
using TreePoints = std::vector<vec3>;

constexpr float tree_turn = 2 * std::numbers::pi_v<float>;
constexpr int palm_fronds = 7;

fx::Weather blowing(float speed, float from = 270, double seconds = 5, float gustiness = 0) {
    return {.parameters = {.wind_speed = speed, .wind_from = from, .gustiness = gustiness},
            .seconds = seconds};
}

vec3 way_of_wind(float from) {
    return {-math::sin(from / 360 * tree_turn), 0, math::cos(from / 360 * tree_turn)};
}

/// A trunk of 8 m, and fronds that do not touch it. The trunk's vertices come first.
MeshData loose_palm() {
    MeshData palm =
        shapes::tube({6, 10}, [](float along) { return shapes::TubeSection{{0, 8 * along, 0}, 0.15F}; });
    for (int frond = 0; frond < palm_fronds; ++frond) {
        const MeshData blade = shapes::surface({1, 6}, [](glm::vec2 at) {
            return shapes::SurfacePoint{
                {0.5F * (at.x - 0.5F), 8 + at.y * (2 - 2.5F * at.y), 0.2F + 3 * at.y}};
        });
        shapes::append(palm,
                       shapes::transformed(
                           blade, {.rotation = turn(tree_turn * static_cast<float>(frond) / palm_fronds)}));
    }
    return palm;
}

Model rigged_palm() {
    return fx::rigged(Mesh(loose_palm()), {.two_sided = true});
}

constexpr std::size_t palm_top = 7 * 11 - 1;

constexpr std::size_t frond_tip(int frond) {
    return palm_top + 14 * static_cast<std::size_t>(frond + 1);
}

/// A strip of 6 m on evenly spaced joints, within an armature that is placed by `frame`.
Model jointed_pole(int joints, const Transform& frame = {}) {
    MeshData strip = shapes::surface(
        {1, joints}, [](glm::vec2 at) { return shapes::SurfacePoint{{0.2F * at.x - 0.1F, 6 * at.y, 0}}; });
    for (const glm::vec2 uv : strip.uvs) {
        strip.joints.push_back(
            {{static_cast<std::uint16_t>(std::lround(uv.y * static_cast<float>(joints)))}, {1}});
    }
    Model model{.nodes = {{.transform = frame}}, .skins = {{}}};
    const glm::mat4 into_frame = glm::inverse(frame.matrix());
    for (int joint = 0; joint <= joints; ++joint) {
        const glm::vec4 step(0, joint < 2 ? 0 : 6 / static_cast<float>(joints), 0, joint == 0 ? 1 : 0);
        model.nodes.push_back({.parent = joint, .transform = {vec3(into_frame * step)}});
    }
    const Pose rest(model);
    for (int joint = 1; joint <= joints + 1; ++joint) {
        model.skins[0].joints.push_back(joint);
        model.skins[0].inverse_binds.push_back(glm::inverse(rest.matrices()[joint]));
    }
    model.nodes.push_back({.parts = {{Mesh(strip)}}, .skin = 0});
    return model;
}

/// Skins every vertex the slow way.
TreePoints points_in(const Scene& scene) {
    TreePoints points;
    for (const SceneShape& shape : scene.contents().shapes) {
        const MeshData& data = shape.mesh.data();
        for (std::size_t vertex = 0; vertex < data.positions.size(); ++vertex) {
            const glm::vec4 bound(data.positions[vertex], 1);
            glm::vec4 sum = shape.joints.empty() ? bound : glm::vec4(0);
            for (std::size_t slot = 0; slot < 4 && !shape.joints.empty(); ++slot) {
                sum += shape.joints[data.joints[vertex].joints[slot]] * bound *
                       data.joints[vertex].weights[slot];
            }
            points.emplace_back(shape.to_world * (sum / sum.w));
        }
    }
    return points;
}

TreePoints points_of(fx::Tree& tree, const fx::Weather& weather, const Transform& place = {},
                     float eye_distance = 0) {
    Scene scene;
    scene.camera.position = place.position + vec3(0, 4, eye_distance);
    tree.add_to(scene, weather, place);
    return points_in(scene);
}

float farthest_move(const TreePoints& from, const TreePoints& to) {
    REQUIRE(from.size() == to.size());
    float most = 0;
    for (std::size_t point = 0; point < from.size(); ++point) {
        const float move = glm::distance(from[point], to[point]);
        most = move <= most ? most : move;  // NaN wins.
    }
    return most;
}

/// How many times in 100 s a point passes its mean place along x.
int swings_of(fx::Tree& tree, const Transform& place, std::size_t point) {
    std::vector<float> track;
    float mean = 0;
    for (int step = 0; step < 1000; ++step) {
        track.push_back(points_of(tree, blowing(3, 270, step / 10.0), place)[point].x);
        mean += track.back() / 1000;
    }
    int swings = 0;
    for (std::size_t step = 1; step < track.size(); ++step) {
        swings += track[step - 1] < mean && track[step] >= mean ? 1 : 0;
    }
    return swings;
}

}  // namespace

TEST_SUITE("weather trees") {
    TEST_CASE("roots stay fixed and tips go downwind, however the tree is placed") {
        fx::Tree palm(rigged_palm());
        rr::Random random(1);
        for (int trial = 0; trial < 24; ++trial) {
            CAPTURE(trial);
            const float from = random.between(0, 360);
            const Transform place{{random.between(-50, 50), 3, 7},
                                  turn(random.between(0, tree_turn)),
                                  {trial % 2 == 0 ? 1 : -1, 1, 1}};
            const TreePoints rest = points_of(palm, blowing(0), place);
            const TreePoints bent = points_of(palm, blowing(18, from, trial), place);
            CHECK(farthest_move({rest.begin(), rest.begin() + 7}, {bent.begin(), bent.begin() + 7}) < 1e-5F);
            const vec3 bow = bent[palm_top] - rest[palm_top];
            CHECK(glm::dot(bow, way_of_wind(from)) > 0.9F * glm::length(bow));
            CHECK(glm::length(bow) > 1);
            for (int frond = 0; frond < palm_fronds; ++frond) {
                CHECK(glm::dot(bent[frond_tip(frond)] - rest[frond_tip(frond)], way_of_wind(from)) > 0.8F);
            }
        }
    }

    TEST_CASE("a stronger wind bends more, and fronds stream while the trunk still stands") {
        fx::Tree palm(rigged_palm());
        float last = 0;
        for (const float speed : {2.0F, 6.0F, 12.0F, 25.0F, 60.0F}) {
            const float bow = points_of(palm, blowing(speed))[palm_top].x;
            CHECK(bow > last);
            last = bow;
        }
        CHECK(farthest_move(points_of(palm, blowing(0)), points_of(palm, blowing(3))) < 1);

        // The first frond points along +z, square to the wind.
        const TreePoints gale = points_of(palm, blowing(18));
        CHECK(glm::normalize(gale[frond_tip(0)] - gale[frond_tip(0) - 2]).x > 0.85F);
        CHECK(glm::normalize(gale[palm_top]).y > 0.9F);

        fx::Tree post(rigged_palm(), {.trunk_bend = 0});
        const TreePoints stiff = points_of(post, blowing(18));
        CHECK(stiff[palm_top].y == doctest::Approx(8).epsilon(0.01));
        CHECK(stiff[frond_tip(0)].x > 1.5F);
        fx::Tree rod(rigged_palm(), {.trunk_bend = 0, .branch_bend = 0});
        CHECK(farthest_move(points_of(rod, blowing(0)), points_of(rod, blowing(18))) < 1e-4F);
    }

    TEST_CASE("bones keep their lengths, and a rigged surface neither tears nor stretches much") {
        fx::Tree palm(rigged_palm());
        const Pose& pose = palm.bend(blowing(25, 100, 77, 0.5F), {}, {});
        for (std::size_t node = 0; node < palm.model().nodes.size(); ++node) {
            if (const Node& own = palm.model().nodes[node]; own.parent) {
                CHECK(glm::distance(pose.matrices()[node][3], pose.matrices()[*own.parent][3]) ==
                      doctest::Approx(glm::length(own.transform.position)).epsilon(1e-4));
            }
        }
        const MeshData data = loose_palm();
        const TreePoints bent = points_of(palm, blowing(25, 100, 77, 0.5F));
        for (std::size_t corner = 0; corner < data.indices.size(); corner += 3) {
            const std::uint32_t one = data.indices[corner];
            const std::uint32_t other = data.indices[corner + 1];
            CHECK(glm::distance(bent[one], bent[other]) <
                  1.5F * glm::distance(data.positions[one], data.positions[other]));
        }
        for (int frond = 0; frond < palm_fronds; ++frond) {
            CHECK(glm::distance(bent[frond_tip(frond) - 12], bent[palm_top]) < 0.7F);
        }
    }

    TEST_CASE("a skeleton bends alike whatever its axes, units, handedness and number of joints") {
        fx::Tree plain(jointed_pole(8));
        const TreePoints expected = points_of(plain, blowing(20, 200));
        CHECK(expected.back().y < 5.7F);
        for (const vec3 scale : {vec3(0.01F), vec3(2, -2, 2)}) {
            fx::Tree exported(jointed_pole(8, {{1, 2, 3}, turn(1.3F, {1, 0.3F, -2}), scale}));
            CHECK(farthest_move(points_of(exported, blowing(20, 200)), expected) < 1e-3F);
        }
        fx::Tree finer(jointed_pole(32));
        CHECK(glm::distance(points_of(finer, blowing(20, 200)).back(), expected.back()) < 0.3F);
    }

    TEST_CASE("files bend with no authoring, with a skin or without" * needs_shared("assets/gltf")) {
        for (const char* file : {"graveyard/tree_dead_large.gltf", "khronos/RiggedFigure.glb"}) {
            CAPTURE(file);
            const Model model = load_model(shared_path(std::string("assets/gltf/") + file));
            Scene scene;
            scene.add(model);
            const TreePoints rest = points_in(scene);
            const Bounds box = model.bounds();
            const float height = box.high.y - box.low.y;
            fx::Tree tree(model);
            CHECK(farthest_move(points_of(tree, blowing(0)), rest) < 1e-3F * height);
            const TreePoints bent = points_of(tree, blowing(25));
            for (std::size_t point = 0; point < rest.size(); ++point) {
                const float up = (rest[point].y - box.low.y) / height;
                CHECK((up > 0.005F || glm::distance(bent[point], rest[point]) < 1e-4F * height));
                CHECK((up < 0.95F || bent[point].x > rest[point].x + 0.02F * height));
            }
        }
    }

    TEST_CASE("gusts keep within the gustiness, and their fronts travel downwind at about its speed") {
        for (const auto& [speed, from] : {std::pair(8.0F, 270.0F), {18.0F, 225.0F}, {11.0F, 10.0F}}) {
            CAPTURE(speed);
            const auto record = [=](vec3 place) {
                std::vector<float> surges(1200);
                for (std::size_t step = 0; step < surges.size(); ++step) {
                    const fx::Weather weather = blowing(speed, from, static_cast<double>(step) / 4, 0.5F);
                    surges[step] = glm::length(fx::wind_at(weather, place)) / speed - 1;
                }
                return surges;
            };
            const std::vector<float> first = record({0, 0, 0});
            const std::vector<float> later = record(way_of_wind(from) * speed * 2.0F);
            const auto [lull, gust] = std::ranges::minmax(first);
            CHECK((lull > -0.5F && lull < -0.3F && gust > 0.3F && gust < 0.5F));

            std::pair<float, int> best{0, 0};
            for (int lag = -20; lag <= 20; ++lag) {
                float likeness = 0;
                for (int step = 20; step < 1180; ++step) {
                    likeness += first[step] * later[step + lag];
                }
                best = std::max(best, {likeness, lag});
            }
            CHECK(std::abs(best.second - 8) <= 3);
        }
    }

    TEST_CASE("each tree and frond has its own rhythm, and larger is slower") {
        fx::Tree palm(rigged_palm());
        const int here = swings_of(palm, {}, palm_top);
        CHECK(here > 20);
        CHECK(swings_of(palm, {{5, 0, 0}}, palm_top) != here);
        CHECK(swings_of(palm, {.scale = vec3(4)}, palm_top) < here * 0.6);
        fx::Tree post(rigged_palm(), {.trunk_bend = 0});
        const int frond = swings_of(post, {}, frond_tip(0));
        CHECK(frond > here * 1.4);
        CHECK(swings_of(post, {}, frond_tip(3)) != frond);
    }

    TEST_CASE("a changing wind shifts no phase, after ten hours and 10 km as at the start") {
        fx::Tree palm(rigged_palm());
        const auto fastest = [&](double start, vec3 position, bool changing) {
            float most = 0;
            vec3 last(0);
            for (int frame = 0; frame < 1200; ++frame) {
                const float share = changing ? static_cast<float>(frame) / 1200 : 1;
                const fx::Weather weather = blowing(2 + 18 * share, std::fmod(300 + 120 * share, 360.0F),
                                                    start + frame / 60.0, 0.5F * share);
                const vec3 crown(palm.bend(weather, {position}, position).matrices().back()[3]);
                most = std::max(most, frame > 0 ? glm::distance(crown, last) : 0);
                last = crown;
            }
            return most;
        };
        const float steady = fastest(0, {0, 0, 0}, false);
        CHECK((steady > 0.01F && steady < 0.2F));
        CHECK(fastest(36000, {8000, 0, -6000}, true) < 1.5F * steady);
    }

    TEST_CASE(
        "a pose depends neither on what came before nor on the instruction set, and costs no allocation") {
        fx::Tree played(rigged_palm());
        fx::Tree joined(rigged_palm(), {.isa = Isa::portable});
        Scene scene;
        const auto frame = [&](double seconds) {
            scene.clear();
            played.add_to(scene, blowing(30, 10, seconds, 1), {{3, 0, 0}});
        };
        frame(0);
        frame(1);
        CHECK(allocations_in([&] { frame(2); }) == 0);
        CHECK(points_of(played, blowing(9, 40, 3, 0.3F)) == points_of(joined, blowing(9, 40, 3, 0.3F)));
    }

    TEST_CASE("a parent carries a tree without changing its rhythm, and the wind keeps its way") {
        fx::Tree palm(rigged_palm());
        const glm::mat4 deck = Transform{{7, 0, 1}, turn(tree_turn / 4)}.matrix();
        const glm::mat4 moored = palm.bend(blowing(15, 0), {}, {}).matrices().back();
        const glm::mat4 carried = palm.bend(blowing(15, 270), {}, {}, deck).matrices().back();
        CHECK(glm::distance(moored[3], carried[3]) < 1e-3F);
    }

    TEST_CASE("bending fades with distance without a pop, and far trees are simpler and not skinned") {
        fx::Tree palm(rigged_palm(), {.fade_from = 20, .fade_to = 40});
        const fx::Weather gale = blowing(20);
        const TreePoints rest = points_of(palm, blowing(0));
        const TreePoints close = points_of(palm, gale);
        TreePoints last = close;
        for (int step = 0; step < 200; ++step) {
            const TreePoints now = points_of(palm, gale, {}, static_cast<float>(step) / 4);
            CHECK(farthest_move(last, now) < 0.04F * farthest_move(rest, close));
            last = now;
        }
        CHECK(points_of(palm, gale, {}, 22) == close);
        CHECK(last == rest);

        Model simpler = palm.model();
        MeshData trunk = simpler.nodes[0].parts[0].mesh.data();
        trunk.indices.resize(30);
        simpler.nodes[0].parts[0].mesh = Mesh(trunk);
        palm.simplify_beyond(10, simpler);
        CHECK(points_of(palm, gale, {}, 15) == close);
        Scene scene;
        for (const float z : {0.0F, 15.0F, 90.0F}) {
            palm.add_to(scene, gale, {{0, 0, -z}});
        }
        const std::vector<SceneShape>& shapes = scene.contents().shapes;
        CHECK(shapes[0].mesh.triangle_count() > 100);
        CHECK((shapes[1].mesh.triangle_count() == 10 && !shapes[1].joints.empty()));
        CHECK((shapes[2].mesh.triangle_count() == 10 && shapes[2].joints.empty()));
    }

    TEST_CASE("the enlarged bounds hold the tree in any wind") {
        for (const float bend : {0.15F, 1.0F, 4.0F}) {
            fx::Tree palm(rigged_palm(), {.trunk_bend = bend, .branch_bend = bend});
            rr::Random random(2);
            Bounds reached = palm.bounds();
            for (int trial = 0; trial < 100; ++trial) {
                for (const vec3 point : points_of(palm, blowing(60, random.between(0, 360), trial, 1))) {
                    reached.include(point);
                }
            }
            CHECK(reached == palm.bounds());
            CHECK(palm.bounds().high.x < (bend < 1 ? 8 : 14));
        }
    }

    TEST_CASE("a crown or its shadow that is bent into view is drawn, on either console") {
        fx::Tree palm(rigged_palm());
        const Camera beside{.position = {5.5F, 6, 20}, .target = {5.5F, 6, 0}, .orthographic_height = 4};
        const Camera under{
            .position = {5.5F, 1, 0}, .target = {5.5F, 0, 0}, .up = {0, 0, 1}, .orthographic_height = 4};
        const Style shadowed{.shadow = PlanarShadow{.light = Light{.direction = {0, -1, 0}}}};
        for (const Console console : {Console::psx, Console::gx}) {
            const auto renderer = make_renderer(console, {.size = Size{48, 48}, .look = {.dither = false}});
            const auto shows = [&](const Camera& camera, float speed) {
                Scene scene;
                scene.camera = camera;
                scene.background = {0, 0, 248};
                palm.add_to(scene, blowing(speed), {}, shadowed);
                const ImageView<const Rgba8> picture = renderer->render(scene);
                int covered = 0;
                for (int y = 0; y < picture.height(); ++y) {
                    covered += static_cast<int>(std::ranges::count_if(
                        picture.row(y), [](Rgba8 pixel) { return pixel.r > 20 || pixel.b < 200; }));
                }
                return covered;
            };
            for (const Camera& camera : {beside, under}) {
                CHECK_FALSE(View(camera, Rect::at({}, {48, 48})).sees(palm.model().bounds()));
                CHECK(shows(camera, 0) == 0);
                CHECK(shows(camera, 45) > 30);
            }
        }
    }

    TEST_CASE("bad trees, winds and places are refused by name") {
        constexpr float nan = std::numeric_limits<float>::quiet_NaN();
        const Model model = jointed_pole(3);
        CHECK_REFUSED(fx::Tree(Model{}), "area");
        CHECK_REFUSED(fx::rigged(Mesh()), "area");
        CHECK_REFUSED(fx::Tree(model, {.trunk_bend = nan}), "trunk_bend");
        CHECK_REFUSED(fx::Tree(model, {.branch_bend = 5}), "branch_bend");
        CHECK_REFUSED(fx::Tree(model, {.fade_from = 9, .fade_to = 8}), "fade_to");
        fx::Tree tree(model);
        CHECK_REFUSED(tree.simplify_beyond(10, jointed_pole(4)), "nodes");
        CHECK_REFUSED(tree.simplify_beyond(0, model), "distance");
        Scene scene;
        CHECK_REFUSED(tree.add_to(scene, blowing(-1)), "wind_speed");
        CHECK_REFUSED(tree.add_to(scene, blowing(5, 270, double{nan})), "seconds");
        CHECK_REFUSED(tree.add_to(scene, blowing(5), {{nan, 0, 0}}), "place");
        CHECK(scene.contents().things.empty());
        Pose pose(model);
        CHECK_REFUSED(pose.set_transforms({}), "one for each");
    }
}

}  // namespace rr::test
