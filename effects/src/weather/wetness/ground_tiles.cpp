#include "weather/wetness/ground_tiles.hpp"

#include <retroraster/kit/math.hpp>

#include "common/cycles.hpp"
#include "kit/vectors.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "weather/wetness/ground_tiles.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include <retroraster/simd/dispatch.hpp>

#include "atmosphere/geometry/sampler-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace rr::fx::weather::HWY_NAMESPACE {
namespace {

using namespace atmos::HWY_NAMESPACE;

/// `corner` is the tile's, from the decal's centre.
void lay_stamp(const GroundTiles::Stamp& stamp, glm::vec2 corner, float texel, GroundTiles::Canvas& canvas) {
    const GroundDecal& decal = stamp.decal;
    const glm::vec2 to_uv = decal.repeats / decal.extent;
    const auto step = [&](int axis) HWY_ATTR {
        return UvLanes{splat(stamp.along[axis] * texel * to_uv.x),
                       splat(stamp.across[axis] * texel * to_uv.y)};
    };
    const auto inside = [&](Floats place, float extent) HWY_ATTR {
        return ease((splat((extent + texel) / 2) - hn::Abs(place)) * splat(1 / (decal.feather + texel)));
    };
    for (int at = 0; at < GroundTiles::tile_area; at += static_cast<int>(float_lanes)) {
        const int row = at / GroundTiles::tile_side;
        const Floats x = fused(hn::Iota(floats, static_cast<float>(at % GroundTiles::tile_side)),
                               splat(texel), splat(corner.x));
        const float z = corner.y + static_cast<float>(row) * texel;
        const Floats along = fused(x, splat(stamp.along.x), splat(z * stamp.along.y));
        const Floats across = fused(x, splat(stamp.across.x), splat(z * stamp.across.y));
        Floats cover = inside(along, decal.extent.x) * inside(across, decal.extent.y) *
                       splat(static_cast<float>(decal.color.a) / 255);
        const FloatMask covered = cover > splat(0.0F);
        if (!any(covered)) {
            continue;
        }
        Vectors color = splat(stamp.color);
        if (stamp.map.texture != nullptr) {
            const UvLanes uv{fused(along, splat(to_uv.x), splat(decal.repeats.x / 2)),
                             fused(across, splat(to_uv.y), splat(decal.repeats.y / 2))};
            const Texels texels = sample(stamp.map, {uv, step(0), step(1)}, covered);
            color = product(color, texels.color);
            cover = cover * texels.alpha;
        }
        const std::array values{
            color.x, color.y, color.z, splat(1.0F), splat(decal.roughness), splat(decal.porosity)};
        for (std::size_t channel = 0; channel < values.size(); ++channel) {
            store(lerp(load(&canvas[channel][at]), values[channel], cover), &canvas[channel][at]);
        }
    }
}

void pack_canvas(const GroundTiles::Canvas& canvas, GroundTiles::Texel* texels) {
    for (std::size_t at = 0; at < GroundTiles::tile_area; at += float_lanes) {
        const auto word = [&](std::size_t first) HWY_ATTR {
            const auto level = [&](std::size_t i) HWY_ATTR {
                return round_to_int(saturate(load(&canvas[first + i][at])) * splat(1023.0F));
            };
            return level(0) | hn::ShiftLeft<10>(level(1)) | hn::ShiftLeft<20>(level(2));
        };
        hn::StoreInterleaved2(word(0), word(3), ints, &texels[at].color);
    }
}

}  // namespace
}  // namespace rr::fx::weather::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace rr::fx::weather {
namespace {

double tile_metres(int level) {
    return double{GroundTiles::finest_tile} * (1 << level);
}

}  // namespace

std::array<glm::vec2, 2> ground_axes(float turn) {
    const glm::vec2 along{math::cos(turn), -math::sin(turn)};
    return {along, {-along.y, along.x}};
}

glm::vec2 wrapped_place(glm::vec3 place, double period) {
    return glm::vec2(phase_of(place.x, period), phase_of(place.z, period)) * static_cast<float>(period);
}

GroundTiles::GroundTiles(const atmos::Workers& workers)
    : scheduler_(workers.scheduler),
      lay_(RR_KERNEL_FOR(workers.isa, lay_stamp)),
      pack_(RR_KERNEL_FOR(workers.isa, pack_canvas)) {}

void GroundTiles::set(std::span<const GroundDecal> decals) {
    if (std::ranges::equal(decals, stamps_, {}, {}, &Stamp::decal)) {
        return;
    }
    if (!texels_) {
        canvases_.resize(scheduler_.thread_count());
        stale_.reserve(slots);
        texels_ = make_unset_array<Texel>(std::size_t{slots + 1} * tile_area);
        std::fill_n(texels_.get(), tile_area, Texel{});
    }
    stamps_.clear();
    for (const GroundDecal& decal : decals) {
        const auto [along, across] = ground_axes(decal.turn);
        stamps_.push_back({decal, along, across,
                           (glm::abs(along) * decal.extent.x + glm::abs(across) * decal.extent.y) / 2.0F,
                           atmos::linear_of(decal.color.rgb())});
    }
    textures_.sweep();
    held_ = {};
}

void GroundTiles::bind_textures() {
    bool changed = false;
    for (Stamp& stamp : stamps_) {
        const GroundDecal& decal = stamp.decal;
        if (stamp.version != decal.texture.version()) {
            const auto wrap = [](float repeats) { return repeats > 1 ? Wrap::repeat : Wrap::clamp; };
            atmos::TextureRecipe recipe =
                atmos::TextureRecipe::of({decal.texture, wrap(decal.repeats.x), wrap(decal.repeats.y)});
            recipe.srgb = true;
            recipe.alpha_counts = true;
            stamp.map = {&textures_.texels_of(decal.texture, recipe), uv_rows({})};
            stamp.version = decal.texture.version();
            changed = true;
        }
    }
    if (changed) {
        held_ = {};
    }
}

void GroundTiles::list_stale(int level, glm::vec3 eye, int& spare) {
    const glm::ivec2 middle(glm::floor(glm::dvec2(eye.x, eye.z) / tile_metres(level)));
    for (int z = -reach - 1; z <= reach + 1; ++z) {
        for (int x = -reach - 1; x <= reach + 1; ++x) {
            const Point tile{middle.x + x, middle.y + z};
            const int slot =
                (level * level_side + (tile.y & (level_side - 1))) * level_side + (tile.x & (level_side - 1));
            if (held_[slot] != tile && (std::max(std::abs(x), std::abs(z)) <= reach || spare-- > 0)) {
                held_[slot] = tile;
                stale_.push_back(slot);
            }
        }
    }
}

void GroundTiles::bake(int slot, Canvas& canvas) {
    const double side = tile_metres(slot / (level_side * level_side));
    const auto texel = static_cast<float>(side / (tile_side - 1));
    const auto half = static_cast<float>(side / 2);
    const glm::dvec2 origin = glm::dvec2(held_[slot]->x, held_[slot]->y) * side;
    starts_[slot] = 0;
    for (const Stamp& stamp : stamps_) {
        const glm::vec2 corner(origin - glm::dvec2(stamp.decal.center));
        const glm::vec2 gap = glm::abs(corner + half) - stamp.half_bounds;
        if (std::max(gap.x, gap.y) < half + texel) {
            if (starts_[slot] == 0) {
                starts_[slot] = (slot + 1) * tile_area;
                canvas.fill({});
            }
            lay_(stamp, corner, texel, canvas);
        }
    }
    if (starts_[slot] != 0) {
        pack_(canvas, &texels_[starts_[slot]]);
    }
}

void GroundTiles::update(glm::vec3 eye) {
    if (empty()) {
        return;
    }
    bind_textures();
    eye_ = wrapped_place(eye, tile_metres(levels - 1) * level_side);
    stale_.clear();
    int spare = 4;
    for (int level = 0; level < levels; ++level) {
        list_stale(level, eye, spare);
    }
    scheduler_.for_each(static_cast<int>(stale_.size()), true,
                        [this](int index, int thread) { bake(stale_[index], canvases_[thread]); });
}

}  // namespace rr::fx::weather
#endif
