#include <algorithm>

#include <retroraster/assets/png.hpp>
#include <retroraster/core/file.hpp>
#include <retroraster/psx/gpu.hpp>

#include "command/playback.hpp"
#include "common/extension.hpp"
#include "common/psx_vram.hpp"
#include "common/usage_error.hpp"

namespace rr::cli {
namespace {

constexpr float ntsc_fields_per_second = 60;
constexpr float pal_fields_per_second = 50;

/// Keeps all 16 bits: each channel's five at its top, and the mask bit as the lowest of blue.
Rgba8 to_lossless_color(psx::Pixel pixel) {
    const auto channel = [](std::uint32_t level, bool low_bit = false) {
        return static_cast<std::uint8_t>((level << 3) | (low_bit ? 1 : 0));
    };
    return {channel(field<0, 5>(pixel)), channel(field<5, 5>(pixel)),
            channel(field<10, 5>(pixel), bit<15>(pixel))};
}

class PsxPlayback final : public Playback {
public:
    PsxPlayback(const std::filesystem::path& path, const Execution& execution)
        : name_(path_text(path)), recording_(psx::Recording::load(path)), gpu_(execution) {
        play(&psx::Player::play_setup);
    }

    [[nodiscard]] int frame_count() const override { return frame_count_; }
    [[nodiscard]] float frames_per_second() const override {
        return gpu_.display().standard == psx::VideoStandard::pal ? pal_fields_per_second
                                                                  : ntsc_fields_per_second;
    }
    [[nodiscard]] bool has_signal() const override {
        const psx::Display display = gpu_.display();
        return display.enabled && !display.size.empty();
    }

    void rewind() override {
        power_cycle(gpu_);
        player_ = psx::Player(recording_, gpu_);
        play(&psx::Player::play_setup);
        gpu_.flush();
    }
    void play_frame() override { play(&psx::Player::play_frame); }
    void play_rest() override { play(&psx::Player::play_rest); }

    [[nodiscard]] Picture picture(View view) override {
        if (view == View::video_memory) {
            return {vram_picture()};
        }
        const ImageView<Rgba8> screen = canvas_.view().crop(Rect::at({}, gpu_.display().size));
        if (!screen.size().empty()) {
            gpu_.scan_out(PixelBuffer::of(screen));
        }
        return {screen, television_aspect};
    }

    void play_into(const std::filesystem::path& path) override {
        const bool raw = has_extension(path, ".raw");
        if (!raw && !has_extension(path, ".png")) {
            throw UsageError(path_text(path) + ": VRAM is saved as .png or .raw; end --out with one of them");
        }
        play_rest();
        if (raw) {
            write_file(path, raw_bytes(gpu_.vram()));
        } else {
            save_png(path, vram_picture());
        }
    }

private:
    void play(auto part) {
        naming_errors(name_, [&] { (player_.*part)(); });
    }

    ImageView<const Rgba8> vram_picture() {
        const ImageView<const psx::Pixel> vram = gpu_.vram();
        for (int y = 0; y < vram.height(); ++y) {
            std::ranges::transform(vram.row(y), canvas_.view().row(y).begin(), to_lossless_color);
        }
        return canvas_;
    }

    std::string name_;
    psx::Recording recording_;
    int frame_count_ = std::max(recording_.frame_count(), 1);
    psx::Gpu gpu_;
    psx::Player player_{recording_, gpu_};
    Image<Rgba8> canvas_{psx::vram_size};  ///< No display is larger.
};

}  // namespace

std::unique_ptr<Playback> open_psx_playback(const std::filesystem::path& path, const Execution& execution) {
    return std::make_unique<PsxPlayback>(path, execution);
}

}  // namespace rr::cli
