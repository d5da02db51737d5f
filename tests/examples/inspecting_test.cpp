// Looking into a scene of classic effects, and playing one, through a Session.

#include "examples/playing.hpp"
#include "frame/gx_scene.hpp"
#include "frame/named.hpp"
#include "frame/session.hpp"
#include "support/gx_canvas.hpp"

namespace gallery {
namespace {

/// Marks alpha, paints, and cleans alpha, in three passes of 1, 2 and 1 draws.
class Specimen final : public GxScene {
public:
    Specimen(rr::Size size, const rr::Execution& execution) : GxScene(size, execution) {}

    [[nodiscard]] Pose tour(double time) const override { return {.eye = {static_cast<float>(time), 1, 0}}; }
    Pose play(const rr::Input& /*input*/, const Pose& camera, float seconds) override {
        return {.eye = camera.eye + glm::vec3(0, seconds, 0)};
    }

private:
    void draw_frame(const Shot& shot) override {
        rr::gx::Context& context = renderer().context();
        context.set(rr::test::pixel_projection(renderer().size()));
        context.set(rr::gx::WriteMode{.dither = false});
        count("followed x", static_cast<std::size_t>(shot.followed.eye().x));
        count("seen x", static_cast<std::size_t>(shot.view.eye().x));
        begin_pass("mark");
        rr::test::draw_rect(context, {0, 0, 32, 32}, {0, 0, 0, 255});
        begin_pass("paint");
        rr::test::draw_rect(context, {32, 0, 64, 32}, {255, 0, 0, 0});
        rr::test::draw_rect(context, {32, 16, 64, 64}, {0, 255, 0, 0});
        context.copy_to_texture(grab_, {.half_scale = true});
        begin_pass("clean");
        rr::test::draw_rect(context, {0, 0, 32, 32}, {0, 0, 255, 0});
    }
    [[nodiscard]] rr::gx::Texture grab_texture() const override { return grab_; }

    rr::gx::Texture grab_;
};

struct SpecimenSession {
    SceneInfo info = GxScene::describe({"specimen", "", {}, {}, 100, {}, make_scene<Specimen>, "W rises"});
    Session session{{&info, {{}, {}}, {64, 64}}};

    rr::Rgb8 look(std::string_view view, rr::Point pixel) {
        session.inspector.view = static_cast<int>(index_of(info.views, view, "view"));
        session.update({}, 0);
        return session.picture().pixels(pixel.x, pixel.y).rgb();
    }
    [[nodiscard]] double figure(std::string_view name) const {
        return session.report().counts()[index_of(session.report().counts(), name, "figure")].value;
    }
};

TEST_CASE_FIXTURE(SpecimenSession, "stepping through a frame shows the alpha that it later cleans") {
    CHECK(look("alpha", {4, 4}) == rr::Rgb8{});
    CHECK(session.draws_shown() == 4);
    for (const std::size_t expected : {3U, 1U}) {
        session.show_pass(true);
        CHECK(session.draws_shown() == expected);
        CHECK(look("alpha", {4, 4}) == rr::Rgb8{255, 255, 255});
    }
    CHECK(session.paused);
    CHECK(look("frame", {40, 4}) == rr::Rgb8{});
    session.show_draws(2);
    CHECK(look("frame", {40, 20}) == rr::Rgb8{255, 0, 0});
    session.show_pass(false);
    CHECK(look("frame", {40, 20}) == rr::Rgb8{0, 255, 0});
    session.show_draws(-5);
    CHECK(session.draws_shown() == 0);
    session.show_draws(99);
    CHECK(look("frame", {4, 4}) == rr::Rgb8{0, 0, 255});
}

TEST_CASE_FIXTURE(SpecimenSession, "the views of a paused frame show its edges, layers, depth and grab") {
    session.paused = true;
    CHECK(look("frame", {60, 4}) == rr::Rgb8{255, 0, 0});
    CHECK(look("wireframe", {60, 4}) == rr::Rgb8{});
    CHECK(look("overdraw", {4, 60}) == rr::Rgb8{});
    CHECK(look("overdraw", {40, 20}) == look("overdraw", {4, 4}));
    CHECK(look("overdraw", {40, 20}) != look("overdraw", {40, 4}));
    CHECK(look("depth", {40, 4}).r > look("depth", {4, 60}).r);
    CHECK(look("grab", {20, 2}) == rr::Rgb8{255, 0, 0});
    CHECK(session.picture().pixels.size() == rr::Size{32, 32});
}

TEST_CASE_FIXTURE(SpecimenSession, "effects stay with a frozen camera while the picture's moves on") {
    session.update({}, 3);
    session.freeze(true);
    session.resume_tour();
    session.update({}, 5);
    CHECK(figure("followed x") == 3);
    CHECK(figure("seen x") == 8);
    session.freeze(false);
    session.update({}, 0);
    CHECK(figure("followed x") == 8);
}

TEST_CASE_FIXTURE(SpecimenSession, "steering hands a playable scene the camera, unless that is frozen") {
    rr::Input input;
    input.gamepad.left_stick.x = 1;
    session.update(input, 0.5F);
    CHECK(session.playing());
    session.update({}, 0.5F);
    CHECK(session.pilot().pose().eye.y == 2);
    session.paused = true;
    session.update({}, 0.5F);
    CHECK(session.pilot().pose().eye.y == 2);

    session.freeze(true);
    session.update(input, 1);
    CHECK_FALSE(session.playing());
    CHECK(session.pilot().pose().eye.x > 2);
    session.freeze(false);
    CHECK(session.playing());
    session.resume_tour();
    CHECK_FALSE(session.playing());
}

}  // namespace
}  // namespace gallery
