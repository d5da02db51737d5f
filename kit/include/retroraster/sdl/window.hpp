#pragma once

// A window for pictures drawn on the CPU:
//
//     rr::Window window({.title = "My game"});
//     while (window.next_frame()) {
//         update(window.input(), window.elapsed());
//         window.present(draw(), {4, 3});
//     }

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>

#include <retroraster/core/color.hpp>
#include <retroraster/core/image.hpp>
#include <retroraster/sdl/input.hpp>

struct SDL_Renderer;
struct SDL_Window;
union SDL_Event;

namespace rr {

struct WindowSettings {
    std::string title = "retroraster";
    Size size{960, 720};         ///< In the desktop's points. It is made smaller if the screen is.
    int frames_per_second = 60;  ///< From 1 to 1000.
    bool fullscreen = false;
};

/// The largest centred part of `window` that has the shape of `picture` at `aspect`.
Rect letterbox(Size window, Size picture, Aspect aspect = {});

enum class Corner : std::uint8_t { top_left, top_right, bottom_left, bottom_right };

/// When the next frame is wanted.
enum class Pace : std::uint8_t {
    steady,    ///< At the window's frame rate.
    on_input,  ///< Only once something happens, or in a second at the latest: for a paused picture.
};

/// Pixels along each edge of a window.
struct Margins {
    int left = 0;
    int top = 0;
    int right = 0;
    int bottom = 0;
};

/// What a program draws over a window with SDL's own calls, such as a user interface. Link SDL to write one.
class Overlay {
public:
    virtual ~Overlay() = default;

    /// Sees every event first, during next_frame(). Returning true keeps it out of the window's Input, unless
    /// it lets go of a key or button, which would otherwise stay held.
    virtual bool take(const SDL_Event& event) = 0;
    /// Draws in the window's pixels during present(), after the picture, which lies at `picture`, and its
    /// captions. It may leave a clip rectangle set.
    virtual void draw(SDL_Renderer& renderer, const Rect& picture) = 0;
};

/// A resizable window. F11 and Alt+Enter toggle fullscreen. It takes all of SDL's events, so have one at a
/// time, and use it from the main thread.
class Window {
public:
    /// Throws Error if a setting is out of range or there is no display. To run without one on purpose, set
    /// SDL_VIDEODRIVER=dummy.
    explicit Window(const WindowSettings& settings = {});
    Window(Window&& other) noexcept;
    Window& operator=(Window&& other) noexcept;
    ~Window();

    /// Sleeps until the next frame is due, then reads the input. Returns false once the user has closed the
    /// window.
    bool next_frame(Pace pace = Pace::steady);
    [[nodiscard]] const Input& input() const;
    /// The seconds to simulate in this frame: the frame period exactly, unless the program is falling
    /// behind, and never more than four periods.
    [[nodiscard]] float elapsed() const;

    /// Puts text over the picture, sharp at any window size, until it is replaced. Empty text removes it.
    void set_caption(Corner corner, std::string_view text);
    /// Shows `picture`, whose size may change from call to call, as large as fits and with even, crisp
    /// pixels. Its alpha is ignored. An empty picture shows as black.
    void present(ImageView<const Rgba8> picture, Aspect aspect = {});

    /// `overlay` must last until it is replaced or the window ends. Null removes it.
    void set_overlay(Overlay* overlay);
    /// Keeps the picture and its captions out of these edges, to leave room for an overlay.
    void set_margins(const Margins& margins);
    /// The window's own, for setting an overlay up.
    [[nodiscard]] SDL_Window& sdl_window();

    void set_title(const std::string& title);
    void set_fullscreen(bool fullscreen);
    [[nodiscard]] bool fullscreen() const;

private:
    struct Parts;
    std::unique_ptr<Parts> parts_;
};

}  // namespace rr
