#pragma once

#include "atmosphere/fog/froxels.hpp"
#include "atmosphere/frame/composite.hpp"
#include "atmosphere/frame/stage_clock.hpp"
#include "atmosphere/frame/veil_buffer.hpp"
#include "atmosphere/frame/world.hpp"
#include "atmosphere/sky/far_air.hpp"

namespace rr::fx::atmos {

/// What one view has in front of it, apart from the world.
struct Outlook {
    ImageView<const float> depths{};  ///< Empty for nothing but sky.
    const SurfaceLight* surfaces = nullptr;
    std::span<const Overlay* const> overlays{};
    bool cloud_scattering = false;
    FroxelLighting lighting;
    glm::vec3 cloud_travel{0, 0, 0};
    /// To trace every pixel, this far from its centre.
    std::optional<glm::vec2> every_pixel{};
    bool heavens = true;
    int least_column_spacing = 8;
    bool bare = false;  ///< As in Timeline.
};

/// The air, fog and clouds along the rays of one view.
class Vista {
public:
    Vista(const Workers& workers, std::uint32_t seed);

    /// Works them out, and then calls `take(tile)` with each finished LightTile, on any thread.
    template <typename Take>
    void draw(const Moment& moment, const World& world, const Outlook& outlook, StageClock& clock,
              const Take& take) {
        const CompositeJob job = survey(moment, world, outlook, clock);
        const Size tiles = distances().tiles.size();
        workers_.scheduler.for_each(static_cast<int>(tiles.area()), true, [&](int index, int) {
            const Point corner = tile_corner(tiles, index);
            LightTile tile;
            tile.left = corner.x;
            tile.top = corner.y;
            composite_(job, tile);
            take(tile);
        });
        clock.finish(Stage::composite);
    }

    void set_media(std::span<const Medium> media) { froxels_.set_media(media); }

    [[nodiscard]] const Distances& distances() const { return distances_[current_]; }
    [[nodiscard]] const Columns& columns() const { return columns_; }
    [[nodiscard]] const Froxels& froxels() const { return froxels_; }
    [[nodiscard]] const FarAir& far_air() const { return far_air_; }
    [[nodiscard]] const VeilBuffer& veils() const { return veils_; }

private:
    CompositeJob survey(const Moment& moment, const World& world, const Outlook& outlook, StageClock& clock);
    [[nodiscard]] CompositeJob bare_job(const Moment& moment, const Outlook& outlook) const;

    Workers workers_;
    CompositeKernel composite_;
    std::array<Distances, 2> distances_;  ///< This frame's and the last's.
    std::size_t current_ = 0;
    Columns columns_;
    NearCloud near_cloud_;
    Froxels froxels_;
    FarAir far_air_;
    VeilBuffer veils_;
    AirVolume no_air_;
};

}  // namespace rr::fx::atmos
