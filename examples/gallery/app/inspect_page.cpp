#include <algorithm>

#include <fmt/format.h>

#include "app/pages.hpp"
#include "app/widgets.hpp"

namespace gallery::ui {
namespace {

bool keyed_checkbox(const char* name, std::string_view key, bool& on, std::string_view meaning) {
    const bool clicked = ImGui::Checkbox(name, &on);
    aside(key, accent);
    text(meaning, faint);
    return clicked;
}

void draw_stepper(Session& session) {
    const auto total = static_cast<int>(session.report().draw_count());
    auto shown = static_cast<int>(session.draws_shown());
    text("Draw by draw");
    aside(", . [ ] /", accent);
    ImGui::SetNextItemWidth(-FLT_MIN);
    if (ImGui::SliderInt("##draws", &shown, 0, total, fmt::format("%d of {}", total).c_str(),
                         ImGuiSliderFlags_AlwaysClamp)) {
        session.show_draws(shown);
    }
    ImGui::PushButtonRepeat(true);
    if (ImGui::Button(" < ")) {
        session.show_draws(shown - 1);
    }
    ImGui::SameLine();
    if (ImGui::Button(" > ")) {
        session.show_draws(shown + 1);
    }
    ImGui::PopButtonRepeat();
    ImGui::SameLine();
    if (ImGui::Button("Whole frame", {-FLT_MIN, 0})) {
        session.inspector.draw_limit.reset();
    }

    const std::size_t last = session.draws_shown();
    for (const DrawRun& run : session.report().draw_runs()) {
        const bool current = session.inspector.draw_limit && last > run.begin && last <= run.end;
        ImGui::PushID(&run);
        if (ImGui::Selectable(std::string(run.pass).c_str(), current)) {
            session.show_draws(static_cast<int>(run.end));
        }
        ImGui::PopID();
        aside(fmt::format("{} to {}", run.begin + 1, run.end));
    }
}

}  // namespace

void inspect_page(Session& session) {
    text(session.info().views[session.inspector.view].summary, faint);
    ImGui::Separator();
    keyed_checkbox("Texture filtering", "B", session.inspector.filtering, "Off, every texel is a square.");
    bool frozen = session.inspector.frozen.has_value();
    if (keyed_checkbox("Freeze the camera", "F", frozen,
                       "Effects stay with it, while you fly off and see them from outside.")) {
        session.freeze(frozen);
    }
    ImGui::Separator();
    draw_stepper(session);
}

}  // namespace gallery::ui
