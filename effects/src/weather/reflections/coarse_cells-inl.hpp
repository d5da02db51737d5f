// Samples each cell's lobe in turn, and averages the samples over neighbours and over time.

#if defined(RETRORASTER_WEATHER_COARSE_CELLS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef RETRORASTER_WEATHER_COARSE_CELLS_INL
#undef RETRORASTER_WEATHER_COARSE_CELLS_INL
#else
#define RETRORASTER_WEATHER_COARSE_CELLS_INL
#endif

#include "weather/reflections/coarse_cells.hpp"
#include "weather/reflections/screen_march-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace rr::fx::weather::HWY_NAMESPACE {

/// From 1 for equal depths to 0 for those of different surfaces.
HWY_INLINE Floats likeness(Floats other_depth, Floats nearness) {
    return falling(hn::Abs(fused(other_depth, nearness, splat(-1.0F))), 0.1F, 0.35F);
}

/// A flattened point, with x and y counted in cells.
HWY_INLINE Vectors among_cells(const Vectors& place) {
    const Floats scale = splat(1.0F / cell_side);
    const Floats shift = splat(-float{cell_middle} / cell_side);
    return {fused(place.x, scale, shift), fused(place.y, scale, shift), place.z};
}

HWY_INLINE void store_cells(const Vectors& lanes, CellPlane* planes, int x, int y) {
    store(lanes.x, planes[0].at(x, y));
    store(lanes.y, planes[1].at(x, y));
    store(lanes.z, planes[2].at(x, y));
}

HWY_INLINE Floats cell_noise(const CellJob& job, int x, int y, int which) {
    const Floats value = load(job.noise.at(x + 23 * which, y + 37 * which)) + splat(job.noise_shift[which]);
    return value - hn::Floor(value);
}

/// Mirrors `way` in a facet whose slopes are drawn from GGX's, without the farthest of its tails. Facets tip
/// a low ray far more up and down than sideways, which is what stretches lights on a wet road.
HWY_INLINE Vectors scattered(const Vectors& way, const Vectors& normal, Floats roughness, Floats first,
                             Floats second) {
    const auto slope = [&](Floats chance) HWY_ATTR {
        const Floats even = fused(chance, splat(2.0F), splat(-1.0F));
        return roughness * roughness * even / hn::Sqrt(hn::NegMulAdd(even, even, splat(1.15F)));
    };
    const Vectors aside = unit_or(cross(way, normal), splat(glm::vec3(1, 0, 0)));
    const Vectors facet = fused(cross(normal, aside), slope(first), fused(aside, slope(second), normal));
    const Vectors leaving = mirrored(way, facet * (splat(1.0F) / length_of(facet)));
    return fused(normal, hn::Min(dot(leaving, normal), splat(0.0F)) * splat(-2.0F), leaving);
}

/// Returns how much each cell wants a ray.
HWY_NOINLINE inline Floats sample_cells(const CellJob& job, int x, int y) {
    constexpr int most_steps = 14;
    const Floats zero = splat(0.0F);
    const Floats pixel_x = fused(positions_from(x), splat(float{cell_side}), splat(float{cell_middle}));
    const Floats pixel_y = splat(static_cast<float>(y * cell_side + cell_middle));
    const Floats depth = hn::Min(depth_at(job.screen.depths, pixel_x, pixel_y), splat(atmos::endless));
    const Vectors point = through(job.lens, pixel_x, pixel_y) * depth;

    const Vectors was = among_cells(seen_by(job.finished, point));
    const auto [nx, ny, nz, roughness] =
        records_at(job.finishes,
                   index_within(was.y + splat(0.5F), 0, job.cells.height - 1) * splat_int(job.cells.width) +
                       index_within(was.x + splat(0.5F), 0, job.cells.width - 1));
    const Floats finished_depth = length_of({nx, ny, nz});
    const FloatMask glossy =
        hn::And(hn::And(roughness<splat(glossy_roughness), likeness(finished_depth, was.z)> zero),
                hn::And(depth < splat(atmos::endless),
                        positions_from(x) < splat(static_cast<float>(job.cells.width))));

    const FloatMask wanted = y % 2 == job.resting_rows ? hn::FirstN(floats, 0) : glossy;
    ScreenLight seen{splat(glm::vec3(0)), zero};
    if (any(wanted)) {
        const Vectors normal = Vectors{nx, ny, nz} * (splat(1.0F) / finished_depth);
        const MarchRays rays{fused(normal, fused(depth, splat(job.screen.pixel_size), splat(0.01F)), point),
                             scattered(point * (splat(1.0F) / length_of(point)), normal, roughness,
                                       cell_noise(job, x, y, 0), cell_noise(job, x, y, 1)),
                             wanted, cell_noise(job, x, y, 2) * splat(0.9F)};
        if (job.on_screen) {
            seen = light_on_screen(job.screen, point, rays.direction, march(job.screen, rays, most_steps));
        }
        store_cells(rays.origin, job.rays.origin.data(), x, y);
        store_cells(rays.direction, job.rays.direction.data(), x, y);
    }
    // A rare sample of something dazzling would flicker.
    const Floats peak =
        hn::Max(hn::Max(seen.light.x, seen.light.y), hn::Max(seen.light.z, splat(job.brightest)));
    store_cells(select(wanted, seen.light * (splat(job.brightest) / peak), splat(glm::vec3(0))),
                job.samples.screen.data(), x, y);
    store(hn::IfThenElseZero(wanted, seen.share), job.samples.screen[found_plane].at(x, y));
    store(hn::IfThenElseZero(wanted, splat(1.0F)), job.samples.screen[count_plane].at(x, y));
    for (CellPlane& plane : job.samples.rays) {
        store(zero, plane.at(x, y));
    }
    store(hn::IfThenElseZero(glossy, depth), job.sums.depth.at(x, y));
    store(roughness, job.rays.roughness.at(x, y));
    // Quarters, so that their sum is exact in any order. The smoothest show the most, and come first.
    const Floats need = hn::Round(fused(falling(roughness, 0.1F, 0.4F), splat(3.0F), splat(1.0F)));
    return hn::IfThenElseZero(hn::And(wanted, seen.share < splat(0.98F)), need * splat(0.25F));
}

inline float trace_cell_row(const CellJob& job, int y) {
    Floats needs = splat(0.0F);
    for (int x = 0; x < job.cells.width; x += pixel_lanes) {
        const Floats need = sample_cells(job, x, y);
        store(hn::IfThenElse(need > splat(0.0F), cell_noise(job, x, y, 2) / need, splat(atmos::endless)),
              job.rays.turn.at(x, y));
        needs = needs + need;
    }
    return hn::GetLane(hn::SumOfLanes(floats, needs));
}

/// What one vector of cells takes from its neighbours and from the last frame.
struct CellBlend {
    static constexpr int width = 3;
    static constexpr int height = 5;

    std::array<Floats, std::size_t{width} * height> weights;
    Ints old_offsets;
    std::array<Floats, 4> old_weights;
};

HWY_NOINLINE inline void sum_cell_layer(const CellBlend& blend, const CellLayer& samples,
                                        const CellLayer* history, Point cell, CellLayer& sums) {
    const std::ptrdiff_t stride = sums[0].stride();
    // The counts go first: where they come to nothing, so does the rest.
    bool empty = false;
    for (std::size_t plane = sums.size(); plane-- > 0;) {
        Floats sum = splat(0.0F);
        const float* const first =
            samples[plane].at(cell.x - CellBlend::width / 2, cell.y - CellBlend::height / 2);
        for (int row = 0; row < CellBlend::height && !empty; ++row) {
            const float* const values = first + row * stride;
            const Floats* const weights = &blend.weights[row * CellBlend::width];
            sum = sum + fused(load(values), weights[0],
                              fused(load(values + 1), weights[1], load(values + 2) * weights[2]));
        }
        for (int row = 0; row < 2 && history != nullptr && !empty; ++row) {
            const auto [left, right] = gather_pairs((*history)[plane].at(0, row), blend.old_offsets);
            sum = fused(hn::BitCast(floats, left), blend.old_weights[2 * row],
                        fused(hn::BitCast(floats, right), blend.old_weights[2 * row + 1], sum));
        }
        // What only decays must end at 0, and not among the slow subnormal numbers.
        sum = hn::IfThenElseZero(sum > splat(plane == count_plane ? 1e-3F : 1e-20F), sum);
        empty = empty || (plane == count_plane && !any(sum > splat(0.0F)));
        store(sum, sums[plane].at(cell.x, cell.y));
    }
}

HWY_INLINE void recall_cells(const CellJob& job, const Vectors& point, Floats kept, CellBlend& blend) {
    const Vectors was = among_cells(seen_by(job.remembered, point));
    const CellPlace across = CellPlace::clamped(was.x, std::max(job.cells.width, 2));
    const CellPlace down = CellPlace::clamped(was.y, std::max(job.cells.height, 2));
    const CellPlane& depths = job.history->depth;
    blend.old_offsets =
        hn::ShiftLeft<2>(down.cell * splat_int(static_cast<int>(depths.stride())) + across.cell);
    for (int row = 0; row < 2; ++row) {
        const auto [left, right] = gather_pairs(depths.at(0, row), blend.old_offsets);
        const Floats share = kept * (row == 0 ? splat(1.0F) - down.fraction : down.fraction);
        blend.old_weights[2 * row] =
            (share - share * across.fraction) * likeness(hn::BitCast(floats, left), was.z);
        blend.old_weights[2 * row + 1] =
            share * across.fraction * likeness(hn::BitCast(floats, right), was.z);
    }
}

HWY_INLINE void weigh_neighbours(const CellPlane& depths, int x, int y, Floats spread, CellBlend& blend) {
    const Floats nearness = splat(1.0F) / hn::Max(load(depths.at(x, y)), splat(1e-6F));
    for (int row = 0; row < CellBlend::height; ++row) {
        const int down = row - CellBlend::height / 2;
        const Floats share = std::abs(down) == 2 ? spread * spread * splat(0.6F) : spread;
        for (int across = -1; across <= 1; ++across) {
            blend.weights[row * CellBlend::width + across + 1] =
                share * splat(across == 0 ? 1.0F : 0.6F) *
                likeness(load(depths.at(x + across, y + down)), nearness);
        }
    }
    blend.weights[blend.weights.size() / 2] = splat(1.0F);
}

/// Asks for the rows that the cell below will be the first to use.
HWY_INLINE void prefetch_cells_below(const CellJob& job, int x, int y) {
    for (const auto layer : {&CellLayers::screen, &CellLayers::rays}) {
        for (std::size_t plane = 0; plane <= count_plane; ++plane) {
            prefetch_to_read((job.samples.*layer)[plane].at(x, y + CellBlend::height / 2 + 1));
            prefetch_to_write((job.sums.*layer)[plane].at(x, y + 1));
            if (job.history != nullptr) {
                prefetch_to_read((job.history->*layer)[plane].at(x, y + 2));
            }
        }
    }
}

inline void sum_cell_row(const CellJob& job, int y) {
    const CellLayers* const history = job.history;
    for (int x = 0; x < job.cells.width; x += pixel_lanes) {
        const Floats depth = load(job.sums.depth.at(x, y));
        const FloatMask glossy = depth > splat(0.0F);
        if (!any(glossy)) {
            for (std::size_t plane = 0; plane <= count_plane; ++plane) {
                store(splat(0.0F), job.sums.screen[plane].at(x, y));
                store(splat(0.0F), job.sums.rays[plane].at(x, y));
            }
            continue;
        }
        prefetch_cells_below(job, x, y);
        // The smooth keep to their own samples, and forget soon, since what they mirror slides over them.
        const Floats smooth =
            falling(hn::IfThenElseZero(glossy, load(job.rays.roughness.at(x, y))), 0.05F, 0.25F);
        const Floats spread = hn::IfThenElseZero(glossy, lerp(splat(1.0F), splat(0.15F), smooth));
        CellBlend blend;
        weigh_neighbours(job.sums.depth, x, y, spread, blend);
        if (history != nullptr) {
            const Vectors ray = through(
                job.lens, fused(positions_from(x), splat(float{cell_side}), splat(float{cell_middle})),
                splat(static_cast<float>(y * cell_side + cell_middle)));
            const Floats kept = job.still ? splat(1.0F) : lerp(splat(0.92F), splat(0.78F), smooth);
            recall_cells(job, ray * depth, hn::IfThenElseZero(glossy, kept), blend);
        }
        sum_cell_layer(blend, job.samples.screen, history == nullptr ? nullptr : &history->screen, {x, y},
                       job.sums.screen);
        sum_cell_layer(blend, job.samples.rays, history == nullptr ? nullptr : &history->rays, {x, y},
                       job.sums.rays);
    }
}

/// The means of a layer's samples. The light and `found` are already multiplied by `known`.
struct CellLight {
    Vectors light;
    Floats found;
    Floats known;  ///< It falls to 0 where there are no samples.
};

/// For pixels `step` apart from `pixel` rightwards, from the cells about them that are at a like depth.
HWY_NOINLINE inline CellLight light_of_cells(const CellLayer& layer, const CellPlane& depths, Point pixel,
                                             int step, const Floats& depth) {
    const int left = pixel.x / cell_side - 1;
    const int below = pixel.y + cell_side - cell_middle;
    const int top = below / cell_side - 1;
    const Ints steps = counting_from(0) * splat_int(step) + splat_int(cell_side - cell_middle);
    const auto order = hn::IndicesFromVec(floats, hn::ShiftRight<2>(steps));
    const Floats rightness =
        hn::ConvertTo(floats, steps & splat_int(cell_side - 1)) * splat(1.0F / cell_side);
    const float lowness = static_cast<float>(below % cell_side) / cell_side;
    const Floats nearness = splat(1.0F) / depth;
    const std::ptrdiff_t stride = depths.stride();
    const auto read = [&](const CellPlane& plane, int tap) HWY_ATTR {
        return hn::TableLookupLanes(load(plane.at(left, top) + tap % 2 + tap / 2 * stride), order);
    };
    const auto weight = [&](int tap) HWY_ATTR {
        // A little of every tap, for a pixel whose own cell lies on another surface.
        const Floats share = (tap % 2 == 1 ? rightness : splat(1.0F) - rightness) *
                             splat(tap / 2 == 1 ? lowness : 1 - lowness);
        return (share + splat(0.02F)) * likeness(read(depths, tap), nearness);
    };
    const std::array<Floats, 4> weights{weight(0), weight(1), weight(2), weight(3)};
    const auto mean = [&](std::size_t plane) HWY_ATTR {
        return fused(read(layer[plane], 0), weights[0], read(layer[plane], 1) * weights[1]) +
               fused(read(layer[plane], 2), weights[2], read(layer[plane], 3) * weights[3]);
    };
    constexpr float enough = 0.1F;
    const Floats count = mean(count_plane);
    if (!any(count > splat(0.0F))) {
        return {splat(glm::vec3(0)), splat(0.0F), splat(0.0F)};
    }
    const Floats scale = splat(1.0F) / hn::Max(count, splat(enough));
    return {Vectors{mean(0), mean(1), mean(2)} * scale, mean(found_plane) * scale, count * scale};
}

}  // namespace rr::fx::weather::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
