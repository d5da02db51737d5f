#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <retroraster/kit/renderer.hpp>

namespace gallery {

struct Figure {
    std::string_view name;
    double value = 0;
};

/// The draws that one pass made in a row, counted from 0 at the start of the frame.
struct DrawRun {
    std::string_view pass;
    std::size_t begin;
    std::size_t end;
};

/// What a scene tells of its last frame. Every name must outlive it. Figures of one name add up.
class Report {
public:
    Report();

    /// Forgets the figures, and starts the clock.
    void begin_frame();
    /// Charges the time since the last call, or since the frame began, to a pass.
    void end_pass(std::string_view name);
    /// The same for work that timed its own stages. `rest` is charged what they leave.
    void end_stages(const auto& stages, std::string_view rest) {
        for (const auto& [name, milliseconds] : stages) {
            take_pass(name, milliseconds);
        }
        end_pass(rest);
    }
    void count(std::string_view name, std::size_t amount);
    void count(const rr::FrameStats& stats);
    /// Gives a pass the draws since the last call. `total` is how many the frame has had.
    void end_draws(std::string_view pass, std::size_t total);

    [[nodiscard]] std::span<const Figure> pass_milliseconds() const { return passes_; }
    [[nodiscard]] std::span<const Figure> counts() const { return counts_; }
    [[nodiscard]] std::span<const DrawRun> draw_runs() const { return draw_runs_; }
    [[nodiscard]] std::size_t draw_count() const { return draw_runs_.empty() ? 0 : draw_runs_.back().end; }

    /// A draw id that stands for `name` from now on.
    std::uint32_t id_of(std::string_view name);
    /// Names an id that rr::Scene gave out by itself, until the next frame begins.
    void name(std::uint32_t id, std::string_view name);
    /// For any draw id, named or not.
    [[nodiscard]] std::string name_of(std::uint32_t id) const;

private:
    void take_pass(std::string_view name, double milliseconds);

    std::chrono::steady_clock::time_point pass_start_;
    std::vector<Figure> passes_;
    std::vector<Figure> counts_;
    std::vector<DrawRun> draw_runs_;
    std::vector<std::string_view> draw_names_;
    std::vector<std::pair<std::uint32_t, std::string_view>> given_names_;
};

/// As in "#2B2440". Alpha follows unless it is full.
std::string color_text(rr::Rgba8 color);
/// One line: the draw's name, its fate, the colours before and after, and its depth.
std::string event_text(const rr::PixelEvent& event, const Report& report);

}  // namespace gallery
