#include "assets/loading.hpp"

#include <exception>

#include <retroraster/assets/image_file.hpp>
#include <retroraster/raster/scheduler.hpp>

#include "assets/image_size.hpp"

namespace rr::assets {

Loading::Loading(std::filesystem::path model, LoadOptions options)
    : model_(std::move(model)), options_(std::move(options)) {}

void Loading::reserve(std::size_t count, std::size_t bytes_each) {
    if (bytes_each != 0 && count > (max_model_bytes - reserved_) / bytes_each) {
        fail("the model needs more than the limit of {} GiB; split or simplify it", max_model_bytes >> 30);
    }
    reserved_ += count * bytes_each;
}

Bytes Loading::read(const std::filesystem::path& path) {
    if (const auto known = files_.find(path); known != files_.end()) {
        return known->second;
    }
    std::error_code error;
    const std::uintmax_t size = std::filesystem::file_size(path, error);
    reserve(error ? 0 : size);
    return files_.emplace(path, read_file(path)).first->second;
}

Bytes Loading::keep(std::vector<unsigned char> bytes) {
    reserve(bytes.size());
    return std::as_bytes(std::span(kept_.emplace_back(std::move(bytes))));
}

std::vector<Texture> Loading::make_textures(std::span<const EncodedImage> images) {
    std::vector<Texture> textures(images.size());
    std::vector<std::string> faults(images.size());
    const auto wanted = [this](const EncodedImage& image) {
        return options_.physical_maps || !image.physical_only;
    };
    const auto attempt = [&](std::size_t index, auto step) {
        try {
            if (faults[index].empty()) {
                step(images[index]);
            }
        } catch (const Error& error) {
            faults[index] = error.what();
        }
    };
    for (std::size_t index = 0; index < images.size(); ++index) {
        attempt(index, [&](const EncodedImage& image) {
            reserve(image_size(image.bytes).area(), wanted(image) ? sizeof(Rgba8) : 0);
        });
    }
    run_tasks(images.size(), [&](std::size_t index) {
        attempt(index, [&](const EncodedImage& image) {
            textures[index] = wanted(image) ? Texture(decode_image(image.bytes), image.name) : Texture();
        });
    });
    for (std::size_t index = 0; index < images.size(); ++index) {
        if (!faults[index].empty()) {
            warn_of_texture(images[index].name, "is left out: " + faults[index]);
        }
    }
    return textures;
}

std::vector<Mesh> Loading::make_meshes(std::vector<MeshData> meshes) {
    std::vector<Mesh> made(meshes.size());
    run_tasks(meshes.size(), [&](std::size_t index) { made[index] = Mesh(std::move(meshes[index])); });
    return made;
}

void Loading::warn(const std::string& text) {
    if (warned_.insert(text).second) {
        warnings_.push_back(fmt::format("{}: {}", path_text(model_), text));
    }
}

void Loading::warn_of_texture(std::string_view name, std::string_view fault) {
    warn(fmt::format("the texture {} {}", cited(name), fault));
}

void Loading::run_tasks(std::size_t count, const std::function<void(std::size_t)>& task) const {
    std::vector<std::exception_ptr> errors(count);
    raster::Scheduler scheduler(count > 1 ? options_.execution : Execution{.threads = 1});
    scheduler.for_each(static_cast<int>(count), true, [&](int index, int) {
        try {
            task(index);
        } catch (...) {
            errors[index] = std::current_exception();
        }
    });
    for (const std::exception_ptr& error : errors) {
        if (error) {
            std::rethrow_exception(error);
        }
    }
}

}  // namespace rr::assets
