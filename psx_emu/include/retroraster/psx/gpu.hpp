#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include <retroraster/core/executor.hpp>
#include <retroraster/core/image.hpp>
#include <retroraster/core/pixel_buffer.hpp>
#include <retroraster/core/pixel_history.hpp>
#include <retroraster/psx/display.hpp>
#include <retroraster/psx/fine_triangle.hpp>
#include <retroraster/psx/ordering_table.hpp>
#include <retroraster/psx/primitives.hpp>
#include <retroraster/psx/recording.hpp>
#include <retroraster/psx/vram.hpp>

namespace rr::psx {

/// The most that Gpu::set_target() takes.
inline constexpr Size max_target_size{4096, 4096};

/// The PlayStation's graphics chip (version 2, with 1 MB of VRAM), as it is after power-on: VRAM is zero.
///
/// Drive it through its ports, through the typed calls, or both; the typed calls write to the same ports.
/// Drawing is queued and done in parallel when its result is needed, which a caller cannot tell from drawing
/// at once. Use one Gpu from one thread at a time.
class Gpu {
public:
    explicit Gpu(const Execution& execution = {});
    Gpu(Gpu&& other) noexcept;
    Gpu& operator=(Gpu&& other) noexcept;
    ~Gpu();

    // The ports. Any words are safe, and a command may be split between calls anywhere.

    void write_gp0(std::uint32_t word) { write_gp0({&word, 1}); }
    void write_gp0(std::span<const std::uint32_t> words);
    void write_gp1(std::uint32_t word);
    /// GPUREAD: the next two pixels of a GP0(C0) transfer, or else the last value latched.
    std::uint32_t read();
    /// GPUSTAT. Commands take no time, so the ready bits depend only on what the GPU still waits for.
    [[nodiscard]] std::uint32_t status() const;
    /// Ends a frame: finishes drawing and, if the display is interlaced, moves on to the other field.
    void vsync();

    // Typed calls. They throw Error while a command written to GP0 is still incomplete.

    /// Draws a primitive, or applies a setting, from primitives.hpp.
    void draw(const Command auto& command) { draw(encode(command)); }
    void draw(const Packet& packet) { draw(packet.mode(), packet.words()); }
    /// With a separate target, `area` may lie anywhere in it, and `offset` be from -4096 to 4096.
    void draw(const DrawEnvironment& environment);
    /// Draws everything in `table`, farthest first.
    void draw(const OrderingTable& table) { draw(std::array{&table}); }
    /// Draws several as one, so that each thread of a game can fill its own. Within a bucket they go in
    /// order.
    void draw(std::span<const OrderingTable* const> tables);

    /// Sets the part of `area` that lies in the target to `to_pixel(color)`, whatever the drawing area,
    /// offset and mask settings.
    void clear(const Rect& area, Rgb8 color);

    /// Writes pixels to VRAM, obeying the mask settings. They must fit; `pixels` is free again on return.
    void upload(Point destination, ImageView<const Pixel> pixels);
    /// Makes the next paletted primitive read its palette again. The GPU keeps the last palette that it used
    /// until another is named, even if VRAM changes. upload() does this itself; after drawing or copying over
    /// a palette, call it.
    void clear_cache();

    void set_display(const Display& display);
    [[nodiscard]] Display display() const;

    // Results. Each first finishes the drawing that it depends on.

    /// All of VRAM. The view lasts as long as the Gpu, and is current until the next command.
    [[nodiscard]] ImageView<const Pixel> vram();
    /// Writes the displayed picture to the top left of `target`, which must be at least display().size.
    /// An interlaced picture has both fields. While a separate target is set, the picture is all of that.
    void scan_out(const PixelBuffer& target);
    [[nodiscard]] Image<Rgba8> scan_out();
    /// Only finishes pending drawing.
    void flush();

    // Beyond the hardware. No GP0 word reaches these, and recordings leave them out.

    /// Throws Error for a texture off its grid, as for a Triangle. One with a position out of range is
    /// dropped.
    void draw(const FineTriangle& triangle);
    /// Sets the part of `area` that lies in the target to max_depth. The drawing offset does not move it.
    void clear_depth(const Rect& area);
    /// The depth plane, as large as the target. It starts at max_depth, and takes memory from its first use.
    /// The view lasts until the target changes, and is current until the next command.
    [[nodiscard]] ImageView<const std::uint32_t> depths();

    /// Sends primitives and clear() to a separate surface of 1x1 to max_target_size, or with nullopt back to
    /// VRAM. Textures, palettes, uploads, Fill and Copy stay in VRAM. Send a DrawEnvironment afterwards.
    /// The surface starts black, and keeps its pixels and depths until another size is asked for.
    void set_target(std::optional<Size> size);
    /// What is being drawn into: the separate surface, or else VRAM. It lasts as depths() does.
    [[nodiscard]] ImageView<const Pixel> target();

    void draw(DrawId id);
    /// Empties the history, and from now on follows this pixel of the target, or none.
    void watch_pixel(std::optional<Point> pixel);
    /// In order, each primitive, fill, clear, copy and upload that has covered the watched pixel.
    [[nodiscard]] std::vector<PixelEvent> pixel_history();

    /// Starts recording everything sent to the GPU, after its present VRAM and state. It grows in memory
    /// until it is stopped.
    void start_recording();
    /// Ends the recording and hands it over. Throws Error if none was started.
    [[nodiscard]] Recording stop_recording();

private:
    class Chip;

    void draw(ModeBits needed, std::span<const std::uint32_t> words);

    std::unique_ptr<Chip> chip_;
};

}  // namespace rr::psx
