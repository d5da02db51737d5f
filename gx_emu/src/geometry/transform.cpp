// The transform unit: position, lighting and texture coordinates, one vertex to a lane.

#include "geometry/geometry_kernels.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "geometry/transform.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include <retroraster/simd/dispatch.hpp>

#include "geometry/lighting-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace rr::gx::HWY_NAMESPACE {
namespace {

/// x, y, z and w.
using ClipPosition = std::array<Floats, 4>;

HWY_INLINE ClipPosition project(const Projection& projection, const Vectors& eye) {
    const bool perspective = projection.type == Projection::Type::perspective;
    const Floats shift_factor = perspective ? eye.z : floats(1);
    return {floats(projection.scale.x) * eye.x + floats(projection.shift.x) * shift_factor,
            floats(projection.scale.y) * eye.y + floats(projection.shift.y) * shift_factor,
            floats(projection.scale.z) * eye.z + floats(projection.shift.z),
            perspective ? hn::Neg(eye.z) : floats(1)};
}

HWY_INLINE Ints outcodes(const View& view, const ClipPosition& clip) {
    const auto& [x, y, z, w] = clip;
    // Measured: a vertex that is beyond the near plane by a rounding error is not clipped.
    const Floats tolerance = hn::Abs(w) * floats(0x1p-22F);
    const std::array<hn::Mask<FloatTag>, 11> beyond{
        x<hn::Neg(w), x> w,
        y<hn::Neg(w), y>
            w,
        z + w<hn::Neg(tolerance), z> tolerance,
        x<floats(view.band_low.x) * w, x> floats(view.band_high.x) * w,
        y<floats(view.band_low.y) * w, y> floats(view.band_high.y) * w,
        hn::Not(hn::Abs(x) + hn::Abs(y) + hn::Abs(z) + hn::Abs(w) < floats(0x1p120F))};
    Ints code = ints(0);
    for (std::size_t plane = 0; plane < beyond.size(); ++plane) {
        code |= hn::IfThenElseZero(hn::RebindMask(di, beyond[plane]), ints(1 << plane));
    }
    return code;
}

/// One vector of a draw's vertices on its way through.
class VertexLanes {
public:
    HWY_INLINE VertexLanes(const Draw& draw, int first, float* out)
        : state_(draw.state),
          transform_(*draw.state.transform),
          input_(*draw.input),
          out_(out + std::ptrdiff_t{first} * transform_.vertex_floats),
          first_(first) {}

    HWY_INLINE void run() {
        const MatrixMemory* memory = state_.matrices;
        const Matrices<4> position_matrix(transform_.position_matrix,
                                          memory == nullptr ? nullptr : &memory->rows,
                                          input_.position_matrices);
        surface_.position = position_matrix.times(load_vectors(input_.positions, first_), first_);
        surface_.normal = transform_.inputs.normals ? normalized(turn(input_.normals)) : vectors({});

        for (int channel = 0; channel < max_channels; ++channel) {
            const bool wanted = ((transform_.lit_channels >> channel) & 1) != 0;
            colors_[channel] = wanted ? light_channel(state_.view->channels[channel], *state_.lights,
                                                      surface_, vertex_color(channel))
                                      : ints(0);
        }
        store_position();
        store_coordinates();
    }

private:
    HWY_INLINE void store(int at, Floats a, Floats b, Floats c, Floats d) const {
        ops::store_records(df, a, b, c, d,
                           [first = out_ + at, stride = static_cast<std::size_t>(transform_.vertex_floats)](
                               std::size_t lane) HWY_ATTR { return first + lane * stride; });
    }

    /// Directions in eye space, not normalised.
    [[nodiscard]] HWY_INLINE Vectors turn(const Vec3* directions) const {
        const MatrixMemory* memory = state_.matrices;
        return Matrices<3>(transform_.normal_matrix, memory == nullptr ? nullptr : &memory->normal_rows,
                           input_.position_matrices)
            .times(load_vectors(directions, first_), first_);
    }

    [[nodiscard]] HWY_INLINE Ints vertex_color(int channel) const {
        const Rgba8* colors = input_.colors[channel];
        return colors == nullptr
                   ? ints(-1)
                   : hn::BitCast(di, hn::LoadU(hn::Repartition<std::uint8_t, IntTag>(), &colors[first_].r));
    }

    HWY_INLINE void store_position() const {
        const View& view = *state_.view;
        const ClipPosition clip = project(view.projection, surface_.position);
        const Floats inverse_w = floats(1) / clip[3];
        const Vectors scale = vectors(view.viewport.scale);
        const Vectors centre = vectors(view.viewport.centre);
        store(vertex_at::screen, clip[0] * inverse_w * scale.x + centre.x,
              clip[1] * inverse_w * scale.y + centre.y, clip[2] * inverse_w * scale.z + centre.z,
              hn::BitCast(df, outcodes(view, clip)));
        store(vertex_at::words, hn::BitCast(df, colors_[0]), hn::BitCast(df, colors_[1]), inverse_w,
              floats(0));
        store(vertex_at::clip, clip[0], clip[1], clip[2], clip[3]);
    }

    [[nodiscard]] HWY_INLINE Vectors texgen_source(const TexGen& texgen) const {
        Vectors source{floats(0), floats(0), floats(1)};
        if (texgen.source < TexGenSource::texcoord0) {
            const std::array<const Vec3*, 5> rows{input_.positions, input_.normals, nullptr, input_.tangents,
                                                  input_.binormals};
            source = load_vectors(rows[static_cast<std::size_t>(texgen.source)], first_);
        } else if (const Vec2* texcoords =
                       input_.texcoords[static_cast<std::size_t>(texgen.source) -
                                        static_cast<std::size_t>(TexGenSource::texcoord0)]) {
            hn::LoadInterleaved2(df, &texcoords[first_].x, source.x, source.y);
        }
        // Measured through a game that relies on it: NaN counts as 1.
        const auto number = [](Floats value)
                                HWY_ATTR { return hn::IfThenElse(hn::IsNaN(value), floats(1), value); };
        return {number(source.x), number(source.y), texgen.ignore_z ? floats(1) : number(source.z)};
    }

    [[nodiscard]] HWY_INLINE Vectors from_matrix(const Coordinate& coordinate) const {
        const MatrixMemory* memory = state_.matrices;
        const Matrices<4> matrix(coordinate.matrix, memory == nullptr ? nullptr : &memory->rows,
                                 input_.texture_matrices[coordinate.index]);
        const Vectors source = texgen_source(coordinate.texgen);
        Vectors result{matrix.row_times(0, source, first_), matrix.row_times(1, source, first_),
                       coordinate.texgen.type == TexGenType::matrix3x4 ? matrix.row_times(2, source, first_)
                                                                       : floats(1)};
        if (coordinate.texgen.normalize) {
            result = normalized(result);
        }
        if (coordinate.has_post_matrix) {
            result = Matrices<4>(coordinate.post_matrix).times(result, first_);
        }
        if (!coordinate.projective) {
            return result;
        }
        // Measured: where q is 0, the coordinates are halved and clamped instead of divided.
        const auto no_q = result.z == floats(0);
        const auto instead = [no_q](Floats value) HWY_ATTR {
            return hn::IfThenElse(no_q, at_most(at_least(value * floats(0.5F), -1), 1), value);
        };
        return {instead(result.x), instead(result.y), hn::IfThenElse(no_q, floats(1), result.z)};
    }

    [[nodiscard]] HWY_INLINE Vectors from_emboss(const Coordinate& coordinate) const {
        const TexGen& texgen = coordinate.texgen;
        const Vectors base = texgen.emboss_coordinate < coordinate.index
                                 ? coordinates_[texgen.emboss_coordinate]
                                 : Vectors{floats(0), floats(0), floats(1)};
        const Vectors to_light =
            normalized(vectors((*state_.lights)[texgen.emboss_light].position) - surface_.position);
        return {base.x + dot(to_light, turn(input_.tangents)), base.y + dot(to_light, turn(input_.binormals)),
                base.z};
    }

    [[nodiscard]] HWY_INLINE Vectors generate(const Coordinate& coordinate) const {
        const TexGenType type = coordinate.texgen.type;
        if (type == TexGenType::color0 || type == TexGenType::color1) {
            const Ints color = colors_[type == TexGenType::color0 ? 0 : 1];
            return {hn::ConvertTo(df, byte_of(color, 0)) / floats(255),
                    hn::ConvertTo(df, byte_of(color, 1)) / floats(255), floats(1)};
        }
        return type == TexGenType::emboss ? from_emboss(coordinate) : from_matrix(coordinate);
    }

    HWY_INLINE void store_coordinates() {
        int at = vertex_at::coordinates;
        for (const Coordinate& coordinate : transform_.coordinates) {
            const Vectors stq = coordinates_[coordinate.index] = generate(coordinate);
            if (coordinate.interpolated) {
                store(at, stq.x * floats(coordinate.scale.x), stq.y * floats(coordinate.scale.y), stq.z,
                      floats(0));
                at += 4;
            }
        }
    }

    const DrawState& state_;
    const Transform& transform_;
    const VertexInput& input_;
    float* out_;
    int first_;
    Surface surface_;
    std::array<Ints, max_channels> colors_;
    std::array<Vectors, max_texgens> coordinates_;
};

HWY_FLATTEN void transform_vertices(const Draw& draw, float* out) {
    for (int first = 0; first < draw.input->count; first += lanes) {
        VertexLanes(draw, first, out).run();
    }
}

}  // namespace
}  // namespace rr::gx::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace rr::gx {

VertexKernel vertex_kernel_for(Isa isa) {
    return RR_KERNEL_FOR(isa, transform_vertices);
}

}  // namespace rr::gx
#endif
