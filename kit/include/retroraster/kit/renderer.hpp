#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include <retroraster/core/executor.hpp>
#include <retroraster/core/pixel_buffer.hpp>
#include <retroraster/core/pixel_history.hpp>
#include <retroraster/kit/scene.hpp>

namespace rr {

struct Pass;
struct SpriteNeeds;

/// The quirks of a console, each with its own switch. The defaults are the hardware's.
struct Look {
    /// PlayStation: vertices land on whole pixels. Off, on sixteenths.
    bool snap_vertices = true;
    /// PlayStation: textures are linear on the screen. Off, they are in perspective.
    bool affine_textures = true;
    /// PlayStation: triangles are sorted whole. Off, there is a Z buffer.
    bool ordering_table = true;
    /// PlayStation: triangles that recede steeply are split, so that they bend and missort less.
    bool subdivision = true;
    /// PlayStation, and a GameCube with 6 bits a channel: a fine pattern hides the steps between colours.
    bool dither = true;
    /// Both: Material::jitter for the materials that have none.
    float jitter = 0;

    /// The PlayStation without its three flaws of geometry.
    static constexpr Look corrected() {
        return {.snap_vertices = false, .affine_textures = false, .ordering_table = false};
    }

    bool operator==(const Look&) const = default;
};

inline constexpr int max_frame_side = 4096;

struct RendererDescription {
    /// In pixels, up to max_frame_side. By default the console's own: 320x240 or 640x480.
    std::optional<Size> size{};
    /// The shape of the picture on screen. {16, 9} at 320x240 is widescreen with stretched pixels.
    Aspect aspect{};
    Look look{};
    /// For read_depth() on a PlayStation that has no Z buffer. It changes no pixel, and is slower.
    bool keep_depth = false;
    Execution execution{};
};

/// The work since the frame began.
struct FrameStats {
    std::size_t surfaces = 0;         ///< Runs of triangles of one material that reached the console.
    std::size_t culled_surfaces = 0;  ///< Those left out because the camera cannot see them.
    std::size_t triangles = 0;        ///< In the surfaces that reached the console.
    /// Triangles given to the GPU. The PlayStation's are those left after culling and splitting.
    std::size_t primitives = 0;
    std::size_t texture_uploads = 0;
    std::size_t texture_bytes = 0;  ///< Of the textures that the kit has converted and holds, in its formats.
};

/// Draws scenes into the caller's memory. Use it from one thread at a time. To write another, derive from it
/// and see surface.hpp.
class Renderer {
public:
    Renderer(const Renderer&) = delete;
    Renderer& operator=(const Renderer&) = delete;
    virtual ~Renderer();

    [[nodiscard]] Size size() const;
    /// For Window::present().
    [[nodiscard]] Aspect aspect() const;
    /// Between frames. The last frame is lost, and so is a watched pixel that falls outside.
    void resize(Size size, Aspect aspect = {});
    [[nodiscard]] const Look& look() const;
    /// It applies from the next draw, so the viewports of one frame can differ.
    void set_look(const Look& look);
    /// How the scene's camera falls on the frame: for markers, picking and raw draws.
    [[nodiscard]] View view(const Scene& scene) const;

    // A frame in one call.

    /// Writes to the top left of `target`, which must be at least size().
    void render(const Scene& scene, const PixelBuffer& target);
    /// The same into the renderer's own picture, which lasts until the next frame ends.
    ImageView<const Rgba8> render(const Scene& scene);
    /// Replaces the texture's picture, at its present size and with square pixels. It leaves the frame alone,
    /// so it can come at any time, and the scene may show that texture.
    void render(const Scene& scene, Texture& target);
    /// Draws at the frame's size and aspect, and leaves the frame alone too.
    void render_aside(const Scene& scene, const PixelBuffer& target);

    // A frame in steps, for several scenes or for raw draws between them. Outside a frame, draw(), clear()
    // and end_frame() throw Error.

    /// Clears the frame.
    void begin_frame(Rgb8 background = {});
    /// Draws over what is there, and tests against its depth. The scene's background is not used.
    void draw(const Scene& scene);
    /// Clears the colour and depth of part of the frame.
    void clear(const Rect& area, Rgb8 background);
    /// The frame so far, or an area of it, as a texture. Throws Error if the area leaves the frame.
    void copy_to_texture(Texture& target, std::optional<Rect> area = {});
    /// These two give the picture as render() does.
    void end_frame(const PixelBuffer& target);
    ImageView<const Rgba8> end_frame();

    // About the frame under way, or else the last.

    /// Each pixel's depth, as the last scene to be drawn there sees it; infinity where nothing solid was
    /// drawn. Throws Error on a PlayStation with neither a Z buffer nor `keep_depth`.
    [[nodiscard]] Image<float> read_depth();
    /// The same into the top left of `target`, which must be at least size(). It allocates nothing.
    void read_depth(ImageView<float> target);
    /// The same for one pixel. Throws Error if it is outside the frame.
    [[nodiscard]] float depth_at(Point pixel);
    [[nodiscard]] const FrameStats& stats() const;

    /// From the next frame on, notes what touches this pixel, which slows drawing; or with nullopt, stops.
    void watch_pixel(std::optional<Point> pixel);
    /// The watched pixel's events, in order, with the ids that Scene::add() returned.
    [[nodiscard]] virtual std::vector<PixelEvent> pixel_history() = 0;

protected:
    Renderer(const RendererDescription& description, Size usual_size, const SpriteNeeds& needs);

    /// With the size filled in, and an executor for the implementation to share.
    [[nodiscard]] const RendererDescription& description() const;
    [[nodiscard]] FrameStats& running_stats();

    /// Before size() changes. If it throws, the size stays.
    virtual void on_resize(Size size) = 0;
    virtual void on_begin_frame(std::optional<Point> watched) = 0;
    virtual void on_clear(const Rect& area, Rgb8 background) = 0;
    /// Draws all of a scene but its sprites, and returns whether that wrote any depth. By default it hands
    /// each layer to on_pass().
    virtual bool on_scene(const Scene& scene, const View& view);
    virtual void on_pass(const Pass& pass) = 0;
    /// Writes the whole frame. `last` says that this ends it.
    virtual void on_read_colors(const PixelBuffer& target, bool last) = 0;
    /// Writes the depths of `area`, which `view` drew.
    virtual void on_read_depths(const View& view, const Rect& area, ImageView<float> depths) = 0;
    /// Another renderer of the same kind, to draw textures with.
    [[nodiscard]] virtual std::unique_ptr<Renderer> make_sibling(const RendererDescription& description) = 0;

private:
    Renderer& sibling(Size size, Aspect aspect);

    struct Parts;
    std::unique_ptr<Parts> parts_;
};

enum class Console : std::uint8_t { psx, gx };

/// "psx" or "gx".
std::string_view console_name(Console console);

/// A PsxRenderer or a GxRenderer. Throws Error, naming the field, if the description is out of range.
std::unique_ptr<Renderer> make_renderer(Console console, const RendererDescription& description = {});

}  // namespace rr
