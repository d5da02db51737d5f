#include "atmosphere/geometry/blending.hpp"

#include <cstring>

#include "atmosphere/geometry/surface_set.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "atmosphere/geometry/blending.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include <retroraster/simd/dispatch.hpp>

#include "atmosphere/common/air_reader-inl.hpp"
#include "atmosphere/frame/film-inl.hpp"
#include "atmosphere/geometry/records-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace rr::fx::atmos::HWY_NAMESPACE {
namespace {

using Onto = BlendSettings::Onto;

/// What a fragment's alpha is multiplied by, to give how much it hides and how much of its light it adds.
struct Rule {
    float hides = 1;
    float adds = 1;
};

HWY_INLINE Rule rule_of(Blending blending) {
    switch (blending) {
    case Blending::add:
        return {0, 1};
    case Blending::subtract:
        return {0, -1};
    case Blending::shadow:
        return {1, 0};
    default:
        return {};
    }
}

struct Layers {
    Colors added;
    Values kept;
};

/// One of the two volumes between the eye and the fragments, which goes in front of `air`.
HWY_NOINLINE void add_haze(const AirVolume& volume, const ColumnPlace& place, Floats distance,
                           FloatMask wanted, AirLanes& air) {
    wanted = hn::And(wanted, distance > splat(volume.start));
    if (volume.slices > 0 && any(wanted)) {
        const AirLanes nearer = AirReader(volume).up_to(place, distance, wanted);
        air = {nearer.over(air.light), nearer.transmittance * air.transmittance};
    }
}

/// What lies behind a fragment already has the fog that is in front of it. So as far as the fragment hides
/// that, it puts the fog's light back.
HWY_INLINE void make_layer(const BlendSettings& settings, const SurfaceTile& fragments, const Colors& light,
                           const LightTile& tile, std::size_t at, const Surface& surface, FloatMask own,
                           Layers& layers) {
    const Rule rule = rule_of(surface.blending);
    Floats alpha = load(fragments.alpha, at);
    AirLanes air{splat(glm::vec3(0)), splat(1.0F)};
    if (settings.haze != nullptr && surface.material->fogged) {
        const Ints places = hn::LoadU(ints, &fragments.place[at]);
        const ColumnPlace place = ColumnPlace::of(
            settings.haze->columns,
            hn::ConvertTo(floats, (places & splat_int(LightTile::width - 1)) + splat_int(tile.left)),
            hn::ConvertTo(floats, hn::ShiftRight<5>(places) + splat_int(tile.top)));
        const Floats distance = length_of(load(fragments.position, at));
        const FloatMask shows = hn::And(own, alpha > splat(0.0F));
        add_haze(settings.haze->far_air, place, distance, shows, air);
        add_haze(settings.haze->froxels, place, distance, shows, air);
        if (settings.onto == Onto::light && any(distance > splat(froxel_reach))) {
            const FloatMask clouded = hn::GatherIndex(floats, tile.cloud_distance.data(), places) < distance;
            alpha = alpha *
                    (splat(1.0F) -
                     hn::IfThenElseZero(clouded, hn::GatherIndex(floats, tile.cloud_opacity.data(), places)));
        }
    }
    Vectors color =
        fused(load(light, at), air.transmittance * splat(std::abs(rule.adds)), air.light * splat(rule.hides));
    if (settings.onto == Onto::picture) {
        color = color * splat(settings.exposure);
        color = {developed(color.x), developed(color.y), developed(color.z)};
    } else if (settings.onto == Onto::sprites) {
        color = color * splat(255.0F);
    }
    store(select(own, color * (rule.adds < 0 ? hn::Neg(alpha) : alpha), load(layers.added, at)), layers.added,
          at);
    store(hn::IfThenElse(own, hn::NegMulAdd(alpha, splat(rule.hides), splat(1.0F)), load(layers.kept, at)),
          layers.kept, at);
}

/// Fragments that follow one another in a row go as a vector; any others may share a pixel.
HWY_INLINE void lay_down(const Layers& layers, const SurfaceTile& fragments, std::size_t at, float most,
                         Colors& picture) {
    const auto lay = [&](auto d, std::size_t from) HWY_ATTR {
        const auto kept = hn::LoadU(d, &layers.kept[from]);
        for (const auto channel : {&Colors::x, &Colors::y, &Colors::z}) {
            float* const pixels = &(picture.*channel)[fragments.place[from]];
            const auto sum = hn::LoadU(d, pixels) * kept + hn::LoadU(d, &(layers.added.*channel)[from]);
            hn::StoreU(hn::Min(hn::Max(sum, hn::Zero(d)), hn::Set(d, most)), d, pixels);
        }
    };
    const std::size_t end = std::min(at + float_lanes, fragments.position.count);
    if (end == at + float_lanes &&
        hn::AllTrue(ints, hn::LoadU(ints, &fragments.place[at]) == counting_from(fragments.place[at]))) {
        lay(floats, at);
        return;
    }
    for (; at < end; ++at) {
        lay(hn::CappedTag<float, 1>(), at);
    }
}

void blend(const BlendSettings& settings, const SurfaceTile& fragments, const Colors& light,
           LightTile& tile) {
    using simd::HWY_NAMESPACE::bits_of;
    Layers layers;
    for (std::size_t at = 0; at < fragments.position.count; at += float_lanes) {
        std::uint64_t left = bits_of(floats, load(fragments.alpha, at) > splat(0.0F));
        if (left == 0) {
            continue;
        }
        store(splat(glm::vec3(0)), layers.added, at);
        store(splat(1.0F), layers.kept, at);
        while (left != 0) {
            const std::int32_t surface = fragments.surface[at + std::countr_zero(left)];
            const FloatMask own =
                hn::RebindMask(floats, hn::LoadU(ints, &fragments.surface[at]) == splat_int(surface));
            make_layer(settings, fragments, light, tile, at, fragments.set->paints()[surface].surface, own,
                       layers);
            left &= ~bits_of(floats, own);
        }
        lay_down(layers, fragments, at, settings.onto == Onto::light ? endless : 255, tile.light);
    }
}

void load_levels(ImageView<const Rgba8> pixels, Point offset, Colors& levels) {
    Numbers words{};
    for (int y = 0; y < pixels.height(); ++y) {
        std::memcpy(&words[(y + offset.y) * LightTile::width + offset.x], pixels.row(y).data(),
                    pixels.row(y).size_bytes());
    }
    for (std::size_t at = 0; at < batch_capacity; at += float_lanes) {
        store(channels_of(hn::LoadU(ints, &words[at])), levels, at);
    }
}

void store_levels(const Colors& levels, Point offset, ImageView<Rgba8> pixels) {
    Numbers words;
    for (std::size_t at = 0; at < batch_capacity; at += float_lanes) {
        hn::StoreU(pixels_of(load(levels, at), splat(0.5F)), ints, &words[at]);
    }
    for (int y = 0; y < pixels.height(); ++y) {
        std::memcpy(static_cast<void*>(pixels.row(y).data()),
                    &words[(y + offset.y) * LightTile::width + offset.x], pixels.row(y).size_bytes());
    }
}

}  // namespace
}  // namespace rr::fx::atmos::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace rr::fx::atmos {

BlendKernels blend_kernels_for(Isa isa) {
    return {RR_KERNEL_FOR(isa, blend), RR_KERNEL_FOR(isa, load_levels), RR_KERNEL_FOR(isa, store_levels)};
}

}  // namespace rr::fx::atmos
#endif
