#pragma once

#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include <retroraster/core/executor.hpp>
#include <retroraster/core/image.hpp>
#include <retroraster/core/pixel_buffer.hpp>
#include <retroraster/core/pixel_history.hpp>
#include <retroraster/gx/copy.hpp>
#include <retroraster/gx/inspection.hpp>
#include <retroraster/gx/state.hpp>
#include <retroraster/gx/vertex_arrays.hpp>
#include <retroraster/gx/vertices.hpp>

namespace rr::gx {

struct FifoLog;
class Machine;

/// The most vertices, and the most indices, in one draw.
inline constexpr std::size_t max_draw_size = std::size_t{1} << 24;

struct ContextDescription {
    Size efb_size{640, 480};  ///< Each side is from 1 to max_efb_side.
    EfbFormat format = EfbFormat::rgb8;
    int tile_side = 64;  ///< 32, 64 or 128 pixels that one thread draws together. It changes no pixel.
    Execution execution{};
};

/// Calls kept by Context::begin_list() and end_list(), with their own copy of the vertices. A list never
/// changes, is cheap to copy, and can be called on any context. A default one does nothing.
class DisplayList {
private:
    friend class Context;

    struct Steps;
    std::shared_ptr<const Steps> steps_;
};

/// Takes the depths that Context::read_depths() reads.
class DepthSink {
public:
    /// Called once for each row, from any of the context's threads and in any order. `y` counts from the top
    /// of the area, and `depths` lasts until the call returns.
    virtual void take_row(int y, std::span<const std::uint32_t> depths) noexcept = 0;

protected:
    ~DepthSink() = default;
};

/// The GameCube's graphics processor, driven by typed calls. It starts with a default State, its viewport
/// over the whole EFB, which is black and at the far plane.
///
/// Drawing is queued and done in parallel when its result is needed, which a caller cannot tell from drawing
/// at once. Misuse throws an Error that names the field, and the call then changes nothing. Setting a value
/// that is already set costs only the comparison. Use one Context from one thread at a time.
class Context {
public:
    explicit Context(const ContextDescription& description = {});
    Context(Context&& other) noexcept;
    Context& operator=(Context&& other) noexcept;
    ~Context();

    [[nodiscard]] Size efb_size() const;

    // The whole state. See also ScopedState.

    [[nodiscard]] const State& state() const;
    /// Only the parts that differ cost the next draw anything.
    void set(const State& state);

    // Transform unit.

    /// Loading a matrix does not select it. The first position slot is selected at the start.
    void load_position_matrix(const Matrix3x4& matrix, MatrixSlot slot = position_slot(0));
    /// For the vertices whose position matrix is in `slot`.
    void load_normal_matrix(const Matrix3x3& matrix, MatrixSlot slot = position_slot(0));
    void load_texture_matrix(const Matrix3x4& matrix, MatrixSlot slot);
    void load_post_matrix(const Matrix3x4& matrix, PostMatrixSlot slot);
    void select_position_matrix(MatrixSlot slot);
    void set(const Projection& projection);
    /// The centre is rounded as the hardware holds it, to about 1/16,000 of a pixel.
    void set(const Viewport& viewport);

    void set_light(int index, const Light& light);
    void set_channel_count(int count);
    void set_channel(int index, const Channel& channel);
    /// Each of these six sets a channel's colour or its alpha, and leaves the other alone.
    void set_color_control(int channel, const LightControl& control);
    void set_alpha_control(int channel, const LightControl& control);
    void set_material_color(int channel, Rgb8 color);
    void set_material_alpha(int channel, std::uint8_t alpha);
    void set_ambient_color(int channel, Rgb8 color);
    void set_ambient_alpha(int channel, std::uint8_t alpha);

    /// Sets the first texgens, and their count.
    void set_texgens(std::span<const TexGen> texgens);
    void set_texgens(std::initializer_list<TexGen> texgens) { set_texgens(std::span(texgens)); }
    /// Leaves the count alone.
    void set_texgen(int index, const TexGen& texgen);
    void set_dual_transform(bool on);

    // Rasterizer.

    void set(const RasterMode& mode);
    /// Leaves the rest of the RasterMode alone.
    void set(Cull cull);
    void set(const Scissor& scissor);
    void set(const LinesAndPoints& sizes);

    // Texture environment.

    /// A default Texture empties the unit.
    void set_texture(int unit, const Texture& texture, const Sampler& sampler = {});
    void set(const Tev& tev);
    /// Sets the first stages, and their count.
    void set_tev(std::span<const TevStage> stages);
    void set_tev(std::initializer_list<TevStage> stages) { set_tev(std::span(stages)); }
    /// Leaves the count alone.
    void set_tev_stage(int index, const TevStage& stage);
    void set_swap_table(int index, const SwapTable& table);
    /// Sets the first indirect stages, and their count.
    void set_indirect_stages(std::span<const IndirectStage> stages);
    void set_indirect_stages(std::initializer_list<IndirectStage> stages) {
        set_indirect_stages(std::span(stages));
    }

    void set(const TevConstants& constants);
    void set_tev_color(TevRegister target, Rgba8 color);
    void set_tev_signed_color(TevRegister target, const TevColor& color);
    void set_konst(int index, Rgba8 color);
    void set_indirect_matrix(int index, const IndirectMatrix& matrix);

    void set(const ZTexture& z_texture);
    /// `a` and `c` are rounded as the hardware holds them.
    void set(const Fog& fog);

    // Pixel engine.

    void set(const AlphaTest& test);
    void set(const ZMode& mode);
    void set(const BlendMode& mode);
    void set(const WriteMode& mode);
    void set(EfbFormat format);

    // Drawing. The parts of the state must agree with each other and with the vertices only at a draw, so
    // they can be set in any order. No float in a vertex is an error.

    void draw(Primitive primitive, const Vertices& vertices, const Indices& indices = {});
    void draw_arrays(Primitive primitive, const VertexArrays& arrays);

    /// Starts a draw of vertices given one by one. Until end(), only the calls below are allowed. A call
    /// out of order throws Error and drops the draw.
    void begin(Primitive primitive);
    /// Starts a vertex. The calls after it give its other attributes: all that the draw needs for the first
    /// vertex, and for a later one those that differ from the vertex before.
    Context& position(Vec3 position);
    Context& normal(Vec3 normal);
    Context& tangents(Vec3 tangent, Vec3 binormal);
    Context& color(Rgba8 color, int channel = 0);
    Context& texcoord(Vec2 coordinate, int index = 0);
    Context& position_matrix(MatrixSlot slot);
    Context& texture_matrix(MatrixSlot slot, int texgen = 0);
    void end();

    /// Sets every plane of the EFB, or of an area of it, whatever the scissor and the write masks say.
    void clear(const Clear& values = {});
    void clear(const Clear& values, const Rect& area);
    /// `target` can be sampled by the very next draw. If it is a handle to none, it gets a new texture.
    void copy_to_texture(Texture& target, const TextureCopy& copy = {});
    /// Names later draws and clears in pixel_history(), those of a CommandProcessor too. It starts as 0, and
    /// is neither part of the State nor recorded.
    void set_draw_id(std::uint32_t id);

    // Display lists.

    /// Until end_list(), the calls above are checked and kept in place of being done, and state() stays as
    /// it is. Of the calls below, only call() is allowed.
    void begin_list();
    [[nodiscard]] DisplayList end_list();
    /// What the list sets stays set. If one of its draws throws Error, the state is put back.
    void call(const DisplayList& list);

    // Results. Each first finishes the drawing that it depends on.

    /// Ends a frame. Writes the source to the top left of `target`, which must be at least as large.
    void copy_to_display(const PixelBuffer& target, const DisplayCopy& copy = {});
    [[nodiscard]] Image<Rgba8> copy_to_display(const DisplayCopy& copy = {});
    /// Channels of fewer than 8 bits are widened, and depth has 24.
    [[nodiscard]] Rgba8 peek_color(Point pixel);
    [[nodiscard]] std::uint32_t peek_depth(Point pixel);
    /// The same for the whole EFB.
    [[nodiscard]] Image<Rgba8> read_colors();
    [[nodiscard]] Image<std::uint32_t> read_depths();
    /// The depths of an area within the EFB, in parallel and with no image in between.
    void read_depths(const Rect& area, DepthSink& sink);
    /// Only finishes pending drawing.
    void flush();

    /// Empties the history, and from now on notes what touches this pixel of the EFB. With nullopt it
    /// stops. Watching changes no pixel.
    void watch_pixel(std::optional<Point> pixel);
    /// An event for each triangle, line, point and clear that has covered the pixel since, in order, whether
    /// or not it shows. Colours and depths are as the peeks give them.
    [[nodiscard]] std::vector<PixelEvent> pixel_history();

    /// Applies to the draws from now on, which it counts from 0 again.
    void inspect(const Inspection& inspection);
    /// The draws since inspect(), those left out included.
    [[nodiscard]] std::size_t draw_count() const;

    /// Starts recording what is drawn, as a log that Dolphin plays. Throws Error if the EFB is larger than
    /// the console's, 640x528.
    void start_recording();
    /// Ends the recording and hands over its frames (include fifo_log.hpp). Each display copy ended one. If
    /// anything was past the console's limits, it was drawn all the same, and this throws an Error that names
    /// it.
    [[nodiscard]] FifoLog stop_recording();

private:
    friend class DisplayList;
    friend class ScopedState;
    friend Machine& machine_of(Context& context);

    class Front;
    std::unique_ptr<Front> front_;
};

/// Puts a context's state back as it was when this was made. It cannot be made inside a display list.
class ScopedState {
public:
    explicit ScopedState(Context& context);
    ScopedState(const ScopedState&) = delete;
    ScopedState& operator=(const ScopedState&) = delete;
    ~ScopedState();

private:
    Context& context_;
    State saved_;
};

}  // namespace rr::gx
