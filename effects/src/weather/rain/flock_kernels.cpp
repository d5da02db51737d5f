#include "weather/rain/flock.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "weather/rain/flock_kernels.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include <retroraster/simd/dispatch.hpp>

#include "atmosphere/fog/turbulence-inl.hpp"
#include "weather/rain/drop_hits-inl.hpp"
#include "weather/rain/drop_light-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace rr::fx::weather::HWY_NAMESPACE {
namespace {

using FlockArrays = ParticleArrays<float, Rgba8>;

/// Far drops are few, and each stands for many. So with each metre they grow wider and longer by these
/// shares.
constexpr float drop_widening = 0.14F;
constexpr float drop_lengthening = 0.045F;

/// Pixels. A wider streak is shaded across its width.
constexpr float widest_hairline = 1.4F;

HWY_INLINE Vectors positions_in(const FlockArrays& arrays, std::size_t at) {
    return {load(&arrays.x[at]), load(&arrays.y[at]), load(&arrays.z[at])};
}

void stir_drops(const RainFrame& frame, glm::vec3 origin, ParticleSystem& drops) {
    const FlockArrays arrays = drops.arrays();
    for (std::size_t at = 0; at < drops.size(); at += float_lanes) {
        const Vectors cell = fused(positions_in(arrays, at), splat(1 / rain_eddy_cell), splat(origin));
        // Small drops are carried more.
        const Floats speed =
            splat(frame.fall.eddies * 0.0028F) / hn::Max(load(&arrays.width[at]), splat(1e-3F));
        store(eddy_speed(frame.turbulence, 0, cell) * speed, &arrays.velocity_x[at]);
        store(eddy_speed(frame.turbulence, 2, cell) * speed, &arrays.velocity_z[at]);
    }
}

/// Takes the particles that may be in view, from `at` on, until the batch is full. Returns where it stopped.
/// Those of a cylinder fade towards its walls, and so do the last that fall.
HWY_NOINLINE std::size_t take_motes(const FlockStep& step, const RainScreen& screen,
                                    ParticleSystem& particles, std::size_t at, float falling, Motes& motes) {
    const FlockArrays arrays = particles.arrays();
    const ParticleVolume volume = particles.forces.wrap.value_or(ParticleVolume{glm::vec3(1e6F), true, 1});
    const Floats per_fade = splat(1 / volume.fade);
    const Floats per_rank = splat(particles.forces.wrap ? 16 / std::max(falling, 16.0F) : 1);
    const glm::vec3 wind = particles.forces.wind;
    const float stretch = glm::length(wind - step.eye_velocity) * step.frame.rainfall.shutter;
    const glm::vec2 margin = screen.focal * (stretch + 0.1F);
    const glm::vec2 spread = screen.middle + 2.0F + margin * drop_lengthening;
    std::size_t count = 0;
    for (; static_cast<float>(at) < falling && count + float_lanes <= atmos::batch_capacity;
         at += float_lanes) {
        const Vectors position = positions_in(arrays, at);
        const Vectors point = position - splat(step.eye);
        const Vectors seen = screen.turned(point);
        const Vectors out = position - splat(particles.emitter.position);
        const Floats inside = hn::Min(splat(volume.size.x / 2) - hn::Sqrt(fused(out.x, out.x, out.z * out.z)),
                                      splat(volume.size.y / 2) - hn::Abs(out.y));
        const Floats rank = (splat(falling) - positions_from(static_cast<int>(at))) * per_rank;
        const Floats opacity = saturate(inside * per_fade) * saturate(rank) *
                               saturate(fused(seen.z, splat(1 / RainScreen::nearest), splat(-1.0F)));
        const FloatMask shows =
            hn::And(hn::And(hn::Abs(seen.x) < fused(seen.z, splat(spread.x), splat(margin.x)),
                            hn::Abs(seen.y) < fused(seen.z, splat(spread.y), splat(margin.y))),
                    opacity > splat(0.0F));
        const Vectors own{load(&arrays.velocity_x[at]), load(&arrays.velocity_y[at]),
                          load(&arrays.velocity_z[at])};
        store_chosen(point, shows, motes.head, count);
        store_chosen(own + splat(wind), shows, motes.way, count);
        store_chosen(load(&arrays.width[at]), shows, motes.width, count);
        store_chosen(opacity, shows, motes.opacity, count);
        store_chosen(load(&arrays.angle[at]), shows, motes.variant, count);
        if (!particles.forces.wrap) {
            store_chosen(load(&arrays.age[at]) / load(&arrays.lifetime[at]), shows, motes.life, count);
        }
        count += hn::CountTrue(floats, shows);
    }
    motes.head.count = count;
    return at;
}

/// Notes the drops that have just gone out of sight, and clears those that have been hidden for longer.
HWY_NOINLINE void hide_drops(const FlockStep& step, const RainScreen& screen, Motes& motes,
                             Vanished& vanished) {
    const float seconds = std::min(step.seconds, 0.1F);
    const Floats lately = splat(std::max(seconds, step.frame.rainfall.shutter));
    // The depths are far apart in memory, so nothing in this loop waits for them.
    atmos::Values now;
    atmos::Values before;
    for (std::size_t at = 0; at < motes.head.count; at += float_lanes) {
        const Vectors head = load(motes.head, at);
        store(screen.clearance(head), now, at);
        store(screen.clearance(head - load(motes.way, at) * lately), before, at);
    }
    std::size_t count = 0;
    for (std::size_t at = 0; at < motes.head.count; at += float_lanes) {
        const Floats opacity = load(motes.opacity, at);
        const FloatMask hidden = load(now, at) < splat(0.0F);
        const FloatMask long_gone = hn::And(hidden, load(before, at) < splat(0.0F));
        const FloatMask gone =
            hn::And(hn::AndNot(long_gone, hidden),
                    hn::And(load(motes.variant, at) < opacity, lanes_before(motes.head.count, at)));
        store_chosen(load(motes.head, at), gone, vanished.position, count);
        store_chosen(load(motes.way, at) * splat(seconds), gone, vanished.travel, count);
        store(hn::IfThenZeroElse(long_gone, opacity), motes.opacity, at);
        count += hn::CountTrue(floats, gone);
    }
    vanished.position.count = count;
}

HWY_NOINLINE void shape_drops(const FlockStep& step, const RainScreen& screen, Flock::Kind kind,
                              Motes& motes) {
    const RainFrame& frame = step.frame;
    const float girth = frame.rainfall.width * math::lerp(0.7F, 1, frame.fall.amount);
    // Drops crowd where an eddy adds to the wind, so that the rain comes in sheets.
    const float crowding = kind == Flock::Kind::drops ? 0.09F / std::max(frame.fall.eddies, 0.1F) : 0;
    const glm::vec3 gust = glm::vec3(frame.fall.velocity.x, 0, frame.fall.velocity.z) * crowding;
    for (std::size_t at = 0; at < motes.head.count; at += float_lanes) {
        const Vectors velocity = load(motes.way, at);
        const Floats variant = load(motes.variant, at);
        const Floats depth = screen.turned(load(motes.head, at)).z;
        const Floats seconds =
            fused(depth, splat(drop_lengthening), splat(1.0F)) * splat(frame.rainfall.shutter);
        const Floats sheet = clamp(dot(velocity - splat(frame.fall.velocity), splat(gust)) + splat(1.0F),
                                   splat(0.3F), splat(1.7F));
        const Floats albedo = fused(variant * variant * variant, splat(0.44F), splat(0.15F));
        store((velocity - splat(step.eye_velocity)) * seconds, motes.way, at);
        store(load(motes.width, at) * fused(depth, splat(drop_widening * girth), splat(girth)), motes.width,
              at);
        store(load(motes.opacity, at) * albedo * sheet, motes.opacity, at);
    }
}

HWY_NOINLINE void shape_splashes(const FlockStep& step, Flock::Kind kind, Motes& motes) {
    const Floats zero = splat(0.0F);
    for (std::size_t at = 0; at < motes.head.count; at += float_lanes) {
        const Floats life = load(motes.life, at);
        const Floats left = saturate(splat(1.0F) - life);
        const Floats grown = hn::NegMulAdd(left * left, splat(0.75F), splat(1.0F));
        Vectors head = load(motes.head, at);
        Vectors way = load(motes.way, at) * splat(0.6F * step.frame.rainfall.shutter);
        Floats width = load(motes.width, at);
        Floats opacity = hn::Min(left * splat(0.8F), splat(0.32F));
        if (kind == Flock::Kind::crowns) {
            // It shoots up, spreads and falls back.
            const Floats leap = fused(load(motes.variant, at), splat(2.6F), splat(0.6F));
            way = {zero, width * fused(life * left, leap, splat(0.2F)), zero};
            head = head + way;
            width = width * grown;
            opacity = left * splat(0.3F);
        } else if (kind == Flock::Kind::rings) {
            width = width * grown;
            way = unit_or({head.x, zero, head.z}, splat(glm::vec3(1, 0, 0))) * width;
            head = fused(way, splat(0.5F), head);
            opacity = left * left * splat(0.13F);
        } else if (kind == Flock::Kind::spray) {
            width = width * grown;
            way = {zero, width * splat(0.4F), zero};
            head = fused(way, splat(0.8F), head);
            opacity = life * left * splat(0.22F);
        }
        store(head, motes.head, at);
        store(way, motes.way, at);
        store(width, motes.width, at);
        store(load(motes.opacity, at) * opacity, motes.opacity, at);
    }
}

HWY_NOINLINE void drop_the_unseen(Motes& motes) {
    std::size_t count = 0;
    for (std::size_t at = 0; at < motes.head.count; at += float_lanes) {
        const FloatMask shows =
            hn::And(load(motes.opacity, at) > splat(0.004F), lanes_before(motes.head.count, at));
        store_chosen(load(motes.head, at), shows, motes.head, count);
        store_chosen(load(motes.way, at), shows, motes.way, count);
        for (atmos::Values* plane : {&motes.width, &motes.opacity, &motes.variant}) {
            store_chosen(load(*plane, at), shows, *plane, count);
        }
        count += hn::CountTrue(floats, shows);
    }
    motes.head.count = count;
}

/// Widths are measured in the plane of the screen, so they are the same at its edges as in its middle. What
/// is too small to sample is drawn larger and fainter. `wide` receives each one's width in pixels.
HWY_NOINLINE void lay_strokes(const RainFrame& frame, const RainScreen& screen, const Motes& motes,
                              const DropHarmonics& light, bool splashes, Stroke* strokes,
                              atmos::Values& wide) {
    for (std::size_t at = 0; at < motes.head.count; at += float_lanes) {
        const Vectors way = load(motes.way, at);
        const Vectors middle = fused(way, splat(-0.5F), load(motes.head, at));
        const Vectors head = screen.project(load(motes.head, at));
        const Vectors tail = screen.project(load(motes.head, at) - way);
        const Vectors center = (head + tail) * splat(0.5F);
        const Vectors line{head.x - tail.x, head.y - tail.y, splat(0.0F)};
        const Vectors unit = unit_or(line, splat(glm::vec3(0, 1, 0)));
        const Floats level = hn::Abs(unit.x);
        const Floats steep = hn::Abs(unit.y);
        const Floats width = load(motes.width, at) * center.z * splat(screen.focal.x);
        const Floats length = dot(line, unit) + (splashes ? splat(0.0F) : width);
        // A streak is a box, blurred by the step between pixels. So each row gets the same sum wherever it
        // falls.
        const Floats blur = hn::Max(level, steep);
        const Floats box = splashes ? hn::Max(width, splat(2.8F))
                                    : hn::IfThenElse(width > splat(widest_hairline), width, blur);
        const Floats side = (splashes ? box : box + blur) * splat(0.5F);
        const Floats end = hn::Max(length * splat(0.5F), splat(1.2F));
        const Floats per_side = splat(1.0F) / side;
        const Floats per_end = splat(1.0F) / end;
        const Floats per_steep = splat(1.0F) / hn::Max(steep, splat(1e-3F));
        const Floats opacity =
            load(motes.opacity, at) * splat(frame.rainfall.opacity / 2) * (width / box) * (length * per_end);
        // A splash lies on the surface that it is tested against.
        const Floats distance =
            splashes ? hn::MulSub(length_of(middle), splat(0.96F), load(motes.width, at)) : length_of(middle);
        const Vectors color = mean_over_width(light, at);
        const auto put = [&](std::size_t first, Floats a, Floats b, Floats c, Floats d) HWY_ATTR {
            simd::HWY_NAMESPACE::store_records(floats, a, b, c, d, [&](std::size_t lane) HWY_ATTR {
                return reinterpret_cast<float*>(strokes + at + lane) + first;
            });
        };
        put(0, center.x, center.y, unit.x * per_end, unit.y * per_end);
        put(4, unit.y * per_side, hn::Neg(unit.x) * per_side, fused(level, end, steep * side),
            fused(steep, end, level * side));
        put(8, unit.x * hn::CopySign(per_steep, unit.y), side * per_steep, distance,
            hn::Min(opacity, splat(1.0F)));
        put(12, color.x, color.y, color.z, load(motes.variant, at));
        store(width, wide, at);
    }
}

RainPass pass_of(Flock::Kind kind, float width) {
    constexpr std::array passes{RainPass::far_streaks, RainPass::far_streaks, RainPass::droplets,
                                RainPass::crowns,      RainPass::rings,       RainPass::spray};
    return kind <= Flock::Kind::drips && width > widest_hairline ? RainPass::near_drops
                                                                 : passes[static_cast<std::size_t>(kind)];
}

void copy_harmonics(const DropHarmonics& from, std::size_t index, std::array<glm::vec3, equator_terms>& to) {
    for (std::size_t term = 0; term < equator_terms; ++term) {
        to[term] = {from[term].x[index], from[term].y[index], from[term].z[index]};
    }
}

/// Lights the near drops again at their tails. `near` has their places in the batch, which it closes up.
HWY_NOINLINE void light_tails(const RainFrame& frame, const RainScreen& screen,
                              std::span<const std::uint16_t> near, Motes& motes, StrokeLight* lights) {
    for (std::size_t i = 0; i < near.size(); ++i) {
        for (const auto axis : {&atmos::Triples::x, &atmos::Triples::y, &atmos::Triples::z}) {
            (motes.way.*axis)[i] = (motes.way.*axis)[near[i]];
            (motes.head.*axis)[i] = (motes.head.*axis)[near[i]] - (motes.way.*axis)[i];
        }
    }
    motes.head.count = near.size();
    DropAxes axes;
    DropHarmonics light;
    find_drop_axes(motes, axes);
    light_drop_vertices(frame, screen, axes, motes.head, light);
    for (std::size_t i = 0; i < near.size(); ++i) {
        copy_harmonics(light, i, lights[near[i]].tail);
    }
}

HWY_NOINLINE void add_strokes(const FlockStep& step, const RainScreen& screen, Flock::Kind kind, Motes& motes,
                              StrokeRun& run) {
    StrokeList& list = *step.strokes;
    const std::size_t first = run.first + run.count;
    DropAxes axes;
    DropHarmonics light;
    atmos::Values widths;
    find_drop_axes(motes, axes);
    light_drop_vertices(step.frame, screen, axes, motes.head, light);
    lay_strokes(step.frame, screen, motes, light, kind >= Flock::Kind::crowns, &list.strokes[first], widths);
    run.count += motes.head.count;

    std::array<std::uint16_t, atmos::batch_capacity> near;
    std::size_t near_count = 0;
    const auto row_at = [](float y) { return static_cast<std::int16_t>(std::clamp(y, -1.0F, 32000.0F)); };
    for (std::size_t i = 0; i < motes.head.count; ++i) {
        const Stroke& stroke = list.strokes[first + i];
        const RainPass pass = pass_of(kind, widths[i]);
        list.keys[first + i] = {stroke.distance, row_at(stroke.center.y - stroke.reach.y + 1),
                                row_at(stroke.center.y + stroke.reach.y), pass};
        if (pass == RainPass::near_drops) {
            copy_harmonics(light, i, list.lights[first + i].head);
            near[near_count++] = static_cast<std::uint16_t>(i);
        }
    }
    if (near_count > 0) {
        light_tails(step.frame, screen, std::span(near).first(near_count), motes, &list.lights[first]);
    }
}

void survey_flock(const FlockStep& step, Flock& flock, StrokeRun& run) {
    const RainFrame& frame = step.frame;
    const RainScreen screen(frame);
    const RainTechniques& on = frame.rainfall.techniques;
    const bool wraps = flock.kind == Flock::Kind::drops;
    const bool drops = flock.kind <= Flock::Kind::drips;
    const bool draws = step.strokes != nullptr && (!wraps || on.streaks);
    const float falling = static_cast<float>(flock.particles.size()) * (wraps ? step.share : 1);
    run.count = 0;
    flock.hits.clear();
    Motes motes;
    Vanished vanished;
    for (std::size_t at = 0; static_cast<float>(at) < falling && (drops || draws);) {
        at = take_motes(step, screen, flock.particles, at, falling, motes);
        if (drops) {
            hide_drops(step, screen, motes, vanished);
        }
        if (drops && on.splashes) {
            find_drop_hits(step, screen, vanished, flock.hits);
        }
        if (!draws) {
            continue;
        }
        if (drops) {
            drop_the_unseen(motes);
            if (frame.shelter != nullptr) {
                keep_in_the_open(*frame.shelter, motes.head, motes.opacity);
            }
            shape_drops(step, screen, flock.kind, motes);
        } else {
            shape_splashes(step, flock.kind, motes);
        }
        drop_the_unseen(motes);
        add_strokes(step, screen, flock.kind, motes, run);
    }
}

}  // namespace
}  // namespace rr::fx::weather::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace rr::fx::weather {

FlockKernels flock_kernels_for(Isa isa) {
    return {RR_KERNEL_FOR(isa, stir_drops), RR_KERNEL_FOR(isa, survey_flock)};
}

}  // namespace rr::fx::weather
#endif
