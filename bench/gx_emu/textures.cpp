// Textures: encoding them, decoding them, and drawing a 640x480 frame from them.

#include <array>
#include <memory>
#include <utility>

#include <fmt/format.h>

#include "gx_emu/easel.hpp"
#include "gx_emu/sheet.hpp"

namespace rr::bench {
namespace {

using gx::TextureFormat;

constexpr std::array<std::pair<std::string_view, TextureFormat>, 11> named_texture_formats{{
    {"i4", TextureFormat::i4},
    {"i8", TextureFormat::i8},
    {"ia4", TextureFormat::ia4},
    {"ia8", TextureFormat::ia8},
    {"rgb565", TextureFormat::rgb565},
    {"rgb5a3", TextureFormat::rgb5a3},
    {"rgba8", TextureFormat::rgba8},
    {"c4", TextureFormat::c4},
    {"c8", TextureFormat::c8},
    {"c14x2", TextureFormat::c14x2},
    {"cmpr", TextureFormat::cmpr},
}};

/// Any bytes are a texture, and these cost far less than encoding one.
gx::EncodedTexture noise_texture(const gx::TextureLayout& layout, std::uint32_t seed) {
    const Image<Rgba8> grain = grainy_image({128, 128}, seed);
    const auto source = std::as_bytes(grain.pixels());
    const auto repeated = [&](std::size_t count) {
        std::vector<std::byte> bytes;
        while (bytes.size() < count) {
            bytes.insert(bytes.end(), source.begin(), source.end());
        }
        bytes.resize(count);
        return bytes;
    };
    return {layout, repeated(layout.byte_count()),
            repeated(2 * static_cast<std::size_t>(gx::palette_capacity(layout.format)))};
}

void measure_encoding(Bench& bench, const std::string& name, const gx::TextureEncoding& encoding) {
    bench.measure(name, Threads::one, [&](const Execution&) {
        return Contest{
            .ours = {.run = [texture = gx::Texture(), image = grainy_image({256, 256}, bench.seed()),
                             encoding]() mutable { texture.update(image, encoding); }}};
    });
}

void measure_decoding(Bench& bench, const std::string& name, TextureFormat format,
                      void (*run)(gx::Texture& texture, const gx::TextureData& data)) {
    bench.measure(name, Threads::one, [&](const Execution&) {
        const gx::EncodedTexture encoded = noise_texture({{512, 512}, format}, bench.seed());
        return Contest{.ours = {.run = [texture = gx::Texture(encoded.data()), encoded, run]() mutable {
                           run(texture, encoded.data());
                       }}};
    });
}

void measure_texture_making(Bench& bench) {
    for (const auto& [name, format] : named_texture_formats) {
        measure_encoding(bench, fmt::format("encode/{}", name), {.format = format});
    }
    measure_encoding(bench, "encode/rgba8_mipmaps", {.mipmaps = true});
    for (const auto& [name, format] : named_texture_formats) {
        measure_decoding(bench, fmt::format("update/{}", name), format,
                         [](gx::Texture& texture, const gx::TextureData& data) { texture.update(data); });
    }
    measure_decoding(
        bench, "update/c8_palette", TextureFormat::c8,
        [](gx::Texture& texture, const gx::TextureData& data) { texture.update_palette(data.palette); });
    measure_decoding(bench, "make/rgba8", TextureFormat::rgba8,
                     [](gx::Texture& texture, const gx::TextureData& data) { texture = gx::Texture(data); });
}

struct SamplingCase {
    std::string_view name;
    gx::Sampler sampler;
    float texels_per_pixel;
    /// Once decoded, the formats differ only in whether they are grey.
    TextureFormat format = TextureFormat::rgba8;
};

void measure_sampling(Bench& bench) {
    using enum gx::Wrap;
    constexpr gx::Sampler nearest{repeat, repeat, gx::Filter::nearest, gx::Filter::nearest,
                                  gx::MipFilter::none};
    constexpr gx::Sampler bilinear{.wrap_s = repeat, .wrap_t = repeat, .mip = gx::MipFilter::none};
    constexpr gx::Sampler trilinear{repeat, repeat};
    constexpr std::array<SamplingCase, 11> cases{{
        {"nearest_magnified", nearest, 0.3F},
        {"nearest_minified", nearest, 3},
        {"bilinear_magnified", bilinear, 0.3F},
        {"bilinear_minified", bilinear, 3},
        {"bilinear_grey", bilinear, 0.3F, TextureFormat::ia8},
        {"bilinear_clamp", {.mip = gx::MipFilter::none}, 0.3F},
        {"bilinear_mirror", {.wrap_s = mirror, .wrap_t = mirror, .mip = gx::MipFilter::none}, 0.3F},
        {"trilinear_magnified", trilinear, 0.3F},
        {"trilinear_minified", trilinear, 3},
        {"trilinear_grey", trilinear, 3, TextureFormat::ia8},
        {"anisotropic", {.wrap_s = repeat, .wrap_t = repeat, .anisotropy = gx::Anisotropy::four}, 3},
    }};
    for (const SamplingCase& each : cases) {
        const auto bind = [&](Sheet& sheet) {
            const gx::EncodedTexture encoded = noise_texture({{256, 256}, each.format, 9}, bench.seed());
            sheet.context.set_texture(0, gx::Texture(encoded.data()), each.sampler);
        };
        measure_on_sheet(bench, fmt::format("draw/{}", each.name), console_size, bind,
                         [&](Sheet& sheet) { sheet.cover(each.texels_per_pixel); });
    }
}

const Group textures_group{"gx/textures", [](Bench& bench) {
                               measure_texture_making(bench);
                               measure_sampling(bench);
                           }};

}  // namespace
}  // namespace rr::bench
