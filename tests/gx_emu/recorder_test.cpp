#include <ostream>

#include <retroraster/gx/fifo_player.hpp>

#include "gx_emu/random_state.hpp"
#include "gx_emu/texture_inputs.hpp"
#include "support/dolphin.hpp"
#include "support/errors.hpp"
#include "support/reference_data.hpp"
#include "support/same_pictures.hpp"
#include "support/shared_data.hpp"

namespace rr::gx {
namespace {

using test::GxPicture;
using test::Random;

constexpr Rect whole_efb{0, 0, 64, 64};
constexpr Sampler nearest{.magnify = Filter::nearest, .minify = Filter::nearest};

/// A log, and what was drawn while it was recorded.
struct Recording {
    FifoLog log{};
    std::vector<GxPicture> frames{};
};

/// Calls `paint(frame)` for each frame.
Recording record(Context& context, int frame_count, auto paint) {
    Recording recording;
    context.start_recording();
    for (int frame = 0; frame < frame_count; ++frame) {
        paint(frame);
        recording.frames.push_back(test::end_frame(
            context,
            {.clear = frame % 3 == 1 ? std::optional(Clear{{9, 80, 200, 99}, 0xF00000}) : std::nullopt}));
    }
    recording.log = context.stop_recording();
    return recording;
}

/// As a viewer does, it turns each display copy into a picture.
std::vector<GxPicture> play(const FifoLog& log, Context& context) {
    FifoPlayer player(log, context);
    std::vector<GxPicture> frames;
    player.processor().on_display_copy([&](const DisplayFrame& frame) {
        const GxPicture all = test::end_frame(context, frame.copy);
        frames.push_back({Image<Rgba8>(all.colors.view().crop(*frame.copy.source)),
                          Image<std::uint32_t>(all.depths.view().crop(*frame.copy.source))});
    });
    player.play_rest();
    CHECK(player.processor().faults().first == "");
    return frames;
}

/// From the bytes of its file, on an EFB of the console's size.
std::vector<GxPicture> replay(const FifoLog& recorded) {
    Context context({.efb_size = FifoPlayer::efb_size});
    return play(FifoLog::parse(recorded.serialize()), context);
}

void check_frames(const std::vector<GxPicture>& played, const Recording& recording) {
    REQUIRE(played.size() == recording.frames.size());
    for (std::size_t frame = 0; frame < played.size(); ++frame) {
        CAPTURE(frame);
        REQUIRE_SAME_EFB(played[frame], recording.frames[frame]);
    }
}

/// Starts from an EFB of noise and a texture that an earlier copy made, then changes a texture and a palette.
Recording record_with_history(EfbFormat format) {
    Random random(40);
    Context context = test::make_gx_canvas({.efb_size = whole_efb.size(), .format = format});
    test::show_texture(context, Texture(test::noise_image(random, whole_efb.size())), nearest);
    context.set(ZTexture{.op = ZTexture::Op::replace});
    test::draw_rect(context, whole_efb);
    context.set(ZTexture{});
    context.set(ZMode{.test = false});
    Texture grabbed;
    context.copy_to_texture(grabbed, {.source = Rect{32, 32, 48, 48}, .format = CopyFormat::rgb5a3});
    Texture paletted(test::random_texture(random, {{16, 16}, TextureFormat::c8}).data());

    return record(context, 5, [&](int frame) {
        if (frame == 2) {
            paletted.update_palette({test::random_bytes(random, 512), PaletteFormat::ia8});
        } else if (frame == 3) {
            paletted.update(test::random_texture(random, {{16, 16}, TextureFormat::c14x2}).data());
        } else if (frame == 4) {
            context.copy_to_texture(grabbed, {.source = Rect{16, 0, 32, 16}});
        }
        context.set_texture(0, grabbed, nearest);
        test::draw_rect(context, {0, 0, 16, 16});
        context.set_texture(0, paletted, nearest);
        test::draw_rect(context, {16, 0, 32, 16});
    });
}

/// Textures of 4 MiB go by until they are more than the console's RAM, and the first is then needed again.
Recording record_more_than_fits() {
    Random random(41);
    Context context = test::make_gx_canvas();
    EncodedTexture encoded = test::random_texture(random, {{1024, 1024}});
    const Texture first(encoded.data());
    Texture changing;
    return record(context, 7, [&](int frame) {
        std::ranges::rotate(encoded.bytes, encoded.bytes.begin() + 4096);
        changing.update(encoded.data());
        context.set_texgens({{.scale = Size{32, 64}}});
        context.set_tev({TevStage::replace()});
        context.set_texture(0, changing, nearest);
        test::draw_rect(context, {0, 0, 32, 64});
        if (frame % 6 == 0) {
            context.set_texture(0, first, nearest);
            test::draw_rect(context, {32, 0, 64, 64});
        }
    });
}

TEST_CASE("a recording of arbitrary GX scenes replays to the same bytes") {
    for (const Size size : {Size{70, 45}, Size{640, 528}}) {
        Random random(size.width);
        Context context({.efb_size = size, .execution = {.threads = 2}});
        const Recording recording =
            record(context, 2800 / size.width, [&](int) { test::draw_arbitrary_scene(context, random, 5); });
        check_frames(replay(recording.log), recording);
    }
}

TEST_CASE("what the command processor draws is recorded too" * test::needs_shared("conformance/gx")) {
    for (const test::TableRow& row : test::read_table(test::shared_path("conformance/gx/cases.tsv"))) {
        const std::string name = row.at("name");
        CAPTURE(name);
        Context context({.efb_size = FifoPlayer::efb_size});
        context.start_recording();
        Recording recording{
            .frames = play(FifoLog::load(test::shared_path("conformance/gx") / (name + ".dff")), context)};
        recording.log = context.stop_recording();
        check_frames(replay(recording.log), recording);
    }
}

TEST_CASE("a GX recording holds the EFB and the textures from before it") {
    for (const EfbFormat format : {EfbFormat::rgb8, EfbFormat::rgba6, EfbFormat::rgb565}) {
        const Recording recording = record_with_history(format);
        check_frames(replay(recording.log), recording);
    }
}

TEST_CASE("Dolphin plays a recording's history, and one that reuses RAM" * test::needs_dolphin()) {
    for (const Recording& recording : {record_with_history(EfbFormat::rgb8),
                                       record_with_history(EfbFormat::rgba6), record_more_than_fits()}) {
        check_frames(test::play_in_dolphin(recording.log), recording);
    }
}

TEST_CASE("Dolphin plays a recording of arbitrary scenes without complaint" * test::needs_dolphin()) {
    Random random(42);
    Context context({.efb_size = whole_efb.size()});
    const Recording recording =
        record(context, 8, [&](int) { test::draw_arbitrary_scene(context, random, 12); });
    CHECK(test::play_in_dolphin(recording.log).size() == recording.frames.size());
}

TEST_CASE("a GX recording sends a texture again only when it has changed, and a copy never") {
    const std::vector<FifoFrame> frames = record_with_history(EfbFormat::rgb8).log.frames;
    CHECK(frames[1].updates.empty());
    CHECK(frames[2].updates.size() == 2);
    CHECK(frames[4].updates.empty());
}

TEST_CASE("a GX recording leaves out an EFB that its first frame clears") {
    Context context = test::make_gx_canvas();
    test::draw_rect(context, {3, 3, 9, 9});
    const Recording recording = record(context, 1, [&](int) { context.clear({.color = {1, 2, 3, 255}}); });
    CHECK(recording.log.frames[0].updates.empty());
    check_frames(replay(recording.log), recording);
}

TEST_CASE("a GX recording uses RAM again once it is full") {
    const Recording recording = record_more_than_fits();
    check_frames(replay(recording.log), recording);
}

TEST_CASE("a GX recording splits a draw of more vertices than a command can count") {
    Random random(43);
    test::RandomMesh mesh(random, 70003);
    for (std::size_t index = 0; index < mesh.all.size(); ++index) {
        Vec3& position = mesh.all[index].position;
        position = {32 + 2 * position.x + static_cast<float>(index % 6007) / 250,
                    32 + 2 * position.y - static_cast<float>(index) / 3000, -0.5F};
    }
    Context context = test::make_gx_canvas();
    context.set(Cull::back);
    context.set(BlendMode{.op = BlendOp::logic, .logic = LogicOp::bit_xor});
    const Vertices all = mesh.vertices();
    const Recording recording = record(context, 7, [&](int frame) {
        context.draw(static_cast<Primitive>(frame), {.positions = all.positions, .colors = {all.colors[0]}});
    });
    check_frames(replay(recording.log), recording);
}

TEST_CASE("what the console cannot hold is drawn all the same, and named when the recording stops") {
    const auto check_reported = [](auto overreach, const std::string& text) {
        Context context = test::make_gx_canvas();
        context.start_recording();
        test::end_frame(context);
        overreach(context);
        test::draw_rect(context, whole_efb);
        CHECK(test::painted_area(test::end_frame(context).colors) == whole_efb);
        CHECK_REFUSED(context.stop_recording(), text);
        CHECK_REFUSED(context.stop_recording(), "call start_recording() first");
    };
    const auto white = [](Size size) { return Texture(Image<Rgba8>(size, {255, 255, 255, 255})); };
    check_reported([&](Context& context) { test::show_texture(context, white({1025, 4})); }, "1025");
    check_reported(
        [](Context& context) {
            const test::Bytes indices = test::bytes_from({0, 0, 0, 1}, 32);
            const test::Bytes one_white = test::bytes_from({255, 255}, 2);
            test::draw_rect(context, whole_efb);
            context.set(AlphaTest{.first = Compare::greater});
            test::show_texture(
                context, Texture({{{8, 4}, TextureFormat::c8}, indices, {one_white, PaletteFormat::rgb565}}));
        },
        "past the 1 entries of its RGB565 palette");
    check_reported(
        [](Context& context) {
            context.set(Scissor{.area = {0, 0, 9000, 9000}, .offset = {4000, 0}});
            context.set(Viewport::over(whole_efb.moved({4000, 0})));
        },
        "cannot record frame 1: scissor");
    check_reported(
        [&](Context& context) {
            std::vector<TevStage> stages;
            for (std::uint8_t unit = 0; unit < 5; ++unit) {
                context.set_texture(unit, white({1024, 1024}));
                stages.push_back(TevStage::replace(unit));
            }
            context.set_texgens({TexGen{}});
            context.set_tev(stages);
        },
        "the textures of one draw take");
}

TEST_CASE("a GX recording refuses a large EFB, a second start and no frames") {
    CHECK_REFUSED(Context({.efb_size = {644, 480}}).start_recording(), "efb_size is 644x480");
    Context context = test::make_gx_canvas();
    context.start_recording();
    CHECK_REFUSED(context.start_recording(), "call stop_recording() first");
    test::draw_rect(context, whole_efb);
    CHECK_REFUSED(context.stop_recording(), "end each with copy_to_display()");
}

}  // namespace
}  // namespace rr::gx
