// Frames as a whole: buffers, viewports, raw draws, models, history, and what must never vary.

#include <retroraster/kit/gx_renderer.hpp>
#include <retroraster/kit/kit.hpp>
#include <retroraster/kit/psx_renderer.hpp>
#include <retroraster/kit/surface.hpp>
#include <retroraster/testing/doctest.hpp>

#include "support/allocations.hpp"
#include "support/errors.hpp"
#include "support/kit_stage.hpp"

namespace rr::test {
namespace {

/// A bar along x of two halves: a skin bends the right one about the origin, and a morph target thickens
/// both.
Model bending_bar() {
    MeshData bar =
        shapes::transformed(shapes::plane({40, 4}, {40, 1}), {.rotation = turn(1.5707964F, {1, 0, 0})});
    bar.targets.resize(1);
    for (const glm::vec3 position : bar.positions) {
        bar.joints.push_back({{static_cast<std::uint16_t>(position.x > 0 ? 1 : 0)}, {1}});
        bar.targets[0].positions.emplace_back(0, position.y, 0);
    }
    return {.nodes = {{.name = "root", .parts = {{Mesh(bar), 0}}, .skin = 0, .morph_weights = {0}},
                      {.name = "arm", .parent = 0}},
            .materials = {{"paint", unlit(paint::red)}},
            .skins = {{{0, 1}, {glm::mat4(1), glm::mat4(1)}}}};
}

/// Something of everything.
struct Bustle {
    Model bar = bending_bar();
    Pose pose{bar};
    Mesh floor{shapes::plane({80, 80}, {30, 30}, {40, 40})};
    Mesh ball{shapes::sphere(1, 48, 24)};
    Texture stone{speckled({256, 64}, 1)};
    ParticleSystem sparks{{.emitter = {.rate = 300}}};

    Bustle() {
        pose.set_transform(1, {.rotation = turn(0.7F, {0, 0, 1})});
        sparks.update(1);
    }

    void fill(Scene& scene) const {
        scene.clear();
        scene.camera = {.position = {3, 2, 7}};
        scene.fog = Fog{{150, 170, 200}, 5, 30};
        scene.lights = {{}, {.kind = Light::Kind::spot, .position = {0, 4, 0}, .direction = {0, -1, 0}}};
        scene.add(floor, {.map = {stone}});
        for (int i = 0; i < 12; ++i) {
            scene.add(ball,
                      {.color = {200, 90, 40},
                       .two_sided = i == 3,
                       .emissive = {0, 0, 40},
                       .jitter = i == 4 ? 20.0F : 0},
                      {.position = {i % 4 * 2 - 3, 1, -i}},
                      {.tint = Rgba8::from_hex(0xFFFFFF, i == 5 ? 128 : 255),
                       .outline = Outline{},
                       .shadow = PlanarShadow{}});
        }
        scene.add(pose, {.position = {0, 2, 1}, .scale = glm::vec3(0.1F)});
        scene.add(sparks);
        scene.add(BlobShadow{.position = {2, 0, 2}});
        scene.add_text("Score 12", {4, 4}, {.scale = 2});
    }
};

TEST_CASE("a scene gives the same bytes on every instruction set and thread count") {
    const Bustle bustle;
    Scene scene;
    bustle.fill(scene);
    for (const auto& [console, look] :
         {std::pair{Console::gx, Look{}}, {Console::psx, {}}, {Console::psx, Look::corrected()}}) {
        const auto picture = [&, console = console, look = look](const Execution& execution) {
            return Image<Rgba8>(
                make_renderer(console, {.size = Size{320, 240}, .look = look, .execution = execution})
                    ->render(scene));
        };
        const Image<Rgba8> expected = picture({.threads = 1});
        int threads = 1;
        for (const Isa isa : available_isas()) {
            INFO(console_name(console), " ", isa_name(isa));
            CHECK_SAME_PIXELS(picture({.threads = ++threads, .isa = isa}), expected);
        }
    }
}

TEST_CASE("a steady frame of the kit allocates nothing") {
    const Bustle bustle;
    for (const Console console : both_consoles) {
        const std::unique_ptr<Renderer> renderer = make_renderer(console, {.execution = {.threads = 2}});
        Scene scene;
        Texture monitor(Image<Rgba8>({64, 64}));
        const auto frame = [&] {
            bustle.fill(scene);
            renderer->render(scene, monitor);
            scene.add(Sprite{.texture = monitor, .blending = Blending::opaque});
            renderer->render(scene);
        };
        for (int i = 0; i < 4; ++i) {
            frame();
        }
        INFO(console_name(console));
        CHECK(allocations_in(frame) == 0);
    }
}

TEST_CASE("poses, morph weights and attachments place what is drawn") {
    const Model bar = bending_bar();
    for (const Console console : both_consoles) {
        Stage stage(console, {64, 64});
        const Transform place{.position = {32, -32, 0}};
        stage.scene.add(bar, place);
        CHECK(count_of(stage.shot().view().crop({12, 30, 52, 34}), paint::red) == 160);

        Pose pose(bar);
        pose.set_transform(bar.node("arm"), {.rotation = turn(1.5707964F, {0, 0, 1})});
        pose.set_morph_weight(0, 0, 1);
        stage.scene.clear();
        stage.scene.add(pose, place);
        stage.scene.add(Mesh(shapes::box({4, 4, 0})), unlit(paint::green), {.position = {24, 0, 0}},
                        {.parent = pose.attachment(bar.node("arm"), place)});
        pose.reset();  // The scene has its own copy.
        const Image<Rgba8> shot = stage.shot();
        CHECK(count_of(shot.view().crop({12, 28, 26, 36}), paint::red) == 14 * 8);
        CHECK(count_of(shot.view().crop({28, 12, 36, 26}), paint::red) == 14 * 8);
        CHECK(count_of(shot.view().crop({40, 0, 64, 64}), paint::red) == 0);
        CHECK(count_of(shot.view().crop({30, 6, 34, 10}), paint::green) == 16);
    }
}

TEST_CASE("a frame goes into the caller's buffer, in its format, and viewports keep apart") {
    for (const Console console : both_consoles) {
        Stage stage(console, {64, 32});
        stage.add_card({-900, -900, 900, 900}, unlit(paint::red));
        std::vector<std::uint16_t> words(70 * 32, 7);
        stage.renderer->begin_frame(paint::blue.rgb());
        stage.scene.viewport = Rect{8, 4, 30, 20};
        stage.renderer->draw(stage.scene);
        stage.renderer->clear({0, 0, 12, 32}, paint::green.rgb());
        stage.renderer->end_frame({words.data(), {64, 32}, 140, PixelFormat::rgb565});
        CHECK(std::ranges::count(words, 0xF800) == 18 * 16);
        CHECK(std::ranges::count(words, 0x07E0) == 12 * 32);
        CHECK(std::ranges::count(words, 7) == 6 * 32);
        CHECK_REFUSED(stage.renderer->draw(stage.scene), "begin_frame()");
        CHECK_REFUSED(stage.renderer->resize({5000, 10}), "5000x10");
    }
}

TEST_CASE("raw PlayStation packets sort in among a scene's triangles") {
    auto made = std::make_unique<PsxRenderer>(RendererDescription{.look = {.dither = false}});
    PsxRenderer& console = *made;
    Stage stage(std::move(made));
    const psx::VramTexture native = console.vram().upload(console.gpu(), Image<Rgba8>({8, 8}, paint::blue));
    const Texture stand_in(Image<Rgba8>({1, 1}));
    console.substitute(stand_in, native);
    stage.add_card({0, 0, 40, 40}, unlit(paint::red));
    stage.add_card({40, 0, 80, 40}, unlit(stand_in), {0, 0}, {9, 9}, 20);

    console.begin_frame();
    console.table().add(PsxRenderer::bucket_at(console.view(stage.scene), stage.distance() + 10),
                        psx::Sprite{.size = {80, 20}, .color = {0, 255, 0}});
    console.draw(stage.scene);
    console.gpu().draw(psx::Sprite{.position = {0, 30}, .size = {10, 10}, .color = {255, 255, 255}});
    const ImageView<const Rgba8> shot = console.end_frame();
    CHECK(std::array{shot(20, 10), shot(60, 10), shot(60, 30), shot(5, 35)} ==
          std::array{paint::red, paint::green, paint::blue, white});
    CHECK(console.table().size() == 0);
}

TEST_CASE("raw GameCube draws share the depth buffer, and neither side disturbs the other's state") {
    auto made = std::make_unique<GxRenderer>(RendererDescription{.size = Size{80, 40}});
    GxRenderer& console = *made;
    Stage stage(std::move(made));
    stage.add_card({0, 0, 40, 40}, unlit(paint::red));
    stage.add_card({40, 0, 80, 40}, unlit(Texture(Image<Rgba8>({4, 4}, paint::blue))), {0, 0}, {1, 1}, 20);

    gx::Context& context = console.context();
    console.begin_frame();
    context.set(gx::AlphaTest{gx::Compare::never});
    const gx::State before = context.state();
    console.draw(stage.scene);
    CHECK(context.state() == before);
    context.set(gx::AlphaTest{});
    console.use_view(console.view(stage.scene), Transform{.position = {0, 0, -10}}.matrix());
    const std::array<gx::Vec3, 4> corners{{{-50, 50, 0}, {150, 50, 0}, {150, -20, 0}, {-50, -20, 0}}};
    context.draw(gx::Primitive::quads,
                 {.positions = corners, .colors = {gx::Attribute<Rgba8>::constant(paint::green)}});
    const ImageView<const Rgba8> shot = console.end_frame();
    CHECK(std::array{shot(20, 10), shot(60, 10), shot(60, 30)} ==
          std::array{paint::red, paint::green, paint::blue});
}

TEST_CASE("a pixel's history names the things of the scene, and the tests that they failed") {
    const Texture hole(Image<Rgba8>({4, 4}, {0, 0, 0, 0}));
    for (const Console console : both_consoles) {
        Stage stage(console, {64, 32}, {.ordering_table = false, .dither = false});
        const std::uint32_t front = stage.add_card({0, 0, 32, 32}, unlit(paint::red));
        const std::uint32_t hidden = stage.add_card({0, 0, 32, 32}, unlit(paint::green), {}, {}, 5);
        stage.add_card({32, 0, 64, 32}, unlit(paint::green));
        stage.add_card({0, 0, 32, 32}, unlit(hole, Wrap::clamp, Blending::cutout), {0, 0}, {1, 1}, -5,
                       {.id = 77});
        stage.scene.add(Sprite{.size = glm::vec2(2)});
        const std::uint32_t badge = stage.scene.add(Sprite{.size = glm::vec2(20), .color = paint::blue});
        const Image<Rgba8> unwatched = stage.shot();
        stage.renderer->watch_pixel(Point{5, 12});
        CHECK_SAME_PIXELS(stage.shot(), unwatched);

        std::vector<std::pair<std::uint32_t, PixelFate>> events;
        for (const PixelEvent& event : stage.renderer->pixel_history()) {
            events.emplace_back(event.draw_id, event.fate);
        }
        const PixelFate holed =
            console == Console::psx ? PixelFate::transparent_texel : PixelFate::alpha_test;
        CHECK(events == decltype(events){{0, PixelFate::written},
                                         {front, PixelFate::written},
                                         {hidden, PixelFate::depth_test},
                                         {77, holed},
                                         {badge, PixelFate::written}});
        CHECK(stage.renderer->pixel_history().back().before.rgb() == paint::red.rgb());
    }
}

/// The least that a renderer of one's own needs: this one notes the metal that it is given.
class MetalDetector final : public Renderer {
public:
    MetalDetector() : Renderer({}, {8, 8}, {}) {}
    std::vector<PixelEvent> pixel_history() override { return {}; }

    std::vector<float> found;

private:
    void on_resize(Size /*size*/) override {}
    void on_begin_frame(std::optional<Point> /*watched*/) override {}
    void on_clear(const Rect& /*area*/, Rgb8 /*background*/) override {}
    void on_pass(const Pass& pass) override {
        for (const Surface& surface : pass.surfaces) {
            found.push_back(surface.material->physical.metallic);
        }
    }
    void on_read_colors(const PixelBuffer& /*target*/, bool /*last*/) override {}
    void on_read_depths(const View& /*view*/, const Rect& /*area*/, ImageView<float> /*depths*/) override {}
    std::unique_ptr<Renderer> make_sibling(const RendererDescription& /*description*/) override {
        return nullptr;
    }
};

TEST_CASE("another renderer gets the visible surfaces with their physical materials") {
    const Mesh box(shapes::box());
    Scene scene;
    scene.add(box, {.blending = Blending::alpha, .physical = {.metallic = 0.25F}});
    scene.add(box, {.physical = {.metallic = 0.5F}}, {.position = {0, 0, 50}});
    scene.add(box, {.physical = {.metallic = 0.75F}});
    MetalDetector detector;
    detector.render(scene);
    CHECK(detector.found == std::vector{0.75F, 0.25F});
}

TEST_CASE("malformed geometry is refused by name") {
    Scene scene;
    const std::array<glm::vec3, 3> corners{};
    const std::array<glm::vec2, 2> uvs{};
    const std::array<std::uint16_t, 3> indices{0, 1, 3};
    CHECK_REFUSED(scene.add(Geometry{.positions = corners, .indices = indices}, {}), "names vertex 3");
    CHECK_REFUSED(scene.add(Geometry{.positions = corners}, {}), "Geometry::indices");
    CHECK_REFUSED(scene.add(Geometry{.positions = corners, .uvs = uvs, .indices = indices}, {}),
                  "Geometry::uvs");
    Model model = bending_bar();
    model.materials.clear();
    CHECK_REFUSED(scene.add(model), "material 0");
}

}  // namespace
}  // namespace rr::test
