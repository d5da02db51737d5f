#include <retroraster/kit/pose.hpp>
#include <retroraster/kit/renderer.hpp>

#include "fuzz/formats/damage.hpp"
#include "support/model_files.hpp"

namespace rr::fuzz {
namespace {

using test::packed;

/// Whatever loads can be posed and drawn on both consoles.
void draw_model(const Model& model) {
    constexpr std::size_t most_triangles = 2000;  // More only take time.
    if (model.triangle_count() > most_triangles) {
        return;
    }
    Pose pose(model);
    for (const Clip& clip : model.clips) {
        pose.blend(clip, 0.7, {.weight = 0.5F});
    }
    Scene scene;
    scene.camera = model.cameras.empty() ? Camera::framing(model.bounds()) : model.cameras.front();
    scene.lights.insert(scene.lights.end(), model.lights.begin(), model.lights.end());
    scene.add(pose);
    for (const Console console : {Console::psx, Console::gx}) {
        make_renderer(console, {.size = Size{32, 24}, .execution = {.threads = 1}})->render(scene);
    }
}

test::ModelFolder& folder_with_a_texture() {
    static test::ModelFolder folder;
    [[maybe_unused]] static const auto texture =
        folder.write_png("a.png", {{255, 255, 255}, {9, 90, 200, 0}});
    return folder;
}

void use_model(const char* name, Input input) {
    draw_model(
        load_model(folder_with_a_texture().write(name, text_of(input)), {.execution = {.threads = 1}}));
}

/// Accessors 0 to 11.
test::GltfText gltf_data() {
    test::GltfText gltf = test::gltf_triangle();
    gltf.floats({0, 0, 1, 0, 0, 1, 0, 0, 1}, "VEC3", 3);
    gltf.accessor(packed<std::uint16_t>({0, 0, 65535, 0, 0, 65535}), 5123,
                  "'type':'VEC2','count':3,'normalized':true");
    gltf.accessor(packed<std::uint8_t>({0, 1, 2, 2, 1, 0}), 5121, "'type':'SCALAR','count':6");
    gltf.accessor(packed<std::uint8_t>({0, 1, 0, 0, 1, 0, 0, 0, 0, 1, 1, 0}), 5121,
                  "'type':'VEC4','count':3");
    gltf.floats({0.5F, 0.5F, 0, 0, 1, 0, 0, 0, 0, 0, 1, 0}, "VEC4", 3);
    gltf.floats(
        {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, -1, 0, 1},
        "MAT4", 2);
    gltf.floats({0, 1, 2}, "SCALAR", 3);
    gltf.floats({0.5F}, "SCALAR", 1);
    gltf.accessor(
        "'componentType':5126,'type':'VEC3','count':3,'sparse':{'count':2,"
        "'indices':{'bufferView':3,'componentType':5121},'values':{'bufferView':1}}");
    gltf.view(packed<std::int16_t>({0, 0, 0, 7, 900, 0, 0, 7, 0, 900, 0, 7}), "'byteStride':8");
    gltf.accessor("'bufferView':9,'byteOffset':0,'componentType':5122,'type':'VEC3','count':3");
    gltf.view(test::png_bytes({{255, 255, 255}, {0, 0, 0}}));
    return gltf;
}

constexpr std::string_view gltf_members = R"(
'extensionsUsed':['KHR_lights_punctual','KHR_texture_transform'],'extensionsRequired':['KHR_mesh_quantization'],
'extensions':{'KHR_lights_punctual':{'lights':[{'type':'point','intensity':40,'range':9,'color':[1,0.5,0.2]},
  {'type':'spot','spot':{'innerConeAngle':0.1,'outerConeAngle':0.6}},{'type':'directional'}]}},
'scene':0,'scenes':[{'nodes':[0,1,4,5]}],
'nodes':[{'mesh':0,'skin':0,'weights':[0.5]},{'name':'hip','children':[2,3],'translation':[0,1,0]},
  {'rotation':[0,0,0,1],'scale':[1,2,1],'extensions':{'KHR_lights_punctual':{'light':0}}},
  {'mesh':1,'matrix':[1,0,0,0,0,1,0,0,0,0,-1,0,0,0,0,1],'extensions':{'KHR_lights_punctual':{'light':1}}},
  {'camera':0,'translation':[0,0,4]},{'camera':1}],
'cameras':[{'type':'perspective','perspective':{'yfov':0.8,'znear':0.1,'zfar':50}},
  {'type':'orthographic','orthographic':{'xmag':2,'ymag':2,'znear':0,'zfar':9}}],
'skins':[{'joints':[1,2],'inverseBindMatrices':6}],
'meshes':[{'weights':[0],'primitives':[{'attributes':{'POSITION':0,'NORMAL':1,'TEXCOORD_0':2,'JOINTS_0':4,
    'WEIGHTS_0':5,'COLOR_0':5},'indices':3,'material':0,'targets':[{'POSITION':9,'NORMAL':1}]}]},
  {'primitives':[{'attributes':{'POSITION':10,'TEXCOORD_1':2},'mode':5,'material':1},
    {'attributes':{'POSITION':0},'mode':6},{'attributes':{'POSITION':0},'mode':1}]}],
'materials':[{'pbrMetallicRoughness':{'baseColorFactor':[1,1,1,0.5],'metallicFactor':0,'roughnessFactor':0.5,
    'baseColorTexture':{'index':0,'extensions':{'KHR_texture_transform':{'offset':[0,1],'rotation':1,'scale':[2,2]}}},
    'metallicRoughnessTexture':{'index':1}},'alphaMode':'MASK','alphaCutoff':0.2,'emissiveFactor':[1,0,0],
    'emissiveTexture':{'index':1},'normalTexture':{'index':0,'scale':1},'occlusionTexture':{'index':0},
    'extensions':{'KHR_materials_emissive_strength':{'emissiveStrength':3}}},
  {'pbrMetallicRoughness':{'baseColorTexture':{'index':1,'texCoord':1}},'alphaMode':'BLEND','doubleSided':true,
    'extensions':{'KHR_materials_unlit':{}}}],
'textures':[{'source':0,'sampler':0},{'source':1}],
'samplers':[{'magFilter':9728,'minFilter':9987,'wrapS':33648,'wrapT':33071}],
'images':[{'uri':'a.png'},{'bufferView':10,'mimeType':'image/png'}],
'animations':[{'name':'sway','channels':[{'sampler':0,'target':{'node':2,'path':'rotation'}},
    {'sampler':1,'target':{'node':1,'path':'translation'}},{'sampler':2,'target':{'node':0,'path':'weights'}}],
  'samplers':[{'input':7,'output':5},{'input':8,'output':0,'interpolation':'CUBICSPLINE'},
    {'input':7,'output':7,'interpolation':'STEP'}]}])";

std::vector<Bytes> gltf_seeds() {
    return {test::file_bytes(gltf_data().json(gltf_members)),
            test::file_bytes(gltf_data().glb(gltf_members))};
}

/// It is its own material library: either kind of file skips the other's statements.
constexpr std::string_view obj_and_mtl = R"(# Blender 4.0
mtllib a.obj
o roof tiles
v 0 0 0 1 0 0
v 4 0 0 0 1 0
v 4 4 0
v 2 1 1.5
v 0 4 0
v 1 0.5 0
vt 0 0
vt 1 3
vn 0 0 1
usemtl old bark
s 1
f 1/1/1 2/2/1 3/1/1 4/2/1 \
  5/1/1
g porch
s off
usemtl glass
f -1 -2 -3
f 1//1 2//1 3//1 5//1 1//1 6//1 4//1 6//1
l 1 2
newmtl old bark
Kd 0.5 0.25 1
Ke 0.1 0 0
map_Kd -o 0.5 0 -s 2 2 -clamp on a.png
map_d a.png
map_Bump -bm 2 a.png
newmtl glass
d 0.5
Tr 0.25
Pm 1
Pr 0.25
map_Ke C:\art\A.PNG
)";

}  // namespace

const Format gltf_format{"gltf", gltf_seeds, [](Input input) { use_model("a.gltf", input); }, damage_json};
const Format obj_format{"obj", [] { return std::vector<Bytes>{test::file_bytes(obj_and_mtl)}; },
                        [](Input input) { use_model("a.obj", input); }, damage_text};

}  // namespace rr::fuzz
