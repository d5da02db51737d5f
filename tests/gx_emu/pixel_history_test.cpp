#include <ostream>
#include <set>
#include <utility>

#include <retroraster/testing/doctest.hpp>

#include "gx_emu/random_state.hpp"
#include "support/errors.hpp"
#include "support/gx_commands.hpp"
#include "support/same_pictures.hpp"

namespace rr::gx {
namespace {

/// A canvas of 64x64 with one pixel watched.
struct WatchedCanvas {
    static constexpr Point pixel{37, 10};
    static constexpr Rect area{30, 4, 50, 20};

    WatchedCanvas() { context.watch_pixel(pixel); }

    /// Of the one event since the last call.
    PixelEvent only_event() {
        const std::vector<PixelEvent> events = context.pixel_history();
        REQUIRE(events.size() == 1);
        context.watch_pixel(pixel);
        return events[0];
    }

    PixelFate fate_of_rect(Rgba8 color, float z) {
        test::draw_rect(context, area, color, z);
        return only_event().fate;
    }

    Context context = test::make_gx_canvas();
};

std::vector<std::uint32_t> draw_ids_in(Context& context) {
    std::vector<std::uint32_t> ids;
    for (const PixelEvent& event : context.pixel_history()) {
        ids.push_back(event.draw_id);
    }
    return ids;
}

TEST_CASE_FIXTURE(WatchedCanvas, "a GX pixel's history has what covers it, hidden or not, in order") {
    context.clear({.color = test::blue, .depth = 0xF00000});
    context.clear({}, {0, 0, 8, 8});
    context.set_draw_id(7);
    test::draw_rect(context, area, test::red, -0.5F);
    test::draw_rect(context, {0, 0, pixel.x, 64}, test::white, 0);
    context.set_draw_id(8);
    test::draw_rect(context, area, test::green, -0.25F);
    context.set_draw_id(9);
    test::draw_rect(context, area, test::white, -0.75F);

    const std::vector<PixelEvent> events = context.pixel_history();
    REQUIRE(events.size() == 4);
    const std::uint32_t quarter = context.peek_depth(pixel);
    CHECK(events[0] == PixelEvent{0, PixelFate::written, test::black, test::blue, 0xF00000});
    CHECK(events[1] == PixelEvent{7, PixelFate::written, test::blue, test::red, events[1].depth});
    CHECK(events[2] == PixelEvent{8, PixelFate::written, test::red, test::green, quarter});
    CHECK(events[3] == PixelEvent{9, PixelFate::depth_test, test::green, test::green, events[3].depth});
    CHECK(events[1].depth.value_or(0) == doctest::Approx(2.0 * quarter));
    CHECK(events[3].depth.value_or(0) == doctest::Approx(3.0 * quarter));
    CHECK(context.pixel_history() == events);
}

TEST_CASE_FIXTURE(WatchedCanvas, "a GX pixel's fate is the first test that rejects it") {
    const Rgba8 faint{255, 0, 0, 10};
    CHECK(fate_of_rect(test::blue, -0.5F) == PixelFate::written);
    context.set(AlphaTest{.first = Compare::greater, .first_reference = 100});
    context.set(WriteMode{.color = false});
    context.set(Scissor{.area = {0, 0, 32, 64}});
    context.set(Cull::front);
    CHECK(fate_of_rect(faint, -0.75F) == PixelFate::culled);
    context.set(Cull::back);
    CHECK(fate_of_rect(faint, -0.75F) == PixelFate::scissored);
    context.set(Scissor{});
    CHECK(fate_of_rect(faint, -0.75F) == PixelFate::alpha_test);
    CHECK(fate_of_rect(test::red, -0.75F) == PixelFate::depth_test);
    CHECK(fate_of_rect(test::red, -0.5F) == PixelFate::write_masked);

    context.set(WriteMode{});
    context.set(ZMode{.early = true});
    CHECK(fate_of_rect(faint, -0.75F) == PixelFate::depth_test);
    CHECK(fate_of_rect(faint, -0.25F) == PixelFate::alpha_test);
    // That one wrote its depth before it failed.
    CHECK(fate_of_rect(test::red, -0.5F) == PixelFate::depth_test);
    CHECK(context.peek_color(pixel) == test::blue);
    // One that changes nothing is written all the same.
    CHECK(fate_of_rect(test::blue, -0.25F) == PixelFate::written);
}

TEST_CASE_FIXTURE(WatchedCanvas, "a GX pixel's history has each primitive of a long draw") {
    constexpr int quads = 20'000;
    constexpr int every = 1000;
    std::vector<Vec3> positions;
    for (int quad = 0; quad < quads; ++quad) {
        const auto corners = test::corners_of(quad % every == 0 ? area : Rect{38, 10, 40, 12});
        positions.insert(positions.end(), corners.begin(), corners.end());
    }
    context.set(BlendMode{BlendOp::blend, BlendFactor::one, BlendFactor::one});
    const Rgba8 one{1, 0, 0};
    context.draw(Primitive::quads, {.positions = positions, .colors = {Attribute<Rgba8>::constant(one)}});

    const std::vector<PixelEvent> events = context.pixel_history();
    REQUIRE(events.size() == quads / every);
    for (std::size_t i = 0; i < events.size(); ++i) {
        CHECK(events[i].before.r == i);
        CHECK(events[i].after.r == i + 1);
    }
}

TEST_CASE_FIXTURE(WatchedCanvas, "a GX pixel's depth is the Z texture's, if the test sees it") {
    test::show_texture(context, Texture(Image<Rgba8>({4, 4}, {0x12, 0x34, 0x56})));
    context.set(ZTexture{.op = ZTexture::Op::replace});
    test::draw_rect(context, area);
    CHECK(only_event().depth == 0x123456);
}

TEST_CASE_FIXTURE(WatchedCanvas, "a GX copy's clear is in the history, under the write masks") {
    Texture grabbed;
    context.copy_to_texture(grabbed, {.clear = Clear{test::red, 5}});
    CHECK(only_event() == PixelEvent{0, PixelFate::written, test::black, test::red, 5});
    context.set(WriteMode{.color = false});
    context.set(ZMode{.write = false});
    context.copy_to_texture(grabbed, {.clear = Clear{test::green, 6}});
    CHECK(only_event() == PixelEvent{0, PixelFate::write_masked, test::red, test::red, std::nullopt});
}

TEST_CASE_FIXTURE(WatchedCanvas, "watching a GX pixel starts afresh, and can stop") {
    test::draw_rect(context, area, test::red);
    context.watch_pixel(pixel);
    CHECK(context.pixel_history().empty());
    test::draw_rect(context, area, test::green);
    context.watch_pixel(std::nullopt);
    CHECK(context.pixel_history().empty());
    test::draw_rect(context, area, test::blue);
    context.watch_pixel(pixel);
    test::draw_rect(context, area, test::white);
    CHECK_REFUSED(context.watch_pixel(Point{64, 0}), "(64, 0)");
    CHECK(only_event().before == test::blue);
}

TEST_CASE_FIXTURE(WatchedCanvas, "a display list's draws take the caller's id until it sets its own") {
    context.begin_list();
    test::draw_rect(context, area);
    context.set_draw_id(2);
    test::draw_rect(context, area);
    CHECK_REFUSED(context.watch_pixel(pixel), "display list");
    const DisplayList list = context.end_list();
    context.set_draw_id(1);
    context.call(list);
    CHECK(draw_ids_in(context) == std::vector<std::uint32_t>{1, 2});
}

TEST_CASE("the GX command stream has a pixel history") {
    test::CommandRig rig;
    rig.context.watch_pixel(Point{5, 9});
    rig.context.set_draw_id(3);
    rig.run(test::GxCommands().rect({0, 0, 16, 16}, test::red).rect({0, 0, 32, 32}, test::green));
    rig.context.set_draw_id(4);
    rig.run(test::GxCommands().end_frame());
    REQUIRE(draw_ids_in(rig.context) == std::vector<std::uint32_t>{3, 3, 4});
    const std::vector<PixelEvent> events = rig.context.pixel_history();
    CHECK(events[0].after == test::red);
    CHECK(events[1].after == test::green);
    CHECK(events[2].after == test::black);
}

constexpr Size history_efb{70, 45};

/// One triangle, line or point in an arbitrary state.
struct LoneShape {
    explicit LoneShape(test::Random& random, EfbFormat format)
        : state(test::any_state(random, history_efb)),
          mesh(random, random.one_in(4) ? random.between(1, 2) : 3) {
        state.format = format;
    }

    void draw(Context& context, const State& with) const {
        context.set(with);
        context.draw(
            std::array{Primitive::points, Primitive::lines, Primitive::triangles}[mesh.all.size() - 1],
            mesh.vertices());
    }

    State state;
    test::RandomMesh mesh;
};

/// Whether `shape` gets past its tests at `pixel` as `context` stands, judged by drawing it so that it must
/// show.
bool shows_at(Context& context, const LoneShape& shape, Point pixel) {
    State inverting = shape.state;
    inverting.blend = {.op = BlendOp::logic, .logic = LogicOp::invert};
    inverting.write = {.dither = false};
    const Rgba8 before = context.peek_color(pixel);
    shape.draw(context, inverting);
    return context.peek_color(pixel) != before;
}

TEST_CASE("each GX event is what a peek finds after drawing only that far") {
    test::Random random(21);
    std::set<PixelFate> seen;
    for (int round = 0; round < 60; ++round) {
        CAPTURE(round);
        const EfbFormat format = test::any_up_to(random, EfbFormat::rgb565);
        const Point pixel{random.between(20, 50), random.between(10, 35)};
        const ContextDescription description{
            .efb_size = history_efb, .format = format, .execution = {.threads = 1}};
        Context watched(description);
        Context stepped(description);
        Context inverted(description);
        watched.watch_pixel(pixel);

        struct Step {
            Rgba8 color;
            std::uint32_t depth;
            bool shows;
        };
        std::vector<Step> steps{{stepped.peek_color(pixel), max_depth, false}};
        for (std::uint32_t id = 1; id <= 40; ++id) {
            const LoneShape shape(random, format);
            watched.set_draw_id(id);
            shape.draw(watched, shape.state);
            shape.draw(stepped, shape.state);
            steps.push_back(
                {stepped.peek_color(pixel), stepped.peek_depth(pixel), shows_at(inverted, shape, pixel)});
        }

        for (const PixelEvent& event : watched.pixel_history()) {
            const Step& before = steps[event.draw_id - 1];
            Step& after = steps[event.draw_id];
            CHECK(event.before == before.color);
            CHECK(event.after == after.color);
            CHECK((after.depth == before.depth || event.depth == after.depth));
            CHECK(std::exchange(after.shows, false) ==
                  (event.fate == PixelFate::written || event.fate == PixelFate::write_masked));
            seen.insert(event.fate);
        }
        CHECK_MESSAGE(std::ranges::none_of(steps, &Step::shows), "a shape that shows has no event");
    }
    CHECK(seen.size() == 6);
}

TEST_CASE("watching a GX pixel changes none, and its history is the same however the work is done") {
    const auto play = [](const ContextDescription& description, std::optional<Point> pixel) {
        Context context(description);
        context.watch_pixel(pixel);
        test::Random random(22);
        test::draw_arbitrary_scene(context, random, 150);
        return std::pair{test::picture_of(context), context.pixel_history()};
    };
    const Point pixel{33, 21};
    const ContextDescription plain{.efb_size = history_efb, .execution = {.threads = 1}};
    const test::GxPicture unwatched = play(plain, std::nullopt).first;
    const std::vector<PixelEvent> expected = play(plain, pixel).second;
    CHECK(expected.size() > 20);
    for (const Isa isa : available_isas()) {
        const auto [picture, events] =
            play({.efb_size = history_efb, .tile_side = 128, .execution = {.threads = 3, .isa = isa}}, pixel);
        CHECK_SAME_EFB(picture, unwatched);
        CHECK(events == expected);
    }
}

}  // namespace
}  // namespace rr::gx
