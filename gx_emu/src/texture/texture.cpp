#include <retroraster/gx/texture.hpp>

#include <algorithm>
#include <cstring>
#include <mutex>
#include <optional>
#include <vector>

#include <retroraster/fail.hpp>

#include "batch/texels.hpp"
#include "texture/decoder.hpp"
#include "texture/encoder.hpp"
#include "texture/validate.hpp"

namespace rr::gx {
namespace {

/// `from` may lie within `to`.
void assign(std::vector<std::byte>& to, std::span<const std::byte> from) {
    to.resize(std::max(to.size(), from.size()));
    if (!from.empty()) {
        std::memmove(to.data(), from.data(), from.size());
    }
    to.resize(from.size());
}

/// A texture's Texels: the current ones, those that queued draws still hold, and spares.
class TexelPool {
public:
    [[nodiscard]] const std::shared_ptr<const Texels>& current() const { return current_; }

    /// Makes current some that nothing else holds.
    Texels& renew(const TextureData& data) {
        const TextureLayout& layout = data.layout;
        const bool gray = is_gray(color_format(data));
        current_.reset();
        const auto is_spare = [](const std::shared_ptr<Texels>& texels) { return texels.use_count() == 1; };
        auto found = std::ranges::find_if(all_, [&](const std::shared_ptr<Texels>& texels) {
            return is_spare(texels) && texels->size() == layout.size && texels->levels() == layout.levels &&
                   texels->gray() == gray;
        });
        if (found == all_.end()) {
            if (std::ranges::count_if(all_, is_spare) > max_other_spares) {
                all_.erase(std::ranges::find_if(all_, is_spare));
            }
            found = all_.insert(all_.end(), std::make_shared<Texels>(layout.size, layout.levels, gray));
        }
        current_ = *found;
        return **found;
    }

private:
    /// Enough for a copy target that takes a few sizes in each frame.
    static constexpr int max_other_spares = 3;

    std::vector<std::shared_ptr<Texels>> all_;  ///< The oldest first.
    std::shared_ptr<const Texels> current_;
};

}  // namespace

struct Texture::Body {
    EncodedTexture encoded;
    bool alpha_is_opacity = true;
    std::uint64_t version = 0;
    TexelPool pool;
    TextureDecoder decoder;
    /// Made by the first call that needs it again and again; most textures never have one.
    std::optional<TextureEncoder> kept_encoder;

    /// An EFB copy makes only texels, and the bytes are worked out if they are asked for.
    bool bytes_are_stale = false;
    std::mutex refreshing_bytes;

    TextureEncoder& encoder() { return kept_encoder ? *kept_encoder : kept_encoder.emplace(); }

    void set_palette(const PaletteData& palette) {
        const std::size_t most = 2 * static_cast<std::size_t>(palette_capacity(encoded.layout.format));
        assign(encoded.palette, palette.bytes.first(std::min(palette.bytes.size(), most)));
        encoded.palette_format = most > 0 ? palette.format : PaletteData{}.format;
    }

    Texels& next_version() {
        ++version;
        return pool.renew(encoded.data());
    }

    void decode() {
        bytes_are_stale = false;
        decoder.decode(encoded.data(), next_version());
    }

    static Body& made(std::shared_ptr<Body>& body) {
        if (!body) {
            body = std::make_shared<Body>();
        }
        return *body;
    }
};

Texture::Texture(const TextureData& data) {
    update(data);
}

Texture::Texture(ImageView<const Rgba8> image, const TextureEncoding& encoding) {
    update(image, encoding);
    body_->kept_encoder.reset();
}

void Texture::update(const TextureData& data) {
    validate(data);
    Body& body = Body::made(body_);
    body.encoded.layout = data.layout;
    assign(body.encoded.bytes, data.bytes.first(data.layout.byte_count()));
    body.set_palette(data.palette);
    body.decode();
}

void Texture::update(ImageView<const Rgba8> image, const TextureEncoding& encoding) {
    validate(image, encoding);
    Body& body = Body::made(body_);
    body.encoder().encode(image, encoding, body.encoded);
    body.alpha_is_opacity = encoding.alpha_is_opacity;
    body.decode();
}

void Texture::update(ImageView<const Rgba8> image) {
    update(image, body_ ? TextureEncoding{layout().format, body_->encoded.palette_format, layout().levels > 1,
                                          body_->alpha_is_opacity}
                        : TextureEncoding{});
}

void Texture::update_palette(const PaletteData& palette) {
    if (palette_capacity(layout().format) == 0) {
        fail("the texture's format has no palette to update; make it with c4, c8 or c14x2");
    }
    validate(palette);
    body_->set_palette(palette);
    body_->decode();
}

Texels& Texture::overwrite(const TextureLayout& layout) {
    Body& body = Body::made(body_);
    body.encoded.layout = layout;
    body.set_palette({});
    body.bytes_are_stale = true;
    return body.next_version();
}

TextureLayout Texture::layout() const {
    return body_ ? body_->encoded.layout : TextureLayout{};
}

TextureData Texture::data() const {
    if (!body_) {
        return {};
    }
    const std::scoped_lock lock(body_->refreshing_bytes);
    if (body_->bytes_are_stale) {
        body_->encoder().encode(*texels(), body_->encoded);
        body_->bytes_are_stale = false;
    }
    return body_->encoded.data();
}

std::uint64_t Texture::version() const {
    return body_ ? body_->version : 0;
}

const std::shared_ptr<const Texels>& Texture::texels() const {
    static const std::shared_ptr<const Texels> none;
    return body_ ? body_->pool.current() : none;
}

}  // namespace rr::gx
