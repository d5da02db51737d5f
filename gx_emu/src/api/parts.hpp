#pragma once

#include <tuple>

#include "api/fields.hpp"
#include "pipeline/pipeline.hpp"

namespace rr::gx {

/// A member of State.
template <typename T>
struct Part {
    const char* name;
    T State::* member;
    Change change;
    Range range{};
};

namespace part {

inline constexpr Part<MatrixMemory> matrices{"matrices", &State::matrices, Change::matrices};
inline constexpr Part<MatrixSlot> position_matrix{"position_matrix", &State::position_matrix,
                                                  Change::matrices};
inline constexpr Part<Projection> projection{"projection", &State::projection, Change::geometry};
inline constexpr Part<Viewport> viewport{"viewport", &State::viewport, Change::geometry};
inline constexpr Part<decltype(State::lights)> lights{"lights", &State::lights, Change::lights};
inline constexpr Part<int> channel_count{"channel_count", &State::channel_count, Change::program,
                                         Range{0, max_channels}};
inline constexpr Part<decltype(State::channels)> channels{"channels", &State::channels, Change::geometry};
inline constexpr Part<int> texgen_count{"texgen_count", &State::texgen_count, Change::program,
                                        Range{0, max_texgens}};
inline constexpr Part<decltype(State::texgens)> texgens{"texgens", &State::texgens, Change::program};
inline constexpr Part<bool> dual_transform{"dual_transform", &State::dual_transform, Change::program};
inline constexpr Part<RasterMode> raster{"raster", &State::raster, Change::geometry};
inline constexpr Part<Scissor> scissor{"scissor", &State::scissor, Change::geometry};
inline constexpr Part<LinesAndPoints> lines_and_points{"lines_and_points", &State::lines_and_points,
                                                       Change::geometry};
inline constexpr Part<decltype(State::texture_units)> texture_units{"texture_units", &State::texture_units,
                                                                    Change::textures};
inline constexpr Part<Tev> tev{"tev", &State::tev, Change::program};
inline constexpr Part<TevConstants> tev_constants{"tev_constants", &State::tev_constants, Change::constants};
inline constexpr Part<ZTexture> z_texture{"z_texture", &State::z_texture, Change::pixels};
inline constexpr Part<Fog> fog{"fog", &State::fog, Change::pixels};
inline constexpr Part<AlphaTest> alpha_test{"alpha_test", &State::alpha_test, Change::pixels};
inline constexpr Part<ZMode> z_mode{"z_mode", &State::z_mode, Change::pixels};
inline constexpr Part<BlendMode> blend{"blend", &State::blend, Change::pixels};
inline constexpr Part<WriteMode> write{"write", &State::write, Change::pixels};
inline constexpr Part<EfbFormat> format{"format", &State::format, Change::pixels};

inline constexpr std::tuple all{
    matrices,         position_matrix, projection, viewport,       lights,    channel_count,
    channels,         texgen_count,    texgens,    dual_transform, raster,    scissor,
    lines_and_points, texture_units,   tev,        tev_constants,  z_texture, fog,
    alpha_test,       z_mode,          blend,      write,          format};

}  // namespace part

void for_each_part(auto&& visit) {
    std::apply([&](const auto&... parts) { (visit(parts), ...); }, part::all);
}

}  // namespace rr::gx
