#pragma once

#include <cstdint>
#include <memory>
#include <string>

#include <retroraster/core/color.hpp>
#include <retroraster/core/image.hpp>

namespace rr {

/// A handle to a picture that materials and sprites show. Copies refer to the same picture, and a default one
/// to none. It belongs to no renderer: each converts it on first use, and lets go when the last handle does.
class Texture {
public:
    static constexpr int max_side = 16384;

    Texture() = default;
    /// `name` is for messages. Throws Error if the image is empty or a side is over max_side.
    explicit Texture(Image<Rgba8> image, std::string name = {});

    explicit operator bool() const { return body_ != nullptr; }
    bool operator==(const Texture&) const = default;

    /// Replaces the picture, at any size. A handle to none gets a new texture. At the same size it allocates
    /// nothing.
    void update(ImageView<const Rgba8> image);

    /// Empty for a handle to none. It lasts until the next update.
    [[nodiscard]] ImageView<const Rgba8> image() const;
    [[nodiscard]] Size size() const { return image().size(); }
    [[nodiscard]] const std::string& name() const;
    /// 0 for a handle to none, 1 for a new texture, and one more after each update.
    [[nodiscard]] std::uint64_t version() const;

    /// For a renderer's cache: the same for all copies of the handle, and expired once the last is gone.
    [[nodiscard]] std::weak_ptr<const void> lifetime() const { return body_; }
    [[nodiscard]] const void* identity() const { return body_.get(); }

private:
    struct Body;
    std::shared_ptr<Body> body_;
};

}  // namespace rr
