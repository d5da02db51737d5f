// The XF registers and memory.

#include "registers/fields.hpp"

namespace rr::gx {
namespace {

constexpr int words_per_light = 16;

constexpr void link_float(auto& word, auto& value) {
    link(word, whole_word, value, Float{});
}

constexpr void link_color(auto& word, auto& color) {
    link(word, {24, 8}, color.r);
    link(word, {16, 8}, color.g);
    link(word, {8, 8}, color.b);
    link(word, {0, 8}, color.a);
}

constexpr auto& component(auto& vector, int axis) {
    constexpr std::array members{&Vec3::x, &Vec3::y, &Vec3::z};
    return vector.*members[axis];
}

constexpr auto matrix = [](auto& registers, auto& state, int n) {
    link_float(registers.xf[xf::matrices + n], state.matrices.rows[n / 4][n % 4]);
};

constexpr auto normal_matrix = [](auto& registers, auto& state, int n) {
    link_float(registers.xf[xf::normal_matrices + n], state.matrices.normal_rows[n / 3][n % 3]);
};

constexpr auto post_matrix = [](auto& registers, auto& state, int n) {
    link_float(registers.xf[xf::post_matrices + n], state.matrices.post_rows[n / 4][n % 4]);
};

/// Three unused words, the colour, and four vectors.
constexpr auto light = [](auto& registers, auto& state, int n) {
    constexpr std::array vectors{&Light::angle_falloff, &Light::distance_falloff, &Light::position,
                                 &Light::direction};
    auto& word = registers.xf[xf::lights + n];
    auto& target = state.lights[n / words_per_light];
    const int place = n % words_per_light - 4;
    if (place >= 0) {
        link_float(word, component(target.*vectors[place / 3], place % 3));
    } else if (place == -1) {
        link_color(word, target.color);
    }
};

constexpr auto clipping = [](auto& registers, auto& state, int) {
    link(registers.xf[0x1005], {0}, state.raster.clip_depth, table(true, false));
};

constexpr auto ambient = [](auto& registers, auto& state, int n) {
    link_color(registers.xf[0x100A + n], state.channels[n].ambient);
};

constexpr auto material = [](auto& registers, auto& state, int n) {
    link_color(registers.xf[0x100C + n], state.channels[n].material);
};

/// Both channels' colours, then their alphas.
constexpr auto light_control = [](auto& registers, auto& state, int n) {
    using enum Attenuation;
    auto& word = registers.xf[0x100E + n];
    auto& control = n < 2 ? state.channels[n].color : state.channels[n - 2].alpha;
    link(word, {0}, control.material);
    link(word, {1}, control.lit);
    link(word, {2, 4, 11, 4}, control.lights);
    link(word, {6}, control.ambient);
    link(word, {7, 2}, control.diffuse, AtMost{Diffuse::clamped_cosine});
    link(word, {9, 2}, control.attenuation, table(none, specular, none, spot));
};

constexpr auto dual_transform = [](auto& registers, auto& state, int) {
    link(registers.xf[0x1012], {0}, state.dual_transform);
};

/// The position matrix and the texgens' matrices, five to a word.
template <int Word>
constexpr auto matrix_indices = [](auto& registers, auto& state, int) {
    auto& word = registers.xf[0x1018 + Word];
    constexpr int end = std::min(5 * Word + 5, 1 + max_texgens);
    for (int index = 5 * Word; index < end; ++index) {
        link(word, {6 * (index % 5), 6},
             index == 0 ? state.position_matrix : state.texgens[index - 1].matrix);
    }
    // The command processor has a copy, which games keep in step.
    assemble(registers.cp[cp::matrix_indices + 0x10 * Word], word);
};

constexpr auto viewport_scale = [](auto& registers, auto& state, int axis) {
    link_float(registers.xf[0x101A + axis], component(state.viewport.scale, axis));
};

constexpr auto viewport_centre = [](auto& registers, auto& state, int axis) {
    const float margin = axis < 2 ? screen_margin : 0;
    auto& centre = component(state.viewport.centre, axis);
    float held = centre + margin;
    link_float(registers.xf[0x101D + axis], held);
    assemble(centre, held - margin);
};

constexpr auto projection = [](auto& registers, auto& state, int n) {
    link_float(registers.xf[0x1020 + n],
               component(n % 2 == 0 ? state.projection.scale : state.projection.shift, n / 2));
};

constexpr auto projection_type = [](auto& registers, auto& state, int) {
    link(registers.xf[0x1026], {0}, state.projection.type);
};

/// The source row that holds the lit colours. It and the reserved rows give a matrix the position (guessed).
constexpr auto colors_row = TexGenSource{2};

constexpr auto texgen = [](auto& registers, auto& state, int n) {
    using enum TexGenType;
    auto& word = registers.xf[0x1040 + n];
    auto& target = state.texgens[n];
    link(word, {1, 1, 4, 2}, target.type,
         table(matrix2x4, matrix3x4, emboss, emboss, color0, color0, color1, color1));
    link(word, {2}, target.ignore_z, table(true, false));
    TexGenSource row = target.type >= color0 ? colors_row : target.source;
    link(word, {7, 5}, row);
    assemble(target.source,
             row == colors_row || row > TexGenSource::texcoord7 ? TexGenSource::position : row);
    link(word, {12, 3}, target.emboss_coordinate);
    link(word, {15, 3}, target.emboss_light);
};

constexpr auto post_transform = [](auto& registers, auto& state, int n) {
    link(registers.xf[0x1050 + n], {0, 6}, state.texgens[n].post_matrix);
    link(registers.xf[0x1050 + n], {8}, state.texgens[n].normalize);
};

constexpr auto transform_unit_table = std::to_array<RegisterRun>({
    {xf::matrices, 64 * 4, Change::matrices, matrix},
    {xf::normal_matrices, 32 * 3, Change::matrices, normal_matrix},
    {xf::post_matrices, 64 * 4, Change::matrices, post_matrix},
    {xf::lights, xf::memory_end - xf::lights, Change::lights, light},
    {0x1005, 1, Change::geometry, clipping},
    {0x1009, 1, Change::program, link_counts},
    {0x100A, 2, Change::geometry, ambient},
    {0x100C, 2, Change::geometry, material},
    {0x100E, 4, Change::geometry, light_control},
    {0x1012, 1, Change::program, dual_transform},
    {0x1018, 1, Change::matrices | Change::program, matrix_indices<0>, {Bits{0, 6}.mask(), Change::matrices}},
    {0x1019, 1, Change::program, matrix_indices<1>},
    {0x101A, 3, Change::geometry, viewport_scale},
    {0x101D, 3, Change::geometry, viewport_centre},
    {0x1020, 6, Change::geometry, projection},
    {0x1026, 1, Change::geometry, projection_type},
    {0x103F, 1, Change::program, link_counts},
    {0x1040, max_texgens, Change::program, texgen},
    {0x1050, max_texgens, Change::program, post_transform},
});

}  // namespace

std::span<const RegisterRun> transform_registers() {
    return transform_unit_table;
}

}  // namespace rr::gx
