#pragma once

#include <vector>

#include <retroraster/core/image.hpp>
#include <retroraster/gx/texture.hpp>
#include <retroraster/kit/random.hpp>

#include "classic/sky/open_air.hpp"

namespace rr::fx::air {

/// A picture of clouds. Its intensity runs from shade to light, and its alpha is their outline.
struct CloudSheet {
    /// The heights between which a column has any cloud, from 0 at the bottom to 1.
    struct Extent {
        float low = 1;
        float high = 0;

        [[nodiscard]] bool empty() const;
    };

    gx::Texture texture;
    /// Drawing only these saves most of a card's pixels.
    std::vector<Extent> columns;

    /// What a column and the one before it span together. Quads that share such edges leave no cracks.
    [[nodiscard]] Extent left_edge(std::size_t column) const;
};

/// Colours later draws by the sheet in texture unit 0, and fades them by their vertices' alpha.
void use_cloud_colors(const Brush& brush, Rgb8 lit, Rgb8 shade);
void use_cloud_sheet(const Brush& brush, const CloudSheet& sheet);

/// Paints flat-shaded clouds, each in front of the last. Places are in texels, with y up; x wraps round.
class CloudPainter {
public:
    CloudPainter(Size size, Random random);

    [[nodiscard]] Random& random() { return random_; }

    /// A mound of round lobes on a level base, whose middle is `foot`. `extent` is its half width and height.
    /// If `curled`, the shade winds into one lobe near the top.
    void billow(glm::vec2 foot, glm::vec2 extent, float lobe, bool curled = false);
    /// A tapering wisp that runs level from `root`, to the left if `length` is negative, and curls up.
    void wisp(glm::vec2 root, float length, float thickness, float curl);

    [[nodiscard]] CloudSheet finish(int columns) const;

private:
    struct Texel {
        float tone = 1;
        float cover = 0;
        // Of the shape being painted.
        float body = 0;
        float light = 0;
        float groove = 0;
    };

    void stamp(float Texel::* plane, glm::vec2 center, glm::vec2 radii, float level = 1);
    /// Lights a billow down to a scalloped edge, which crosses its middle at the share `height`.
    void light_above(glm::vec2 foot, glm::vec2 extent, float lobe, float height, float level);
    void spiral(glm::vec2 center, float radius, float hand);
    /// Lays the shape over the picture, but for what is under `base`. Its shade is deepest there.
    void lay(float base, float height);
    Texel& texel(int x, int y);

    Image<Texel> texels_;
    Rect touched_{};
    Random random_;
};

}  // namespace rr::fx::air
