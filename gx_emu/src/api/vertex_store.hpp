#pragma once

#include <array>
#include <vector>

#include <retroraster/gx/vertex_arrays.hpp>

#include "api/check.hpp"

namespace rr::gx {

/// Calls `visit(path, attributes...)` for each attribute, with that member of each of `sets`, which are
/// Vertices or laid out alike.
void for_each_attribute(auto&& visit, auto&... sets) {
    visit(Path("positions"), sets.positions...);
    visit(Path("normals"), sets.normals...);
    visit(Path("tangents"), sets.tangents...);
    visit(Path("binormals"), sets.binormals...);
    visit(Path("position_matrices"), sets.position_matrices...);
    for (std::size_t channel = 0; channel < max_channels; ++channel) {
        visit(Path("colors")[channel], sets.colors[channel]...);
    }
    for (std::size_t index = 0; index < max_texgens; ++index) {
        visit(Path("texcoords")[index], sets.texcoords[index]...);
        visit(Path("texture_matrices")[index], sets.texture_matrices[index]...);
    }
}

/// Vertices that own their values. An attribute that is not given is empty. Filling it again reuses its
/// memory.
struct VertexStore {
    std::vector<Vec3> positions;
    std::vector<Vec3> normals;
    std::vector<Vec3> tangents;
    std::vector<Vec3> binormals;
    std::array<std::vector<Rgba8>, max_channels> colors;
    std::array<std::vector<Vec2>, max_texgens> texcoords;
    std::vector<MatrixSlot> position_matrices;
    std::array<std::vector<MatrixSlot>, max_texgens> texture_matrices;

    void clear();
    /// Each attribute that is given must cover the positions.
    void assign(const Vertices& vertices);
    /// Looks up and converts each vertex's values. Throws Error if an array or an index is wrong.
    void assign(const VertexArrays& arrays);
    /// Repeats each attribute's last value as far as the positions go.
    void fill_up();

    [[nodiscard]] Vertices view() const;
};

}  // namespace rr::gx
