#pragma once

#include <array>
#include <optional>
#include <vector>

#include <retroraster/unset_array.hpp>
#include <retroraster/weather/ground.hpp>

#include "atmosphere/geometry/surface_set.hpp"

namespace rr::fx::weather {

/// The ground's decals, baked into tiles round the eye, so that a pixel costs the same however many lie on
/// it. Each level is a square of tiles that wraps, twice as wide as the last. Tiles without a decal take no
/// memory.
class GroundTiles {
public:
    static constexpr int levels = 7;
    static constexpr int level_side = 16;  ///< Tiles.
    /// Every tile within this many of the eye's is ready. The ring beyond is baked a few a frame.
    static constexpr int reach = 6;
    static constexpr int tile_side = 64;  ///< Texels, of which the outer ones lie on its edges.
    static constexpr int tile_area = tile_side * tile_side;
    static constexpr float finest_tile = 2;  ///< Metres.

    /// Everything is multiplied by the cover.
    struct Texel {
        std::int32_t color;   ///< Ten bits each of linear red, green and blue, from the lowest.
        std::int32_t finish;  ///< The same of cover, roughness and porosity.
    };

    /// Decals so far, over one tile: the six channels of its texels.
    struct alignas(64) Canvas : std::array<std::array<float, tile_area>, 6> {};

    struct Stamp {
        GroundDecal decal;
        glm::vec2 along, across;  ///< Its axes in x and z, of length 1.
        glm::vec2 half_bounds;
        glm::vec3 color;
        atmos::BoundMap map{};
        std::uint64_t version = 0;
    };

    explicit GroundTiles(const atmos::Workers& workers);

    /// They have been checked.
    void set(std::span<const GroundDecal> decals);
    void update(glm::vec3 eye);

    [[nodiscard]] bool empty() const { return stamps_.empty(); }
    /// The eye's x and z, less a whole number of the widest level's sides.
    [[nodiscard]] glm::vec2 eye() const { return eye_; }
    /// By level, row and column, each tile's first texel. It is 0, a blank tile, if no decal lies there.
    [[nodiscard]] const std::int32_t* starts() const { return starts_.data(); }
    [[nodiscard]] const Texel* texels() const { return texels_.get(); }

private:
    static constexpr int slots = levels * level_side * level_side;

    /// Forgets every tile if a texture has changed.
    void bind_textures();
    void list_stale(int level, glm::vec3 eye, int& spare);
    void bake(int slot, Canvas& canvas);

    raster::Scheduler& scheduler_;
    void (*lay_)(const Stamp& stamp, glm::vec2 corner, float texel, Canvas& canvas);
    void (*pack_)(const Canvas& canvas, Texel* texels);
    std::vector<Stamp> stamps_;
    atmos::TextureStore textures_;
    std::vector<Canvas> canvases_;  ///< One for each thread.
    UnsetArray<Texel> texels_;
    std::array<std::int32_t, slots> starts_{};
    std::array<std::optional<Point>, slots> held_{};  ///< Which tile of the world is in each.
    std::vector<int> stale_;
    glm::vec2 eye_{0, 0};
};

/// The axes in x and z of what has been turned so far from above.
std::array<glm::vec2, 2> ground_axes(float turn);
/// x and z, less a whole number of periods, so that they stay precise.
glm::vec2 wrapped_place(glm::vec3 place, double period);

}  // namespace rr::fx::weather
