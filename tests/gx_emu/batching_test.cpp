// However calls are split, joined and shared among threads, they draw the same.

#include <numeric>
#include <ostream>
#include <thread>

#include <doctest/doctest.h>

#include "geometry/shapes.hpp"
#include "gx_emu/random_state.hpp"
#include "support/gx_canvas.hpp"
#include "support/same_pictures.hpp"

namespace rr::gx {
namespace {

constexpr Size batching_size{128, 128};

/// Its second thread does all that it is offered at once, and so is as far ahead as a thread can be.
class EagerExecutor final : public Executor {
public:
    [[nodiscard]] int thread_count() const override { return 2; }
    void run(Job& job) override { job.work(0); }
    void offer(Job& job) override {
        ++offers;
        job.work(1);
    }

    int offers = 0;
};

Context canvas_on(const std::shared_ptr<Executor>& executor = {}) {
    return test::make_gx_canvas(
        {.efb_size = batching_size, .tile_side = 32, .execution = {.executor = executor}});
}

/// Each vertex is near the one before, so that shapes are small and many of them show.
test::RandomMesh wandering_mesh(test::Random& random, int count) {
    test::RandomMesh mesh(random, count);
    for (int index = 1; index < count; ++index) {
        const Vec3 last = mesh.all[index - 1].position;
        Vec3& next = mesh.all[index].position;
        next = {last.x * 0.99F + next.x * 0.1F, last.y * 0.99F + next.y * 0.1F,
                last.z * 0.99F + next.z * 0.1F};
    }
    return mesh;
}

/// Long draws, between short ones with clears and copies.
test::GxPicture draw_busy_frames(Context& context) {
    test::Random random(21);
    for (int round = 0; round < 10; ++round) {
        test::draw_arbitrary_scene(context, random, 2);
        context.clear({test::any_color(random)},
                      Rect::at({random.between(0, 60), random.between(0, 60)}, {60, 60}));
        for (int draw = 0; draw < 3; ++draw) {
            context.set(test::any_state(random, batching_size));
            context.draw(test::any_up_to(random, Primitive::points),
                         wandering_mesh(random, random.between(1, 3000)).vertices());
        }
    }
    return test::picture_of(context);
}

TEST_CASE("GX tiles that are drawn ahead of the caller come out the same") {
    Context alone = canvas_on();
    const auto executor = std::make_shared<EagerExecutor>();
    Context helped = canvas_on(executor);
    CHECK_SAME_EFB(draw_busy_frames(helped), draw_busy_frames(alone));
    CHECK(executor->offers > 10);
}

TEST_CASE("a long GX draw is the same as its shapes drawn one by one, with or without a wait") {
    test::Random random(22);
    for (int round = 0; round < 21; ++round) {
        const auto primitive = static_cast<Primitive>(round % 7);
        const State state = test::any_state(random, batching_size);
        const test::RandomMesh mesh = wandering_mesh(random, 3400);
        std::vector<std::uint32_t> order(mesh.all.size());
        std::iota(order.begin(), order.end(), 0);
        // In the later rounds, the vertices lie in any order.
        test::RandomMesh stored = mesh;
        for (int index = 1; index < std::ssize(order) && round >= 7; ++index) {
            std::swap(order[index], order[random.between(0, index)]);
        }
        for (std::size_t index = 0; index < order.size(); ++index) {
            stored.all[order[index]] = mesh.all[index];
        }
        Context whole = canvas_on();
        whole.set(state);
        whole.draw(primitive, stored.vertices(true), round == 3 ? Indices{} : Indices{order});

        Context single = canvas_on();
        single.set(state);
        for (std::size_t shape = 0; shape < count_shapes(primitive, order.size()); ++shape) {
            std::array<std::uint16_t, 3> corners{};
            list_corners(
                primitive, shape, shape + 1,
                [](std::size_t index) { return static_cast<std::uint16_t>(index); }, corners.data());
            single.draw(list_of(primitive), mesh.vertices(true),
                        std::span(corners).first(corners_of(primitive)));
            if (round >= 14) {
                single.flush();
            }
        }
        REQUIRE_SAME_EFB(test::picture_of(single), test::picture_of(whole));
    }
}

TEST_CASE("short GX draws in one state keep their own attributes and kinds") {
    const auto draw_all = [](bool waiting) {
        test::Random random(23);
        Context context = canvas_on();
        for (int draw = 0; draw < 1500; ++draw) {
            if (draw % 100 == 0) {
                context.set(test::any_state(random, batching_size));
            }
            const test::RandomMesh mesh =
                wandering_mesh(random, random.between(1, random.one_in(9) ? 90 : 6));
            Vertices vertices = mesh.vertices(random.one_in(9));
            vertices.colors[0] = random.one_in(9) ? Attribute<Rgba8>{} : vertices.colors[0];
            context.draw(
                random.one_in(9) ? Primitive::lines : test::any_up_to(random, Primitive::triangle_fan),
                vertices);
            if (waiting) {
                context.flush();
            }
        }
        return test::picture_of(context);
    };
    CHECK_SAME_EFB(draw_all(false), draw_all(true));
}

TEST_CASE("GX points that are drawn as rectangles are the same as pairs of triangles") {
    test::Random random(25);
    for (int round = 0; round < 40; ++round) {
        State state = test::any_state(random, batching_size);
        for (TexGen& texgen : state.texgens) {
            texgen.spread_on_points = false;
        }
        const test::RandomMesh mesh(random, 100);
        // A spread takes the general path, although no texgen heeds it.
        const auto picture_with = [&](Spread spread) {
            state.lines_and_points.point_spread = spread;
            Context context = canvas_on();
            context.set(state);
            context.draw(Primitive::points, mesh.vertices());
            return test::picture_of(context);
        };
        REQUIRE_SAME_EFB(picture_with(Spread::none), picture_with(static_cast<Spread>(1)));
    }
}

TEST_CASE(
    "queued GX draws keep the texels that they were made with, however textures take turns and change") {
    const auto draw_all = [](bool waiting) {
        test::Random random(26);
        Context context = canvas_on();
        context.set_texgens({{.source = TexGenSource::position}});
        context.set_tev({TevStage::replace()});
        std::vector<Texture> textures(80, Texture(Image<Rgba8>({4, 4})));
        for (int draw = 0; draw < 1024; ++draw) {
            Texture& texture = textures[random.between(0, 79)];
            const Image<Rgba8> image({4, 4}, test::any_color(random));
            if (random.one_in(4)) {
                texture = Texture(image);
            } else if (random.one_in(3)) {
                texture.update(image);
            }
            context.set_texture(0, texture);
            test::draw_rect(context, Rect::at({draw % 32 * 4, draw / 32 * 4}, {4, 4}));
            if (waiting || draw % 300 == 0) {
                context.flush();
            }
        }
        return test::picture_of(context);
    };
    CHECK_SAME_EFB(draw_all(false), draw_all(true));
}

TEST_SUITE("threads") {
    TEST_CASE("GX contexts on one pool draw what one thread draws, and can go with work outstanding") {
        Context alone = canvas_on();
        const test::GxPicture expected = draw_busy_frames(alone);
        const auto pool = make_thread_pool(4);
        const auto draw = [&](test::GxPicture& picture) {
            Context context = canvas_on(pool);
            picture = draw_busy_frames(context);
            test::Random random(24);
            const test::RandomMesh mesh = wandering_mesh(random, 9000);
            context.draw(Primitive::triangle_strip, mesh.vertices());
            Context moved = std::move(context);
            moved.draw(Primitive::triangle_strip, mesh.vertices());
        };
        std::array<test::GxPicture, 2> pictures;
        std::thread other(draw, std::ref(pictures[0]));
        draw(pictures[1]);
        other.join();
        CHECK_SAME_EFB(pictures[0], expected);
        CHECK_SAME_EFB(pictures[1], expected);
    }
}

}  // namespace
}  // namespace rr::gx
