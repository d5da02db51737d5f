#include "app/pages.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <string>
#include <vector>

#include <fmt/format.h>

#include <retroraster/kit/colors.hpp>

#include "app/widgets.hpp"

namespace gallery::ui {
namespace {

/// In the order that the scene first names them.
std::vector<std::string_view> groups_of(const SceneInfo& info) {
    std::vector<std::string_view> groups;
    const auto note = [&](const auto& item) {
        if (std::ranges::find(groups, item.group) == groups.end()) {
            groups.push_back(item.group);
        }
    };
    // What sets the whole scene, such as the time of day, comes before the techniques.
    for (const Parameter& parameter : info.parameters) {
        if (std::ranges::find(info.switches, parameter.group, &Switch::group) == info.switches.end() &&
            parameter.technique.empty()) {
            note(parameter);
        }
    }
    std::ranges::for_each(info.switches, note);
    return groups;
}

void summary(std::string_view words, float indent) {
    ImGui::SetCursorPos({ImGui::GetCursorPosX() + indent, ImGui::GetCursorPosY() - 4});
    text(words, faint);
}

bool switch_row(const Session& session, std::size_t index) {
    const Switch& which = session.info().switches[index];
    bool on = session.settings().on(which.name);
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {2, 1});
    const bool clicked = ImGui::Checkbox(std::string(which.name).c_str(), &on);
    if (const char key = key_of_switch(session.info().switches, index); key != 0) {
        aside({&key, 1}, accent);
    }
    summary(which.how.empty() ? which.summary : which.how,
            ImGui::GetFrameHeight() + ImGui::GetStyle().ItemInnerSpacing.x);
    ImGui::PopStyleVar();
    return clicked;
}

void choice_box(Session& session, const Parameter& parameter) {
    const auto current = static_cast<std::size_t>(session.settings().value(parameter.name));
    if (!ImGui::BeginCombo(std::string(parameter.name).c_str(),
                           std::string(parameter.choices[current]).c_str(), ImGuiComboFlags_HeightLargest)) {
        return;
    }
    for (std::size_t index = 0; index < parameter.choices.size(); ++index) {
        if (ImGui::Selectable(std::string(parameter.choices[index]).c_str(), index == current)) {
            session.set(parameter, static_cast<float>(index));
        }
    }
    ImGui::EndCombo();
}

void slider(Session& session, const Parameter& parameter) {
    float value = session.settings().value(parameter.name);
    const std::string name(parameter.name);
    const char* format = parameter.most - parameter.least >= 50 ? "%.0f" : "%.2f";
    if (ImGui::SliderFloat(name.c_str(), &value, parameter.least, parameter.most, format,
                           ImGuiSliderFlags_AlwaysClamp) &&
        !std::isnan(value)) {
        session.set(parameter, value);
    }
    if (ImGui::IsItemClicked(ImGuiMouseButton_Right)) {
        session.set(parameter, parameter.initial);
    }
}

/// Those of `group` that belong to no technique, or else those of `technique`.
void parameter_rows(Session& session, std::string_view group, std::string_view technique) {
    for (const Parameter& parameter : session.info().parameters) {
        if (parameter.technique != technique || (technique.empty() && parameter.group != group)) {
            continue;
        }
        const float name_width =
            ImGui::CalcTextSize(std::string(parameter.name).c_str()).x + ImGui::GetStyle().ItemInnerSpacing.x;
        const float room = ImGui::GetContentRegionAvail().x;
        ImGui::SetNextItemWidth(std::min(room * 0.6F, room - name_width));
        (parameter.choices.empty() ? slider : choice_box)(session, parameter);
        summary(parameter.summary, 0);
    }
}

rr::Rgb8 sky_color(const rr::fx::WeatherParameters& weather) {
    const rr::Rgb8 clouded = rr::blend(rr::Rgb8::from_hex(0x4AA8E8), rr::Rgb8::from_hex(0x8494A4),
                                       (weather.cloud_cover - 0.3F) * 2);
    const rr::Rgb8 misty =
        rr::blend(clouded, rr::Rgb8::from_hex(0xC9D4D2), std::sqrt(weather.fog_density * 36));
    return rr::blend(misty, rr::Rgb8::from_hex(0x232B36), weather.cloud_gloom);
}

/// A cell for each coming hour, in its sky's colour, with a bar for the rain that is yellow if there is
/// lightning.
void forecast_strip(const WeatherScene& scene) {
    constexpr int hours = 12;
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const ImVec2 cell{ImGui::GetContentRegionAvail().x / hours, 1.5F * ImGui::GetTextLineHeight()};
    ImDrawList& canvas = *ImGui::GetWindowDrawList();
    const auto packed = [](rr::Rgb8 color) { return ImGui::GetColorU32(to_imgui(color)); };
    Outlook told = scene.outlook(0);
    for (int hour = 0; hour < hours; ++hour) {
        const Outlook outlook = scene.outlook(hour);
        const ImVec2 low{corner.x + cell.x * static_cast<float>(hour), corner.y};
        const ImVec2 high{low.x + cell.x - 1, low.y + cell.y};
        canvas.AddRectFilled(low, high, packed(sky_color(outlook.parameters)));
        canvas.AddRectFilled({low.x + cell.x / 3, high.y - 0.8F * cell.y * outlook.parameters.rain},
                             {high.x - cell.x / 3, high.y},
                             packed(outlook.parameters.lightning > 0 ? accent : ink));
        if (hour % 2 == 0) {
            canvas.AddText({low.x, high.y}, packed(faint), std::to_string(outlook.hour).c_str());
        }
        told = ImGui::IsMouseHoveringRect(low, high) ? outlook : told;
    }
    ImGui::Dummy({0, cell.y + ImGui::GetTextLineHeight()});
    text(fmt::format("{:02}:00 {}", told.hour, told.preset));
}

void swatch(rr::Rgba8 color) {
    const float side = ImGui::GetTextLineHeight();
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const ImVec2 far_corner{corner.x + side, corner.y + side};
    ImGui::GetWindowDrawList()->AddRectFilled(corner, far_corner, ImGui::GetColorU32(to_imgui(faint)));
    ImGui::GetWindowDrawList()->AddRectFilled({corner.x + 1, corner.y + 1},
                                              {far_corner.x - 1, far_corner.y - 1},
                                              ImGui::GetColorU32(to_imgui(color.rgb())));
    ImGui::Dummy({side, side});
    ImGui::SameLine();
    text(color_text(color), faint);
}

void event_row(const rr::PixelEvent& event, const Report& report) {
    const bool written = event.fate == rr::PixelFate::written;
    ImGui::Separator();
    text(report.name_of(event.draw_id), written ? ink : faint);
    if (event.depth) {
        aside(fmt::format("depth {}", *event.depth));
    }
    if (written) {
        swatch(event.before);
        ImGui::SameLine();
        text("->", faint);
        ImGui::SameLine();
        swatch(event.after);
    } else {
        text(describe(event.fate), warning);
    }
}

}  // namespace

void settings_page(Session& session, const std::function<void(const Switch&)>& toggle) {
    const SceneInfo& info = session.info();
    if (const WeatherScene* const scene = session.weather_scene()) {
        forecast_strip(*scene);
    }
    if (!session.weather_error().empty()) {
        text(session.weather_error(), warning);
    }
    for (const std::string_view group : groups_of(info)) {
        if (!ImGui::CollapsingHeader(std::string(group).c_str(), ImGuiTreeNodeFlags_DefaultOpen)) {
            continue;
        }
        for (std::size_t index = 0; index < info.switches.size(); ++index) {
            const Switch& which = info.switches[index];
            if (which.group != group) {
                continue;
            }
            if (switch_row(session, index)) {
                toggle(which);
            }
            ImGui::Indent();
            parameter_rows(session, group, which.name);
            ImGui::Unindent();
        }
        parameter_rows(session, group, {});
        ImGui::Spacing();
    }
}

void statistics_page(const Session& session) {
    const double total = session.frame_milliseconds();
    text("Time to draw a frame");
    aside(fmt::format("{:.2f} ms", total), accent);
    ImGui::Separator();
    for (const auto& [name, milliseconds] : session.pass_milliseconds()) {
        text(name, faint);
        aside(fmt::format("{:.2f} ms", milliseconds), ink);
        ImGui::ProgressBar(total > 0 ? static_cast<float>(milliseconds / total) : 0, {-FLT_MIN, 4}, "");
    }
    ImGui::Spacing();
    text("In the last frame");
    ImGui::Separator();
    for (const auto& [name, amount] : session.report().counts()) {
        text(name, faint);
        aside(fmt::format("{:.0f}", amount), ink);
    }
}

void pixel_page(Session& session) {
    const std::optional<rr::Point> pixel = session.watched();
    if (!pixel) {
        text("Click the picture to see which draws touched a pixel, and which test rejected the others.",
             faint);
        return;
    }
    std::array place{pixel->x, pixel->y};
    label("Pixel");
    ImGui::SetNextItemWidth(ImGui::GetContentRegionAvail().x * 0.65F);
    if (ImGui::DragInt2("##pixel", place.data(), 0.2F)) {
        session.watch(rr::Point{std::clamp(place[0], 0, session.size().width - 1),
                                std::clamp(place[1], 0, session.size().height - 1)});
    }
    ImGui::SameLine();
    if (ImGui::Button("Forget", {-FLT_MIN, 0})) {
        session.watch({});
    }
    for (const rr::PixelEvent& event : session.history()) {
        event_row(event, session.report());
    }
}

}  // namespace gallery::ui
