#include <algorithm>
#include <array>
#include <map>

#include "assets/gltf/readers.hpp"
#include "assets/srgb.hpp"

namespace rr::assets {
namespace {

/// What tinygltf's three kinds of texture reference have in common.
struct TextureUse {
    int texture;
    int uv_set;
    const tinygltf::Value* transform;
    bool physical;
    std::string_view role;
};

TextureUse use_of(const auto& reference, std::string_view role, bool physical) {
    const tinygltf::Value& transform = member(reference.extensions, "KHR_texture_transform");
    return {reference.index, integer_or(member(transform, "texCoord"), reference.texCoord), &transform,
            physical, role};
}

/// Those that matter most to the picture come first.
std::array<TextureUse, 5> uses_of(const tinygltf::Material& material) {
    return {use_of(material.pbrMetallicRoughness.baseColorTexture, "base colour", false),
            use_of(material.emissiveTexture, "emissive", false),
            use_of(material.normalTexture, "normal", true),
            use_of(material.pbrMetallicRoughness.metallicRoughnessTexture, "metallic-roughness", true),
            use_of(material.occlusionTexture, "occlusion", true)};
}

using TexturesByImage = std::map<int, Texture>;

/// The images that materials refer to, and for each whether only physical maps do.
std::map<int, bool> used_images(const tinygltf::Model& json) {
    std::map<int, bool> used;
    for (const tinygltf::Material& material : json.materials) {
        for (const TextureUse& use : uses_of(material)) {
            if (use.texture != -1) {
                const int source = listed(json.textures, use.texture, "texture").source;
                used.try_emplace(source, true).first->second &= use.physical;
            }
        }
    }
    return used;
}

TexturesByImage decode_used_images(const Document& document) {
    TexturesByImage textures;
    std::vector<int> readable;
    std::vector<EncodedImage> images;
    for (const auto& [source, physical_only] : used_images(document.json())) {
        textures[source] = {};
        if (source == -1) {
            document.loading().warn("a texture is left out: it has no PNG or JPEG image");
        } else if (const auto image = document.image(source)) {
            readable.push_back(source);
            images.push_back({image->name, image->bytes, physical_only});
        }
    }
    const std::vector<Texture> decoded = document.loading().make_textures(images);
    for (std::size_t i = 0; i < decoded.size(); ++i) {
        textures[readable[i]] = decoded[i];
    }
    return textures;
}

Wrap wrap_of(int mode) {
    switch (mode) {
    case TINYGLTF_TEXTURE_WRAP_CLAMP_TO_EDGE:
        return Wrap::clamp;
    case TINYGLTF_TEXTURE_WRAP_MIRRORED_REPEAT:
        return Wrap::mirror;
    default:
        return Wrap::repeat;
    }
}

glm::vec2 pair_or(const tinygltf::Value& value, glm::vec2 fallback) {
    return value.ArrayLen() == 2
               ? glm::vec2(number_or(value.Get(0), fallback.x), number_or(value.Get(1), fallback.y))
               : fallback;
}

TextureMap map_of(const Document& document, const TexturesByImage& textures, const TextureUse& use) {
    if (use.texture == -1) {
        return {};
    }
    const tinygltf::Texture& texture = document.json().textures[use.texture];
    TextureMap map{.texture = textures.at(texture.source),
                   .transform = {.offset = pair_or(member(*use.transform, "offset"), {0, 0}),
                                 .rotation = number_or(member(*use.transform, "rotation"), 0),
                                 .scale = pair_or(member(*use.transform, "scale"), {1, 1})}};
    if (texture.sampler != -1) {
        const tinygltf::Sampler& sampler = listed(document.json().samplers, texture.sampler, "sampler");
        map.wrap_u = wrap_of(sampler.wrapS);
        map.wrap_v = wrap_of(sampler.wrapT);
        map.smooth = sampler.magFilter != TINYGLTF_TEXTURE_FILTER_NEAREST;
    }
    return map;
}

Blending blending_of(const std::string& alpha_mode) {
    if (alpha_mode == "MASK") {
        return Blending::cutout;
    }
    return alpha_mode == "BLEND" ? Blending::alpha : Blending::opaque;
}

Material material_of(const Document& document, const TexturesByImage& textures,
                     const tinygltf::Material& given) {
    const auto [base, emissive, normal, metallic_roughness, occlusion] = uses_of(given);
    const auto map = [&](const TextureUse& use) {
        if (use.texture == -1 || use.uv_set == uv_set_of(given)) {
            return map_of(document, textures, use);
        }
        document.loading().warn(fmt::format(
            "the {} texture of the material {} is left out: it needs a second set of texture coordinates",
            use.role, cited(given.name)));
        return TextureMap{};
    };
    const tinygltf::PbrMetallicRoughness& physical = given.pbrMetallicRoughness;
    const glm::vec4 color = vector_or(physical.baseColorFactor, glm::vec4(1), "baseColorFactor");
    Material material{
        .color = Rgba8::from_rgb(linear_to_srgb(color), to_level(color.w)),
        .map = map(base),
        .blending = blending_of(given.alphaMode),
        // The lowest level that is not under the cutoff.
        .cutoff = static_cast<std::uint8_t>(std::clamp(std::ceil(given.alphaCutoff * 255), 0.0, 255.0)),
        .two_sided = given.doubleSided,
        .lit = !given.extensions.contains("KHR_materials_unlit"),
        .emissive = linear_to_srgb(vector_or(given.emissiveFactor, glm::vec3(0), "emissiveFactor")),
        .emissive_map = map(emissive),
        .emissive_strength = number_or(
            member(member(given.extensions, "KHR_materials_emissive_strength"), "emissiveStrength"), 1),
        .physical = {.metallic = static_cast<float>(physical.metallicFactor),
                     .roughness = static_cast<float>(physical.roughnessFactor),
                     .metallic_roughness = map(metallic_roughness),
                     .normal = map(normal),
                     .normal_scale = static_cast<float>(given.normalTexture.scale),
                     .occlusion = map(occlusion),
                     .occlusion_strength = static_cast<float>(given.occlusionTexture.strength)}};

    // Without the map that was to confine it, the glow would cover the whole surface.
    if (!material.lit || (emissive.texture != -1 && !material.emissive_map.texture)) {
        material.emissive = {};
    }
    // And so would the metal.
    if (metallic_roughness.texture != -1 && !material.physical.metallic_roughness.texture) {
        material.physical.metallic = 0;
    }
    return material;
}

}  // namespace

int uv_set_of(const tinygltf::Material& material) {
    for (const TextureUse& use : uses_of(material)) {
        if (use.texture != -1) {
            return use.uv_set;
        }
    }
    return 0;
}

std::vector<ModelMaterial> read_materials(const Document& document) {
    const TexturesByImage textures = decode_used_images(document);
    std::vector<ModelMaterial> materials;
    materials.reserve(document.json().materials.size());
    for (const tinygltf::Material& material : document.json().materials) {
        materials.push_back({material.name, material_of(document, textures, material)});
    }
    return materials;
}

}  // namespace rr::assets
