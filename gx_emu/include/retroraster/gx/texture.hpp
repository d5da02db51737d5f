#pragma once

#include <cstdint>
#include <memory>

#include <retroraster/core/geometry.hpp>

namespace rr::gx {

class Texels;

/// A handle to a texture. Copies of it refer to the same texture, and a default one to none.
class Texture {
public:
    Texture() = default;

    explicit operator bool() const { return body_ != nullptr; }
    bool operator==(const Texture&) const = default;

    /// For the pipeline: the decoded texels as they are now, or null. They never change while they are
    /// shared.
    [[nodiscard]] const std::shared_ptr<const Texels>& texels() const;

private:
    struct Body;
    std::shared_ptr<Body> body_;
};

}  // namespace rr::gx
