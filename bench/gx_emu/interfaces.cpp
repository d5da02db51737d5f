// The other ways into the GameCube's pipeline and out of it, and other kinds of work on vertices. None has a
// peer.

#include <memory>
#include <utility>

#include <retroraster/gx/fifo_player.hpp>

#include "gx_emu/easel.hpp"
#include "gx_emu/scenes/catalogue.hpp"
#include "harness/bench.hpp"

namespace rr::bench {
namespace {

/// One way to draw a scene.
struct Way {
    std::function<void()> draw;
    std::function<Image<Rgba8>()> picture;  ///< What it last drew.
};
using MakeWay = Way (*)(const Scene&, const Execution&);
using MakePicture = Image<Rgba8> (*)(const Scene&);

Way way_on(const std::shared_ptr<Easel>& easel, std::function<void()> draw) {
    return {std::move(draw), [easel] { return easel->context.read_colors(); }};
}

template <Submit Submission>
Way painted(const Scene& scene, const Execution& execution) {
    const auto easel = std::make_shared<Easel>(scene, execution, Submission);
    return way_on(easel, [easel] { easel->draw_frame(); });
}

Way as_display_list(const Scene& scene, const Execution& execution) {
    const auto easel = std::make_shared<Easel>(scene, execution);
    easel->context.begin_list();
    easel->painter.paint(easel->context);
    return way_on(easel, [easel, list = easel->context.end_list()] {
        easel->context.call(list);
        easel->context.flush();
    });
}

/// Each frame ends in a display copy.
gx::FifoLog record(Easel& easel, int frames) {
    easel.context.start_recording();
    for (int frame = 0; frame < frames; ++frame) {
        easel.painter.paint(easel.context);
        static_cast<void>(easel.context.copy_to_display());
    }
    return easel.context.stop_recording();
}

/// A log of one frame, with its textures.
Way while_recording(const Scene& scene, const Execution& execution) {
    const auto easel = std::make_shared<Easel>(scene, execution);
    return way_on(easel, [easel] { record(*easel, 1); });
}

/// A recording on a context that has seen no typed call.
struct Playback {
    Playback(gx::FifoLog recording, const gx::ContextDescription& description)
        : log(std::move(recording)), context(description), player(log, context) {}

    gx::FifoLog log;
    gx::Context context;
    gx::FifoPlayer player;
};

std::shared_ptr<Playback> playback_of(const Scene& scene, const Execution& execution, int frames) {
    Easel recorder(scene, execution);
    return std::make_shared<Playback>(record(recorder, frames),
                                      gx::ContextDescription{.efb_size = scene.size, .execution = execution});
}

/// The first frame fills RAM and the registers. The second leaves them as it finds them, so it can be sent
/// again and again, as an emulator would send it.
Way as_commands(const Scene& scene, const Execution& execution) {
    const std::shared_ptr playback = playback_of(scene, execution, 2);
    playback->player.play_frame();
    playback->context.clear();  // So that the picture checked is the timed one.
    const auto draw = [playback] {
        playback->player.processor().write(playback->log.frames.back().commands);
        playback->context.flush();
    };
    return {draw, [playback] { return playback->context.read_colors(); }};
}

/// Only the copy is timed.
Way copied_to_display(const Scene& scene, const Execution& execution) {
    const auto easel = std::make_shared<Easel>(scene, execution);
    const auto display = std::make_shared<Image<Rgba8>>(scene.size);
    easel->draw_frame();
    return {[easel, display] { easel->context.copy_to_display(PixelBuffer::of(*display)); },
            [display] { return *display; }};
}

/// With its textures and its display copy.
Way as_log(const Scene& scene, const Execution& execution) {
    const std::shared_ptr playback = playback_of(scene, execution, 1);
    const auto draw = [playback] {
        playback->player.rewind();
        playback->player.play_rest();
    };
    return {draw, [playback] { return playback->context.read_colors(); }};
}

/// Each attribute is looked up by indices of its own.
void submit_looked_up(gx::Context& context, const Scene& scene, const SceneDraw& draw) {
    const gx::Vertices from = arrays_of(scene, draw);
    const auto indexed = [&]<typename T>(const gx::Attribute<T>& values) {
        return values ? gx::VertexArray<T>{.values = values, .indices = scene.indices_of(draw)}
                      : gx::VertexArray<T>{};
    };
    context.draw_arrays(scene.primitive,
                        {.positions = indexed(from.positions),
                         .normals = indexed(from.normals),
                         .colors = {indexed(from.colors[0])},
                         .texcoords = {indexed(from.texcoords[0]), indexed(from.texcoords[1])}});
}

/// From making the context to the end of its first frame.
Way on_new_context(const Scene& scene, const Execution& execution) {
    const auto easel = std::make_shared<Easel>(scene, execution);
    return way_on(easel, [easel, execution] {
        easel->context = gx::Context({.efb_size = easel->context.efb_size(), .execution = execution});
        easel->draw_frame();
    });
}

/// Each vertex names one of ten matrices.
void submit_skinned(gx::Context& context, const Scene& scene, const SceneDraw& draw) {
    static const auto slots = [] {
        std::array<gx::MatrixSlot, 2048> all{};
        for (int vertex = 0; vertex < std::ssize(all); ++vertex) {
            all[vertex] = gx::position_slot(vertex / 3 % 10);
        }
        return all;
    }();
    for (int bone = 0; bone < 10; ++bone) {
        gx::Matrix3x4 matrix = gx::identity;
        matrix[0][3] = static_cast<float>(bone) / 1024;
        context.load_position_matrix(matrix, gx::position_slot(bone));
    }
    gx::Vertices vertices = arrays_of(scene, draw);
    vertices.position_matrices = slots;
    context.draw(scene.primitive, vertices, scene.indices_of(draw));
}

void submit_under_spots(gx::Context& context, const Scene& scene, const SceneDraw& draw) {
    for (int light = 0; light < gx::max_lights; ++light) {
        context.set_light(
            light, gx::Light::spot({static_cast<float>(light) - 4, 1, 0}, {0, 0, -1}, 50, {40, 36, 30}, 30));
    }
    context.set_color_control(0, {.lit = true, .lights = 0xFF});
    submit_arrays(context, scene, draw);
}

gx::TevStage over_previous(std::uint8_t texcoord) {
    using enum gx::ColorInput;
    return {.color = {.a = previous, .b = texture, .c = half}, .texture = 0, .texcoord = texcoord};
}

/// The texture is sampled three times: as given, as a reflection, and projected from the eye.
void submit_with_texgens(gx::Context& context, const Scene& scene, const SceneDraw& draw) {
    using enum gx::TexGenSource;
    constexpr auto projective = gx::TexGenType::matrix3x4;
    context.load_post_matrix({{{0.1F, 0, 0, 0.5F}, {0, 0.1F, 0, 0.5F}, {0, 0, 0, 1}}}, gx::post_slot(0));
    context.set_texgens(
        {{},
         {.type = projective, .source = normal, .normalize = true, .post_matrix = gx::post_slot(0)},
         {.type = projective, .source = position}});
    context.set_tev({gx::TevStage::modulate(), over_previous(1), over_previous(2)});
    submit_arrays(context, scene, draw);
}

template <Submit Submission>
Image<Rgba8> picture_of(const Scene& scene) {
    return portable_picture(scene, Submission);
}

struct Entry {
    std::string_view name;
    std::string_view scene;
    MakeWay make_way = painted<submit_arrays>;
    MakePicture expected = picture_of<submit_arrays>;
};

void measure_entries(Bench& bench, std::initializer_list<Entry> entries) {
    for (const Entry& entry : entries) {
        if (!bench.wants(entry.name)) {
            continue;
        }
        const Scene scene = scene_named(entry.scene).make(console_size, bench.seed());
        const Image<Rgba8> expected = entry.expected(scene);
        bench.measure(entry.name, Threads::each, [&](const Execution& execution) {
            const Way way = entry.make_way(scene, execution);
            const auto verify = [&, way] { check_same(entry.name, way.picture(), expected); };
            return Contest{.ours = {.run = way.draw, .verify = verify}};
        });
    }
}

void measure_interfaces(Bench& bench) {
    measure_entries(bench, {
                               {"game_immediate", "game", painted<submit_immediate>},
                               {"game_looked_up", "game", painted<submit_looked_up>},
                               {"game_display_list", "game", as_display_list},
                               {"game_recording", "game", while_recording},
                               {"game_commands", "game", as_commands},
                               {"game_log", "game", as_log},
                               {"display_copy", "game", copied_to_display},
                               {"new_context", "one_triangle", on_new_context},
                           });
}

void measure_vertices(Bench& bench) {
    measure_entries(
        bench, {
                   {"skinned", "10000", painted<submit_skinned>, picture_of<submit_skinned>},
                   {"eight_lights", "10000", painted<submit_under_spots>, picture_of<submit_under_spots>},
                   {"texgens", "10000", painted<submit_with_texgens>, picture_of<submit_with_texgens>},
               });
}

const Group interface_group{"gx/interface", measure_interfaces};
const Group vertices_group{"gx/vertices", measure_vertices};

}  // namespace
}  // namespace rr::bench
