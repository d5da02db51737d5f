// GP1, GPUSTAT and GPUREAD, as psx-spx describes them, and misuse of the Gpu class.

#include "support/errors.hpp"
#include "support/psx_canvas.hpp"
#include "support/psx_streams.hpp"
#include "support/same_pictures.hpp"

namespace rr::psx {
namespace {

using test::Words;
using test::xy;

constexpr std::uint32_t status_after_reset = 0x14802000;
const Words all_settings{0xE1FFFFFF, 0xE2F12345, 0xE3F23456, 0xE4F34567, 0xE5F45678, 0xE6FFFFFF};

struct Ports {
    Gpu gpu{{.threads = 1}};

    std::uint32_t read_register(std::uint32_t index) {
        gpu.write_gp1(0x10000000 | index);
        return gpu.read();
    }
    [[nodiscard]] std::uint32_t changed_status() const { return gpu.status() ^ status_after_reset; }
    /// Bits 26 to 28 of GPUSTAT: for a command, for sending pixels, and for a DMA block.
    [[nodiscard]] std::uint32_t ready_bits() const { return field<26, 3>(gpu.status()); }
};

TEST_CASE_FIXTURE(Ports, "GP1(00) resets every register but leaves VRAM") {
    CHECK(gpu.status() == status_after_reset);
    gpu.draw(Fill{{0, 0, 16, 1}, {255, 0, 0}});
    gpu.write_gp0(all_settings);
    gpu.write_gp0(Words{0x1F000000, 0x20000000});
    gpu.set_display({.origin = {8, 8}, .size = {640, 480}, .depth = DisplayDepth::bits24});
    gpu.write_gp1(0x04000002);
    gpu.vsync();

    gpu.write_gp1(0x00000000);
    CHECK(gpu.status() == status_after_reset);
    CHECK(gpu.display() == Display{.size = {256, 240}, .enabled = false});
    for (const std::uint32_t index : {2, 3, 4, 5}) {
        CHECK(read_register(index) == 0);
    }
    CHECK(gpu.vram()(0, 0) == 31);
}

TEST_CASE_FIXTURE(Ports, "GP1(01) drops an unfinished command, polyline or transfer") {
    for (const Words& unfinished : {Words{0x02FFFFFF, 0},
                                    {0x48000000, 0, 0},
                                    {0xA0000000, 0, xy(9, 9), 0},
                                    {0xC0000000, 0, xy(9, 9)}}) {
        gpu.write_gp0(unfinished);
        CHECK(changed_status() != 0);
        gpu.write_gp1(0x01000000);
        CHECK(changed_status() == 0);
    }
}

TEST_CASE_FIXTURE(Ports, "GP0(1F) raises the interrupt until GP1(02) acknowledges it") {
    gpu.write_gp0(0x1F000000);
    gpu.write_gp1(0x01000000);
    CHECK(changed_status() == 1U << 24);
    gpu.write_gp1(0x02000000);
    CHECK(changed_status() == 0);
}

TEST_CASE_FIXTURE(Ports, "GP1(03) turns the display on and off, as do its mirrors") {
    for (const std::uint32_t command : {0x03000000U, 0x43000000U, 0x83000000U, 0xC3000000U}) {
        gpu.write_gp1(command | 0xFFFFFE);
        CHECK(changed_status() == 1U << 23);
        CHECK(gpu.display().enabled);
        gpu.write_gp1(command | 1);
        CHECK(changed_status() == 0);
    }
}

TEST_CASE_FIXTURE(Ports, "GP1(04) chooses what the data request bit means") {
    const auto requests_by_direction = [&] {
        std::array<bool, 4> requests{};
        for (std::uint32_t direction = 0; direction < 4; ++direction) {
            gpu.write_gp1(0x04000000 | direction);
            CHECK(field<29, 2>(gpu.status()) == direction);
            requests[direction] = bit<25>(gpu.status());
        }
        return requests;
    };
    CHECK(requests_by_direction() == std::array{false, true, true, false});
    gpu.write_gp0(Words{0xC0000000, 0, xy(2, 1), 0x20000000});
    CHECK(requests_by_direction() == std::array{false, true, false, true});
}

TEST_CASE_FIXTURE(Ports, "GP1(05) to GP1(08) place and size the display") {
    gpu.write_gp1(0x05F80000 | 1000 | (300 << 10));
    gpu.write_gp1(0x06000000 | 600 | (3160 << 12));
    gpu.write_gp1(0x07000000 | 20 | (245 << 10));
    CHECK(gpu.display().origin == Point{1000, 300});
    for (const auto& [mode, size] : {std::pair<std::uint32_t, Size>{0x00, {256, 225}},
                                     {0x01, {320, 225}},
                                     {0x02, {512, 225}},
                                     {0x03, {640, 225}},
                                     {0x43, {364, 225}},
                                     {0x04, {256, 225}},
                                     {0x20, {256, 225}},
                                     {0x24, {256, 450}}}) {
        gpu.write_gp1(0x08000000 | mode);
        CHECK(gpu.display().size == size);
    }
}

TEST_CASE_FIXTURE(Ports, "each bit of GP1(08) shows in GPUSTAT") {
    constexpr std::array status_bits{17, 18, 19, 20, 21, 22, 16, 14};
    for (std::size_t i = 0; i < status_bits.size(); ++i) {
        gpu.write_gp1(0x08FFFF00 | (1U << i));
        CHECK((changed_status() & ~(1U << 13)) == 1U << status_bits[i]);
    }
}

TEST_CASE_FIXTURE(Ports, "the other GP1 commands and GP0's no-ops change nothing") {
    const Display display = gpu.display();
    for (std::uint32_t opcode = 0; opcode < 0x100; ++opcode) {
        if (opcode % 0x40 > 0x08 && opcode % 0x40 / 0x10 != 1) {
            gpu.write_gp1((opcode << 24) | 7);
        }
        if (opcode == 0 || (opcode > 0x02 && opcode < 0x1F) || opcode == 0xE0 || opcode > 0xE6) {
            gpu.write_gp0((opcode << 24) | 0xFFFFFF);
        }
        REQUIRE(changed_status() == 0);
    }
    CHECK(gpu.display() == display);
    CHECK(gpu.read() == 0);
}

TEST_CASE_FIXTURE(Ports, "the draw mode and mask settings show in GPUSTAT") {
    gpu.write_gp0(0xE1FFF7FF);
    CHECK(changed_status() == 0x07FF);
    gpu.write_gp0(Words{0xE1000800, 0xE6000001});
    CHECK(changed_status() == 0x8800);
    gpu.write_gp0(Words{0xE1000000, 0xE6000002});
    CHECK(changed_status() == 0x1000);
}

TEST_CASE_FIXTURE(Ports, "a textured polygon sets the draw mode, but for dither and drawing to the display") {
    gpu.write_gp0(Words{0x24000000, 0, 0, 0, 0xFFFF0000, 0, 0});
    CHECK(changed_status() == 0x81FF);
    gpu.write_gp0(Words{0xE10007FF, 0x24000000, 0, 0, 0, 0, 0, 0});
    CHECK(changed_status() == 0x0600);
}

TEST_CASE_FIXTURE(Ports, "the ready bits follow what the GPU waits for") {
    gpu.write_gp0(Words{0x20000000, 0, 0});
    CHECK(ready_bits() == 0b000);
    gpu.write_gp0(0);
    CHECK(ready_bits() == 0b101);
    gpu.write_gp0(Words{0xA0000000, 0, xy(3, 1), 0});
    CHECK(ready_bits() == 0b100);
    gpu.write_gp0(Words{0, 0xC0000000, 0, xy(3, 1)});
    gpu.read();
    CHECK(ready_bits() == 0b110);
    gpu.read();
    CHECK(ready_bits() == 0b101);
}

TEST_CASE_FIXTURE(Ports, "GP1(10) and its mirrors latch a register in GPUREAD") {
    gpu.write_gp0(all_settings);
    CHECK(read_register(2) == 0x12345);
    CHECK(read_register(3) == 0x23456);
    CHECK(read_register(0xFFFFF4) == 0x34567);
    CHECK(read_register(5) == 0x345678);
    CHECK(read_register(2) == 0x312345);  // Only 20 bits are replaced.
    CHECK(read_register(8) == 0);
    gpu.write_gp1(0xDF000007);
    CHECK(gpu.read() == 2);
}

TEST_CASE_FIXTURE(Ports, "GPUREAD keeps its value until something replaces it") {
    gpu.write_gp0(0xE5000123);
    gpu.write_gp1(0x10000005);
    gpu.write_gp0(0xE5000456);
    for (const std::uint32_t unused : {0, 1, 6, 9, 15}) {
        CHECK(read_register(unused) == 0x123);
    }
}

TEST_CASE_FIXTURE(Ports, "a download sees queued drawing, wraps, and pads an odd last pixel") {
    gpu.upload({1023, 511}, Image<Pixel>({1, 1}, 0x8001));
    gpu.draw(Fill{{0, 511, 16, 512}, {16, 0, 0}});
    gpu.write_gp0(Words{0xC0000000, xy(1023, 511), xy(3, 1)});
    CHECK(gpu.read() == 0x00028001);
    CHECK(gpu.read() == 0x00000002);
    CHECK(gpu.read() == 0x00000002);
}

TEST_CASE_FIXTURE(Ports, "a transfer of size 0 is all of VRAM") {
    gpu.write_gp0(Words{0xA0000000, xy(7, 7), 0});
    gpu.write_gp0(Words(vram_size.area() / 2 - 1, 0x12341234));
    CHECK(ready_bits() == 0b100);
    gpu.write_gp0(0x12341234);
    CHECK(ready_bits() == 0b101);
    CHECK_SAME_VRAM(test::snapshot(gpu), Image<Pixel>(vram_size, 0x1234));
}

TEST_CASE_FIXTURE(Ports, "typed calls are refused in the middle of a command, which can still be finished") {
    gpu.write_gp0(Words{0x020000FF, 0});
    CHECK_REFUSED(gpu.draw(Sprite{}), "incomplete");
    CHECK_REFUSED(gpu.upload({}, Image<Pixel>({1, 1})), "incomplete");
    CHECK_REFUSED(gpu.clear_cache(), "GP1(01)");
    gpu.write_gp0(xy(16, 1));
    CHECK(gpu.vram()(15, 0) == 31);
}

TEST_CASE_FIXTURE(Ports, "misuse of a GPU is refused by name") {
    const Image<Pixel> pixels({2, 2});
    for (const Point outside : {Point{-1, 0}, {0, -1}, {1023, 0}, {0, 511}}) {
        CHECK_REFUSED(gpu.upload(outside, pixels), "do not fit in VRAM");
    }
    Image<Rgba8> small({16, 16});
    CHECK_REFUSED(gpu.scan_out(PixelBuffer::of(small)), "the picture is 256x240");
    CHECK_REFUSED(gpu.stop_recording(), "start_recording()");
    CHECK_REFUSED(Gpu({.threads = -2}), "threads is -2");
    CHECK(changed_status() == 0);
}

TEST_CASE_FIXTURE(Ports, "a GPU that is moved keeps its queued drawing") {
    gpu.draw(Fill{{0, 0, 16, 1}, {255, 0, 0}});
    Gpu other = std::move(gpu);
    CHECK(other.vram()(0, 0) == 31);
}

}  // namespace
}  // namespace rr::psx
