#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "gpu/commands/transfers.hpp"
#include "gpu/queue/draw_queue.hpp"
#include "gpu/registers.hpp"

namespace rr::psx {

/// How a drawing command makes its material.
struct MaterialRecipe {
    std::uint32_t from_mode = 0;  ///< The bits that it takes from GP0(E1).
    std::uint32_t own = 0;
};

/// The GP0 port: splits words into commands, keeps the drawing registers, and queues what is to be drawn.
class Gp0 {
public:
    explicit Gp0(const Execution& execution);

    // gp0.cpp
    void write(std::span<const std::uint32_t> words);
    /// GP1(01): forgets an unfinished command or transfer, and the cached palette.
    void reset_buffer();
    /// The part of GP1(00) that concerns drawing.
    void reset();
    /// The rows that an interlaced display is showing, which drawing may have to skip.
    void set_displayed_rows(SkippedRows rows);
    /// The next word of a download, if one is under way.
    std::optional<std::uint32_t> read();
    /// Nothing means VRAM, and brings back the registers' drawing area and offset.
    void set_target(std::optional<Size> size);
    /// Overrides those registers with values that they cannot hold, for a separate target.
    void set_area_and_offset(const Rect& area, Point offset);

    [[nodiscard]] const DrawRegisters& registers() const { return registers_; }
    [[nodiscard]] bool between_commands() const { return pending_size_ == 0 && !upload_.active(); }
    /// Whether it has begun a polygon or line, and waits for vertices.
    [[nodiscard]] bool awaits_vertices() const;
    [[nodiscard]] const Transfer& download() const { return download_; }
    [[nodiscard]] bool interrupt() const { return interrupt_; }
    void acknowledge_interrupt() { interrupt_ = false; }
    [[nodiscard]] DrawQueue& queue() { return queue_; }

    // gp0_drawing.cpp
    /// Obeys the registers, and changes none.
    void draw(const FineTriangle& triangle);

    // gp0_snapshot.cpp
    /// Words that bring a freshly reset port to this one's VRAM, palette cache and registers.
    [[nodiscard]] std::vector<std::uint32_t> words_for_state();
    /// Words that then bring it to the same place in an unfinished command.
    [[nodiscard]] std::vector<std::uint32_t> words_for_unfinished_command();

private:
    static constexpr std::size_t longest_command = 12;

    // gp0.cpp
    void collect(std::uint32_t word);
    /// Takes the first command, which is whole, and maybe more. Returns how many words that was.
    std::size_t execute(std::span<const std::uint32_t> commands);
    void execute_misc(const std::uint32_t* words);
    void set_register(std::uint32_t word);
    void apply_interlace();
    void copy(const std::uint32_t* words);
    std::size_t continue_upload(std::span<const std::uint32_t> words);
    /// Calls `write(vram)`, which takes `transfer` further, and notes if that reaches the watched pixel.
    template <typename Write>
    void write_watching(const Transfer& transfer, const Write& write);

    // gp0_drawing.cpp
    [[nodiscard]] Material material_for(const MaterialRecipe& recipe, DrawMode mode, std::uint32_t first_uv);
    /// These go on while whole commands of their family follow.
    std::size_t draw_polygons(std::span<const std::uint32_t> commands);
    std::size_t draw_rectangles(std::span<const std::uint32_t> commands);
    void draw_polygon(const std::uint32_t* words);
    void draw_line(const std::uint32_t* words);
    void draw_rectangle(const std::uint32_t* words);
    void fill(const std::uint32_t* words);

    DrawRegisters registers_;

    /// The start of a command that came in pieces. For a polyline, its command and last vertex.
    std::array<std::uint32_t, longest_command> pending_{};
    std::size_t pending_size_ = 0;
    bool polyline_may_end_ = false;
    Transfer upload_;
    Transfer download_;
    SkippedRows displayed_rows_ = SkippedRows::none;
    bool interrupt_ = false;

    DrawQueue queue_;
};

}  // namespace rr::psx
