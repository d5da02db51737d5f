#include "frame/report.hpp"

#include <algorithm>

#include <fmt/format.h>

namespace gallery {
namespace {

/// Above the ids that rr::Scene gives out by itself.
constexpr std::uint32_t first_named_id = 1U << 30;
/// So that a thing which first comes into view late allocates nothing.
constexpr std::size_t usual_most_names = 256;

void add_to(std::vector<Figure>& figures, std::string_view name, double value) {
    const auto found = std::ranges::find(figures, name, &Figure::name);
    if (found == figures.end()) {
        figures.push_back({name, value});
    } else {
        found->value += value;
    }
}

}  // namespace

Report::Report() {
    passes_.reserve(usual_most_names);
    counts_.reserve(usual_most_names);
    draw_runs_.reserve(usual_most_names);
    draw_names_.reserve(usual_most_names);
    given_names_.reserve(usual_most_names);
}

void Report::begin_frame() {
    passes_.clear();
    counts_.clear();
    draw_runs_.clear();
    given_names_.clear();
    pass_start_ = std::chrono::steady_clock::now();
}

void Report::end_pass(std::string_view name) {
    const auto now = std::chrono::steady_clock::now();
    add_to(passes_, name, std::chrono::duration<double, std::milli>(now - pass_start_).count());
    pass_start_ = now;
}

void Report::take_pass(std::string_view name, double milliseconds) {
    add_to(passes_, name, milliseconds);
    pass_start_ += std::chrono::duration_cast<std::chrono::steady_clock::duration>(
        std::chrono::duration<double, std::milli>(milliseconds));
}

void Report::count(std::string_view name, std::size_t amount) {
    add_to(counts_, name, static_cast<double>(amount));
}

void Report::count(const rr::FrameStats& stats) {
    count("Surfaces drawn", stats.surfaces);
    count("Surfaces culled", stats.culled_surfaces);
    count("Triangles", stats.triangles);
    count("Primitives to the GPU", stats.primitives);
    count("Texture uploads", stats.texture_uploads);
    count("Bytes of converted textures", stats.texture_bytes);
}

void Report::end_draws(std::string_view pass, std::size_t total) {
    if (total > draw_count()) {
        draw_runs_.push_back({pass, draw_count(), total});
    }
}

std::uint32_t Report::id_of(std::string_view name) {
    const auto index = static_cast<std::uint32_t>(std::ranges::find(draw_names_, name) - draw_names_.begin());
    if (index == draw_names_.size()) {
        draw_names_.push_back(name);
    }
    return first_named_id + index;
}

void Report::name(std::uint32_t id, std::string_view name) {
    given_names_.emplace_back(id, name);
}

std::string Report::name_of(std::uint32_t id) const {
    if (id >= first_named_id && id - first_named_id < draw_names_.size()) {
        return std::string(draw_names_[id - first_named_id]);
    }
    for (const auto& [given, name] : given_names_) {
        if (given == id) {
            return std::string(name);
        }
    }
    return id == 0 ? "clear" : fmt::format("draw {}", id);
}

std::string color_text(rr::Rgba8 color) {
    return fmt::format("#{:02X}{:02X}{:02X}{}", color.r, color.g, color.b,
                       color.a == 255 ? "" : fmt::format("{:02X}", color.a));
}

std::string event_text(const rr::PixelEvent& event, const Report& report) {
    return fmt::format("{:<20} {:>9} -> {:<9} {}{}", report.name_of(event.draw_id), color_text(event.before),
                       color_text(event.after), describe(event.fate),
                       event.depth ? fmt::format(", at depth {}", *event.depth) : "");
}

}  // namespace gallery
