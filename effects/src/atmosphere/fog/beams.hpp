#pragma once

// Preintegrated lamps, after Moonlight Blade's. A ray and a lamp span a plane that cuts a triangle from the
// cone, and a table holds the light scattered on the way across each such triangle.

#include <array>
#include <span>
#include <vector>

#include "atmosphere/fog/froxel_job.hpp"

namespace rr::fx::atmos {

/// Running sums of a cone's profile times the phase function: by the way across the triangle, by the ray's
/// direction in its plane, and by the slice. Each slice is divided by its own peak, so that few are needed.
struct BeamTable {
    static constexpr int crossings = 32;
    static constexpr int directions = 96;
    /// Of 15. Those on the other side of the axis are the same.
    static constexpr int slices = 8;
    /// They crowd towards the cone's edge, where its profile bends. The last is this far from the axis to it.
    static constexpr float last_slice = 0.9F;

    float cone = 0;  ///< As the lamps that share it have them.
    float softness = 0;
    bool wanted = false;
    CellVolume sums;
};

struct Beam {
    static constexpr int stations = 32;

    PlacedLamp lamp;
    std::size_t table = 0;
    /// At distances from the lamp that grow as squares up to its range: the optical depth from the lamp, and
    /// the mean extinction on the eye's way there, beyond the froxels.
    std::array<float, stations> lamp_depths{};
    std::array<float, stations> far_extinctions{};
};

/// What the beams of a frame shine in.
struct BeamMedium {
    const FogField* fog = nullptr;  ///< Null if there is none.
    NearHaze haze;
    float slices_per_octave = 1;
    float columns_per_pixel = 1;
    float pixel_angle = 0;
    /// Metres from the eye between which ground fog is drawn.
    float fog_start = 0;
    float fog_end = endless;
};

using BeamTableKernel = void (*)(const PlacedLamp& lamp, CellVolume& sums);
/// Works out one pixel in `pitch` each way, 1, 2, 4 or 8, and any others that a surface cuts differently.
using BeamTileKernel = void (*)(const BeamMedium& medium, const Beam& beam, const CellVolume& sums, int pitch,
                                LightTile& tile);

BeamTableKernel beam_table_kernel(Isa isa);
BeamTileKernel beam_tile_kernel(Isa isa);

class Beams final : public Overlay {
public:
    explicit Beams(Isa isa);

    /// Takes the preintegrated lamps that may show. `fog` must last through the frame.
    void place(const Moment& moment, const FogField& fog, std::span<const Lamp> lamps);
    /// The volumes must be filled before any tile is drawn.
    void look_through(const NearHaze& haze, const FroxelGrid& grid, int column_spacing);

    [[nodiscard]] bool empty() const { return beams_.empty(); }
    void draw(LightTile& tile) const override;

private:
    void choose_lamps(const Techniques& techniques, std::span<const Lamp> lamps);
    std::size_t table_for(const Lamp& lamp);

    BeamTableKernel fill_table_;
    BeamTileKernel draw_beam_;
    std::vector<Lamp> lamps_;
    std::vector<BeamTable> tables_;
    std::vector<Beam> beams_;
    BeamMedium medium_;
};

}  // namespace rr::fx::atmos
