#include <retroraster/assets/model_file.hpp>

#include "assets/loading.hpp"

namespace rr {

Model load_model(const std::filesystem::path& path, const LoadOptions& options) {
    return assets::decode_file(path, [&](assets::Bytes bytes) {
        const std::string extension = assets::lower_case(path_text(path.extension()));
        if (extension != ".gltf" && extension != ".glb" && extension != ".obj") {
            fail("a model must be a .gltf, .glb or .obj file; export it as one of those");
        }
        if (bytes.empty()) {
            fail("it is empty; export it again");
        }
        assets::Loading loading(path, options);
        loading.reserve(bytes.size());
        Model model = extension == ".obj" ? read_obj(bytes, loading) : read_gltf(bytes, loading);
        if (const std::size_t triangles = model.triangle_count(); triangles > max_model_triangles) {
            fail("it shows {} triangles, and the limit is {}; split or simplify it", triangles,
                 max_model_triangles);
        }
        model.warnings = loading.warnings();
        return model;
    });
}

}  // namespace rr
