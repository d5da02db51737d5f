#pragma once

#include <string>
#include <variant>

#include <retroraster/gx/copy.hpp>
#include <retroraster/gx/state.hpp>
#include <retroraster/gx/vertices.hpp>

namespace rr::gx {

/// The state, any struct in it, or a copy.
using Describable =
    std::variant<State, MatrixMemory, Projection, Viewport, Light, LightControl, Channel, TexGen, RasterMode,
                 Scissor, LinesAndPoints, TextureUnit, Texture, Sampler, Tev, TevStage, ColorCombiner,
                 AlphaCombiner, IndirectStage, IndirectLookup, IndirectMatrix, TevConstants, ZTexture, Fog,
                 FogRange, AlphaTest, ZMode, BlendMode, WriteMode, EfbFormat, Primitive, Clear, CopyFilter,
                 TextureCopy, DisplayCopy>;

/// The value in words, such as "{test: true, compare: less_equal, write: true, early: false}". A State takes
/// a line for each of its members, and anything else one line. Stages that are not in use are left out.
std::string describe(const Describable& value);

}  // namespace rr::gx
