#include "app/imgui_overlay.hpp"

#include <algorithm>

#include <backends/imgui_impl_sdl.h>
#include <fmt/format.h>
#include <imgui.h>

#include <retroraster/core/error.hpp>

#include "frame/vectors.hpp"

namespace gallery {
namespace {

/// Dots grow with the window, so long as this many still fit in it.
constexpr rr::Size least_dots{1024, 700};
/// A click takes a frame to press, one to let go, and more for what it opens to find its size.
constexpr int frames_per_event = 4;

bool is_modifier(SDL_Scancode key) {
    return key >= SDL_SCANCODE_LCTRL && key <= SDL_SCANCODE_RGUI;
}

SDL_Texture* upload_font(SDL_Renderer& renderer) {
    unsigned char* texels = nullptr;
    rr::Size size;
    ImGui::GetIO().Fonts->GetTexDataAsRGBA32(&texels, &size.width, &size.height);
    SDL_Texture* font = SDL_CreateTexture(&renderer, SDL_PIXELFORMAT_RGBA32, SDL_TEXTUREACCESS_STATIC,
                                          size.width, size.height);
    if (font == nullptr) {
        throw rr::Error(fmt::format("cannot show the panel: {}", SDL_GetError()));
    }
    SDL_UpdateTexture(font, nullptr, texels, size.width * int{sizeof(rr::Rgba8)});
    SDL_SetTextureBlendMode(font, SDL_BLENDMODE_BLEND);
    SDL_SetTextureScaleMode(font, SDL_ScaleModeNearest);
    return font;
}

}  // namespace

void ImGuiOverlay::Destroy::operator()(ImGuiContext* context) const {
    ImGui::DestroyContext(context);
}

ImGuiOverlay::ImGuiOverlay(rr::Window& window) : window_(window), context_(ImGui::CreateContext()) {
    ImGuiIO& io = ImGui::GetIO();
    io.IniFilename = nullptr;
    io.LogFilename = nullptr;
    io.ConfigInputTextCursorBlink = false;
    io.Fonts->Flags |= ImFontAtlasFlags_NoBakedLines;  // They need a filtered texture.
    io.Fonts->Build();
    ImGui_ImplSDL2_InitForSDLRenderer(&window.sdl_window());
    // That asks for it, but a click that only brings the window forward should not pick a pixel.
    SDL_SetHint(SDL_HINT_MOUSE_FOCUS_CLICKTHROUGH, "0");
    window.set_overlay(this);
}

ImGuiOverlay::~ImGuiOverlay() {
    window_.set_overlay(nullptr);
    ImGui_ImplSDL2_Shutdown();
}

void ImGuiOverlay::begin_frame(int strip) {
    ImGui_ImplSDL2_NewFrame();
    rr::Size points;
    rr::Size pixels;
    SDL_GetWindowSize(&window_.sdl_window(), &points.width, &points.height);
    SDL_GetRendererOutputSize(SDL_GetRenderer(&window_.sdl_window()), &pixels.width, &pixels.height);
    const float pixels_per_point = ratio(std::max(pixels.width, 1), std::max(points.width, 1));
    pixels_per_dot_ = std::max({std::min(pixels.width / least_dots.width, pixels.height / least_dots.height),
                                nearest(pixels_per_point), 1});

    ImGuiIO& io = ImGui::GetIO();
    io.DisplaySize = {ratio(pixels.width, pixels_per_dot_), ratio(pixels.height, pixels_per_dot_)};
    if (ImGui::IsMousePosValid()) {  // The back end's own reading misses a pointer that jumps.
        const float dots_per_point = pixels_per_point / static_cast<float>(pixels_per_dot_);
        io.MousePos = {static_cast<float>(pointer_.x) * dots_per_point,
                       static_cast<float>(pointer_.y) * dots_per_point};
    }
    const int margin = strip * pixels_per_dot_;
    window_.set_margins({.right = margin});
    strip_left_ = static_cast<float>(pixels.width - margin) / pixels_per_point;
    frames_to_settle_ = std::max(frames_to_settle_ - 1, 0);
    mark_.reset();
    ImGui::NewFrame();
}

void ImGuiOverlay::end_frame() {
    popup_open_ = ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup);
    ImGui::Render();
    for (const SDL_Event& release : releases_) {
        ImGui_ImplSDL2_ProcessEvent(&release);
    }
    releases_.clear();
}

// ImGui's own answer is a frame old, and so is wrong when the pointer arrives and clicks at once.
bool ImGuiOverlay::owns_pointer() const {
    return popup_open_ || static_cast<float>(pointer_.x) >= strip_left_;
}

bool ImGuiOverlay::take(const SDL_Event& event) {
    frames_to_settle_ = frames_per_event;
    const bool typing = ImGui::GetIO().WantTextInput;
    if (event.type == SDL_KEYUP) {
        releases_.push_back(event);
    } else if (event.type != SDL_KEYDOWN || typing || is_modifier(event.key.keysym.scancode)) {
        ImGui_ImplSDL2_ProcessEvent(&event);
    }
    switch (event.type) {
    case SDL_KEYDOWN:
        return typing;
    case SDL_MOUSEMOTION:
        pointer_ = {event.motion.x, event.motion.y};
        return false;
    case SDL_MOUSEBUTTONDOWN:
        pointer_ = {event.button.x, event.button.y};
        return owns_pointer();
    case SDL_MOUSEWHEEL:
        return owns_pointer();
    case SDL_RENDER_DEVICE_RESET:
        font_.reset();
        return false;
    default:
        return false;
    }
}

void ImGuiOverlay::draw(SDL_Renderer& renderer, const rr::Rect& picture) {
    if (mark_ && !picture.empty()) {
        draw_mark(renderer, picture);
    }
    if (!font_) {
        font_.reset(upload_font(renderer));
    }
    const ImDrawData& data = *ImGui::GetDrawData();
    for (int list = 0; list < data.CmdListsCount; ++list) {
        draw_list(renderer, *data.CmdLists[list]);
    }
}

void ImGuiOverlay::draw_mark(SDL_Renderer& renderer, const rr::Rect& picture) const {
    const auto corner = [&](rr::Point at) {
        return picture.origin() + rr::Point{at.x * picture.width() / mark_->size.width,
                                            at.y * picture.height() / mark_->size.height};
    };
    const rr::Point first = corner(mark_->pixel);
    const rr::Point last = corner(mark_->pixel + rr::Point{1, 1});
    // White between two rings of black shows on any colour.
    for (int ring = 0; ring < 4 * pixels_per_dot_; ++ring) {
        const Uint8 grey = ring >= pixels_per_dot_ && ring < 3 * pixels_per_dot_ ? 255 : 0;
        const int reach = 3 * pixels_per_dot_ + ring;
        const SDL_Rect outline{first.x - reach, first.y - reach, last.x - first.x + 2 * reach,
                               last.y - first.y + 2 * reach};
        SDL_SetRenderDrawColor(&renderer, grey, grey, grey, SDL_ALPHA_OPAQUE);
        SDL_RenderDrawRect(&renderer, &outline);
    }
}

void ImGuiOverlay::draw_list(SDL_Renderer& renderer, const ImDrawList& list) {
    const auto scale = static_cast<float>(pixels_per_dot_);
    vertices_.clear();
    for (const ImDrawVert& vertex : list.VtxBuffer) {
        const auto channel = [&](int shift) { return static_cast<Uint8>(vertex.col >> shift); };
        vertices_.push_back({{vertex.pos.x * scale, vertex.pos.y * scale},
                             {channel(IM_COL32_R_SHIFT), channel(IM_COL32_G_SHIFT), channel(IM_COL32_B_SHIFT),
                              channel(IM_COL32_A_SHIFT)},
                             {vertex.uv.x, vertex.uv.y}});
    }
    indices_.assign(list.IdxBuffer.begin(), list.IdxBuffer.end());
    for (const ImDrawCmd& command : list.CmdBuffer) {
        const ImVec4 area = command.ClipRect;
        const SDL_Rect clip{nearest(area.x * scale), nearest(area.y * scale),
                            nearest((area.z - area.x) * scale), nearest((area.w - area.y) * scale)};
        if (clip.w > 0 && clip.h > 0 && command.ElemCount > 0) {
            SDL_RenderSetClipRect(&renderer, &clip);
            SDL_RenderGeometry(&renderer, font_.get(), vertices_.data(), static_cast<int>(vertices_.size()),
                               indices_.data() + command.IdxOffset, static_cast<int>(command.ElemCount));
        }
    }
}

}  // namespace gallery
