#pragma once

#include <array>

#include <retroraster/gx/fog.hpp>
#include <retroraster/gx/lighting.hpp>
#include <retroraster/gx/pixel_engine.hpp>
#include <retroraster/gx/raster.hpp>
#include <retroraster/gx/sampler.hpp>
#include <retroraster/gx/tev.hpp>
#include <retroraster/gx/texgen.hpp>
#include <retroraster/gx/texture.hpp>
#include <retroraster/gx/transform.hpp>

namespace rr::gx {

struct TextureUnit {
    Texture texture{};
    Sampler sampler{};

    bool operator==(const TextureUnit&) const = default;
};

/// Everything that a draw depends on besides its vertices. The typed calls and the command stream both set
/// it. At first it draws vertex colours, unlit and untextured, with a depth test.
struct State {
    // Transform unit
    MatrixMemory matrices;
    MatrixSlot position_matrix = position_slot(0);  ///< Unless the vertex names its own.
    Projection projection;
    Viewport viewport;
    std::array<Light, max_lights> lights;
    int channel_count = 1;
    std::array<Channel, max_channels> channels;
    int texgen_count = 0;
    std::array<TexGen, max_texgens> texgens;
    bool dual_transform = true;  ///< If not, no texgen normalises or uses its post matrix.

    // Rasterizer
    RasterMode raster;
    Scissor scissor;
    LinesAndPoints lines_and_points;

    // Texture environment
    std::array<TextureUnit, max_texture_units> texture_units;
    Tev tev;
    TevConstants tev_constants;
    ZTexture z_texture;
    Fog fog;

    // Pixel engine
    AlphaTest alpha_test;
    ZMode z_mode;
    BlendMode blend;
    WriteMode write;
    EfbFormat format = EfbFormat::rgb8;

    bool operator==(const State&) const = default;
};

/// The scale of texture coordinate `index`: its texgen's, or else the size of its texture, or else 1 by 1.
Size texcoord_scale(const State& state, int index);

}  // namespace rr::gx
