#include <retroraster/weather/ocean.hpp>

#include <cmath>

#include <doctest/doctest.h>

#include <glm/geometric.hpp>

#include <retroraster/kit/shapes.hpp>
#include <retroraster/weather/weather_renderer.hpp>

#include "support/allocations.hpp"

namespace rr::fx {
namespace {

constexpr Size seascape_size{130, 75};
const AtmosphereDescription seascape_atmosphere{
    .techniques = {.cirrus = false, .clouds = false, .antialiasing = false}};

Weather sea_weather(float wind, double seconds = 0, double hour = 10) {
    return {.parameters = {.cloud_cover = 0, .wind_speed = wind}, .seconds = seconds, .hour = hour};
}

/// It has a pond on a hill, far from where the other tests look.
const std::shared_ptr<Ocean>& pictured_ocean() {
    static const auto ocean = std::make_shared<Ocean>(OceanDescription{
        .lakes = {{.center = {0, 20, 3000}, .extent = {16, 8}, .turn = 0.4F}, {.center = {0, 0.5F, -3000}}}});
    return ocean;
}

WeatherRenderer& seascape_renderer(const Weather& weather, const OceanTechniques& techniques = {}) {
    static WeatherRenderer renderer({.size = seascape_size, .execution = {.threads = 3}},
                                    seascape_atmosphere);
    renderer.resize(seascape_size);
    renderer.set_ocean(pictured_ocean());
    pictured_ocean()->set_techniques(techniques);
    pictured_ocean()->set_coast({});
    pictured_ocean()->set_hulls({});
    pictured_ocean()->update(sea_weather(0, -1000));
    renderer.update(weather);
    renderer.atmosphere().set_lamps({});
    renderer.atmosphere().cut();
    return renderer;
}

Scene seascape(glm::vec3 eye, glm::vec3 way) {
    Scene scene;
    scene.camera = {.position = eye, .target = eye + way};
    return scene;
}

/// In levels from 0 to 255.
glm::vec3 mean_sea_color(ImageView<const Rgba8> picture, Rect area) {
    glm::vec3 sum(0);
    for (int y = area.top; y < area.bottom; ++y) {
        for (int x = area.left; x < area.right; ++x) {
            sum += glm::vec3(picture(x, y).r, picture(x, y).g, picture(x, y).b);
        }
    }
    return sum / static_cast<float>(area.width() * area.height());
}

/// The root mean square of the heights of the drawn points within `reach`, over those that the ocean gives.
float drawn_height_error(WeatherRenderer& renderer, const Scene& scene, float reach) {
    renderer.render(scene);
    const Image<float> depths = renderer.read_depth();
    const View view = renderer.view(scene);
    float sum = 0;
    int count = 0;
    for (int y = 0; y < depths.height(); y += 3) {
        for (int x = 0; x < depths.width(); x += 3) {
            if (depths(x, y) < reach) {
                const glm::vec3 way = view.ray_through(glm::vec2(x, y) + 0.5F).direction;
                const glm::vec3 point = view.eye() + way * (depths(x, y) / glm::dot(way, view.forward()));
                const float error = point.y - pictured_ocean()->at({point.x, point.z}).height;
                sum += error * error;
                ++count;
            }
        }
    }
    REQUIRE(count > 150);
    return std::sqrt(sum / static_cast<float>(count));
}

/// Whether every pixel from `top` down has a depth.
bool is_flooded_from(const Image<float>& depths, int top) {
    return std::ranges::all_of(depths.pixels().subspan(static_cast<std::size_t>(top) * depths.width()),
                               [](float depth) { return std::isfinite(depth); });
}

TEST_CASE(
    "ocean picture: the frame's depths are the water that the queries give, after ten hours and 10 km too") {
    for (const auto& [seconds, x] : {std::pair(0.0, 0.0F), {36'000.0, 10'000.0F}}) {
        const Scene scene = seascape({x, 4, 0}, {1, -0.9F, 0.3F});
        CHECK(drawn_height_error(seascape_renderer(sea_weather(18, seconds)), scene, 8) < 0.03F);
        CHECK(drawn_height_error(seascape_renderer(sea_weather(18, seconds), {.tessellation = false}), scene,
                                 8) > 0.05F);
    }
}

TEST_CASE(
    "ocean picture: no pixel is missing below the horizon while the camera flies, and nothing is allocated") {
    WeatherRenderer& renderer = seascape_renderer(sea_weather(14));
    const auto fly = [&](int frame) {
        renderer.update(sea_weather(14, frame / 60.0));
        renderer.render(seascape({static_cast<float>(frame) * 1.5F, 3, 0}, {1, 0, 0.2F}));
    };
    for (int frame = 0; frame < 14; ++frame) {
        fly(frame);
        const Image<float> depths = renderer.read_depth();
        CHECK(is_flooded_from(depths, seascape_size.height / 2 + 1));
        CHECK(std::isinf(depths(60, seascape_size.height / 2 - 2)));
    }
    const Scene next = seascape({21, 3, 0}, {1, 0, 0.2F});
    CHECK(test::allocations_in([&] {
              renderer.update(sea_weather(14, 14 / 60.0));
              renderer.render(next);
          }) == 0);
}

TEST_CASE("ocean picture: a lake's grid fills its ellipse at its level, and joins the sea without a gap") {
    WeatherRenderer& renderer = seascape_renderer(sea_weather(5));
    const Scene scene = seascape({9, 24, 3003}, {-1, -0.5F, -0.3F});
    CHECK(drawn_height_error(renderer, scene, 20) < 0.01F);
    const Image<float> depths = renderer.read_depth();
    const View view = renderer.view(scene);
    for (int bearing = 0; bearing < 12; ++bearing) {
        const float angle = static_cast<float>(bearing) * 0.5236F;
        for (const float out : {0.9F, 1.15F}) {
            const glm::vec3 offset = turn(0.4F) * glm::vec3(8 * std::cos(angle), 0, 4 * std::sin(angle));
            const Point pixel = [&] {
                const glm::ivec2 at(*view.project(glm::vec3(0, 20, 3000) + offset * out));
                return Point{at.x, at.y};
            }();
            CHECK((!view.viewport().contains(pixel) || (depths(pixel.x, pixel.y) < 25) == (out < 1)));
        }
    }

    const Scene mouth = seascape({12, 5, -3000}, {-1, -1, 0});
    CHECK(drawn_height_error(seascape_renderer(sea_weather(8)), mouth, 12) < 0.04F);
    CHECK(is_flooded_from(renderer.read_depth(), 0));
}

TEST_CASE("ocean picture: the bed shows through shallows, and gives way to turquoise and then blue") {
    const auto over_bed = [](float depth, Rgba8 color) {
        Scene scene = seascape({0, 3, 0}, {0.3F, -1, 0});
        scene.add(Mesh(shapes::plane({200, 200})), {.color = color}, {.position = {0, -depth, 0}});
        return mean_sea_color(seascape_renderer(sea_weather(0)).render(scene), {40, 20, 90, 55});
    };
    constexpr Rgba8 sand = Rgba8::from_hex(0xEAD9B0);
    constexpr Rgba8 rock = Rgba8::from_hex(0x303030);
    const glm::vec3 dry = over_bed(-0.5F, sand);
    const glm::vec3 lagoon = over_bed(1.5F, sand);
    const glm::vec3 deep = over_bed(40, sand);
    CHECK(glm::distance(over_bed(0.002F, sand), over_bed(-0.001F, sand)) < 4);
    CHECK(over_bed(0.3F, sand).g > over_bed(0.3F, rock).g + 60);
    CHECK(over_bed(40, rock) == deep);
    CHECK(lagoon.r < dry.r - 80);
    CHECK(lagoon.g > lagoon.r + 60);
    CHECK(deep.b > deep.g + 15);
}

TEST_CASE("ocean picture: no water shows within a gunwale, but it does round it and in front of it") {
    static constexpr auto gunwale =
        std::to_array<glm::vec3>({{1, 0, 2}, {1, 0, -2}, {-1, 0, -2}, {-1, 0, 2}});
    constexpr glm::vec3 mooring{10'000, 0, 0};
    const Mesh floor(shapes::plane({30, 30}));
    Scene scene = seascape(mooring + glm::vec3(0, 6, 0), {0.01F, -1, 0});
    scene.add(floor, {}, {.position = mooring - glm::vec3(0, 1, 0)});
    const auto is_dry = [&](float gunwale_height, glm::vec3 offset) {
        WeatherRenderer& renderer = seascape_renderer(sea_weather(1));
        const std::array hull{Hull{gunwale, {mooring + glm::vec3(0, gunwale_height, 0), turn(1.5708F)}}};
        pictured_ocean()->set_hulls(hull);
        renderer.render(scene);
        CHECK(test::allocations_in([&] { pictured_ocean()->set_hulls(hull); }) == 0);
        const glm::ivec2 pixel(*renderer.view(scene).project(mooring + offset));
        return renderer.read_depth()(pixel.x, pixel.y) > 6.5F;
    };
    CHECK(is_dry(0.3F, {1.7F, 0, 0.8F}));
    CHECK(is_dry(0.3F, {-1.7F, 0, -0.8F}));
    CHECK_FALSE(is_dry(0.3F, {0, 0, 1.4F}));
    CHECK_FALSE(is_dry(-0.3F, {0, 0, 0}));
}

TEST_CASE("ocean picture: foam laps round a hull that floats, and not under one that is hoisted") {
    static constexpr auto gunwale = std::to_array<glm::vec3>({{0, 0, 2}, {1, 0, 0}, {0, 0, -2}, {-1, 0, 0}});
    const auto red = [&](float height) {
        WeatherRenderer& renderer = seascape_renderer(sea_weather(5));
        pictured_ocean()->set_hulls(std::array{Hull{gunwale, {.position = {0, height, 0}}}});
        return mean_sea_color(renderer.render(seascape({0, 6, 0}, {0.01F, -1, 0})), {55, 20, 75, 55}).r;
    };
    CHECK(red(0.4F) > red(4) + 30);
    CHECK(red(4) == red(40));
}

/// Its bed rises by 6 in 100 to a shore along x = 0, with the land to the east.
void lay_beach() {
    Image<float> heights({2, 2}, -6.0F);
    heights(1, 0) = heights(1, 1) = 6;
    pictured_ocean()->set_coast({.heights = heights.view(), .extent = {200, 200}});
}

TEST_CASE("ocean picture: surf is lace, with white and water side by side") {
    WeatherRenderer& renderer = seascape_renderer(sea_weather(12), {.whitecaps = false});
    lay_beach();
    const ImageView<const Rgba8> picture = renderer.render(seascape({-10, 8, 0}, {0.01F, -1, 0}));
    int edges = 0;
    for (int y = 0; y < picture.height(); ++y) {
        for (int x = 2; x < picture.width(); ++x) {  // Along the shore.
            edges += std::abs(picture(x, y).r - picture(x - 2, y).r) > 30 ? 1 : 0;
        }
    }
    CHECK(edges > 300);
}

TEST_CASE("ocean picture: a white thing that stands under the water does not glow") {
    WeatherRenderer& renderer = seascape_renderer(sea_weather(0), {.reflections = false});
    lay_beach();
    Scene scene = seascape({-60, 1, 0}, {0, -0.4F, -1});
    constexpr Rect middle{55, 32, 75, 42};
    const float open = mean_sea_color(renderer.render(scene), middle).g;
    scene.add(Mesh(shapes::box({4, 2, 1})), {}, {.position = {-60, -1.1F, -4}});
    renderer.atmosphere().cut();
    const float over_it = mean_sea_color(renderer.render(scene), middle).g;
    CHECK(over_it < open + 4);
}

TEST_CASE("ocean picture: a gentle sea loses its turquoise under an overcast") {
    const auto greenness = [](bool overcast) {
        Weather weather = sea_weather(3);
        weather.parameters.cloud_cover = overcast ? 1 : 0;
        WeatherRenderer& renderer = seascape_renderer(weather);
        renderer.atmosphere().set_techniques({.cirrus = false, .clouds = overcast, .antialiasing = false});
        lay_beach();
        const glm::vec3 color =
            mean_sea_color(renderer.render(seascape({-40, 3, 0}, {0, -1, -1})), {40, 30, 90, 60});
        renderer.atmosphere().set_techniques(seascape_atmosphere.techniques);
        return color.g - color.r;
    };
    CHECK(greenness(true) < greenness(false) / 3);
}

TEST_CASE("ocean picture: each camera of a split screen has its own sea") {
    constexpr Rect left{0, 0, 65, 75};
    Atmosphere other(seascape_atmosphere);
    const auto drawn = [&](bool split) {
        WeatherRenderer& renderer = seascape_renderer(sea_weather(12));
        ImageView<const Rgba8> picture;
        for (int frame = 0; frame < 3; ++frame) {
            Scene above = seascape({static_cast<float>(frame), 3, 0}, {1, -0.5F, 0});
            Scene below = seascape({5000, -3, 900}, {0, 0, 1});
            above.viewport = left;
            below.viewport = left.moved({65, 0});
            renderer.begin_frame();
            if (split) {
                renderer.draw(below, other);
            }
            renderer.draw(above);
            picture = renderer.end_frame();
        }
        CHECK((picture(100, 40).g > picture(100, 40).r + 10) == split);
        return Image<Rgba8>(picture.crop(left));
    };
    const Image<Rgba8> alone = drawn(false);
    CHECK(std::ranges::equal(alone.pixels(), drawn(true).pixels()));
}

TEST_CASE(
    "ocean picture: an eye that flies fast and far finds no gap, and the sea is fine again when it stops") {
    WeatherRenderer& renderer = seascape_renderer(sea_weather(14));
    Scene scene;
    for (int frame = 0; frame < 40; ++frame) {
        // It passes the place where the square of sea moves on.
        scene = seascape({130'900 + 30 * static_cast<float>(std::min(frame, 10)), 4, 0}, {1, -0.9F, 0.3F});
        renderer.render(scene);
        CHECK(is_flooded_from(renderer.read_depth(), 0));
    }
    CHECK(drawn_height_error(renderer, scene, 8) < 0.03F);
}

TEST_CASE("ocean picture: a gale has whitecaps, and a gentle breeze has none") {
    const Scene scene = seascape({0, 25, 0}, {1, -0.8F, 0});
    const auto red = [&](float wind, bool whitecaps) {
        return mean_sea_color(seascape_renderer(sea_weather(wind), {.whitecaps = whitecaps}).render(scene),
                              Rect::at({}, seascape_size))
            .r;
    };
    CHECK(red(5, true) == red(5, false));
    CHECK(red(18, true) > red(18, false) + 8);
}

TEST_CASE("ocean picture: calm water mirrors what stands in it, and a lamp lays a streak at night") {
    Scene scene = seascape({0, 1.5F, 0}, {0, 0, -1});
    scene.add(Mesh(shapes::box({4, 8, 1})), {.color = {255, 0, 0, 255}, .lit = false},
              {.position = {0, 0, -14}});
    constexpr Rect under_it{60, 50, 70, 58};
    const auto redness = [&](bool reflections) {
        const glm::vec3 color = mean_sea_color(
            seascape_renderer(sea_weather(0.5F), {.reflections = reflections}).render(scene), under_it);
        return color.r - color.b;
    };
    CHECK(redness(true) > redness(false) + 40);

    WeatherRenderer& renderer = seascape_renderer(sea_weather(3, 0, 0));
    const std::array lamp{Lamp{.position = {0, 2, -16}, .color = {0.2F, 0.1F, 0}}};
    renderer.atmosphere().set_lamps(lamp);
    const ImageView<const Rgba8> night = renderer.render(seascape({0, 1.5F, 0}, {0, 0, -1}));
    CHECK(mean_sea_color(night, {62, 48, 68, 62}).r > mean_sea_color(night, {20, 48, 26, 62}).r + 50);
}

TEST_CASE("ocean picture: the far sea does not sparkle") {
    const Scene scene = seascape({0, 4, 0}, {-1, 0, 0.3F});
    WeatherRenderer& renderer = seascape_renderer(sea_weather(5, 0, 16));
    const Image<Rgba8> first(renderer.render(scene));
    renderer.update(sea_weather(5, 1.0 / 60, 16));
    const ImageView<const Rgba8> second = renderer.render(scene);
    for (int y = seascape_size.height / 2 + 1; y < seascape_size.height / 2 + 4; ++y) {
        CHECK(std::ranges::equal(first.view().row(y), second.row(y),
                                 [](Rgba8 a, Rgba8 b) { return std::abs(a.g - b.g) <= 6; }));
    }
}

TEST_CASE("ocean picture: under the surface all is blue-green, and brightest overhead") {
    const auto looking = [](glm::vec3 way) {
        return mean_sea_color(seascape_renderer(sea_weather(3)).render(seascape({0, -2, 0}, way)),
                              {45, 25, 85, 50});
    };
    const glm::vec3 ahead = looking({1, 0, 0});
    CHECK(ahead.g > ahead.r + 30);
    CHECK(looking({0.1F, 1, 0}).b > ahead.b + 10);
    CHECK(looking({0.1F, -1, 0}).b < ahead.b - 10);
}

TEST_CASE("ocean picture: threads change no byte, and odd frames, stills and later scenes work") {
    Scene scene = seascape({0, 3, 0}, {1, -0.3F, 0});
    scene.add(Mesh(shapes::sphere(1)), {}, {.position = {7, 0, 0}});
    Weather weather = sea_weather(12, 4);
    weather.parameters.rain = 0.5F;
    WeatherRenderer alone({.size = seascape_size, .execution = {.threads = 1}}, seascape_atmosphere);
    WeatherRenderer& renderer = seascape_renderer(weather);
    alone.set_ocean(pictured_ocean());
    alone.update(weather);
    const Image<Rgba8> picture(renderer.render(scene));
    CHECK(std::ranges::equal(Image<Rgba8>(alone.render(scene)).pixels(), picture.pixels()));

    Scene sunken = seascape({0, 3, 0}, {1, -0.3F, 0});
    sunken.add(Mesh(shapes::box({6, 1, 6})), {.color = {255, 0, 0, 255}, .lit = false},
               {.position = {8, -4, 0}});
    renderer.atmosphere().cut();
    renderer.begin_frame();
    renderer.draw(scene);
    renderer.draw(sunken);
    CHECK(mean_sea_color(renderer.end_frame(), {40, 55, 90, 75}) ==
          mean_sea_color(picture.view(), {40, 55, 90, 75}));

    for (const Size size : {Size{1, 1}, {3, 2}, {84, 36}}) {
        renderer.resize(size);
        renderer.render_still(scene);
        CHECK(is_flooded_from(renderer.read_depth(), size.height / 2));
    }
}

}  // namespace
}  // namespace rr::fx
