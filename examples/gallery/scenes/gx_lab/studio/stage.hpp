#pragma once

// Where one specimen is drawn. Its porthole has a radius of 1, at the origin.

#include <glm/mat4x4.hpp>

#include <retroraster/gx/context.hpp>

#include "frame/settings.hpp"
#include "scenes/gx_lab/studio/mesh.hpp"

namespace gallery::lab {

using glm::mat4;
using Color = gx::ColorInput;
using Alpha = gx::AlphaInput;

mat4 moved(vec3 offset);
mat4 scaled(vec3 factors);
/// Anticlockwise about a unit vector.
mat4 turned(vec3 axis, float turns);
gx::Matrix3x4 to_gx(const mat4& matrix);

inline constexpr vec3 rightwards{1, 0, 0};
inline constexpr vec3 outwards{0, 0, 1};

inline constexpr gx::BlendMode translucent{.op = gx::BlendOp::blend};
inline constexpr gx::BlendMode additive{.op = gx::BlendOp::blend, .destination = gx::BlendFactor::one};
inline constexpr gx::AlphaTest cut_out{.first = gx::Compare::greater_equal, .first_reference = 128};
inline constexpr gx::Sampler tiling{.wrap_s = gx::Wrap::repeat, .wrap_t = gx::Wrap::repeat};
/// The vertex colour, wherever texture 0 is opaque.
inline constexpr gx::TevStage stencil{.alpha = {.b = Alpha::texture, .c = Alpha::raster}, .texture = 0};

/// What the specimens of one frame share.
struct Moment {
    float time;
    const Settings& settings;
    vec2 turn;  ///< How far the user has turned them, in turns about y and x.
};

/// Where a stage is in the EFB, in pixels.
struct Porthole {
    vec2 center;
    float radius;
    rr::Rect scissor;
};

class Stage : public Moment {
public:
    static constexpr float eye_distance = 4;

    /// Puts `context` in its first state, but for a perspective that looks through `where`.
    Stage(gx::Context& context, const Moment& moment, const Porthole& where);

    /// Drops the perspective. `depth` is the length of the view, whose middle is the origin.
    void flatten(float depth);
    /// Looks down by `tilt` and round by `spin`, in turns, and as much more as the user asks.
    void orbit(float tilt, float spin = 0);
    /// Looks straight on, as at first.
    void face();
    [[nodiscard]] const mat4& view() const { return view_; }
    [[nodiscard]] gx::Vec3 to_eye(vec3 point) const { return to_gx(vec3(view_ * vec4(point, 1))); }

    /// For the draws that follow, or for their vertices that name `slot`.
    void place(const mat4& model, gx::MatrixSlot slot = gx::position_slot(0));
    /// Lights the vertex colours with channel 0, from the first lights.
    void light(vec3 ambient, std::initializer_list<gx::Light> lights);
    /// Lights white with channel 1, from the last light.
    void light_second_channel(vec3 ambient, const gx::Light& light, gx::Attenuation attenuation);

    void draw(const Mesh& mesh);
    /// A rectangle that faces +z, with the whole texture on it.
    void card(vec3 center, vec2 half_size, rr::Rgba8 color = {255, 255, 255});
    /// Draws only between these values of x.
    void confine(float left, float right);

    gx::Context& gpu;
    const Porthole porthole;

private:
    /// `gain` is how much smaller a thing at the origin is drawn for its distance.
    void project(gx::Projection projection, float gain);

    mat4 view_{1};
};

}  // namespace gallery::lab
