// The adaptive march. All of a batch's rays take a step together, and the finished are squeezed out. Steps
// that show are queued, so that lighting fills its vectors too.

#if defined(RETRORASTER_CLOUDS_MARCH_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef RETRORASTER_CLOUDS_MARCH_INL
#undef RETRORASTER_CLOUDS_MARCH_INL
#else
#define RETRORASTER_CLOUDS_MARCH_INL
#endif

#include <retroraster/simd/compress-inl.hpp>

#include "atmosphere/clouds/course-inl.hpp"
#include "atmosphere/clouds/light-inl.hpp"
#include "atmosphere/common/live_vectors-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace rr::fx::atmos::HWY_NAMESPACE::clouds {

class March {
public:
    March(const CloudField& field, const Rays& rays, Veils& veils)
        : field_(field), rays_(rays), veils_(veils) {}

    /// Returns the samples taken.
    std::size_t run() {
        clip_to_layer();
        std::size_t samples = 0;
        for (bool first = true; unfinished_ > 0; first = false) {
            if (count_ - unfinished_ >= std::max(float_lanes, count_ / 8)) {
                drop_finished();
            }
            samples += unfinished_;
            place_probes();
            read_field(field_.shape, Grain::detail, probes_);
            take_step(first);
        }
        light_queue();
        finish_veils();
        return samples;
    }

private:
    /// What is kept of each ray under way. A finished ray's `span` is 0.
    enum State : std::uint8_t {
        ray_index,  ///< Plus its jitter.
        east,
        south,
        height_at_eye,
        slope,
        reached,
        span,  ///< Of the next step.
        end,
        transmittance,
        last_fill,
        unlit_weight,  ///< How much the steps since the last lit point show,
        unlit_moment,  ///< and that times their distance.
        state_count,
    };

    /// With less transmittance than this, a ray is taken to be stopped.
    static constexpr float opaque = 0.02F;

    [[nodiscard]] HWY_INLINE Floats get(State part, std::size_t at) const { return load(state_[part], at); }
    HWY_INLINE void set(State part, std::size_t at, Floats value) { store(value, state_[part], at); }

    [[nodiscard]] HWY_INLINE Floats fine_step(Floats distance) const {
        return hn::Min(fused(distance, splat(field_.pace.growth), splat(field_.pace.nearest)),
                       splat(field_.pace.longest));
    }

    HWY_NOINLINE void clip_to_layer() {
        const Floats zero = splat(0.0F);
        for (std::size_t at = 0; at < rays_.count; at += float_lanes) {
            const auto [live, start, stop, height, rise, bent] =
                find_course(field_.shape, load(rays_, at), load(rays_.limit, at),
                            hn::FirstN(floats, std::min(rays_.count - at, float_lanes)));
            store(height, heights_, at);
            store(rise, slopes_, at);
            store(bent, bent_, at);

            set(ray_index, at,
                fused(saturate(load(rays_.jitter, at)), splat(0.99F),
                      hn::Iota(floats, static_cast<float>(at))));
            set(east, at, bent.x);
            set(south, at, bent.z);
            set(height_at_eye, at, height);
            set(slope, at, rise);
            set(reached, at, hn::IfThenElseZero(live, start));
            set(span, at,
                hn::IfThenElseZero(live, fine_step(start) * (load(rays_.jitter, at) + splat(0.05F))));
            set(end, at, stop);
            set(transmittance, at, splat(1.0F));
            for (const State part : {last_fill, unlit_weight, unlit_moment}) {
                set(part, at, zero);
            }
            store({zero, zero, zero}, veils_.light, at);
            store(zero, veils_.opacity, at);
            store(zero, veils_.scattering, at);
            // With a tiny weight, so that it stands where the ray meets no cloud.
            const Floats fallback = hn::IfThenElse(live, hn::Min(start + splat(4000.0F), stop),
                                                   hn::Min(load(rays_.limit, at), splat(3e4F)));
            store(fallback * splat(fallback_weight), veils_.distance, at);
            unfinished_ += hn::CountTrue(floats, live);
            count_ = at + float_lanes;
        }
    }

    HWY_NOINLINE void drop_finished() {
        std::size_t kept = 0;
        for (std::size_t at = 0; at < count_; at += float_lanes) {
            const FloatMask live = positive(get(span, at));
            for (Values& part : state_) {
                store(simd::HWY_NAMESPACE::compressed(floats, load(part, at), live), part, kept);
            }
            kept += hn::CountTrue(floats, live);
        }
        set(span, kept, splat(0.0F));
        count_ = (kept + float_lanes - 1) / float_lanes * float_lanes;
    }

    [[nodiscard]] HWY_INLINE Floats step_end(std::size_t at) const {
        return hn::Min(get(reached, at) + get(span, at), get(end, at));
    }

    HWY_NOINLINE void place_probes() {
        probes_.places.count = count_;
        for (std::size_t at = 0; at < count_; at += float_lanes) {
            const Floats distance = step_end(at);
            store({get(east, at) * distance, height_along(get(height_at_eye, at), get(slope, at), distance),
                   get(south, at) * distance},
                  probes_.places, at);
        }
    }

    /// What a vector of rays finds at the end of a step.
    struct Finding {
        Floats inside, fill;
        Floats clearance;    ///< From the nearest cloud, as the field has it.
        FloatMask overshot;  ///< The step is taken back, and halved.
        FloatMask shows;
    };

    /// Each part is a long chain of dependent instructions, so it goes over all the rays before the next.
    HWY_NOINLINE void take_step(bool first) {
        const CloudShape shape = field_.shape;
        const std::size_t count = count_;
        std::array<Finding, batch_capacity / float_lanes> findings;
        LiveVectors cloudy;
        for (std::size_t at = 0; at < count; at += float_lanes) {
            const Finding& found = findings[at / float_lanes] = examine(shape, at, first);
            cloudy.add_if_any(at,
                              hn::Or(found.shows, positive(hn::Min(get(span, at), get(unlit_weight, at)))));
        }
        Values depths;
        for (const std::size_t at : cloudy) {
            const Floats fullness = mean_fullness(get(last_fill, at), findings[at / float_lanes].fill);
            store(load(probes_.full_extinction, at) * fullness * (step_end(at) - get(reached, at)), depths,
                  at);
        }
        for (const std::size_t at : cloudy) {
            absorb(at, findings[at / float_lanes], load(depths, at));
        }
        for (const std::size_t at : cloudy) {
            close_runs(at, hn::AndNot(findings[at / float_lanes].overshot, positive(get(span, at))));
        }
        std::size_t unfinished = 0;
        for (std::size_t at = 0; at < count; at += float_lanes) {
            unfinished += hn::CountTrue(floats, move_on(at, findings[at / float_lanes]));
        }
        unfinished_ = unfinished;
    }

    HWY_INLINE Finding examine(const CloudShape& shape, std::size_t at, bool first) {
        const Floats to = step_end(at);
        const Floats height = load(probes_.places.y, at);
        const Floats base = base_field(shape, probes_, at);
        const Floats fine = fine_step(to);
        const Floats envelope = load(probes_.envelope, at);
        const Floats eroded = load(probes_.inside, at);
        // Joining samples by straight lines clips the noises' peaks, so a little is given back.
        const Floats inside = hn::Min(eroded, base) +
                              hn::Min(fine * splat(field_.pace.swelling), (envelope - eroded) * splat(0.3F));
        const Floats fill = inside * load(probes_.sharpness, at);
        if (first) {
            set(last_fill, at, fill);
        }
        const Floats before = get(last_fill, at);
        // The noises are steeper than the envelope. And a ray towards the horizon may dip under the layer.
        const Floats beside = fused(eroded, splat(0.6F), hn::Min(envelope, splat(0.0F)) * splat(0.5F));
        const Floats clearance =
            hn::Neg(hn::Min(hn::Min(beside, base * splat(1.2F / shape.base_slope)), height * splat(12.0F)));
        const FloatMask overshot =
            hn::And(hn::AndNot(positive(before), positive(fill)), to - get(reached, at) > fine * splat(2.5F));
        return {inside, fill, clearance, overshot,
                hn::AndNot(overshot, hn::And(positive(get(span, at)), positive(hn::Max(before, fill))))};
    }

    /// Plans the next step, and returns the rays that will take it.
    HWY_INLINE FloatMask move_on(std::size_t at, const Finding& found) {
        const Floats one = splat(1.0F);
        const Floats from = get(reached, at);
        const Floats to = step_end(at);
        const Floats fine = fine_step(to);
        const Floats left = get(transmittance, at);
        const Floats lengthening =
            fused(one - left, splat(1.5F), hn::Min(found.inside * splat(0.02F), splat(3.0F)) + one);
        // Strides would bring all rays to the cloud in step, and so draw bands.
        const Floats jittered =
            fused(get(ray_index, at) - hn::Floor(get(ray_index, at)), splat(0.7F), splat(0.65F));
        const Floats next =
            hn::IfThenElse(positive(found.inside), fine * lengthening,
                           fused(found.clearance, splat(field_.pace.stride), fine * jittered));
        const FloatMask live = hn::And(hn::And(positive(get(span, at)), positive(left)),
                                       hn::Or(found.overshot, to < get(end, at)));
        set(span, at,
            hn::IfThenElseZero(live, hn::IfThenElse(found.overshot, (to - from) * splat(0.5F), next)));
        set(reached, at, hn::IfThenElse(found.overshot, from, to));
        set(last_fill, at, hn::IfThenElse(found.overshot, get(last_fill, at), found.fill));
        return live;
    }

    /// Takes in the cloud along a step, whose optical depth is `depth`.
    HWY_INLINE void absorb(std::size_t at, const Finding& found, Floats depth) {
        const FloatMask shows = found.shows;
        const Floats before = get(last_fill, at);
        const Floats fill = found.fill;
        const Floats one = splat(1.0F);
        const Floats from = get(reached, at);
        const Floats to = step_end(at);
        const Floats left = get(transmittance, at);
        Floats after = left * transmitted(hn::IfThenElseZero(shows, depth));
        after = hn::IfThenZeroElse(after < splat(opaque), after);
        set(transmittance, at, after);

        // What shows lies in the part of the step that is in cloud, and the nearer its start the denser it
        // is.
        const Floats crossing = saturate(before / (before - fill));
        const Floats enters = hn::IfThenZeroElse(positive(before), crossing);
        const Floats leaves = hn::IfThenElse(positive(fill), one, crossing);
        const Floats middle = hn::IfThenElse(positive(before), splat(0.55F), splat(0.75F)) /
                              hn::Sqrt(fused(depth, splat(0.3F), one));
        const Floats distance = lerp(from, to, lerp(enters, leaves, middle));
        set(unlit_weight, at, get(unlit_weight, at) + (left - after));
        set(unlit_moment, at, get(unlit_moment, at) + hn::IfThenElseZero(shows, (left - after) * distance));
    }

    /// Queues a point to light for the unlit steps, once they show enough or lie well behind.
    HWY_INLINE void close_runs(std::size_t at, FloatMask stepped) {
        const Floats weight = get(unlit_weight, at);
        const Floats moment = get(unlit_moment, at);
        const Floats to = step_end(at);
        const FloatMask recent = hn::NegMulAdd(fine_step(to), splat(7.0F), to) * weight < moment;
        const FloatMask goes_on = hn::And(positive(get(transmittance, at)), to < get(end, at));
        const FloatMask closes =
            hn::AndNot(hn::And(hn::And(recent, goes_on), weight < splat(field_.pace.lit_weight)), stepped);
        set(unlit_weight, at, hn::IfThenZeroElse(closes, weight));
        set(unlit_moment, at, hn::IfThenZeroElse(closes, moment));
        enqueue(hn::And(closes, weight > splat(0.004F * field_.pace.lit_weight)), get(ray_index, at), weight,
                moment);
    }

    HWY_INLINE void enqueue(FloatMask chosen, Floats ray, Floats weight, Floats moment) {
        using simd::HWY_NAMESPACE::compressed;
        store(compressed(floats, ray, chosen), queued_rays_, queued_);
        store(compressed(floats, weight, chosen), queued_weights_, queued_);
        store(compressed(floats, moment, chosen), queued_moments_, queued_);
        queued_ += hn::CountTrue(floats, chosen);
        if (queued_ > batch_capacity - float_lanes) {
            light_queue();
        }
    }

    HWY_NOINLINE void light_queue() {
        if (queued_ == 0) {
            return;
        }
        store(splat(0.0F), queued_rays_, queued_);
        store(splat(1.0F), queued_weights_, queued_);
        store(splat(0.0F), queued_moments_, queued_);
        LitPoints lit;
        lit.probes.places.count = queued_;
        for (std::size_t at = 0; at < queued_; at += float_lanes) {
            const Ints index = truncate_to_int(load(queued_rays_, at));
            const auto of_ray = [index](const Values& values)
                                    HWY_ATTR { return hn::GatherIndex(floats, values.data(), index); };
            const Vectors ray{of_ray(rays_.x), of_ray(rays_.y), of_ray(rays_.z)};
            const Floats distance = load(queued_moments_, at) / load(queued_weights_, at);
            store({of_ray(bent_.x) * distance, height_along(of_ray(heights_), of_ray(slopes_), distance),
                   of_ray(bent_.z) * distance},
                  lit.probes.places, at);
            store(ray.y * distance, lit.rise, at);
            store(dot(ray, splat(field_.lighting.to_key)), lit.cosine, at);
        }
        light_points(field_, lit);
        for (std::size_t i = 0; i < queued_; ++i) {
            const auto ray = static_cast<std::size_t>(static_cast<int>(queued_rays_[i]));
            const float weight = queued_weights_[i];
            veils_.light.x[ray] += weight * lit.radiance.x[i];
            veils_.light.y[ray] += weight * lit.radiance.y[i];
            veils_.light.z[ray] += weight * lit.radiance.z[i];
            veils_.opacity[ray] += weight;
            veils_.scattering[ray] += weight * lit.openness[i];
            veils_.distance[ray] += queued_moments_[i];
        }
        queued_ = 0;
    }

    HWY_INLINE void finish_veils() {
        for (std::size_t at = 0; at < rays_.count; at += float_lanes) {
            const Floats opacity = hn::Min(load(veils_.opacity, at), splat(1.0F));
            const Floats share = load(bent_.y, at);
            store(load(veils_.light, at) * share, veils_.light, at);
            store(opacity * share, veils_.opacity, at);
            store(hn::Min(load(veils_.scattering, at), opacity) * share, veils_.scattering, at);
            store(load(veils_.distance, at) / (opacity + splat(fallback_weight)), veils_.distance, at);
        }
    }

    static constexpr float fallback_weight = 1e-6F;

    std::array<Values, state_count> state_;
    Values heights_, slopes_;  ///< By the index of the ray.
    Triples bent_;             ///< Likewise; y is the share of the cloud that is left.
    Values queued_rays_, queued_weights_, queued_moments_;
    Probes probes_;
    const CloudField& field_;
    const Rays& rays_;
    Veils& veils_;
    std::size_t count_ = 0;  ///< Whole vectors' worth.
    std::size_t unfinished_ = 0;
    std::size_t queued_ = 0;
};

}  // namespace rr::fx::atmos::HWY_NAMESPACE::clouds
HWY_AFTER_NAMESPACE();

#endif
