#include "app/widgets.hpp"

#include <initializer_list>

namespace gallery::ui {

void apply_theme() {
    ImGuiStyle& style = ImGui::GetStyle();
    style.WindowPadding = {12, 10};
    style.FramePadding = {6, 3};
    style.ItemSpacing = {6, 5};
    style.ItemInnerSpacing = {6, 4};
    style.WindowBorderSize = 0;
    style.TabRounding = 0;
    style.ScrollbarRounding = 0;
    style.ScrollbarSize = 10;
    style.GrabMinSize = 6;

    const auto paint = [&](std::uint32_t code, std::initializer_list<ImGuiCol> parts) {
        for (const ImGuiCol part : parts) {
            style.Colors[part] = to_imgui(rr::Rgb8::from_hex(code));
        }
    };
    paint(0x17141F, {ImGuiCol_WindowBg, ImGuiCol_ScrollbarBg});
    paint(0x211C2E, {ImGuiCol_PopupBg, ImGuiCol_Tab});
    paint(0x2B2440, {ImGuiCol_FrameBg, ImGuiCol_Header, ImGuiCol_Separator});
    paint(0x3D3458, {ImGuiCol_FrameBgHovered, ImGuiCol_HeaderHovered, ImGuiCol_Button, ImGuiCol_ScrollbarGrab,
                     ImGuiCol_Border});
    paint(0x55487A,
          {ImGuiCol_FrameBgActive, ImGuiCol_HeaderActive, ImGuiCol_ButtonHovered, ImGuiCol_TabActive,
           ImGuiCol_TabHovered, ImGuiCol_ScrollbarGrabHovered, ImGuiCol_ScrollbarGrabActive});
    paint(0xA8543A, {ImGuiCol_ButtonActive, ImGuiCol_SliderGrabActive, ImGuiCol_TextSelectedBg,
                     ImGuiCol_PlotHistogram});
    paint(0x94502E, {ImGuiCol_SliderGrab});
    style.Colors[ImGuiCol_Text] = to_imgui(ink);
    style.Colors[ImGuiCol_TextDisabled] = to_imgui(faint);
    style.Colors[ImGuiCol_CheckMark] = to_imgui(accent);
}

void text(std::string_view words, rr::Rgb8 color) {
    ImGui::PushStyleColor(ImGuiCol_Text, to_imgui(color));
    ImGui::PushTextWrapPos();
    ImGui::TextUnformatted(words.data(), words.data() + words.size());
    ImGui::PopTextWrapPos();
    ImGui::PopStyleColor();
}

void aside(std::string_view words, rr::Rgb8 color) {
    ImGui::SameLine();
    ImGui::SetCursorPosX(ImGui::GetContentRegionMax().x -
                         ImGui::CalcTextSize(words.data(), words.data() + words.size()).x);
    ImGui::PushStyleColor(ImGuiCol_Text, to_imgui(color));
    ImGui::TextUnformatted(words.data(), words.data() + words.size());
    ImGui::PopStyleColor();
}

void label(std::string_view name) {
    constexpr float label_width = 56;
    ImGui::AlignTextToFramePadding();
    text(name, faint);
    ImGui::SameLine(label_width);
    ImGui::SetNextItemWidth(-FLT_MIN);
}

}  // namespace gallery::ui
