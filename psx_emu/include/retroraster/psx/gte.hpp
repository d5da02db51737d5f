#pragma once

// The PlayStation's Geometry Transformation Engine. There are three ways in, to the same registers and bits:
//   write(), read() and execute() are the coprocessor as an emulator sees it;
//   typed calls load a command's inputs, run it and return its result;
//   array calls run one command over many vertices with SIMD, and change no register.

#include <array>
#include <cstdint>
#include <span>

#include <retroraster/core/color.hpp>
#include <retroraster/core/fixed.hpp>
#include <retroraster/core/geometry.hpp>
#include <retroraster/core/isa.hpp>
#include <retroraster/psx/gte_math.hpp>
#include <retroraster/psx/gte_registers.hpp>

namespace rr::psx {

namespace gte {
struct ArrayKernels;
}

/// A vertex after RTPS.
struct Projected {
    Point position{};         ///< SXY: from -1024 to 1023.
    std::uint16_t depth = 0;  ///< SZ: view-space z.
    Fixed12 depth_cue{};      ///< IR0: from 0 (no fog) to 1 (the far colour).
    GteFlags flags{};

    constexpr bool operator==(const Projected&) const = default;
};

/// Three vertices after RTPT, which works out one depth-cue factor, the last vertex's, and one set of flags.
struct ProjectedTriangle {
    std::array<Point, 3> positions{};
    std::array<std::uint16_t, 3> depths{};
    Fixed12 depth_cue{};
    GteFlags flags{};

    constexpr bool operator==(const ProjectedTriangle&) const = default;
};

/// A vertex's depth-cue factor is `offset + scale * projection distance / z`, clamped to 0 to 1.
struct DepthCue {
    Fixed<8, std::int16_t> scale{};  ///< DQA
    Fixed<24> offset{};              ///< DQB

    /// Fog that is absent up to `near_z` and complete from `far_z`. Throws Error unless
    /// 0 < near_z < far_z <= 65535 and the registers can hold so steep a ramp.
    static DepthCue between(int near_z, int far_z, int projection_distance);

    constexpr bool operator==(const DepthCue&) const = default;
};

/// A command's `sf` and `lm` bits.
struct GteMode {
    bool shift = true;           ///< Drop 12 fraction bits from the result.
    bool clamp_at_zero = false;  ///< Saturate IR at 0, not at -32768.
};

/// Which of the GTE's matrices and vectors MVMVA uses.
enum class GteMatrix : std::uint8_t { rotation = 0, light = 1, color = 2 };
enum class GteOffset : std::uint8_t { translation = 0, background_color = 1, none = 3 };

/// A value: copy it to save its state. Every register starts at 0. Several threads may make const calls at
/// once.
class Gte {
public:
    Gte();
    /// Array calls will use `isa`. Throws Error if this machine lacks it.
    explicit Gte(Isa isa);

    // The coprocessor.

    /// MTC2 for an `index` of 0 to 31 and CTC2 for 32 to 63, with their side effects. Throws Error on any
    /// other.
    void write(int index, std::uint32_t value);
    /// MFC2 or CFC2, indexed as write() is.
    [[nodiscard]] std::uint32_t read(int index) const;
    /// Runs a COP2 command word. A command number that is not among the 22 only clears FLAG.
    void execute(std::uint32_t word);

    /// FLAG, as the last command left it.
    [[nodiscard]] GteFlags flags() const;
    /// Whether all 64 registers are equal.
    bool operator==(const Gte& other) const { return registers_ == other.registers_; }

    // Settings.

    /// RT and TR: view-space position = rotation * vertex + translation.
    void set_rotation(const Matrix& rotation);
    void set_translation(LongVector translation);
    void set_transform(const Transform& transform);
    [[nodiscard]] Transform transform() const;
    /// OFX and OFY: where the view axis meets the screen.
    void set_screen_offset(Point center);
    void set_screen_offset(Fixed<16> x, Fixed<16> y);
    /// H: the z at which one unit is one pixel. Throws Error outside 0 to 65535.
    void set_projection_distance(int distance);
    /// LLM: each row is the direction towards one light, in the space of the normals.
    void set_light_matrix(const Matrix& directions);
    /// LCM: each column is one light's red, green and blue.
    void set_color_matrix(const Matrix& colors);
    /// BK: the ambient light, where 256 would be 1.
    void set_background_color(Rgb8 color);
    /// FC: the colour of the fog.
    void set_far_color(Rgb8 color);
    /// DQA and DQB.
    void set_depth_cue(DepthCue cue);
    /// ZSF3 and ZSF4: what average_z() multiplies the sum of three or of four depths by.
    void set_z_scale(Fixed12 triangle, Fixed12 quad);
    /// Chooses ZSF3 and ZSF4 so that average_z() spreads depths from 0 to `far_z` over at most `slots`
    /// values. Throws Error if the registers cannot hold the ratio.
    void set_z_range(int far_z, int slots);

    // Geometry.

    /// RTPS.
    Projected project(ShortVector vertex);
    /// RTPT.
    ProjectedTriangle project(ShortVector a, ShortVector b, ShortVector c);
    /// NCLIP: twice the triangle's area, positive if it runs clockwise on the screen. Without arguments, of
    /// the last three vertices projected.
    std::int32_t normal_clip();
    std::int32_t normal_clip(Point a, Point b, Point c);
    /// AVSZ3 and AVSZ4: a slot of the ordering table, from the last three or four vertices projected.
    std::uint16_t average_z3();
    std::uint16_t average_z4();
    /// The same from given depths.
    std::uint16_t average_z(std::uint16_t a, std::uint16_t b, std::uint16_t c);
    std::uint16_t average_z(std::uint16_t a, std::uint16_t b, std::uint16_t c, std::uint16_t d);

    // Colour. Lighting clamps at zero, as games ask it to.

    /// NCS and NCT: background + colour matrix * (light matrix * normal).
    Rgb8 light(Normal normal);
    std::array<Rgb8, 3> light(Normal a, Normal b, Normal c);
    /// NCCS and NCCT: that light on a surface of `color`.
    Rgb8 light(Normal normal, Rgb8 color);
    std::array<Rgb8, 3> light(Normal a, Normal b, Normal c, Rgb8 color);
    /// NCDS and NCDT: the lit surface, moved towards the far colour by `cue`.
    Rgb8 light(Normal normal, Rgb8 color, Fixed12 cue);
    std::array<Rgb8, 3> light(Normal a, Normal b, Normal c, Rgb8 color, Fixed12 cue);
    /// CC and CDP: as NCCS and NCDS, given how strongly each of the three lights falls on the surface.
    Rgb8 shade(Vector3<Fixed12> strengths, Rgb8 color);
    Rgb8 shade(Vector3<Fixed12> strengths, Rgb8 color, Fixed12 cue);
    /// DPCS and DPCT: colours moved towards the far colour by `cue`.
    Rgb8 depth_cue(Rgb8 color, Fixed12 cue);
    std::array<Rgb8, 3> depth_cue(Rgb8 a, Rgb8 b, Rgb8 c, Fixed12 cue);
    /// DCPL: the same for `color` under the red, green and blue of `light`.
    Rgb8 depth_cue(Vector3<Fixed12> light, Rgb8 color, Fixed12 cue);

    // Arithmetic. Each returns MAC1 to MAC3, which do not saturate.

    /// MVMVA: matrix * vector + offset.
    LongVector multiply(GteMatrix matrix, ShortVector vector, GteOffset offset = GteOffset::none,
                        GteMode mode = {});
    /// SQR: each element squared.
    LongVector square(ShortVector vector, GteMode mode = {});
    /// OP: the cross product. `a` passes through the diagonal of the rotation matrix, which is then restored.
    LongVector cross(ShortVector a, ShortVector b, GteMode mode = {});
    /// INTPL: `vector` moved towards FC by `factor`.
    LongVector interpolate(ShortVector vector, Fixed12 factor, GteMode mode = {});
    /// GPF: vector * factor.
    LongVector scale(ShortVector vector, Fixed12 factor, GteMode mode = {});
    /// GPL: base + vector * factor.
    LongVector scale_add(LongVector base, ShortVector vector, Fixed12 factor, GteMode mode = {});

    // Arrays. Element i of `out` is what the typed call of the same name returns for element i of the inputs.
    // All must be of one length, else Error is thrown. `out` may be `colors` itself.

    /// RTPS.
    void project(std::span<const ShortVector> vertices, std::span<Projected> out) const;
    /// NCS.
    void light(std::span<const Normal> normals, std::span<Rgb8> out) const;
    /// NCCS.
    void light(std::span<const Normal> normals, std::span<const Rgb8> colors, std::span<Rgb8> out) const;
    /// NCDS, with factors of your own or straight from project().
    void light(std::span<const Normal> normals, std::span<const Rgb8> colors, std::span<const Fixed12> cues,
               std::span<Rgb8> out) const;
    void light(std::span<const Normal> normals, std::span<const Rgb8> colors, std::span<const Projected> cues,
               std::span<Rgb8> out) const;
    /// DPCS, likewise.
    void depth_cue(std::span<const Rgb8> colors, std::span<const Fixed12> cues, std::span<Rgb8> out) const;
    void depth_cue(std::span<const Rgb8> colors, std::span<const Projected> cues, std::span<Rgb8> out) const;

private:
    gte::Registers registers_{};
    const gte::ArrayKernels* kernels_;
};

}  // namespace rr::psx
