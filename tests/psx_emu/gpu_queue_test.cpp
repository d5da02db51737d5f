// Nothing about how the GPU queues, reorders or shares out its drawing may change a byte.

#include <algorithm>
#include <iterator>

#include <doctest/doctest.h>

#include "support/allocations.hpp"
#include "support/executors.hpp"
#include "support/psx_streams.hpp"

namespace rr::psx {
namespace {

using test::Frame;
using test::Layout;
using test::play;
using test::random_stream;
using test::Stream;
using test::Words;
using test::xy;

/// Textures and palettes lie clear of the picture.
constexpr Layout game{.canvas = {0, 0, 320, 240},
                      .textures = {640, 0, 832, 480},
                      .palettes = {0, 480, 768, 512},
                      .primitive_size = 48,
                      .disturbance = 200};

/// Everything is drawn, sampled and overwritten in one place.
constexpr Layout tangle(const Rect& area) {
    return {.canvas = area, .textures = area, .palettes = area, .primitive_size = 16, .disturbance = 8};
}

/// Plays `stream` on each instruction set with 1, 2 and 7 threads, and on a host's threads.
void check_against_flushing(const Stream& stream) {
    const auto expected = play(stream, {.threads = 1}, test::send_flushing);
    REQUIRE(std::ranges::adjacent_find(expected) == expected.end());
    for (const Isa isa : available_isas()) {
        CAPTURE(isa);
        for (const int threads : {1, 2, 7}) {
            CHECK_MESSAGE(play(stream, {.threads = threads, .isa = isa}) == expected, threads, " threads");
        }
        const auto host = std::make_shared<test::HostExecutor>(4, std::vector{3, 1, 2});
        CHECK(play(stream, {.isa = isa, .executor = host}) == expected);
    }
}

TEST_SUITE("threads") {
    TEST_CASE("queueing changes no byte of a game's frames") {
        check_against_flushing(random_stream(1, game, 3, 1200));
    }

    TEST_CASE("queueing changes no byte when textures and palettes are drawn into") {
        // Across four pages; over the corner where VRAM wraps; and so wide that most commands just miss.
        for (const Rect& area : {Rect{100, 230, 170, 290}, {980, 480, 1060, 540}, {0, 200, 700, 300}}) {
            CAPTURE(area.left);
            check_against_flushing(random_stream(area.left, tangle(area), 8, 400));
        }
    }

    TEST_CASE("queueing changes no byte when palettes alone are drawn into and replaced") {
        const Layout layout{.canvas = {0, 0, 300, 40},
                            .textures = game.textures,
                            .palettes = {0, 0, 48, 3},
                            .disturbance = 6};
        check_against_flushing(random_stream(2, layout, 4, 600));
    }

    TEST_CASE("queueing changes no byte when a few palettes are uploaded again and again") {
        const Layout layout{.canvas = game.canvas,
                            .textures = game.textures,
                            .palettes = {0, 480, 32, 482},
                            .disturbance = 10};
        check_against_flushing(random_stream(14, layout, 2, 1000));
    }

    TEST_CASE("queueing changes no byte when textures touch the picture") {
        const Layout layout{
            .canvas = {0, 0, 317, 201}, .textures = {317, 0, 330, 201}, .palettes = game.palettes};
        Stream stream = random_stream(3, layout, 2, 3000);
        for (Frame& frame : stream) {
            // Rectangles can reach beyond the layout's textures, which would end the batch.
            std::erase_if(frame, [](const Words& command) { return field<29, 3>(command[0]) == 3; });
        }
        check_against_flushing(stream);
    }

    TEST_CASE("a frame may have more primitives than a batch holds") {
        const Layout layout{.canvas = {0, 0, 440, 470},
                            .textures = game.textures,
                            .palettes = {0, 480, 64, 484},
                            .primitive_size = 6};
        check_against_flushing(random_stream(4, layout, 1, 20'000));
    }

    TEST_CASE("a frame may have more fills than a batch holds") {
        Frame frame;
        for (int i = 0; i < 17'000; ++i) {
            frame.push_back({0x02000000U + i * 9, xy(i % 64 * 16 + 16, i / 64), xy(i % 3 == 0 ? 32 : 16, 1)});
        }
        check_against_flushing({frame});
    }

    TEST_CASE("a tile may have hundreds of blended layers, with opaque ones among them") {
        const Layout layout{.canvas = {20, 20, 50, 50},
                            .textures = game.textures,
                            .palettes = {0, 480, 64, 484},
                            .primitive_size = 8,
                            .always_blends = true};
        Stream stream = random_stream(5, layout, 3, 1500);
        test::Random random(5);
        for (Frame& frame : stream) {
            for (std::size_t i = 10; i < frame.size(); i += 9) {
                frame[i] = {0x68000000 | field<0, 24>(random.bits()),
                            xy(random.between(20, 49), random.between(20, 49))};
            }
        }
        check_against_flushing(stream);
    }

    TEST_CASE("a frame may use thousands of palettes") {
        const Layout layout{.canvas = game.canvas,
                            .textures = game.textures,
                            .palettes = {0, 256, 320, 512},
                            .primitive_size = 8};
        check_against_flushing(random_stream(6, layout, 1, 10'000));
    }

    TEST_CASE("several GPUs draw at once, on one pool or on their own") {
        const std::array streams{random_stream(7, game, 3, 500), random_stream(8, game, 3, 500),
                                 random_stream(9, game, 3, 500)};
        for (const Execution& execution : {Execution{.executor = make_thread_pool(3)}, {.threads = 2}}) {
            std::array<std::vector<std::size_t>, 3> results;
            test::run_together(3, [&](int i) { results[i] = play(streams[i], execution); });
            for (std::size_t i = 0; i < results.size(); ++i) {
                CHECK(results[i] == play(streams[i], {.threads = 1}));
            }
        }
    }

    TEST_CASE("a large frame is shared among a host's threads") {
        const auto host = std::make_shared<test::HostExecutor>(2, std::vector{0, 1});
        play(random_stream(10, game, 1, 1000), {.executor = host});
        CHECK(host->jobs() > 0);
    }

    TEST_CASE("a frame allocates nothing") {
        Stream stream = random_stream(11, game, 2, 1000);
        stream.push_back(random_stream(12, tangle(game.canvas), 1, 500).front());
        Image<Rgba8> picture(game.canvas.size());
        const Image<Pixel> texels({16, 16}, 1);
        const std::size_t at_first = test::allocation_count();
        Gpu gpu({.threads = 2});
        const std::size_t once_made = test::allocation_count();
        for (const Frame& frame : stream) {
            gpu.set_display({});
            gpu.upload({640, 0}, texels);
            gpu.draw(Sprite{.size = {16, 16}});
            test::send_whole(gpu, frame);
            gpu.vsync();
            gpu.scan_out(PixelBuffer::of(picture));
        }
        const std::size_t at_last = test::allocation_count();
        CHECK(once_made > at_first);
        CHECK(at_last == once_made);
    }
}

TEST_CASE("commands may be split and joined anywhere") {
    const Stream stream = random_stream(13, tangle({960, 470, 1060, 540}), 4, 500);
    const auto expected = play(stream, {.threads = 1});
    for (const int longest : {1, 3, 13, 100'000}) {
        test::Random random(longest);
        const auto send_in_pieces = [&](Gpu& gpu, const Frame& frame) {
            Words words;
            for (const Words& command : frame) {
                words.insert(words.end(), command.begin(), command.end());
            }
            for (std::span<const std::uint32_t> rest = words; !rest.empty();) {
                const std::size_t count = std::min<std::size_t>(random.between(0, longest), rest.size());
                gpu.write_gp0(rest.first(count));
                rest = rest.subspan(count);
            }
        };
        CHECK_MESSAGE(play(stream, {.threads = 1}, send_in_pieces) == expected, "pieces of up to ", longest);
    }
}

/// Any words, though mostly with sizes that leave time for many commands. Returns all that was read back.
std::vector<std::size_t> play_nonsense(std::uint32_t seed, const Execution& execution, bool flushing) {
    test::Random random(seed);
    Gpu gpu = test::make_noisy_gpu(execution);
    std::vector<std::size_t> seen;
    for (int step = 0; step < 12'000; ++step) {
        const std::uint32_t word = random.bits();
        gpu.write_gp0(random.one_in(8) ? word : word & 0xFF3F007F);
        if (flushing) {
            gpu.flush();
        }
        if (random.one_in(40)) {
            gpu.write_gp1(0x01000000);  // Otherwise uploads and polylines swallow most words.
            gpu.write_gp0(random.one_in(2) ? test::drawing_area(Rect::at({}, vram_size)) : Words{});
        } else if (random.one_in(30)) {
            gpu.write_gp1(random.bits() & (random.one_in(2) ? 0x0FFFFFFF : 0xFFFFFFFF));
        } else if (random.one_in(10)) {
            seen.insert(seen.end(), {gpu.read(), gpu.status()});
        } else if (random.one_in(200)) {
            gpu.vsync();
        } else if (random.one_in(1000)) {
            seen.insert(seen.end(), {gpu.scan_out().size().area(), test::fingerprint(gpu)});
        }
    }
    seen.push_back(test::fingerprint(gpu));
    return seen;
}

TEST_CASE("arbitrary words on both ports are safe, and mean the same however they are drawn") {
    for (std::uint32_t seed = 0; seed < 3; ++seed) {
        const auto expected = play_nonsense(seed, {.threads = 1}, true);
        for (const Isa isa : available_isas()) {
            CHECK_MESSAGE(play_nonsense(seed, {.threads = 2, .isa = isa}, false) == expected, "seed ", seed,
                          ", instruction set ", isa);
        }
    }
}

TEST_CASE("a rectangle that covers whole tiles draws what its rows do, among other primitives") {
    test::Random random(31);
    Gpu whole = test::make_noisy_gpu();
    Gpu in_rows = test::make_noisy_gpu();
    for (int round = 0; round < 40; ++round) {
        Words before = test::random_settings(random, game);
        for (int count = 0; count < 40; ++count) {
            std::ranges::copy(test::random_primitive(random, game), std::back_inserter(before));
        }
        whole.write_gp0(before);
        in_rows.write_gp0(before);
        const Point corner{round * 3, round * 2};
        const Rgb8 color = Rgb8::from_hex(0x19'2B'47U * round);
        whole.draw(Sprite{.position = corner, .size = {130, 100}, .color = color});
        for (int y = 0; y < 100; ++y) {
            in_rows.draw(Sprite{.position = corner + Point{0, y}, .size = {130, 1}, .color = color});
        }
        if (round % 2 == 1) {
            REQUIRE(test::fingerprint(whole) == test::fingerprint(in_rows));
        }
    }
}

}  // namespace
}  // namespace rr::psx
