#include <algorithm>
#include <cstring>

#include <retroraster/psx/gpu.hpp>
#include <retroraster/psx/tim.hpp>

#include "fuzz/formats/damage.hpp"
#include "support/psx_streams.hpp"

namespace rr::fuzz {
namespace {

/// GP0(F0) to GP0(F2) do nothing, so they stand for the other ports. The next word is GP1's.
enum PortEscape : std::uint32_t { to_gp1 = 0xF0F0F0F0, to_read = 0xF1F1F1F1, to_vsync = 0xF2F2F2F2 };

test::Words port_traffic(std::uint32_t seed) {
    const test::Layout layout{.canvas = {0, 0, 96, 64},
                              .textures = {64, 32, 128, 96},
                              .palettes = {0, 60, 128, 70},
                              .disturbance = 3};
    test::Words words = test::drawing_area(layout.canvas);
    for (const test::Frame& frame : test::random_stream(seed, layout, 2, 12)) {
        for (const test::Words& command : frame) {
            words.insert(words.end(), command.begin(), command.end());
        }
        words.insert(words.end(), {0xC0000000, test::xy(3, 5), test::xy(2, 2), to_read, to_read});
        words.insert(words.end(), {to_gp1, 0x03000000, to_gp1, 0x08000000 | seed * 5, to_vsync});
    }
    return words;
}

/// With `stepwise`, each word is drawn before the next is sent.
void send_traffic(psx::Gpu& gpu, std::span<const std::uint32_t> words, bool stepwise) {
    while (!words.empty()) {
        std::size_t used = 1;
        if (words[0] == to_gp1 && words.size() > 1) {
            gpu.write_gp1(words[used++]);
        } else if (words[0] == to_read) {
            gpu.read();
        } else if (words[0] == to_vsync) {
            gpu.vsync();
        } else if (stepwise) {
            gpu.write_gp0(words[0]);
            gpu.flush();
        } else {
            constexpr std::array<std::uint32_t, 3> escapes{to_gp1, to_read, to_vsync};
            used += std::ranges::find_first_of(words.subspan(1), escapes) - words.subspan(1).begin();
            gpu.write_gp0(words.first(used));
        }
        words = words.subspan(used);
    }
}

std::vector<Bytes> gp0_seeds() {
    std::vector<Bytes> seeds(12);
    for (std::uint32_t seed = 0; seed < seeds.size(); ++seed) {
        seeds[seed] = test::file_bytes("", port_traffic(seed));
    }
    return seeds;
}

bool same_vram(psx::Gpu& a, psx::Gpu& b) {
    for (int y = 0; y < psx::vram_size.height; ++y) {
        if (std::memcmp(a.vram().row(y).data(), b.vram().row(y).data(), a.vram().row(y).size_bytes()) != 0) {
            return false;
        }
    }
    return true;
}

void use_gp0(Input input) {
    test::Words words(input.size() / sizeof(std::uint32_t));
    std::ranges::copy(input.first(std::span(words).size_bytes()),
                      std::as_writable_bytes(std::span(words)).begin());
    psx::Gpu whole({.threads = 1});
    psx::Gpu stepwise({.threads = 1});
    send_traffic(whole, words, false);
    send_traffic(stepwise, words, true);
    expect(whole.status() == stepwise.status() && same_vram(whole, stepwise), "queueing changes nothing");
    expect(whole.scan_out().size() == whole.display().size, "the picture has the display's size");
}

std::vector<Bytes> psxgpu_seeds() {
    using enum psx::Recording::Type;
    std::vector<Bytes> seeds;
    for (std::uint32_t seed = 0; seed < 6; ++seed) {
        // By hand, since a Gpu's own recording begins with all of VRAM.
        psx::Recording recording;
        recording.append(comment, std::array{0x00216948U});
        recording.append(gp1, std::array{0x08000024U});
        recording.append(interlace_field, std::array{seed & 1});
        recording.append(trace_begin);
        recording.append(gp0, port_traffic(seed));
        recording.append(vsync);
        recording.append(gp0, std::array{0xC0000000U, 0U, test::xy(4, 4)});
        recording.append(report_read, std::array{3U});
        recording.append(discard_read, std::array{5U});
        seeds.push_back(recording.serialize());
    }
    return seeds;
}

void use_psxgpu(Input input) {
    const psx::Recording recording = psx::Recording::parse(input);
    const Bytes saved = recording.serialize();
    expect(psx::Recording::parse(saved).serialize() == saved, "a recording is saved whole");
    psx::Gpu gpu({.threads = 1});
    psx::Player(recording, gpu).play_rest();
    expect(gpu.scan_out().size() == gpu.display().size, "the picture has the display's size");
}

std::vector<Bytes> tim_seeds() {
    test::Random random(1);
    const auto noise = [&](Size size) {
        Image<psx::Pixel> words(size);
        std::ranges::generate(words.pixels(), [&] { return random.bits<std::uint16_t>(); });
        return words;
    };
    using enum psx::TimDepth;
    return {psx::Tim{bits4, {{64, 0}, noise({2, 5})}, {{0, 480}, noise({16, 2})}}.serialize(),
            psx::Tim{bits8, {{64, 8}, noise({3, 4})}, {{0, 480}, noise({256, 1})}}.serialize(),
            psx::Tim{bits8, {{0, 0}, noise({3, 4})}}.serialize(),
            psx::Tim{bits15, {{960, 256}, noise({5, 3})}}.serialize(),
            psx::Tim{bits24, {{0, 0}, noise({6, 2})}}.serialize()};
}

void use_tim(Input input) {
    const psx::Tim tim = psx::Tim::parse(input);
    expect(psx::Tim::parse(tim.serialize()) == tim, "a TIM is saved whole");
    expect(tim.to_rgba(std::max(tim.palette_count() - 1, 0)).size() == tim.size(), "a TIM knows its size");
    psx::Gpu gpu({.threads = 1});
    psx::VramAllocator allocator;
    tim.upload(gpu, allocator);
    tim.upload(gpu);
}

}  // namespace

const Format gp0_format{"gp0", gp0_seeds, use_gp0, damage_binary};
const Format psxgpu_format{"psxgpu", psxgpu_seeds, use_psxgpu, damage_binary};
const Format tim_format{"tim", tim_seeds, use_tim, damage_binary};

}  // namespace rr::fuzz
