#pragma once

// Round shadows under small things. Draw them after the terrain and before the things themselves.

#include <cstdint>
#include <span>
#include <vector>

#include <retroraster/classic/canvas.hpp>

namespace rr::fx {

inline constexpr int max_blob_shadows = 4096;

struct Blob {
    glm::vec3 ground{0, 0, 0};  ///< The point of the floor under the thing.
    float radius = 0.4F;
    glm::vec3 normal{0, 1, 0};  ///< The floor's.
    float height = 0;           ///< Of the thing above the floor.
};

struct BlobShadowsDescription {
    enum class Form : std::uint8_t {
        game,     ///< Falls only on what is inside a shallow box. It needs destination alpha.
        article,  ///< A disc under the floor, drawn wherever it is hidden. From the side it can overhang.
    };

    Form form = Form::game;
    float darkness = 0.25F;  ///< From 0 to 1.
    float fade_height = 6;   ///< A thing this high has no shadow left.
    /// The box reaches this far above and below a level floor, and the disc is this far behind it.
    float thickness = 0.12F;
};

class BlobShadows {
public:
    explicit BlobShadows(const BlobShadowsDescription& description = {});

    void set(const BlobShadowsDescription& description);
    [[nodiscard]] const BlobShadowsDescription& description() const { return description_; }

    /// Replaces them all. Throws Error past max_blob_shadows.
    void update(std::span<const Blob> blobs);
    void draw(const Canvas& canvas) const;

private:
    BlobShadowsDescription description_;
    gx::Texture disc_;
    std::vector<Blob> blobs_;
};

}  // namespace rr::fx
