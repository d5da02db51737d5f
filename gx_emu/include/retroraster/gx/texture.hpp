#pragma once

#include <cstdint>
#include <memory>

#include <retroraster/core/geometry.hpp>
#include <retroraster/gx/texture_format.hpp>

namespace rr::gx {

class Texels;

/// A handle to a texture. Copies of it refer to the same texture, and a default one to none.
///
/// A texture keeps its own copy of what it is given, decoded once, and belongs to no context. An update shows
/// in later draws only, and allocates nothing once the same updates have been made a few times. Several
/// threads may use a texture while none changes it. A call that throws Error changes nothing.
class Texture {
public:
    Texture() = default;
    /// From the console's bytes. Throws Error if they are malformed.
    explicit Texture(const TextureData& data);
    /// From an image, as encode_texture() encodes it.
    explicit Texture(ImageView<const Rgba8> image, const TextureEncoding& encoding = {});

    explicit operator bool() const { return body_ != nullptr; }
    bool operator==(const Texture&) const = default;

    /// Replaces everything, the layout included. A handle to none gets a new texture.
    void update(const TextureData& data);
    /// The same from an image.
    void update(ImageView<const Rgba8> image, const TextureEncoding& encoding);
    /// The same with the formats that the texture has now, and with mipmaps if it has any.
    void update(ImageView<const Rgba8> image);
    /// Recolours the texture. Throws Error unless its format has a palette.
    void update_palette(const PaletteData& palette);

    /// Of size 0x0 for a handle to none.
    [[nodiscard]] TextureLayout layout() const;
    [[nodiscard]] Size size() const { return layout().size; }

    /// The console's bytes and palette, also after an EFB copy. They last until the texture next changes.
    [[nodiscard]] TextureData data() const;
    /// 0 for a handle to none, 1 for a new texture, and one more after each update or EFB copy.
    [[nodiscard]] std::uint64_t version() const;

    /// For the pipeline: the decoded texels as they are now, or null. They never change while they are
    /// shared.
    [[nodiscard]] const std::shared_ptr<const Texels>& texels() const;

private:
    friend class Copier;

    /// Starts a new version whose texels the caller sets, all to values that `layout.format` can hold.
    Texels& overwrite(const TextureLayout& layout);

    struct Body;
    std::shared_ptr<Body> body_;
};

}  // namespace rr::gx
