#include "assets/obj/mtl_file.hpp"

#include <algorithm>

#include "assets/obj/mtl_library.hpp"
#include "assets/obj/statements.hpp"
#include "assets/srgb.hpp"

namespace rr::assets {
namespace {

/// Blender writes a normal map where other programs write heights.
std::pair<const std::string&, const tinyobj::texture_option_t&> normal_map_of(const MtlEntry& entry) {
    const tinyobj::material_t& given = entry.material;
    if (entry.from_blender && given.normal_texname.empty()) {
        return {given.bump_texname, given.bump_texopt};
    }
    return {given.normal_texname, given.normal_texopt};
}

/// How the alpha of a texture is best shown. Holes with soft rims are cut out, which needs no sorting.
Blending blending_for(ImageView<const Rgba8> image) {
    constexpr int margin = 8;
    std::size_t holes = 0;
    std::size_t translucent = 0;
    for (int y = 0; y < image.height(); ++y) {
        for (const Rgba8 texel : image.row(y)) {
            holes += texel.a < margin ? 1 : 0;
            translucent += texel.a >= margin && texel.a <= 255 - margin ? 1 : 0;
        }
    }
    const std::size_t solid = image.size().area() - holes - translucent;
    if (holes + translucent == 0) {
        return Blending::opaque;
    }
    return 2 * translucent <= std::min(holes, solid) ? Blending::cutout : Blending::alpha;
}

/// The textures that materials name, each decoded once.
class MtlTextures {
public:
    MtlTextures(std::span<const MtlEntry* const> entries, Loading& loading) : loading_(&loading) {
        for (const MtlEntry* entry : entries) {
            if (entry != nullptr) {
                const tinyobj::material_t& given = entry->material;
                for (const std::string& name :
                     {given.diffuse_texname, given.alpha_texname, given.emissive_texname}) {
                    request(entry->folder, name, false);
                }
            }
        }
        // Afterwards, so that a file with both uses counts as one that the consoles show.
        for (const MtlEntry* entry : entries) {
            if (entry != nullptr) {
                request(entry->folder, normal_map_of(*entry).first, true);
            }
        }
        textures_ = loading.make_textures(images_);
    }

    [[nodiscard]] TextureMap map(const MtlEntry& entry, const std::string& name,
                                 const tinyobj::texture_option_t& options) const {
        const std::optional<std::size_t> place = by_name_.at({entry.folder, name});
        if (!place) {
            return {};
        }
        const Wrap wrap = options.clamp ? Wrap::clamp : Wrap::repeat;
        const glm::vec2 scale{options.scale[0], options.scale[1]};
        // The file's v runs up.
        const glm::vec2 offset{options.origin_offset[0], 1 - scale.y - options.origin_offset[1]};
        return {.texture = textures_[*place],
                .wrap_u = wrap,
                .wrap_v = wrap,
                .transform = {.offset = offset, .scale = scale}};
    }

    Blending blending(const Texture& texture) {
        const auto [entry, is_new] = blendings_.try_emplace(texture.identity());
        if (is_new) {
            entry->second = blending_for(texture.image());
        }
        return entry->second;
    }

    /// `colors`, or white, with the alpha of `mask`, or its brightness if it has no alpha.
    Texture masked(const Texture& colors, const Texture& mask) {
        Texture& result = masked_[{colors.identity(), mask.identity()}];
        if (result) {
            return result;
        }
        const Size size{std::max(colors.size().width, mask.size().width),
                        std::max(colors.size().height, mask.size().height)};
        loading_->reserve(size.area(), sizeof(Rgba8));
        const auto sample = [size](ImageView<const Rgba8> image, int x, int y) {
            return image.size().empty()
                       ? white
                       : image(x * image.width() / size.width, y * image.height() / size.height);
        };
        const bool has_alpha = blending(mask) != Blending::opaque;
        const ImageView<const Rgba8> color_image = colors.image();
        const ImageView<const Rgba8> mask_image = mask.image();
        Image<Rgba8> image(size);
        for (int y = 0; y < size.height; ++y) {
            for (int x = 0; x < size.width; ++x) {
                const Rgba8 cover = sample(mask_image, x, y);
                const auto brightness = static_cast<std::uint8_t>((cover.r + 2 * cover.g + cover.b + 2) / 4);
                image(x, y) =
                    Rgba8::from_rgb(sample(color_image, x, y).rgb(), has_alpha ? cover.a : brightness);
            }
        }
        result = Texture(std::move(image), (colors ? colors : mask).name());
        return result;
    }

private:
    void request(const std::filesystem::path& folder, const std::string& name, bool physical_only) {
        const auto [entry, is_new] = by_name_.try_emplace({folder, name});
        if (!is_new || name.empty()) {
            return;
        }
        std::optional<std::filesystem::path> path = find_stated_file(folder, name);
        path = path ? path : find_stated_file(loading_->folder(), name);
        if (!path) {
            loading_->warn_of_texture(name, missing_file);
            return;
        }
        try {
            const Bytes bytes = loading_->read(*path);
            const auto [file, is_new_file] = by_path_.try_emplace(path->lexically_normal(), images_.size());
            if (is_new_file) {
                images_.push_back({path_text(path->filename()), bytes, physical_only});
            }
            entry->second = file->second;
        } catch (const Error& error) {
            loading_->warn_of_texture(name, fmt::format("is left out: {}", error.what()));
        }
    }

    Loading* loading_;
    std::map<std::pair<std::filesystem::path, std::string>, std::optional<std::size_t>> by_name_;
    std::map<std::filesystem::path, std::size_t> by_path_;
    std::vector<EncodedImage> images_;
    std::vector<Texture> textures_;
    std::map<const void*, Blending> blendings_;
    std::map<std::pair<const void*, const void*>, Texture> masked_;
};

Material mtl_material(const MtlEntry& entry, MtlTextures& textures) {
    const tinyobj::material_t& given = entry.material;
    const auto color_of = [&entry](std::span<const float, 3> channels) {
        const glm::vec3 color{channels[0], channels[1], channels[2]};
        return entry.from_blender ? linear_to_srgb(color) : to_rgb8(color);
    };
    const auto [normal_name, normal_options] = normal_map_of(entry);
    Material material{.color = Rgba8::from_rgb(color_of(given.diffuse), to_level(given.dissolve)),
                      .map = textures.map(entry, given.diffuse_texname, given.diffuse_texopt),
                      .two_sided = true,
                      .emissive = color_of(given.emission),
                      .emissive_map = textures.map(entry, given.emissive_texname, given.emissive_texopt),
                      .physical = {.metallic = given.metallic,
                                   .roughness = given.roughness,
                                   .normal = textures.map(entry, normal_name, normal_options),
                                   .normal_scale = normal_options.bump_multiplier}};

    // Beside a map, exporters write the colour that it replaced: Blender whatever was there, others a grey.
    const Rgba8 color = material.color;
    if (material.map.texture && (entry.from_blender || (color.r == color.g && color.g == color.b))) {
        material.color = Rgba8::from_rgb(white.rgb(), color.a);
    }
    if (material.emissive_map.texture && material.emissive == Rgb8{}) {
        material.emissive = white.rgb();
    } else if (!material.emissive_map.texture && !given.emissive_texname.empty()) {
        material.emissive = {};
    }

    const TextureMap mask = textures.map(entry, given.alpha_texname, given.alpha_texopt);
    if (mask.texture && mask.texture != material.map.texture) {
        const Texture combined = textures.masked(material.map.texture, mask.texture);
        material.map = material.map.texture ? material.map : mask;
        material.map.texture = combined;
    }
    material.blending = color.a < 255 ? Blending::alpha : textures.blending(material.map.texture);
    return material;
}

}  // namespace

std::vector<ModelMaterial> read_mtl_materials(std::span<const std::string> libraries,
                                              std::span<const std::string> names, Loading& loading) {
    const MtlLibrary library(libraries, loading);
    std::vector<const MtlEntry*> entries;
    for (const std::string& name : names) {
        // Blender's faces without a material.
        const bool unnamed = name.empty() || name == "(null)";
        entries.push_back(unnamed ? nullptr : library.find(name));
        if (entries.back() == nullptr && !unnamed && library.complete()) {
            loading.warn(fmt::format("the material {} is in none of its MTL files", cited(name)));
        }
    }
    MtlTextures textures(entries, loading);
    std::vector<ModelMaterial> materials;
    materials.reserve(names.size());
    for (std::size_t i = 0; i < names.size(); ++i) {
        materials.push_back({names[i], entries[i] != nullptr ? mtl_material(*entries[i], textures)
                                                             : Material{.two_sided = true}});
    }
    return materials;
}

}  // namespace rr::assets
