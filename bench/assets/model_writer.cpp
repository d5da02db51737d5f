#include "assets/model_writer.hpp"

#include <string>

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <openssl/evp.h>

#include <retroraster/assets/png.hpp>
#include <retroraster/core/file.hpp>
#include <retroraster/kit/math.hpp>
#include <retroraster/kit/random.hpp>
#include <retroraster/kit/shapes.hpp>

namespace rr::bench {
namespace {

using PngFiles = std::vector<std::vector<std::byte>>;

MeshData bumpy_ball(const BallRecipe& recipe) {
    MeshData mesh = shapes::sphere(1, recipe.sides, recipe.sides / 2);
    for (glm::vec3& position : mesh.positions) {
        position *= 1 + 0.05F * math::sin(9 * position.x) * math::sin(11 * position.y);
    }
    return mesh;
}

/// Gradients under grain, as a photograph has: many colours, which compress poorly.
std::vector<std::byte> grainy_png(int side, Random& random) {
    Image<Rgb8> image({side, side});
    const int blue = random.below(200);
    for (int y = 0; y < side; ++y) {
        for (int x = 0; x < side; ++x) {
            const auto grainy = [&random](int level) {
                return static_cast<std::uint8_t>(level + random.below(3));
            };
            image(x, y) = {grainy(x * 240 / side), grainy(y * 240 / side), grainy(blue)};
        }
    }
    return encode_png(ImageView<const Rgb8>(image));
}

/// The indices of the triangles that show one of the textures.
std::span<const std::uint32_t> share_of(const MeshData& mesh, std::size_t texture, std::size_t textures) {
    const auto start = [&](std::size_t which) { return mesh.indices.size() / 3 * which / textures * 3; };
    return std::span(mesh.indices).subspan(start(texture), start(texture + 1) - start(texture));
}

void write_text(const std::filesystem::path& file, std::string_view text) {
    write_file(file, std::as_bytes(std::span(text)));
}

void write_obj(const std::filesystem::path& file, const MeshData& mesh, const PngFiles& textures) {
    std::string obj = "mtllib ball.mtl\n";
    for (std::size_t i = 0; i < mesh.positions.size(); ++i) {
        const glm::vec3 at = mesh.positions[i];
        const glm::vec3 normal = mesh.normals[i];
        obj += fmt::format("v {:.6f} {:.6f} {:.6f}\nvt {:.6f} {:.6f}\nvn {:.4f} {:.4f} {:.4f}\n", at.x, at.y,
                           at.z, mesh.uvs[i].x, 1 - mesh.uvs[i].y, normal.x, normal.y, normal.z);
    }
    std::string mtl;
    for (std::size_t texture = 0; texture < textures.size(); ++texture) {
        write_file(file.parent_path() / fmt::format("{}.png", texture), textures[texture]);
        mtl += fmt::format("newmtl m{0}\nmap_Kd {0}.png\n", texture);
        obj += fmt::format("usemtl m{}\n", texture);
        const auto indices = share_of(mesh, texture, textures.size());
        for (std::size_t i = 0; i < indices.size(); i += 3) {
            obj += fmt::format("f {0}/{0}/{0} {1}/{1}/{1} {2}/{2}/{2}\n", indices[i] + 1, indices[i + 1] + 1,
                               indices[i + 2] + 1);
        }
    }
    write_text(file.parent_path() / "ball.mtl", mtl);
    write_text(file, obj);
}

/// The buffer of a glTF, and its JSON without the root's closing brace or "buffers".
struct GltfPieces {
    std::string buffer;
    std::string json;
};

GltfPieces gltf_pieces(const MeshData& mesh, const PngFiles& pngs) {
    GltfPieces pieces;
    std::vector<std::string> views;
    std::vector<std::string> accessors;
    const auto add_view = [&](const auto& elements) {
        const auto bytes = std::as_bytes(std::span(elements));
        views.push_back(fmt::format(R"({{"buffer":0,"byteOffset":{},"byteLength":{}}})", pieces.buffer.size(),
                                    bytes.size()));
        pieces.buffer.append(reinterpret_cast<const char*>(bytes.data()), bytes.size())
            .append(-bytes.size() % 4, '\0');
        return views.size() - 1;
    };
    const auto add_accessor = [&](const auto& elements, int component_type, const char* type) {
        accessors.push_back(fmt::format(R"({{"bufferView":{},"componentType":{},"type":"{}","count":{}}})",
                                        add_view(elements), component_type, type, elements.size()));
        return accessors.size() - 1;
    };
    add_accessor(mesh.positions, 5126, "VEC3");
    add_accessor(mesh.normals, 5126, "VEC3");
    add_accessor(mesh.uvs, 5126, "VEC2");

    std::vector<std::string> primitives;
    std::vector<std::string> materials;
    std::vector<std::string> textures;
    std::vector<std::string> images;
    for (std::size_t i = 0; i < pngs.size(); ++i) {
        primitives.push_back(fmt::format(
            R"({{"attributes":{{"POSITION":0,"NORMAL":1,"TEXCOORD_0":2}},"indices":{},"material":{}}})",
            add_accessor(share_of(mesh, i, pngs.size()), 5125, "SCALAR"), i));
        materials.push_back(
            fmt::format(R"({{"pbrMetallicRoughness":{{"baseColorTexture":{{"index":{}}}}}}})", i));
        textures.push_back(fmt::format(R"({{"source":{}}})", i));
        images.push_back(fmt::format(R"({{"bufferView":{},"mimeType":"image/png"}})", add_view(pngs[i])));
    }
    pieces.json = fmt::format(
        R"({{"asset":{{"version":"2.0"}},"nodes":[{{"mesh":0}}],"meshes":[{{"primitives":[{}]}}],)"
        R"("materials":[{}],"textures":[{}],"images":[{}],"accessors":[{}],"bufferViews":[{}])",
        fmt::join(primitives, ","), fmt::join(materials, ","), fmt::join(textures, ","),
        fmt::join(images, ","), fmt::join(accessors, ","), fmt::join(views, ","));
    return pieces;
}

std::string as_glb(const GltfPieces& pieces) {
    std::string json =
        fmt::format(R"({},"buffers":[{{"byteLength":{}}}]}})", pieces.json, pieces.buffer.size());
    json.append(-json.size() % 4, ' ');
    const auto word = [](std::size_t value) {
        return std::string{static_cast<char>(value), static_cast<char>(value >> 8),
                           static_cast<char>(value >> 16), static_cast<char>(value >> 24)};
    };
    const std::string chunks =
        word(json.size()) + "JSON" + json + word(pieces.buffer.size()) + "BIN" + '\0' + pieces.buffer;
    return "glTF" + word(2) + word(12 + chunks.size()) + chunks;
}

std::string as_gltf(const GltfPieces& pieces) {
    std::string digits(2 * pieces.buffer.size(), '\0');
    digits.resize(EVP_EncodeBlock(reinterpret_cast<unsigned char*>(digits.data()),
                                  reinterpret_cast<const unsigned char*>(pieces.buffer.data()),
                                  static_cast<int>(pieces.buffer.size())));
    return fmt::format(
        R"({},"buffers":[{{"byteLength":{},"uri":"data:application/octet-stream;base64,{}"}}]}})",
        pieces.json, pieces.buffer.size(), digits);
}

}  // namespace

void write_ball(const std::filesystem::path& file, const BallRecipe& recipe) {
    const MeshData mesh = bumpy_ball(recipe);
    Random random(recipe.seed);
    PngFiles textures(recipe.textures);
    for (std::vector<std::byte>& png : textures) {
        png = grainy_png(recipe.texture_side, random);
    }
    if (file.extension() == ".obj") {
        write_obj(file, mesh, textures);
        return;
    }
    const GltfPieces pieces = gltf_pieces(mesh, textures);
    write_text(file, file.extension() == ".glb" ? as_glb(pieces) : as_gltf(pieces));
}

}  // namespace rr::bench
