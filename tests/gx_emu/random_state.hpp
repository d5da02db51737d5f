#pragma once

// Seeded values for each part of the state, over the whole of their ranges.

#include <vector>

#include <retroraster/gx/context.hpp>

#include "support/random.hpp"

namespace rr::test {

/// Any enumerator up to `last`, of an enumeration without gaps.
template <typename Enum>
Enum any_up_to(Random& random, Enum last) {
    return static_cast<Enum>(random.between(0, static_cast<int>(last)));
}

template <typename T>
T one_of(Random& random, std::initializer_list<T> choices) {
    return std::data(choices)[random.between(0, static_cast<int>(choices.size()) - 1)];
}

inline std::uint8_t index_below(Random& random, int count) {
    return static_cast<std::uint8_t>(random.between(0, count - 1));
}

float any_float(Random& random, float least, float most);
/// Each coordinate is from -`reach` to `reach`.
gx::Vec3 any_vector(Random& random, float reach = 1);
Rgba8 any_color(Random& random);

/// Of any format and palette, with sides that are powers of two up to 32.
gx::Texture any_texture(Random& random, bool mipmaps);
gx::CopyFormat any_copy_format(Random& random, bool or_intensity);
gx::Sampler any_sampler(Random& random);
/// It samples any of the first `textures` units with any of the first `texgens` coordinates, and uses both
/// channels.
gx::TevStage any_stage(Random& random, int textures, int texgens);
gx::IndirectLookup any_lookup(Random& random, int indirect_stages);
gx::SwapTable any_swap_table(Random& random);
gx::TevConstants any_constants(Random& random);
gx::AlphaTest any_alpha_test(Random& random);
gx::ZMode any_z_mode(Random& random);
gx::BlendMode any_blend(Random& random);
gx::WriteMode any_write(Random& random);

/// Every field is arbitrary, but the parts agree, it is within the console's limits, and it tends to show
/// the vertices of a RandomMesh on an EFB of this size.
gx::State any_state(Random& random, Size efb_size);

/// Vertices with every attribute, in and around the cube from -1 to 1.
class RandomMesh {
public:
    RandomMesh(Random& random, int count);

    /// Makes about one float in eight NaN, infinite, huge or tiny.
    void spoil(Random& random);
    [[nodiscard]] gx::Vertices vertices(bool with_matrices = false) const;

    struct Vertex {
        gx::Vec3 position;
        gx::Vec3 normal;
        gx::Vec3 tangent;
        gx::Vec3 binormal;
        Rgba8 color0;
        Rgba8 color1;
        gx::Vec2 texcoord0;
        gx::Vec2 texcoord1;
        gx::MatrixSlot position_matrix;
        gx::MatrixSlot texture_matrix;
    };
    std::vector<Vertex> all;
};

/// `draws` arbitrary draws in arbitrary states, with clears and copies to textures among them.
void draw_arbitrary_scene(gx::Context& context, Random& random, int draws);

}  // namespace rr::test
