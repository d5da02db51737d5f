#pragma once

#include <cstdint>
#include <memory>

#include <retroraster/kit/renderer.hpp>
#include <retroraster/psx/gpu.hpp>
#include <retroraster/psx/vram_allocator.hpp>

namespace rr {

/// What becomes of a texture that is over 256 texels on a side, or of a scene's that overflow VRAM.
enum class Fit : std::uint8_t { downscale, refuse };

/// How fog reaches textured triangles, whose vertex colours can only multiply.
enum class FogMethod : std::uint8_t {
    /// They fade to black, and a second triangle adds the fog. It suits any colour.
    two_passes,
    /// The vertex colours move to the fog's, and the texture still shows. It is faster, and suits dark fog.
    depth_cue,
};

struct PsxOptions {
    Fit fit = Fit::downscale;
    FogMethod fog = FogMethod::two_passes;
};

/// Draws through the GTE, an ordering table and the GPU.
class PsxRenderer final : public Renderer {
public:
    explicit PsxRenderer(const RendererDescription& description = {}, const PsxOptions& options = {});
    ~PsxRenderer() override;

    // For raw draws. Between the renderer's calls, positions count from the top left of the frame.

    [[nodiscard]] psx::Gpu& gpu();
    /// Packets added here are sorted in with layer 0 of the next scene drawn, which then empties it.
    [[nodiscard]] psx::OrderingTable& table();
    /// The table's bucket for something at `depth`.
    [[nodiscard]] static int bucket_at(const View& view, float depth);
    /// Where the frame is in VRAM. Nothing if it is one that the console could not show, and lies outside.
    [[nodiscard]] std::optional<Rect> frame_area() const;
    /// Room for your own textures and buffers. Take it before the first frame, when no texture is in the way.
    /// resize() keeps what you took, and throws Error if the new frame does not fit beside it.
    [[nodiscard]] psx::VramAllocator& vram();
    /// Shows `native`, as it is in VRAM, wherever a scene has `texture`.
    void substitute(const Texture& texture, const psx::VramTexture& native);

    [[nodiscard]] std::vector<PixelEvent> pixel_history() override;

private:
    void on_resize(Size size) override;
    void on_begin_frame(std::optional<Point> watched) override;
    void on_clear(const Rect& area, Rgb8 background) override;
    void on_pass(const Pass& pass) override;
    void on_read_colors(const PixelBuffer& target, bool last) override;
    void on_read_depths(const View& view, const Rect& area, ImageView<float> depths) override;
    [[nodiscard]] std::unique_ptr<Renderer> make_sibling(const RendererDescription& description) override;

    struct Hardware;
    std::unique_ptr<Hardware> hardware_;
};

}  // namespace rr
