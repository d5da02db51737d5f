// Traces each probe's rays, once for all frames, and pools their hits into patches.

#include <bit>
#include <unordered_map>

#include "kit/vectors.hpp"
#include "weather/bake/oven.hpp"

namespace rr::fx::weather {
namespace {

/// Below these shares of the sky, out of 255, a probe is sheltered, indoors, and shut in.
constexpr int sheltered_sky = 110;
constexpr int indoor_sky = 64;
constexpr int shut_in_sky = 4;

/// One probe's hits, until they are pooled.
struct Outlook {
    std::array<RayHit, Oven::most_directions> hits;
    std::array<std::uint64_t, Oven::most_directions> keys;
};

/// It is 0 only if no ray gets out.
std::uint8_t sky_in(std::span<const RayHit> hits) {
    const auto upward = hits.first(hits.size() / 2);
    const auto open = std::ranges::count(upward, Bounds::infinity, &RayHit::distance);
    return static_cast<std::uint8_t>((open * 255 + std::ssize(upward) - 1) / std::ssize(upward));
}

/// `side` is the probe's, in metres.
bool is_buried(std::span<const RayHit> hits, float side) {
    const auto backs = std::ranges::count_if(hits, &RayHit::from_behind);
    const auto escapes = std::ranges::count(hits, Bounds::infinity, &RayHit::distance);
    // Beneath a sheet of ground, the foot of a wall can hide all of that sheet's back.
    if (sky_in(hits) == 0 && 4 * escapes > std::ssize(hits)) {
        return backs > 0 || hits.front().distance < 0.05F * side;
    }
    // Where solids overlap, much of what shows inside one is the fronts of others.
    return (escapes == 0 ? 6 : 3) * backs > std::ssize(hits);
}

class Surveyor {
public:
    Surveyor(const Oven& oven, const Lattice& lattice, Survey& survey)
        : oven_(oven), lattice_(lattice), survey_(survey) {}

    /// Any thread may call it, for a probe of its own.
    void look_from(std::size_t probe, Outlook& outlook) const {
        if (!find_free_place(probe, outlook)) {
            return;
        }
        std::span<const glm::vec3> directions = survey_.outdoor_directions;
        if (sky_in(std::span(outlook.hits).first(directions.size())) < indoor_sky) {
            directions = survey_.indoor_directions;
            oven_.look(survey_.positions[probe], directions, Bounds::infinity, outlook.hits);
        }
        const std::uint8_t sky = sky_in(std::span(outlook.hits).first(directions.size()));
        survey_.sights[probe] = {true, sky, {}};
        survey_.seen[probe].resize(directions.size());
        for (std::size_t ray = 0; ray < directions.size(); ++ray) {
            if (outlook.hits[ray].distance < Bounds::infinity) {
                outlook.keys[ray] =
                    key_of({survey_.positions[probe], directions[ray]}, outlook.hits[ray], sky);
            }
        }
    }

    /// Probes must come in order, since the first hit on a patch places it.
    void pool(std::size_t probe, const Outlook& outlook) {
        const std::span<const glm::vec3> directions = survey_.directions_of(probe);
        std::vector<std::uint32_t>& seen = survey_.seen[probe];
        for (std::size_t ray = 0; ray < seen.size(); ++ray) {
            const RayHit& hit = outlook.hits[ray];
            if (hit.distance == Bounds::infinity) {
                seen[ray] = directions[ray].y > 0 ? Survey::sky : Survey::planet;
                continue;
            }
            const auto [entry, is_new] =
                numbers_.try_emplace(outlook.keys[ray], static_cast<std::uint32_t>(survey_.patches.size()));
            if (is_new) {
                survey_.patches.push_back(
                    patch_of({survey_.positions[probe], directions[ray]}, hit, survey_.sights[probe].sky));
            }
            Patch& patch = survey_.patches[entry->second];
            patch.hits += 1;
            patch.albedo += (hit.albedo - patch.albedo) / patch.hits;
            seen[ray] = entry->second;
        }
    }

private:
    /// Leaves the outlook with the place's outdoor rays. A buried probe of a fine voxel climbs out if it can.
    bool find_free_place(std::size_t probe, Outlook& outlook) const {
        const Lattice::Site& site = lattice_.sites[probe];
        const std::span<const glm::vec3> directions = survey_.outdoor_directions;
        const std::span hits = std::span(outlook.hits).first(directions.size());
        const float side = static_cast<float>(site.side) * lattice_.grid.step;
        glm::vec3& position = survey_.positions[probe];
        position = lattice_.grid.to_world(site.place);
        float leeway = site.side < block_steps ? 0.6F * side : 0;
        for (;;) {
            oven_.look(position, directions, Bounds::infinity, hits);
            if (!is_buried(hits, side)) {
                return true;
            }
            const auto exit = std::ranges::min_element(hits, {}, [](const RayHit& hit) {
                return hit.from_behind ? hit.distance : Bounds::infinity;
            });
            if (exit->distance >= leeway) {
                return false;
            }
            const float clearance = 0.11F * side;
            position += directions[exit - hits.begin()] * exit->distance - exit->normal * clearance;
            leeway -= exit->distance + clearance;
        }
    }

    /// A patch's side is half a step times 2 to this power. Far ones are larger.
    [[nodiscard]] int level_of_patch(const RayHit& hit, int sky) const {
        const float blocks = std::min(hit.distance / (lattice_.grid.step * block_steps), 32767.0F);
        return std::max<int>(std::bit_width(static_cast<unsigned>(blocks)), sky < indoor_sky ? 0 : 1);
    }

    [[nodiscard]] float side_of_patch(int level) const {
        return lattice_.grid.step / 2 * static_cast<float>(1 << level);
    }

    /// Probes that see unlike amounts of sky share no patch, or a floor would carry light under a wall.
    [[nodiscard]] std::uint64_t key_of(const Ray& ray, const RayHit& hit, int sky) const {
        const int level = level_of_patch(hit, sky);
        const glm::vec3 cell = glm::floor((ray.origin - lattice_.grid.origin + ray.direction * hit.distance) /
                                          side_of_patch(level));
        const glm::vec3 lean = glm::abs(hit.normal);
        const int level_axis = lean.x > lean.z ? 0 : 2;
        const int axis = lean.y > lean[level_axis] ? 1 : level_axis;
        const int facing = 2 * axis + (hit.normal[axis] < 0 ? 1 : 0);
        const int shelter = (sky < sheltered_sky ? 1 : 0) + (sky < indoor_sky ? 1 : 0) +
                            (sky < shut_in_sky ? 1 : 0) + (sky == 0 ? 1 : 0);
        std::uint64_t key = (level * 6 + facing) * 5 + shelter;
        for (int i = 0; i < 3; ++i) {
            key = key << 18 | static_cast<std::uint64_t>(static_cast<std::int64_t>(cell[i]) & 0x3FFFF);
        }
        return key;
    }

    [[nodiscard]] Patch patch_of(const Ray& ray, const RayHit& hit, int sky) const {
        // Going back along the ray cannot cross a wall. The rest must be less, for the sake of corners.
        const float back = std::min(0.03F * lattice_.grid.step + 1e-4F * hit.distance, hit.distance / 2);
        const glm::vec3 near = ray.origin + ray.direction * (hit.distance - back);
        return {.position = near + hit.normal * (0.1F * back),
                .normal = hit.normal,
                .side = side_of_patch(level_of_patch(hit, sky)),
                .outdoors = sky >= indoor_sky};
    }

    const Oven& oven_;
    const Lattice& lattice_;
    Survey& survey_;
    std::unordered_map<std::uint64_t, std::uint32_t> numbers_;
};

}  // namespace

Survey survey_from_sites(const Oven& oven, const Lattice& lattice) {
    const std::size_t count = lattice.sites.size();
    Survey survey;
    survey.positions.resize(count);
    survey.sights.resize(count);
    survey.seen.resize(count);
    survey.patches.resize(Survey::planet + 1);
    Surveyor surveyor(oven, lattice, survey);
    std::vector<Outlook> outlooks(std::min<std::size_t>(count, 256));
    for (std::size_t first = 0; first < count; first += outlooks.size()) {
        const std::size_t batch = std::min(outlooks.size(), count - first);
        oven.scheduler.for_each(static_cast<int>(batch), true,
                                [&](int i, int /*thread*/) { surveyor.look_from(first + i, outlooks[i]); });
        for (std::size_t i = 0; i < batch; ++i) {
            surveyor.pool(first + i, outlooks[i]);
        }
    }
    return survey;
}

}  // namespace rr::fx::weather
