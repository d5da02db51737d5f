#include <algorithm>
#include <functional>
#include <future>
#include <type_traits>

#include <fmt/format.h>

#include <retroraster/assets/png.hpp>
#include <retroraster/core/file.hpp>
#include <retroraster/gx/fifo_player.hpp>

#include "command/playback.hpp"
#include "command/staged_folder.hpp"

namespace rr::cli {
namespace {

/// A log does not say how fast it ran.
constexpr float assumed_frames_per_second = 60;

/// `area` of the EFB as a PNG, each pixel through `convert`. Beyond the EFB, its edge repeats.
template <typename Pixel, typename Convert>
std::vector<std::byte> plane_png(const Image<Pixel>& efb, const Rect& area, Convert convert) {
    Image<std::remove_cvref_t<std::invoke_result_t<Convert, const Pixel&>>> plane(area.size());
    for (int y = 0; y < area.height(); ++y) {
        for (int x = 0; x < area.width(); ++x) {
            plane(x, y) = std::invoke(convert, efb(std::min(area.left + x, efb.width() - 1),
                                                   std::min(area.top + y, efb.height() - 1)));
        }
    }
    return encode_png(plane);
}

class GxPlayback final : public Playback {
public:
    GxPlayback(const std::filesystem::path& path, const Execution& execution, Audience audience)
        : name_(path_text(path)),
          log_(gx::FifoLog::load(path)),
          context_({.efb_size = gx::FifoPlayer::efb_size, .execution = execution}),
          audience_(audience),
          encoding_(execution.threads == 1 ? std::launch::deferred : std::launch::async) {
        player_.processor().on_display_copy([this](const gx::DisplayFrame& frame) { show(frame.copy); });
    }

    [[nodiscard]] int frame_count() const override {
        return std::max(static_cast<int>(log_.frames.size()), 1);
    }
    [[nodiscard]] float frames_per_second() const override { return assumed_frames_per_second; }
    [[nodiscard]] bool has_signal() const override { return !television_.size().empty(); }

    void rewind() override {
        player_.rewind();
        context_.flush();
    }
    void play_frame() override {
        naming_errors(name_, [&] { player_.play_frame(); });
    }
    void play_rest() override {
        naming_errors(name_, [&] { player_.play_rest(); });
    }
    [[nodiscard]] std::string warning() override {
        const gx::CommandFaults& faults = player_.processor().faults();
        return faults.count == 0 ? ""
                                 : fmt::format("{}: commands skipped: {}; the first: {}", name_, faults.count,
                                               faults.first);
    }

    [[nodiscard]] Picture picture(View view) override {
        if (view == View::television) {
            // Games stretch what they draw to fill the screen, but a test's small picture has square pixels.
            constexpr int narrowest_game = 512;
            return {television_, television_.width() >= narrowest_game ? television_aspect : Aspect{}};
        }
        if (!has_signal()) {
            efb_ = context_.read_colors();
        }
        return {efb_};
    }

    void play_into(const std::filesystem::path& path) override {
        StagedFolder folder(path);
        folder_ = &folder;
        play_rest();
        folder_ = nullptr;
        if (saved_frames_ == 0) {
            throw Error(name_ + ": the FIFO log has no display copy, and so no picture to save");
        }
        folder.commit();
    }

private:
    void show(const gx::DisplayCopy& copy) {
        if (folder_ != nullptr) {
            save(*copy.source);
        }
        if (audience_ == Audience::window) {
            television_ = context_.copy_to_display(copy);
            efb_ = context_.read_colors();
        }
    }

    void save(const Rect& area) {
        const std::string stem = fmt::format("frame-{:04}", saved_frames_++);
        const Image<Rgba8> colors = context_.read_colors();
        const Image<std::uint32_t> depths = context_.read_depths();
        // Encoding takes several times as long as drawing.
        auto alpha_png = std::async(encoding_, [&] { return plane_png(colors, area, &Rgba8::a); });
        auto depth_png = std::async(encoding_, [&] { return plane_png(depths, area, Rgb8::from_hex); });
        folder_->add(stem + ".png", plane_png(colors, area, &Rgba8::rgb));
        folder_->add(stem + ".a.png", alpha_png.get());
        folder_->add(stem + ".z.png", depth_png.get());
    }

    std::string name_;
    gx::FifoLog log_;
    gx::Context context_;
    gx::FifoPlayer player_{log_, context_};
    Audience audience_;
    std::launch encoding_;
    Image<Rgba8> television_;  ///< Both are from the last display copy.
    Image<Rgba8> efb_;
    StagedFolder* folder_ = nullptr;  ///< While saving.
    int saved_frames_ = 0;
};

}  // namespace

std::unique_ptr<Playback> open_gx_playback(const std::filesystem::path& path, const Execution& execution,
                                           Audience audience) {
    return std::make_unique<GxPlayback>(path, execution, audience);
}

}  // namespace rr::cli
