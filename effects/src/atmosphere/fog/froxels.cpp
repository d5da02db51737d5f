#include "atmosphere/fog/froxels.hpp"

#include <algorithm>
#include <atomic>

#include <retroraster/kit/random.hpp>

#include "atmosphere/clouds/cloudscape.hpp"
#include "atmosphere/fog/beams.hpp"
#include "atmosphere/fog/froxel_job.hpp"

namespace rr::fx::atmos {

struct Froxels::Parts {
    Parts(const Workers& workers, std::uint32_t seed)
        : scheduler(workers.scheduler),
          update_mask_row(mask_row_kernel(workers.isa)),
          blur_mask_slab(mask_blur_kernel(workers.isa)),
          light_row(froxel_row_kernel(workers.isa)),
          beams(workers.isa),
          blur_scratch(scheduler.thread_count()),
          jitter(Random(seed).unit()) {}

    /// Makes room whether or not it is needed yet, so that a camera can come upon fog or a lamp at no cost.
    void reserve(const Columns& columns) {
        const std::size_t layer = static_cast<std::size_t>(columns.stride) * columns.count.height;
        const std::size_t most = layer * (grid.slabs * FroxelGrid::most_cuts + 1);
        volume.cells.reserve(most);
        haze_depths.values.reserve(most + widest_vector);
        haze_thickness.values.reserve(most + widest_vector);
        sight.values.resize(layer);
        key_mask.reserve(columns, grid.slabs);
        lamp_mask.reserve(columns, grid.slabs);
        for (std::vector<float>& scratch : blur_scratch) {
            scratch.resize((columns.count.width + widest_vector) * (columns.count.height + widest_vector));
        }
    }

    void shape_volume(const Columns& columns) {
        volume.scale = FroxelGrid::scale;
        volume.growth = grid.growth;
        volume.slices = grid.slices + 1;
        volume.stride = columns.stride;
        volume.cells.resize(volume.locate(0, columns.count.height, 0));
    }

    NearHaze shape_haze(const Columns& columns, bool more_than_fog) {
        haze_depths.reshape({columns.count.width, grid.slices + 1, columns.count.height}, columns.stride);
        haze_thickness.reshape({columns.count.width, grid.slices, columns.count.height}, columns.stride);
        sight.size = {columns.stride, columns.count.height};
        return {&haze_depths, more_than_fog ? &haze_thickness : nullptr, &sight};
    }

    void blur(ShadowMask& mask) {
        if (mask.result != &mask.blurred) {
            return;
        }
        scheduler.for_each(grid.slabs, true,
                           [&](int slab, int thread) { blur_mask_slab(mask, slab, blur_scratch[thread]); });
    }

    void run(const FroxelJob& job) {
        const int rows = job.columns.count.height;
        if (key_mask.result != nullptr || lamp_mask.result != nullptr) {
            scheduler.for_each(rows, true, [&](int row, int) { update_mask_row(job, row); });
        }
        blur(key_mask);
        blur(lamp_mask);
        scheduler.for_each(rows, true, [&](int row, int) { lamp_evaluations += light_row(job, row); });
    }

    raster::Scheduler& scheduler;
    MaskRowKernel update_mask_row;
    MaskBlurKernel blur_mask_slab;
    FroxelRowKernel light_row;
    Media media;
    Beams beams;
    FroxelGrid grid;
    std::vector<BinnedLamp> lamps;
    ShadowMask key_mask;
    ShadowMask lamp_mask;
    std::vector<std::vector<float>> blur_scratch;  ///< By thread.
    CellVolume haze_depths;
    CellVolume haze_thickness;
    FloatMap sight;
    AirVolume volume;
    float jitter;
    std::atomic<std::size_t> lamp_evaluations = 0;
};

Froxels::Froxels(const Workers& workers, std::uint32_t seed)
    : parts_(std::make_unique<Parts>(workers, seed)) {}

Froxels::~Froxels() = default;

void Froxels::set_media(std::span<const Medium> media) {
    parts_->media.set(media);
}

void Froxels::update(const Moment& moment, const Columns& columns, const FogField& fog,
                     const NearCloud& cloud, const FroxelLighting& lighting) {
    Parts& parts = *parts_;
    const std::span<const PlacedMedium> media = parts.media.place(moment);
    const bool foggy = !fog.empty() && moment.view.eye().y - froxel_reach < fog.ceiling();
    const bool more_than_fog = cloud.samples > 0 || !media.empty();
    const bool filled = moment.techniques.froxel_fog && (foggy || more_than_fog);
    const bool lamplit =
        std::ranges::any_of(lighting.lamps, [&](const Lamp& lamp) { return lights_froxels(lamp, moment); });
    parts.grid = FroxelGrid(moment, lamplit || !media.empty());
    parts.reserve(columns);
    parts.lamps.clear();
    parts.lamps.reserve(lighting.lamps.size());
    if (filled) {
        bin_lamps(moment, columns, parts.grid, fog, lighting, parts.lamps);
    }

    const Occluders& occluders = lighting.occluders;
    const bool occluded =
        occluders.objects != nullptr || occluders.terrain != nullptr || occluders.clouds != nullptr;
    const bool shafts = filled && moment.techniques.light_shafts && (foggy || !media.empty());
    parts.key_mask.begin_frame(moment, columns, parts.grid.slabs, shafts && occluded);
    parts.lamp_mask.begin_frame(
        moment, columns, parts.grid.slabs,
        std::ranges::any_of(parts.lamps, [](const BinnedLamp& bin) { return bin.shadow != nullptr; }));

    parts.beams.place(moment, fog, lighting.lamps);
    const NearHaze haze =
        filled && !parts.beams.empty() ? parts.shape_haze(columns, more_than_fog) : NearHaze{};
    parts.beams.look_through(haze, parts.grid, columns.spacing);
    parts.lamp_evaluations = 0;
    parts.volume.slices = 0;
    if (filled) {
        parts.shape_volume(columns);
        parts.run({moment, columns, parts.grid, fog, foggy, cloud, lighting, parts.lamps, media,
                   parts.key_mask, parts.lamp_mask, parts.volume, haze, parts.jitter});
    }
}

const AirVolume& Froxels::volume() const {
    return parts_->volume;
}

const Overlay* Froxels::beams() const {
    return parts_->beams.empty() ? nullptr : &parts_->beams;
}

std::size_t Froxels::lamp_evaluations() const {
    return parts_->lamp_evaluations;
}

}  // namespace rr::fx::atmos
