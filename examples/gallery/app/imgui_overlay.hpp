#pragma once

#include <memory>
#include <optional>
#include <vector>

#include <SDL.h>

#include <retroraster/sdl/window.hpp>

struct ImDrawList;
struct ImGuiContext;

namespace gallery {

/// Dear ImGui along the right edge of an rr::Window. Its units are dots, each a whole number of pixels
/// across, which keeps its bitmap font sharp on any screen.
class ImGuiOverlay final : public rr::Overlay {
public:
    /// `window` must outlive it.
    explicit ImGuiOverlay(rr::Window& window);
    ImGuiOverlay(const ImGuiOverlay&) = delete;
    ImGuiOverlay& operator=(const ImGuiOverlay&) = delete;
    ~ImGuiOverlay() override;

    /// Widgets go between these two. The last `strip` dots of the window are kept for them.
    void begin_frame(int strip);
    void end_frame();
    /// Whether its widgets are still answering the last event, and need more frames.
    [[nodiscard]] bool busy() const { return frames_to_settle_ > 0; }
    /// Draws a sight round one pixel of a picture of `size`, until the next frame begins.
    void mark(rr::Point pixel, rr::Size size) { mark_ = {pixel, size}; }

    bool take(const SDL_Event& event) override;
    void draw(SDL_Renderer& renderer, const rr::Rect& picture) override;

private:
    struct Mark {
        rr::Point pixel;
        rr::Size size;
    };
    struct Destroy {
        void operator()(SDL_Texture* texture) const { SDL_DestroyTexture(texture); }
        void operator()(ImGuiContext* context) const;
    };

    [[nodiscard]] bool owns_pointer() const;
    void draw_mark(SDL_Renderer& renderer, const rr::Rect& picture) const;
    void draw_list(SDL_Renderer& renderer, const ImDrawList& list);

    rr::Window& window_;
    std::unique_ptr<ImGuiContext, Destroy> context_;
    std::unique_ptr<SDL_Texture, Destroy> font_;
    int pixels_per_dot_ = 1;
    float strip_left_ = 0;  ///< In points, as events are.
    rr::Point pointer_;
    bool popup_open_ = false;
    int frames_to_settle_ = 0;
    /// They wait for the end of the frame, or ImGui would miss a key that is tapped within one.
    std::vector<SDL_Event> releases_;
    std::optional<Mark> mark_;
    std::vector<SDL_Vertex> vertices_;
    std::vector<int> indices_;
};

}  // namespace gallery
