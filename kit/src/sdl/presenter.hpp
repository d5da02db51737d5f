#pragma once

#include <array>
#include <string>
#include <string_view>
#include <vector>

#include <retroraster/sdl/window.hpp>

#include "sdl/handles.hpp"
#include "sdl/scaler.hpp"

namespace rr::sdl {

/// Draws a picture and its captions into a window.
class Presenter {
public:
    explicit Presenter(SDL_Window* window);

    void set_caption(Corner corner, std::string_view text) { captions_.at(static_cast<int>(corner)) = text; }
    void set_margins(const Margins& margins) { margins_ = margins; }
    /// `overlay` may be null.
    void present(ImageView<const Rgba8> picture, Aspect aspect, Overlay* overlay);
    /// Call when the graphics device has been reset, which loses its textures.
    void forget_textures();

    /// A place in the window, in points, as a place in the last picture.
    [[nodiscard]] Axes to_picture(Point point) const;

private:
    /// A texture that is made anew whenever another size is needed.
    struct Texture {
        Handle<SDL_Texture> handle;
        Size size;
    };

    SDL_Texture* sized(Texture& texture, Size size, SDL_TextureAccess access,
                       Uint32 format = SDL_PIXELFORMAT_RGBA32);
    SDL_Texture* upload(Texture& texture, ImageView<const Rgba8> pixels);
    void scale_on_processor(ImageView<const Rgba8> picture);
    void scale_with_renderer(ImageView<const Rgba8> picture);
    void draw_caption(Corner corner);

    static constexpr int corners = 4;

    SDL_Window* window_;
    Handle<SDL_Renderer> renderer_;
    bool software_ = false;  ///< Whether the processor draws the window, and Scaler knows its byte order.
    Scaler scaler_;
    Size largest_texture_;
    Texture picture_;
    Texture enlarged_;
    std::array<std::string, corners> captions_;
    std::array<Texture, corners> caption_textures_;
    std::vector<Rgba8> caption_pixels_;
    Margins margins_;
    Size picture_size_;
    Size output_;  ///< The window in pixels.
    Rect room_;    ///< What the margins leave of it.
    Rect shown_;   ///< Where in it the picture is.
};

}  // namespace rr::sdl
