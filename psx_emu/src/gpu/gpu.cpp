// The public interface: the ports as they are, and the typed calls as words written to them.

#include <retroraster/psx/gpu.hpp>

#include <algorithm>
#include <array>
#include <cstring>
#include <utility>

#include <retroraster/fail.hpp>

#include "gpu/chip.hpp"
#include "gpu/commands/framing.hpp"
#include "gpu/display/scan_out.hpp"

namespace rr::psx {

Gpu::Gpu(const Execution& execution) : chip_(std::make_unique<Chip>(execution)) {}
Gpu::Gpu(Gpu&& other) noexcept = default;
Gpu& Gpu::operator=(Gpu&& other) noexcept = default;
Gpu::~Gpu() = default;

void Gpu::write_gp0(std::span<const std::uint32_t> words) {
    chip_->write_gp0(words);
}

void Gpu::write_gp1(std::uint32_t word) {
    chip_->write_gp1(word);
}

std::uint32_t Gpu::read() {
    return chip_->read();
}

std::uint32_t Gpu::status() const {
    return chip_->status();
}

void Gpu::vsync() {
    chip_->vsync();
}

void Gpu::draw(ModeBits needed, std::span<const std::uint32_t> words) {
    chip_->require_between_commands();
    const std::uint32_t mode = chip_->gp0().registers().mode.raw;
    if ((mode & needed.mask) != needed.value) {
        write_gp0(command_word(Gp0Op::draw_mode, (mode & ~std::uint32_t{needed.mask}) | needed.value));
    }
    chip_->write_packet(words);
}

void Gpu::draw(std::span<const OrderingTable* const> tables) {
    // Whole polygons that need no draw mode go to the port many at a time.
    std::array<std::uint32_t, 32 * Packet::capacity> polygons;
    std::size_t held = 0;
    const auto send_polygons = [&] {
        if (held > 0) {
            draw({}, std::span(polygons).first(std::exchange(held, 0)));
        }
    };
    const auto draw_packet = [&](ModeBits needed, std::span<const std::uint32_t> words) {
        const bool can_wait = (needed.mask | needed.value) == 0 && !words.empty() &&
                              family_of(words[0]) == Family::polygon && length_of(words[0]) == words.size();
        if (!can_wait || held + Packet::capacity > polygons.size()) {
            send_polygons();
        }
        if (can_wait) {
            // A table has room for this many after any entry's start.
            std::memcpy(&polygons[held], words.data(), Packet::capacity * sizeof(std::uint32_t));
            held += words.size();
        } else {
            draw(needed, words);
        }
    };
    const auto draw_other = [&](const auto& other) {
        send_polygons();
        draw(other);
    };
    constexpr int width = OrderingTable::fetch_width;
    int nearest = OrderingTable::max_buckets;
    int farthest = -1;
    for (const OrderingTable* table : tables) {
        nearest = std::min(nearest, table->nearest_);
        farthest = std::max(farthest, table->farthest_);
    }
    for (int first = farthest & -width; first + width > nearest; first -= width) {
        bool any = false;
        for (const OrderingTable* table : tables) {
            any = (table->size() > 0 && table->fetch(first)) || any;
        }
        for (int bucket = first + width - 1; any && bucket >= first; --bucket) {
            for (const OrderingTable* table : tables) {
                if (bucket < table->bucket_count()) {
                    table->for_each_in(bucket, draw_packet, draw_other);
                }
            }
        }
    }
    send_polygons();
}

void Gpu::upload(Point destination, ImageView<const Pixel> pixels) {
    if (pixels.size().empty()) {
        return;
    }
    if (destination.x < 0 || destination.y < 0 || pixels.width() > vram_size.width - destination.x ||
        pixels.height() > vram_size.height - destination.y) {
        fail("{}x{} pixels at ({}, {}) do not fit in VRAM, which is {}x{}", pixels.width(), pixels.height(),
             destination.x, destination.y, vram_size.width, vram_size.height);
    }
    draw({}, transfer_header(Gp0Op::upload, Rect::at(destination, pixels.size())));
    // Rows go in pairs, which always make whole words.
    std::array<std::uint32_t, vram_size.width> words;
    const std::span<std::byte> bytes = std::as_writable_bytes(std::span(words));
    const std::size_t row_bytes = pixels.row(0).size_bytes();
    for (int y = 0; y < pixels.height(); y += 2) {
        const std::size_t rows = std::min(pixels.height() - y, 2);
        const std::size_t count = (rows * row_bytes + 2) / sizeof(std::uint32_t);
        words[count - 1] = 0;
        for (std::size_t row = 0; row < rows; ++row) {
            std::memcpy(&bytes[row * row_bytes], pixels.row(y + static_cast<int>(row)).data(), row_bytes);
        }
        write_gp0(std::span(words).first(count));
    }
    clear_cache();
}

void Gpu::clear_cache() {
    draw({}, std::array{command_word(Gp0Op::clear_cache)});
}

void Gpu::set_display(const Display& display) {
    for (const std::uint32_t word : encode(display)) {
        write_gp1(word);
    }
}

Display Gpu::display() const {
    return chip_->display();
}

ImageView<const Pixel> Gpu::vram() {
    return chip_->queue().vram_to_read(Rect::at({}, vram_size));
}

void Gpu::scan_out(const PixelBuffer& target) {
    if (chip_->queue().targets().separate()) {
        psx::scan_out(chip_->queue().finished_target(), target, chip_->isa());
        return;
    }
    const Display shown = display();
    psx::scan_out(chip_->queue().vram_to_read(shown_area(shown)), shown, target, chip_->isa());
}

Image<Rgba8> Gpu::scan_out() {
    const Targets& targets = chip_->queue().targets();
    Image<Rgba8> picture(targets.separate() ? targets.bounds().size() : display().size);
    scan_out(PixelBuffer::of(picture));
    return picture;
}

void Gpu::flush() {
    chip_->queue().flush();
}

void Gpu::start_recording() {
    chip_->start_recording();
}

Recording Gpu::stop_recording() {
    std::optional<Recording> recording = chip_->stop_recording();
    if (!recording) {
        fail("nothing is being recorded; call start_recording() first");
    }
    return *std::move(recording);
}

}  // namespace rr::psx
