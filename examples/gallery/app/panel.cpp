#include "app/panel.hpp"

#include <cmath>
#include <utility>

#include <fmt/format.h>

#include <retroraster/core/error.hpp>

#include "app/pages.hpp"
#include "app/widgets.hpp"

namespace gallery {
namespace {

std::string size_text(rr::Size size) {
    return fmt::format("{}x{}", size.width, size.height);
}

/// A tab whose page scrolls by itself.
void tab(const char* name, bool turn_to, const std::function<void()>& page) {
    if (ImGui::BeginTabItem(name, nullptr,
                            turn_to ? ImGuiTabItemFlags_SetSelected : ImGuiTabItemFlags_None)) {
        ImGui::BeginChild(name);
        page();
        ImGui::EndChild();
        ImGui::EndTabItem();
    }
}

}  // namespace

Panel::Panel(rr::Window& window, Session& session, std::function<void(std::string)> complain)
    : session_(session), complain_(std::move(complain)), overlay_(window) {
    ui::apply_theme();
}

void Panel::update() {
    session_.inspector.timed = false;
    overlay_.begin_frame(shown ? width : 0);
    if (shown) {
        const ImVec2 display = ImGui::GetIO().DisplaySize;
        ImGui::SetNextWindowPos({std::floor(display.x) - width, 0});
        ImGui::SetNextWindowSize({width + 1, display.y + 1});
        ImGui::Begin("panel", nullptr, ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove);
        ui::text("retroraster", ui::accent);
        ui::aside("Tab hides this");
        choose_scene();
        choose_size();
        choose_view();
        if (!session_.info().inspectable && session_.inspector.view != 0) {
            if (const std::string_view key = session_.info().views[session_.inspector.view].summary;
                !key.empty()) {
                ui::text(key, ui::faint);
            }
        }
        control_time();
        if (!session_.info().on_console()) {
            ui::text(fmt::format("No --record: {}.", no_console), ui::faint);
        }
        ImGui::Spacing();
        show_pages();
        ImGui::End();
        if (session_.watched() && session_.info().views[session_.inspector.view].of_frame) {
            overlay_.mark(*session_.watched(), session_.size());
        }
    }
    overlay_.end_frame();
}

void Panel::pick(rr::Point pixel) {
    session_.watch(pixel);
    if (session_.watched()) {
        session_.paused = true;
        just_picked_ = true;
    }
}

void Panel::choose_scene() {
    ui::label("Scene");
    if (!ImGui::BeginCombo("##scene", std::string(session_.info().name).c_str(),
                           ImGuiComboFlags_HeightLargest)) {
        return;
    }
    for (const SceneInfo& info : all_scenes()) {
        const bool current = &info == &session_.info();
        if (ImGui::Selectable(std::string(info.name).c_str(), current) && !current) {
            attempt([&] { session_.open(info); });
        }
        ui::text(info.summary, ui::faint);
    }
    ImGui::EndCombo();
}

void Panel::choose_size() {
    ui::label("Size");
    const rr::Size current = session_.size();
    if (!ImGui::BeginCombo("##size", size_text(current).c_str(), ImGuiComboFlags_HeightLargest)) {
        typed_size_ = {current.width, current.height};
        return;
    }
    for (const rr::Size size : session_.info().offered_sizes) {
        if (ImGui::Selectable(size_text(size).c_str(), size == current)) {
            attempt([&] { session_.resize(size); });
        }
    }
    ImGui::Separator();
    ImGui::SetNextItemWidth(ImGui::GetFontSize() * 12);
    ImGui::InputInt2("##typed", typed_size_.data());
    const bool entered =
        ImGui::IsItemDeactivated() && ImGui::IsKeyPressed(ImGui::GetKeyIndex(ImGuiKey_Enter));
    ImGui::SameLine();
    if (ImGui::Button("Apply") || entered) {
        attempt([&] { session_.resize({typed_size_[0], typed_size_[1]}); });
        ImGui::CloseCurrentPopup();
    }
    ImGui::EndCombo();
}

void Panel::choose_view() {
    const std::span views = session_.info().views;
    ui::label("View");
    if (!ImGui::BeginCombo("##view", std::string(views[session_.inspector.view].name).c_str(),
                           ImGuiComboFlags_HeightLargest)) {
        return;
    }
    for (int view = 0; view < std::ssize(views); ++view) {
        if (ImGui::Selectable(std::string(views[view].name).c_str(), view == session_.inspector.view)) {
            session_.inspector.view = view;
        }
    }
    ImGui::EndCombo();
}

void Panel::control_time() {
    const auto lap = static_cast<float>(session_.info().tour_seconds);
    auto time = static_cast<float>(std::fmod(session_.time(), session_.info().tour_seconds));
    ui::label("Time");
    // The far end is the start of the next lap, to which a dragged knob would jump.
    if (ImGui::SliderFloat("##time", &time, 0, lap - 0.01F, "%.2f s", ImGuiSliderFlags_AlwaysClamp) &&
        !std::isnan(time)) {
        session_.seek(double{time});
    }
    ui::label("");
    const ImVec2 third{
        std::floor((ImGui::GetContentRegionAvail().x - 2 * ImGui::GetStyle().ItemSpacing.x) / 3), 0};
    if (ImGui::Button(session_.paused ? "Play###pause" : "Pause###pause", third)) {
        session_.paused = !session_.paused;
    }
    ImGui::SameLine();
    if (ImGui::Button("Step", third)) {
        session_.step();
    }
    ImGui::SameLine();
    ImGui::BeginDisabled(session_.pilot().touring());
    if (ImGui::Button("Tour", {-FLT_MIN, 0})) {
        session_.resume_tour();
    }
    ImGui::EndDisabled();
}

void Panel::show_pages() {
    if (!ImGui::BeginTabBar("pages")) {
        return;
    }
    tab("Switches", false, [&] {
        ui::settings_page(session_,
                          [this](const Switch& which) { attempt([&] { session_.toggle(which); }); });
    });
    if (session_.info().inspectable) {
        tab("Inspect", false, [&] { ui::inspect_page(session_); });
    }
    tab("Times", false, [&] {
        session_.inspector.timed = true;
        ui::statistics_page(session_);
    });
    tab("Pixel", std::exchange(just_picked_, false), [&] { ui::pixel_page(session_); });
    ImGui::EndTabBar();
}

void Panel::attempt(const std::function<void()>& change) const {
    try {
        change();
    } catch (const rr::Error& error) {
        complain_(error.what());
    }
}

}  // namespace gallery
