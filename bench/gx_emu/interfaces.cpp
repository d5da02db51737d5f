// The other ways into the GameCube's pipeline and out of it, and other kinds of work. None has a peer.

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
    int frames = 1;                         ///< In one call of `draw`.
};
using MakeWay = Way (*)(const Scene&, const Execution&);
using MakePicture = Image<Rgba8> (*)(const Scene&);

Way way_on(const std::shared_ptr<Easel>& easel, std::function<void()> draw, int frames = 1) {
    return {std::move(draw), [easel] { return easel->context.read_colors(); }, frames};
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

/// The first frame fills RAM and the registers. The second leaves them as it finds them, so it can be sent
/// again and again, as an emulator would send it.
Way as_commands(const Scene& scene, const Execution& execution) {
    Easel recorder(scene, execution);
    const auto playback = std::make_shared<Playback>(
        record(recorder, 2), gx::ContextDescription{.efb_size = scene.size, .execution = execution});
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

/// Each frame gives the first texture the console's bytes of the next image.
Way with_changing_texture(const Scene& scene, const Execution& execution) {
    const auto easel = std::make_shared<Easel>(scene, execution);
    std::vector<gx::EncodedTexture> images;
    images.reserve(scene.textures.size());
    for (const MipChain& levels : scene.textures) {
        images.push_back(encode_levels(levels));
    }
    const auto draw = [easel, images] {
        for (const gx::EncodedTexture& image : images) {
            easel->painter.textures().front().update(image.data());
            easel->draw_frame();
        }
    };
    return way_on(easel, draw, static_cast<int>(images.size()));
}

Image<Rgba8> picture_with_last_texture(const Scene& scene) {
    Scene changed = scene;
    changed.textures.front() = scene.textures.back();
    return portable_picture(changed);
}

template <Submit Submission>
Image<Rgba8> picture_of(const Scene& scene) {
    return portable_picture(scene, Submission);
}

struct Entry {
    std::string_view name;
    std::string_view scene;
    MakeWay make_way = painted<submit_triangles>;
    MakePicture expected = picture_of<submit_triangles>;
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
            return Contest{.ours = {.run = way.draw, .verify = verify}, .frames = way.frames};
        });
    }
}

void measure_interfaces(Bench& bench) {
    measure_entries(bench, {
                               {"game_immediate", "game", painted<submit_immediate>},
                               {"game_display_list", "game", as_display_list},
                               {"game_recording", "game", while_recording},
                               {"game_commands", "game", as_commands},
                               {"display_copy", "game", copied_to_display},
                           });
}

void measure_extremes(Bench& bench) {
    constexpr Submit lines = submit_indexed<gx::Primitive::lines>;
    constexpr Submit points = submit_indexed<gx::Primitive::points>;
    measure_entries(bench,
                    {
                        {"one_triangle", "one_triangle"},
                        {"lines", "game", painted<lines>, picture_of<lines>},
                        {"points", "game", painted<points>, picture_of<points>},
                        {"clipping", "clipping"},
                        {"changing_texture", "video", with_changing_texture, picture_with_last_texture},
                    });
}

const Group interface_group{"gx/interface", measure_interfaces};
const Group extremes_group{"gx/extremes", measure_extremes};

}  // namespace
}  // namespace rr::bench
