// Blends the probes round each of some points.

#if defined(RETRORASTER_WEATHER_LATTICE_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef RETRORASTER_WEATHER_LATTICE_INL
#undef RETRORASTER_WEATHER_LATTICE_INL
#else
#define RETRORASTER_WEATHER_LATTICE_INL
#endif

#include <retroraster/simd/masks-inl.hpp>

#include "atmosphere/geometry/records-inl.hpp"
#include "weather/bake/kernels.hpp"

HWY_BEFORE_NAMESPACE();
namespace rr::fx::weather::HWY_NAMESPACE {

using namespace atmos::HWY_NAMESPACE;

/// `at` is from the voxel's corner. It is never quite 0.
HWY_INLINE Floats weight_of(const Lattice::Share& share, const Wall* walls, const Vectors& at) {
    const auto along = [&](std::size_t first) HWY_ATTR {
        return fused(splat(share.terms[first + 1]), at.x, splat(share.terms[first]));
    };
    const Floats nearness = fused(fused(along(6), at.y, along(4)), at.z, fused(along(2), at.y, along(0)));
    Floats seen = splat(1.0F);
    for (std::uint32_t i = share.first_wall; i < share.end_wall; ++i) {
        const Wall& wall = walls[i];
        const Floats before =
            fused(splat(wall.slope.x), at.x,
                  fused(splat(wall.slope.y), at.y, fused(splat(wall.slope.z), at.z, splat(wall.offset))));
        seen = hn::Min(seen, hn::Max(before, splat(wall.least)));
    }
    return hn::Max(nearness, splat(1e-3F)) * seen;
}

/// A batch's points in the lattice.
struct Located {
    atmos::Triples place;    ///< In steps, held within the grid.
    atmos::Values presence;  ///< 1 within the bounds, easing to 0 beyond.
    alignas(64) std::array<std::int32_t, sizeof(atmos::Values) / sizeof(float)> cells;
};

/// Returns whether the probes count at any point.
inline HWY_NOINLINE bool locate(const ProbeView& view, const atmos::Points& points,
                                const atmos::Triples* normals, Located& located) {
    // Lifted off its surface, a point is clearly on one side of a thin wall, and in front of the planes that
    // stand for a curved one.
    constexpr float lift = 0.15F;
    const ProbeGrid& grid = view.lattice->grid;
    const glm::ivec3 size = grid.blocks * block_steps;
    const Floats per_step = splat(1 / grid.step);
    const Floats zero = splat(0.0F);
    bool present = false;
    for (std::size_t at = 0; at < points.count; at += float_lanes) {
        Vectors place = fused(load(points, at), per_step, splat(view.eye));
        if (normals != nullptr) {
            place = fused(load(*normals, at), splat(lift), place);
        }
        const Vectors under = splat(view.bounds.low) - place;
        const Vectors over = place - splat(view.bounds.high);
        const Floats outside =
            hn::Max(hn::Max(hn::Max(under.x, over.x), hn::Max(under.y, over.y)), hn::Max(under.z, over.z));
        const FloatMask counts =
            hn::And(hn::And(outside < splat(float{block_steps}), lanes_before(points.count, at)),
                    dot(place, place) < splat(1e12F));
        store(hn::IfThenElseZero(counts, splat(1.0F) - ease(outside * splat(1.0F / block_steps))),
              located.presence, at);
        if (!any(counts)) {
            continue;
        }
        present = true;
        place = {clamp(place.x, zero, splat(static_cast<float>(size.x))),
                 clamp(place.y, zero, splat(static_cast<float>(size.y))),
                 clamp(place.z, zero, splat(static_cast<float>(size.z)))};
        store(place, located.place, at);
        const Ints x = index_within(place.x, 0, size.x - 1);
        const Ints y = index_within(place.y, 0, size.y - 1);
        const Ints z = index_within(place.z, 0, size.z - 1);
        const Ints block = (hn::ShiftRight<2>(z) * splat_int(grid.blocks.y) + hn::ShiftRight<2>(y)) *
                               splat_int(grid.blocks.x) +
                           hn::ShiftRight<2>(x);
        const auto spread = [](Ints bits) HWY_ATTR {
            return (bits & splat_int(1)) | hn::ShiftLeft<2>(bits & splat_int(2));
        };
        hn::StoreU(
            hn::ShiftLeft<6>(block) | spread(x) | hn::ShiftLeft<1>(spread(y)) | hn::ShiftLeft<2>(spread(z)),
            ints, &located.cells[at]);
    }
    return present;
}

/// Stands for the mean sky of a point at which no probe counts.
inline constexpr float no_probes = -1;

template <typename Element>
HWY_INLINE void prefetch_all(std::span<const Element> elements) {
    const std::span<const std::byte> bytes = std::as_bytes(elements);
    for (std::size_t offset = 0; offset < bytes.size(); offset += cache_line) {
        prefetch_to_read(&bytes[offset]);
    }
}

/// Asks for what the shares lead to.
HWY_INLINE void prefetch_probes(const ProbeView& view, std::span<const Lattice::Share> shares) {
    for (const Lattice::Share& share : shares) {
        prefetch_to_read(view.lights + share.probe);
    }
    if (!shares.empty()) {
        prefetch_all(
            std::span(view.lattice->walls).first(shares.back().end_wall).subspan(shares.front().first_wall));
    }
}

/// What probes with nothing round them would hold.
inline BlendedLight open_light(glm::vec3 below) {
    const glm::vec3 half = below / 2.0F;
    return {{half.x, half.y, half.z, 0.5F, 0, 0, 0, 0, -half.x, -half.y, -half.z, 0.5F}};
}

/// The lanes of one vector that lie in one voxel.
struct VoxelVisit {
    const Lattice::Voxel* voxel;
    std::uint32_t at;
    std::uint32_t lanes;
};

using VoxelVisits = std::array<VoxelVisit, atmos::batch_capacity>;

HWY_INLINE std::span<const VoxelVisit> list_visits(const Lattice& lattice, const Located& located,
                                                   std::size_t count, VoxelVisits& visits) {
    std::size_t listed = 0;
    for (std::uint32_t at = 0; at < count; at += static_cast<std::uint32_t>(float_lanes)) {
        for (std::uint64_t left =
                 simd::HWY_NAMESPACE::bits_of(floats, load(located.presence, at) > splat(0.0F));
             left != 0;) {
            const std::int32_t cell = located.cells[at + std::countr_zero(left)];
            const Lattice::Voxel& voxel = lattice.voxel_of(cell);
            const std::uint64_t own = left & simd::HWY_NAMESPACE::bits_of(
                                                 ints, (hn::LoadU(ints, &located.cells[at]) ^
                                                        splat_int(cell)) < splat_int(1 << (3 * voxel.level)));
            visits[listed++] = {&voxel, at, static_cast<std::uint32_t>(own)};
            left &= ~own;
        }
    }
    return std::span(visits).first(listed);
}

/// Blends a voxel's probes for some lanes. Their weights are found for all lanes at
/// once, and their light for all of a point's terms at once, so nothing is gathered.
HWY_INLINE void blend_in_voxel(const ProbeView& view, const VoxelVisit& visit, const Located& located,
                               const BlendedLight& open, BlendedLight* lights) {
    const Lattice::Voxel& voxel = *visit.voxel;
    const std::size_t at = visit.at;
    constexpr std::size_t vectors = std::tuple_size_v<BlendedLight::array> / float_lanes;
    const std::span<const Lattice::Share> shares = view.lattice->shares_of(voxel);
    if (shares.empty()) {
        return;
    }
    const Vectors within = load(located.place, at) - splat(glm::vec3(voxel.corner));
    std::array<std::array<float, float_lanes>, Lattice::most_shares> weights;
    Floats total = splat(1e-37F);
    for (std::size_t i = 0; i < shares.size(); ++i) {
        const Floats weight = weight_of(shares[i], view.lattice->walls.data(), within);
        store(weight, weights[i].data());
        total += weight;
    }
    std::array<float, float_lanes> scales;
    store(load(located.presence, at) / total, scales.data());
    for (std::uint32_t lanes = visit.lanes; lanes != 0; lanes &= lanes - 1) {
        const std::size_t lane = std::countr_zero(lanes);
        std::array<Floats, vectors> sums;
        sums.fill(splat(0.0F));
        for (std::size_t i = 0; i < shares.size(); ++i) {
            const float* const light = view.lights[shares[i].probe].data();
            for (std::size_t part = 0; part < vectors; ++part) {
                sums[part] = fused(load(light + part * float_lanes), splat(weights[i][lane]), sums[part]);
            }
        }
        const Floats absence = splat(1 - located.presence[at + lane]);
        for (std::size_t part = 0; part < vectors; ++part) {
            store(fused(sums[part], splat(scales[lane]), load(&open[part * float_lanes]) * absence),
                  &lights[at + lane][part * float_lanes]);
        }
    }
}

/// Returns whether the probes count at any point. If not, it leaves the lights unset. It writes as many as
/// fill whole vectors.
inline HWY_NOINLINE bool blend_probes(const ProbeView& view, const atmos::Points& points,
                                      const atmos::Triples* normals, BlendedLight* lights) {
    Located located;
    if (!locate(view, points, normals, located)) {
        return false;
    }
    const BlendedLight open = open_light(view.below);
    for (std::size_t i = 0; i < hwy::RoundUpTo(points.count, float_lanes); ++i) {
        lights[i][3] = no_probes;
    }
    const Lattice& lattice = *view.lattice;
    VoxelVisits list;
    const std::span<const VoxelVisit> visits = list_visits(lattice, located, points.count, list);
    // A lattice is far larger than the nearer caches, so each visit's reads begin a few visits early.
    const auto is_new = [&](std::size_t i) {
        return i < visits.size() && (i == 0 || visits[i].voxel != visits[i - 1].voxel);
    };
    for (std::size_t i = 0; i < visits.size() + 4; ++i) {
        if (is_new(i)) {
            prefetch_all(lattice.shares_of(*visits[i].voxel));
        }
        if (i >= 2 && is_new(i - 2)) {
            prefetch_probes(view, lattice.shares_of(*visits[i - 2].voxel));
        }
        if (i >= 4) {
            blend_in_voxel(view, visits[i - 4], located, open, lights);
        }
    }
    return true;
}

}  // namespace rr::fx::weather::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
