#include <retroraster/gx/state.hpp>

#include <span>

#include "batch/texels.hpp"

namespace rr::gx {

MatrixMemory::MatrixMemory() {
    for (std::size_t row = 0; row < 63; ++row) {
        rows[row] = identity[row % 3];
    }
    for (std::size_t row = 0; row < 60; ++row) {
        post_rows[row] = identity[row % 3];
    }
    for (std::size_t row = 0; row < 30; ++row) {
        normal_rows[row][row % 3] = 1;
    }
    std::ranges::copy(identity, &post_rows[static_cast<std::size_t>(PostMatrixSlot::identity)]);
}

Size texcoord_scale(const State& state, int index) {
    if (const auto& scale = state.texgens[index].scale) {
        return *scale;
    }
    const Texture* texture = nullptr;
    for (const IndirectStage& stage : std::span(state.tev.indirect_stages).first(state.tev.indirect_count)) {
        if (stage.texcoord == index) {
            texture = &state.texture_units[stage.texture].texture;
        }
    }
    for (const TevStage& stage : std::span(state.tev.stages).first(state.tev.stage_count)) {
        if (stage.texcoord == index && stage.texture) {
            texture = &state.texture_units[*stage.texture].texture;
        }
    }
    return texture != nullptr && texture->texels() ? texture->texels()->size() : Size{1, 1};
}

}  // namespace rr::gx
