#include <retroraster/kit/renderer.hpp>
#include <retroraster/kit/shapes.hpp>
#include <retroraster/testing/doctest.hpp>

#include "atmosphere/frame/timeline.hpp"
#include "frame_stage.hpp"
#include "support/allocations.hpp"
#include "support/errors.hpp"
#include "support/pixel_formats.hpp"

namespace rr::test {
namespace {

const fx::Conditions misty_morning{.heavens = {.sun = {0.3F, 0.3F, -1}}, .fog = {.density = 0.004F}};
const std::array one_lamp{fx::Lamp{.position = {3, 12, -30}, .color = {80, 60, 30}}};

/// Green ground from 20 m to some kilometres away, below an open sky.
OpenFrame meadow(Size size) {
    OpenFrame frame(size);
    const int horizon = size.height / 2;
    for (int y = horizon; y < size.height; ++y) {
        for (int x = 0; x < size.width; ++x) {
            frame.colors(x, y) = {static_cast<std::uint8_t>(40 + x), 150, static_cast<std::uint8_t>(y)};
            frame.depths(x, y) =
                static_cast<float>(10 * size.height) / (static_cast<float>(y - horizon) + 0.2F);
        }
    }
    return frame;
}

Image<Rgba8> walk_in_meadow(fx::Atmosphere& atmosphere) {
    const OpenFrame frame = meadow({150, 100});
    atmosphere.set_lamps(one_lamp);
    return CloudFlight{"", 10, 0.05F, misty_morning}.fly(atmosphere, frame, 5);
}

TEST_CASE("the atmosphere draws the same bytes on any threads, and nearly on any instruction set") {
    fx::Atmosphere on_three({.execution = {.threads = 3}});
    const Image<Rgba8> expected = walk_in_meadow(on_three);
    for (const Isa isa : available_isas()) {
        CAPTURE(isa_name(isa));
        fx::Atmosphere on_one({.execution = {.threads = 1, .isa = isa}});
        const auto strays = static_cast<std::int64_t>(expected.size().area() / 1000);
        const PixelTolerance tolerance =
            isa == resolve_isa(Isa::best) ? PixelTolerance{} : PixelTolerance{.levels = 2, .pixels = strays};
        CHECK_SAME_PIXELS(walk_in_meadow(on_one), expected, tolerance);
    }
}

TEST_CASE("steady frames of the atmosphere allocate nothing") {
    const OpenFrame frame = meadow({70, 50});
    Image<Rgba8> picture(frame.colors.size());
    for (const fx::Quality quality : {fx::Quality::low, fx::Quality::standard, fx::Quality::high}) {
        fx::Atmosphere& atmosphere = reset_atmosphere();
        atmosphere.set_quality(quality);
        CloudFlight flight{"", 10, 0.05F, misty_morning};
        const auto draw = [&](int first, int end) {
            for (int count = first; count < end; ++count) {
                flight.conditions.clouds.cover += 0.002F;
                flight.conditions.heavens.sun.y += 0.002F;
                atmosphere.set_lamps(one_lamp);
                atmosphere.update(count * CloudFlight::frame_time, flight.conditions);
                atmosphere.draw({frame.colors, frame.depths, flight.view(count, picture.size())},
                                PixelBuffer::of(picture));
                std::ignore = atmosphere.stats();
            }
        };
        draw(0, 2);
        CHECK(allocations_in([&] { draw(2, 14); }) == 0);
    }
}

TEST_CASE("every colour comes through unchanged where no fog or shadow falls") {
    OpenFrame frame({256, 3});
    for (int level = 0; level < 256; ++level) {
        const auto byte = static_cast<std::uint8_t>(level);
        frame.colors(level, 0) = {byte, byte, byte};
        frame.colors(level, 1) = {byte, static_cast<std::uint8_t>(255 - level), 0};
        frame.colors(level, 2) = {255, 7, byte};
    }
    std::ranges::fill(frame.depths.pixels(), 30.0F);
    // Depths that make no sense are surfaces at the eye.
    frame.depths(9, 0) = std::numeric_limits<float>::quiet_NaN();
    frame.depths(99, 1) = -5;
    frame.depths(199, 2) = 0;
    frame.depths(200, 2) = -std::numeric_limits<float>::infinity();
    for (const double hour : {12.0, 18.3, 0.0}) {
        fx::Conditions conditions = cloudless;
        conditions.heavens = fx::heavens_at(hour);
        fx::Atmosphere& atmosphere = reset_atmosphere(conditions);
        atmosphere.set_film({.exposure = 1.5F});
        const View view = view_towards({0, 5, 0}, {0, 0, -1}, frame.colors.size(), 1);
        CHECK_SAME_PIXELS(frame.drawn(atmosphere, view), frame.colors);
        CHECK_SAME_PIXELS(frame.still(atmosphere, view), frame.colors);
    }
}

TEST_CASE("the layer goes over a frame of either console, in that console's colours") {
    const Mesh crate(shapes::box());
    Scene scene;
    scene.camera = {.position = {1.5F, 2.6F, 3}, .target = {0, 2.6F, 0}};
    scene.add(crate, {.color = Rgba8::from_hex(0xE8483A)}, {.position = {0, 2, 0}});
    for (const Console console : {Console::psx, Console::gx}) {
        const auto renderer = make_renderer(console, {.size = Size{64, 48}, .keep_depth = true});
        const Image<Rgba8> plain(renderer->render(scene));
        const Image<float> depths = renderer->read_depth();
        fx::Atmosphere& atmosphere = reset_atmosphere(cloudless);
        const auto layered = [&](fx::OutputColors colors) {
            Image<Rgba8> picture = plain;
            atmosphere.cut();
            atmosphere.set_film({.colors = colors});
            atmosphere.draw(*renderer, scene, picture, PixelBuffer::of(picture));
            return picture;
        };
        const bool psx = console == Console::psx;
        const Image<Rgba8> full = layered(fx::OutputColors::full);
        const Image<Rgba8> dithered = layered(psx ? fx::OutputColors::psx : fx::OutputColors::gx);
        const int lost = psx ? 3 : 2;
        int solid = 0;
        int faults = 0;
        for (std::size_t i = 0; i < plain.pixels().size(); ++i) {
            const Rgba8 pixel = dithered.pixels()[i];
            for (const int channel : {pixel.r, pixel.g, pixel.b}) {
                faults += static_cast<int>((channel >> lost << lost | channel >> (8 - lost)) != channel);
            }
            if (std::isfinite(depths.pixels()[i])) {
                ++solid;
                faults += static_cast<int>(full.pixels()[i] != plain.pixels()[i] ||
                                           (psx && pixel != plain.pixels()[i]));
            }
        }
        CHECK(solid > 100);
        CHECK(faults == 0);
        const Rect sky{0, 0, 64, 12};
        const glm::vec3 blue = mean_color(full.view().crop(sky));
        CHECK(blue.b > blue.r + 30);
        CHECK(std::abs(mean_color(dithered.view().crop(sky)).b - blue.b) < 1);
    }
}

TEST_CASE("what blends stays in front of the layer's sky, and a backdrop does not") {
    const auto card_at = [](float x, float y) {
        return Billboard{.position = {x, y, -6}, .size = {1.5F, 1.5F}};
    };
    const Material smoke{.color = {0, 0, 0, 128}, .blending = Blending::alpha, .lit = false};
    const Material flame{.color = {255, 0, 0}, .blending = Blending::add, .lit = false};
    for (const Console console : {Console::psx, Console::gx}) {
        const auto renderer =
            make_renderer(console, {.size = Size{70, 48}, .aspect = {2, 1}, .keep_depth = true});
        Scene scene;
        scene.camera = {.position = {0, 2, 0}, .target = {0, 5, -6}};
        scene.viewport = Rect{5, 3, 70, 48};
        const auto layered = [&] {
            Image<Rgba8> picture(renderer->render(scene));
            reset_atmosphere(cloudless).draw(*renderer, scene, picture, PixelBuffer::of(picture));
            return picture;
        };
        const Image<Rgba8> sky = layered();
        scene.add(card_at(-3, 5), smoke);
        scene.add(card_at(3, 5), flame);
        scene.add(card_at(0, 5), smoke, {.layer = -1});
        const Image<Rgba8> picture = layered();
        const auto at = [&](const Image<Rgba8>& image, float x) {
            const glm::ivec2 pixel(renderer->view(scene).project({x, 5, -6}).value());
            return image(pixel.x, pixel.y);
        };
        CHECK(std::abs(at(picture, -3).b - at(sky, -3).b / 2) <= 8);
        CHECK(at(picture, 3).r >= 248);
        CHECK(at(picture, 3).b == at(sky, 3).b);
        CHECK(at(picture, 0) == at(sky, 0));
    }
}

TEST_CASE("clouds darken a finished frame by the sun's share of its light, and no more") {
    OpenFrame frame({16, 8});
    std::ranges::fill(frame.colors.pixels(), Rgba8{180, 180, 180});
    std::ranges::fill(frame.depths.pixels(), 20.0F);
    const View view = view_towards({0, 20, 0}, {0, -1, -0.1F}, frame.colors.size());
    fx::Atmosphere& atmosphere = reset_atmosphere({.clouds = {.cover = 1}});
    const float shaded = mean_color(frame.drawn(atmosphere, view)).g;
    CHECK(shaded < 160);
    CHECK(shaded > 60);
    atmosphere.set_techniques({.cloud_shadows = false});
    CHECK_SAME_PIXELS(frame.drawn(atmosphere, view), frame.colors);
}

TEST_CASE("the atmosphere writes every pixel format, and only its viewport") {
    const OpenFrame frame = meadow({37, 13});
    const Camera camera{.position = {0, 10, 0}, .target = {0, 10, -100}};
    fx::Atmosphere& atmosphere = reset_atmosphere(misty_morning);
    const View whole(camera, frame.colors.view().bounds(), 1.5F);
    const Image<Rgba8> expected = frame.drawn(atmosphere, whole);
    for (const PixelFormat format : {PixelFormat::bgr8, PixelFormat::rgb565, PixelFormat::argb8}) {
        CHECK(writes_exactly(expected, format, [&](const PixelBuffer& target) {
            atmosphere.cut();
            atmosphere.draw({frame.colors, frame.depths, whole}, target);
        }));
    }

    const Rect viewport = Rect::at({11, 5}, expected.size());
    OpenFrame larger({60, 20});
    Image<Rgba8> framed = larger.colors;
    for (int y = 0; y < expected.height(); ++y) {
        std::ranges::copy(frame.colors.view().row(y), &larger.colors(viewport.left, viewport.top + y));
        std::ranges::copy(frame.depths.view().row(y), &larger.depths(viewport.left, viewport.top + y));
        std::ranges::copy(expected.view().row(y), &framed(viewport.left, viewport.top + y));
    }
    atmosphere.cut();
    CHECK_SAME_PIXELS(larger.drawn(atmosphere, View(camera, viewport, 1.5F)), framed, {.levels = 1});
}

TEST_CASE("the wind's drift is summed from frame to frame, and a seek starts it afresh") {
    fx::atmos::Timeline timeline;
    const View view = view_towards({0, 0, 0}, {0, 0, -1}, {8, 8});
    const auto moment_at = [&](double time, float wind) {
        timeline.update(time, {.wind = {wind, 0, 0}, .cloud_wind = 2});
        const fx::atmos::Moment moment = timeline.begin_frame(view);
        timeline.end_frame();
        return moment;
    };
    CHECK(moment_at(36000, 5).fog_drift.x == 180000);
    const fx::atmos::Moment next = moment_at(36000.015625, 8);
    CHECK(next.previous.has_value());
    CHECK(next.fog_drift.x == 180000.125);
    CHECK(timeline.cloud_travel().x == 0.25F);
    const fx::atmos::Moment sought = moment_at(10, 8);
    CHECK_FALSE(sought.previous.has_value());
    CHECK(sought.cloud_drift.x == 160);
}

TEST_CASE("every buffer of the atmosphere has a picture, and every stage a time") {
    fx::Atmosphere& atmosphere = reset_atmosphere();
    walk_in_meadow(atmosphere);
    using enum fx::AtmosphereBuffer;
    for (const auto buffer : {depth, sky_table, cloud_map, height_table, cloud_opacity, march_steps,
                              cloud_shadow, froxel_light, far_air}) {
        CAPTURE(static_cast<int>(buffer));
        const Image<Rgba8> picture = atmosphere.picture_of(buffer);
        CHECK(std::ranges::adjacent_find(picture.pixels(), std::not_equal_to{}) != picture.pixels().end());
    }
    const fx::AtmosphereStats stats = atmosphere.stats();
    CHECK(stats.steps > stats.rays);
    CHECK(stats.stages.size() == 11);
    CHECK(std::ranges::none_of(stats.stages, [](const fx::StageTime& stage) { return stage.name.empty(); }));
}

TEST_CASE("the atmosphere names what it refuses, and then draws as if nothing had happened") {
    const OpenFrame frame = meadow({16, 8});
    const View view = view_towards({0, 10, 0}, {0, 0, -1}, {16, 8});
    fx::Atmosphere& atmosphere = reset_atmosphere();
    std::ignore = frame.drawn(atmosphere, view);
    const Image<Rgba8> second = frame.drawn(atmosphere, view);
    std::ignore = frame.drawn(reset_atmosphere(), view);

    Image<Rgba8> picture({16, 8});
    Image<Rgba8> small({15, 8});
    const Image<float> large({17, 8});
    const PixelBuffer target = PixelBuffer::of(picture);
    const View flat({.orthographic_height = 4}, view.viewport());
    const double nan = std::numeric_limits<double>::quiet_NaN();
    CHECK_REFUSED(atmosphere.draw({small, frame.depths, view}, target), "Frame::colors is 15x8");
    CHECK_REFUSED(atmosphere.draw({frame.colors, {}, view}, target), "Frame::depths is 0x0");
    CHECK_REFUSED(atmosphere.draw({frame.colors, large, view}, target), "the same size");
    CHECK_REFUSED(atmosphere.draw({frame.colors, frame.depths, view}, PixelBuffer::of(small)),
                  "buffer's size");
    CHECK_REFUSED(atmosphere.draw({frame.colors, frame.depths, flat}, target), "orthographic");
    CHECK_REFUSED(atmosphere.draw_still({frame.colors, frame.depths, flat}, target), "orthographic");
    CHECK_REFUSED(atmosphere.update(nan, {}), "time");
    CHECK_REFUSED(atmosphere.update(50, {.wind = {0, 0, 1e20F}}), "Conditions::wind");
    CHECK_REFUSED(atmosphere.update(50, {.cloud_wind = -1}), "Conditions::cloud_wind");
    CHECK_REFUSED(atmosphere.update(50, {.clouds = {.cover = 2}}), "CloudLayer::cover");
    CHECK_REFUSED(atmosphere.set_film({.exposure = 99}), "Film::exposure");
    CHECK_REFUSED(atmosphere.set_lamps(std::array{fx::Lamp{.range = -1}}), "range");
    CHECK_SAME_PIXELS(frame.drawn(atmosphere, view), second);
}

}  // namespace
}  // namespace rr::test
