#include <retroraster/kit/texture.hpp>

#include <utility>

#include <retroraster/fail.hpp>

namespace rr {

struct Texture::Body {
    Image<Rgba8> image;
    std::string name;
    std::uint64_t version = 1;
};

namespace {

void check_texture_size(Size size, const std::string& name) {
    if (size.empty() || size.width > Texture::max_side || size.height > Texture::max_side) {
        fail("texture \"{}\" is {}x{}, but each side must be from 1 to {}", name, size.width, size.height,
             Texture::max_side);
    }
}

}  // namespace

Texture::Texture(Image<Rgba8> image, std::string name) {
    check_texture_size(image.size(), name);
    body_ = std::make_shared<Body>(Body{std::move(image), std::move(name)});
}

void Texture::update(ImageView<const Rgba8> image) {
    check_texture_size(image.size(), name());
    if (!body_) {
        *this = Texture(Image<Rgba8>(image));
        return;
    }
    if (image.size() != size()) {
        body_->image = Image<Rgba8>(image);
    } else if (image.data() != body_->image.view().data()) {
        for (int y = 0; y < image.height(); ++y) {
            std::ranges::copy(image.row(y), body_->image.view().row(y).begin());
        }
    }
    ++body_->version;
}

ImageView<const Rgba8> Texture::image() const {
    return body_ ? std::as_const(body_->image).view() : ImageView<const Rgba8>{};
}

const std::string& Texture::name() const {
    static const std::string none;
    return body_ ? body_->name : none;
}

std::uint64_t Texture::version() const {
    return body_ ? body_->version : 0;
}

}  // namespace rr
