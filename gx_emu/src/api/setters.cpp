#include <bit>

#include "api/front.hpp"

namespace rr::gx {
namespace {

// What the hardware's registers can hold of a value. The state holds no more, so that a recording replays to
// the same bytes.

Viewport held(Viewport viewport) {
    constexpr float origin = 342;
    viewport.centre.x = viewport.centre.x + origin - origin;
    viewport.centre.y = viewport.centre.y + origin - origin;
    return viewport;
}

Fog held(Fog fog) {
    for (float* number : {&fog.a, &fog.c}) {
        *number = std::bit_cast<float>(std::bit_cast<std::uint32_t>(*number) & ~0xFFFU);
    }
    return fog;
}

// Places in a State.

auto member(auto whole, auto part) {
    return [=](auto& state) -> auto& { return std::invoke(whole, state).*part; };
}

/// Throws Error if the array has no such element.
auto element(const char* name, auto array, int index) {
    using Array = std::remove_cvref_t<std::invoke_result_t<decltype(array), State&>>;
    check(name, index, below(std::tuple_size_v<Array>));
    return [=](auto& state) -> auto& { return std::invoke(array, state)[index]; };
}

auto channel_at(int index) {
    return element("the channel's index", &State::channels, index);
}

auto tev_stages() {
    return member(&State::tev, &Tev::stages);
}

/// Sets the first elements of an array, and their count.
template <typename T>
void assign_first(auto& front, const Path& path, auto array, auto count, Range counts,
                  std::span<const T> values) {
    check(path / "size()", values.size(), counts);
    const auto size = static_cast<int>(values.size());
    for (int index = 0; index < size; ++index) {
        front.check_if_new(path[index], element("index", array, index), values[index]);
    }
    for (int index = 0; index < size; ++index) {
        front.put(Change::program, element("index", array, index), values[index]);
    }
    front.put(Change::program, count, size);
}

template <typename Row, std::size_t row_count>
void load_matrix(auto& front, const char* name, std::array<Row, row_count> MatrixMemory::* memory, auto slot,
                 const std::array<Row, 3>& matrix) {
    check("slot", slot);
    check(name, matrix);
    for (std::size_t row = 0; row < matrix.size(); ++row) {
        const auto index = static_cast<int>((static_cast<std::size_t>(slot) + row) % row_count);
        front.put(Change::matrices, element("row", member(&State::matrices, memory), index), matrix[row]);
    }
}

void put_rgb(auto& front, auto place, Rgb8 color) {
    front.submit([=](auto& target) {
        target.store(Change::geometry, place, Rgba8::from_rgb(color, place(target.machine.state()).a));
    });
}

}  // namespace

void Context::Front::restore(const State& state) {
    for_each_part([&](const auto& part) {
        if constexpr (requires { held(state.*part.member); }) {
            this->store(part.change, part.member, held(state.*part.member));
        } else {
            this->store(part.change, part.member, state.*part.member);
        }
    });
}

void Context::set(const State& state) {
    for_each_part([&](const auto& part) {
        front_->check_if_new(part.name, part.member, state.*part.member, part.range);
    });
    front_->submit([](Front& front, const State& kept) { front.restore(kept); }, state);
}

void Context::load_position_matrix(const Matrix3x4& matrix, MatrixSlot slot) {
    load_matrix(*front_, "position matrix", &MatrixMemory::rows, slot, matrix);
}

void Context::load_normal_matrix(const Matrix3x3& matrix, MatrixSlot slot) {
    load_matrix(*front_, "normal matrix", &MatrixMemory::normal_rows, slot, matrix);
}

void Context::load_texture_matrix(const Matrix3x4& matrix, MatrixSlot slot) {
    load_matrix(*front_, "texture matrix", &MatrixMemory::rows, slot, matrix);
}

void Context::load_post_matrix(const Matrix3x4& matrix, PostMatrixSlot slot) {
    load_matrix(*front_, "post matrix", &MatrixMemory::post_rows, slot, matrix);
}

void Context::select_position_matrix(MatrixSlot slot) {
    front_->assign(part::position_matrix, slot);
}

void Context::set(const Projection& projection) {
    front_->assign(part::projection, projection);
}

void Context::set(const Viewport& viewport) {
    front_->assign(part::viewport, held(viewport));
}

void Context::set_light(int index, const Light& light) {
    front_->assign(Change::lights, Path("lights")[index], element("the light's index", &State::lights, index),
                   light);
}

void Context::set_channel_count(int count) {
    front_->assign(part::channel_count, count);
}

void Context::set_channel(int index, const Channel& channel) {
    front_->assign(Change::geometry, Path("channels")[index], channel_at(index), channel);
}

void Context::set_color_control(int channel, const LightControl& control) {
    front_->assign(Change::geometry, Path("channels")[channel] / "color",
                   member(channel_at(channel), &Channel::color), control);
}

void Context::set_alpha_control(int channel, const LightControl& control) {
    front_->assign(Change::geometry, Path("channels")[channel] / "alpha",
                   member(channel_at(channel), &Channel::alpha), control);
}

void Context::set_material_color(int channel, Rgb8 color) {
    put_rgb(*front_, member(channel_at(channel), &Channel::material), color);
}

void Context::set_material_alpha(int channel, std::uint8_t alpha) {
    front_->put(Change::geometry, member(member(channel_at(channel), &Channel::material), &Rgba8::a), alpha);
}

void Context::set_ambient_color(int channel, Rgb8 color) {
    put_rgb(*front_, member(channel_at(channel), &Channel::ambient), color);
}

void Context::set_ambient_alpha(int channel, std::uint8_t alpha) {
    front_->put(Change::geometry, member(member(channel_at(channel), &Channel::ambient), &Rgba8::a), alpha);
}

void Context::set_texgens(std::span<const TexGen> texgens) {
    assign_first(*front_, "texgens", &State::texgens, &State::texgen_count, part::texgen_count.range,
                 texgens);
}

void Context::set_texgen(int index, const TexGen& texgen) {
    front_->assign(Change::program, Path("texgens")[index],
                   element("the texgen's index", &State::texgens, index), texgen);
}

void Context::set_dual_transform(bool on) {
    front_->assign(part::dual_transform, on);
}

void Context::set(const RasterMode& mode) {
    front_->assign(part::raster, mode);
}

void Context::set(Cull cull) {
    front_->assign(Change::geometry, "raster.cull", member(&State::raster, &RasterMode::cull), cull);
}

void Context::set(const Scissor& scissor) {
    front_->assign(part::scissor, scissor);
}

void Context::set(const LinesAndPoints& sizes) {
    front_->assign(part::lines_and_points, sizes);
}

void Context::set_texture(int unit, const Texture& texture, const Sampler& sampler) {
    const auto place = element("the texture unit", &State::texture_units, unit);
    front_->assign(Change::textures, Path("texture_units")[unit] / "sampler",
                   member(place, &TextureUnit::sampler), sampler);
    front_->put(Change::textures, member(place, &TextureUnit::texture), texture);
}

void Context::set(const Tev& tev) {
    front_->assign(part::tev, tev);
}

void Context::set_tev(std::span<const TevStage> stages) {
    assign_first(*front_, "tev.stages", tev_stages(), member(&State::tev, &Tev::stage_count),
                 tev_stage_counts, stages);
}

void Context::set_tev_stage(int index, const TevStage& stage) {
    front_->assign(Change::program, Path("tev.stages")[index],
                   element("the stage's index", tev_stages(), index), stage);
}

void Context::set_swap_table(int index, const SwapTable& table) {
    const auto place = element("the swap table's index", member(&State::tev, &Tev::swap_tables), index);
    front_->assign(Change::program, Path("tev.swap_tables")[index], place, table);
}

void Context::set_indirect_stages(std::span<const IndirectStage> stages) {
    assign_first(*front_, "tev.indirect_stages", member(&State::tev, &Tev::indirect_stages),
                 member(&State::tev, &Tev::indirect_count), indirect_stage_counts, stages);
}

void Context::set(const TevConstants& constants) {
    front_->assign(part::tev_constants, constants);
}

void Context::set_tev_color(TevRegister target, Rgba8 color) {
    set_tev_signed_color(target, {color.r, color.g, color.b, color.a});
}

void Context::set_tev_signed_color(TevRegister target, const TevColor& color) {
    const auto index = static_cast<int>(target);
    const auto place =
        element("the TEV register", member(&State::tev_constants, &TevConstants::registers), index);
    front_->assign(Change::constants, Path("tev_constants.registers")[index], place, color, tev_color_range);
}

void Context::set_konst(int index, Rgba8 color) {
    const auto place =
        element("the konst's index", member(&State::tev_constants, &TevConstants::konsts), index);
    front_->put(Change::constants, place, color);
}

void Context::set_indirect_matrix(int index, const IndirectMatrix& matrix) {
    const auto matrices = member(&State::tev_constants, &TevConstants::indirect_matrices);
    front_->assign(Change::constants, Path("tev_constants.indirect_matrices")[index],
                   element("the indirect matrix's index", matrices, index), matrix);
}

void Context::set(const ZTexture& z_texture) {
    front_->assign(part::z_texture, z_texture);
}

void Context::set(const Fog& fog) {
    front_->assign(part::fog, held(fog));
}

void Context::set(const AlphaTest& test) {
    front_->assign(part::alpha_test, test);
}

void Context::set(const ZMode& mode) {
    front_->assign(part::z_mode, mode);
}

void Context::set(const BlendMode& mode) {
    front_->assign(part::blend, mode);
}

void Context::set(const WriteMode& mode) {
    front_->assign(part::write, mode);
}

void Context::set(EfbFormat format) {
    front_->assign(part::format, format);
}

}  // namespace rr::gx
