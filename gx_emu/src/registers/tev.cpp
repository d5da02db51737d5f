// The BP registers of the texture environment, with its indirect stages.

#include "registers/fields.hpp"

namespace rr::gx {
namespace {

/// Each column's word also has two bits of the exponent, and the sixth is ignored (Dolphin's choice).
constexpr auto indirect_matrix = [](auto& registers, auto& state, int n) {
    constexpr int exponent_bias = 17;
    auto& matrix = state.tev_constants.indirect_matrices[n / 3];
    const int column = n % 3;
    auto& word = registers.bp[0x06 + n];
    for (int row = 0; row < 2; ++row) {
        std::int16_t element = matrix.rows[row][column].raw();
        link(word, {11 * row, 11}, element, Signed11{});
        assemble(matrix.rows[row][column], IndirectMatrix::Element::from_raw(element));
    }
    const Bits share{2 * column, column == 2 ? 1 : 2};
    auto biased = static_cast<std::uint32_t>(matrix.exponent + exponent_bias);
    std::uint32_t part = share.get(biased);
    link(word, {22, share.width}, part);
    share.set(biased, part);
    assemble(matrix.exponent, static_cast<int>(biased) - exponent_bias);
};

constexpr auto indirect_lookup = [](auto& registers, auto& state, int n) {
    using enum IndirectMatrixKind;
    auto& word = registers.bp[0x10 + n];
    auto& lookup = state.tev.stages[n].indirect;
    link(word, {0, 2}, lookup.stage);
    link(word, {2, 2}, lookup.format);
    for (int axis = 0; axis < 3; ++axis) {
        link(word, {4 + axis}, lookup.bias[axis]);
    }
    link(word, {7, 2}, lookup.bump_alpha);

    // Matrices count from 1, and 0 is none.
    int number = lookup.kind == off ? 0 : lookup.matrix + 1;
    IndirectMatrixKind kind = lookup.kind == off ? constant : lookup.kind;
    link(word, {9, 2}, number);
    link(word, {11, 2}, kind, table(constant, scale_s, scale_t, off));
    assemble(lookup.kind, number == 0 ? off : kind);
    assemble(lookup.matrix, static_cast<std::uint8_t>(std::max(number - 1, 0)));

    link(word, {13, 3}, lookup.wrap_s, AtMost{IndirectWrap::zero});
    link(word, {16, 3}, lookup.wrap_t, AtMost{IndirectWrap::zero});
    link(word, {20}, lookup.add_previous);
};

constexpr auto indirect_shrinks = [](auto& registers, auto& state, int n) {
    for (int half = 0; half < 2; ++half) {
        auto& stage = state.tev.indirect_stages[2 * n + half];
        link(registers.bp[0x25 + n], {8 * half, 4}, stage.shrink_s, AtMost{8});
        link(registers.bp[0x25 + n], {8 * half + 4, 4}, stage.shrink_t, AtMost{8});
    }
};

constexpr auto indirect_orders = [](auto& registers, auto& state, int) {
    for (int index = 0; index < max_indirect_stages; ++index) {
        link(registers.bp[0x27], {6 * index, 3}, state.tev.indirect_stages[index].texture);
        link(registers.bp[0x27], {6 * index + 3, 3}, state.tev.indirect_stages[index].texcoord);
    }
};

constexpr auto orders = [](auto& registers, auto& state, int n) {
    auto& word = registers.bp[0x28 + n];
    for (int half = 0; half < 2; ++half) {
        auto& stage = state.tev.stages[2 * n + half];
        const int at = 12 * half;
        link_optional(word, {at + 6}, {at, 3}, stage.texture);
        link(word, {at + 3, 3}, stage.texcoord);
        link(word, {at + 7, 3}, stage.raster, Reserved<RasterInput>{2, 4, RasterInput::zero});
    }
};

/// The inputs d, c, b and a fill the bits below 16. A bias of 3 means a comparison, which the bits of the
/// scale and of subtraction then choose.
constexpr void link_combiner(auto& word, auto& combiner, int input_bits) {
    link(word, {16 - 4 * input_bits, input_bits}, combiner.d);
    link(word, {16 - 3 * input_bits, input_bits}, combiner.c);
    link(word, {16 - 2 * input_bits, input_bits}, combiner.b);
    link(word, {16 - input_bits, input_bits}, combiner.a);
    link(word, {19}, combiner.clamp);
    link(word, {22, 2}, combiner.output);

    constexpr auto comparison = TevBias{3};
    TevBias bias = combiner.op >= TevOp::r8_greater ? comparison : combiner.bias;
    link(word, {16, 2}, bias);
    if (bias == comparison) {
        link(word, {18, 1, 20, 2}, combiner.op, Linear{.base = static_cast<int>(TevOp::r8_greater)});
        assemble(combiner.bias, TevBias::zero);
        assemble(combiner.scale, TevScale::one);
    } else {
        link(word, {18}, combiner.op);
        link(word, {20, 2}, combiner.scale);
        assemble(combiner.bias, bias);
    }
}

/// A word for colour and one for alpha.
constexpr auto combiners = [](auto& registers, auto& state, int n) {
    auto& word = registers.bp[0xC0 + n];
    auto& stage = state.tev.stages[n / 2];
    if (n % 2 == 0) {
        link_combiner(word, stage.color, 4);
    } else {
        link(word, {0, 2}, stage.raster_swap);
        link(word, {2, 2}, stage.texture_swap);
        link_combiner(word, stage.alpha, 3);
    }
};

/// Red and alpha, then blue and green.
constexpr auto register_color = [](auto& registers, auto& state, int n) {
    auto& word = registers.bp[bp::tev_registers + n];
    auto& color = state.tev_constants.registers[n / 2];
    link(word, {0, 11}, color[n % 2 == 0 ? 0 : 2], Signed11{});
    link(word, {12, 11}, color[n % 2 == 0 ? 3 : 1], Signed11{});
};

constexpr auto konst_color = [](auto& registers, auto& state, int n) {
    auto& word = registers.bp[bp::konsts + n];
    auto& color = state.tev_constants.konsts[n / 2];
    link(word, {0, 8}, n % 2 == 0 ? color.r : color.b);
    link(word, {12, 8}, n % 2 == 0 ? color.a : color.g);
};

/// Half a swap table, and the konsts of two stages. The reserved ones are zero (measured).
constexpr auto selections = [](auto& registers, auto& state, int n) {
    auto& word = registers.bp[0xF6 + n];
    for (int half = 0; half < 2; ++half) {
        auto& stage = state.tev.stages[2 * n + half];
        link(word, {2 * half, 2}, state.tev.swap_tables[n / 2][2 * (n % 2) + half]);
        link(word, {4 + 10 * half, 5}, stage.color_konst, Reserved<Konst>{9, 11, Konst::zero});
        link(word, {9 + 10 * half, 5}, stage.alpha_konst, Reserved<Konst>{9, 15, Konst::zero});
    }
};

constexpr auto tev_table = std::to_array<RegisterRun>({
    {0x06, 3 * max_indirect_matrices, Change::constants, indirect_matrix},
    {0x10, max_tev_stages, Change::program, indirect_lookup},
    {0x25, 2, Change::program, indirect_shrinks},
    {0x27, 1, Change::program, indirect_orders},
    {0x28, max_tev_stages / 2, Change::program, orders},
    {0xC0, 2 * max_tev_stages, Change::program, combiners},
    {bp::tev_registers, 8, Change::constants, register_color},
    {bp::konsts, 8, Change::constants, konst_color},
    {0xF6, max_tev_stages / 2, Change::program, selections},
});

}  // namespace

std::span<const RegisterRun> tev_registers() {
    return tev_table;
}

}  // namespace rr::gx
