#include <algorithm>
#include <array>
#include <bit>

#include "kit/particles/kernels.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kit/particles/cards.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include <retroraster/simd/dispatch.hpp>
#include <retroraster/simd/missing_ops-inl.hpp>
#include <retroraster/simd/vectors-inl.hpp>

HWY_BEFORE_NAMESPACE();
namespace rr::HWY_NAMESPACE {
namespace {

constexpr hn::RebindToSigned<decltype(floats)> card_ints;
constexpr hn::RebindToUnsigned<decltype(floats)> card_words;

/// NaN gives 0.
HWY_INLINE Floats clamped_to(Floats value, float highest) {
    return hn::Min(hn::IfThenElseZero(value > hn::Zero(floats), value), splat(highest));
}

HWY_INLINE std::array<float, 1> channels_of(float value) {
    return {value};
}

HWY_INLINE std::array<float, 4> channels_of(Rgba8 color) {
    constexpr float level = 1.0F / 255;
    return {static_cast<float>(color.r) * level, static_cast<float>(color.g) * level,
            static_cast<float>(color.b) * level, static_cast<float>(color.a) * level};
}

/// Each channel of the keys' value at `life`; 1 if there are none.
template <std::size_t Channels, typename Value>
HWY_INLINE std::array<Floats, Channels> value_over_life(const std::vector<LifeKey<Value>>& keys,
                                                        Floats life) {
    std::array<Floats, Channels> values{};
    for (std::size_t channel = 0; channel < Channels; ++channel) {
        values[channel] = splat(keys.empty() ? 1.0F : channels_of(keys[0].value)[channel]);
    }
    for (std::size_t key = 1; key < keys.size(); ++key) {
        const Floats start = splat(keys[key - 1].at);
        const Floats amount = hn::IfThenElse(
            life < splat(keys[key].at), (life - start) / splat(keys[key].at - keys[key - 1].at), splat(1.0F));
        const auto from = channels_of(keys[key - 1].value);
        const auto to = channels_of(keys[key].value);
        for (std::size_t channel = 0; channel < Channels; ++channel) {
            values[channel] =
                hn::IfThenElse(life < start, values[channel],
                               splat(from[channel]) + splat(to[channel] - from[channel]) * amount);
        }
    }
    return values;
}

HWY_INLINE Floats fade_near_walls(const ParticleVolume& volume, const Vectors& offset) {
    const Vectors half = splat(volume.size * 0.5F);
    const auto fade = [&](Floats distance) HWY_ATTR { return clamped_to(distance / splat(volume.fade), 1); };
    const Floats sideways = volume.round
                                ? fade(half.x - hn::Sqrt(offset.x * offset.x + offset.z * offset.z))
                                : hn::Min(fade(half.x - hn::Abs(offset.x)), fade(half.z - hn::Abs(offset.z)));
    return hn::Min(sideways, fade(half.y - hn::Abs(offset.y)));
}

HWY_INLINE auto tinted(const Rgba8* own, const std::array<Floats, 4>& tint) {
    const auto colors =
        hn::BitCast(card_ints, hn::LoadU(card_words, reinterpret_cast<const std::uint32_t*>(own)));
    const auto channel = [&](int index) HWY_ATTR {
        const auto level = hn::ShiftRightSame(colors, 8 * index) & hn::Set(card_ints, 0xFF);
        return simd::HWY_NAMESPACE::round_to_int(hn::ConvertTo(floats, level) * tint[index]);
    };
    return simd::HWY_NAMESPACE::join_clamped_bytes(
        std::array{channel(0), channel(1), channel(2), channel(3)});
}

HWY_INLINE Floats flip_book_frame(const FlipBook& book, const std::uint32_t* ids, Floats age, Floats life) {
    const auto frames = static_cast<float>(book.frames.value_or(book.grid.width * book.grid.height));
    Floats progress = life;
    if (book.play != FlipBook::Play::over_life) {
        // Multiples of the golden ratio: no two neighbours start alike.
        const auto bits = hn::ShiftRight<8>(hn::LoadU(card_words, ids) * hn::Set(card_words, 0x9E3779B9));
        progress = hn::ConvertTo(floats, hn::BitCast(card_ints, bits)) * splat(0x1p-24F);
    }
    if (book.play == FlipBook::Play::looping) {
        progress = progress + age * splat(book.per_second / frames);
        progress = progress - hn::Floor(progress);
    }
    return hn::Floor(clamped_to(progress * splat(frames), frames - 1));
}

/// What differs between the billboards of one vector of particles.
struct CardLanes {
    using Lanes = std::array<float, float_lanes>;

    Lanes width, height;
    Lanes column, row;  ///< Of the flip book.
    Lanes axis_x, axis_y, axis_z;
    std::array<std::int32_t, float_lanes> color;
};

HWY_INLINE void work_out_cards(const ParticleCards& job, std::size_t at, CardLanes& cards) {
    const auto load = [&](ParticleStore::Property property)
                          HWY_ATTR { return hn::LoadU(floats, job.store[property] + at); };
    using enum ParticleStore::Property;
    const ParticleLook& look = job.look;
    const Floats life = clamped_to(load(age) / load(lifetime), 1);

    std::array<Floats, 4> tint = value_over_life<4>(look.colors, life);
    if (job.forces.wrap && job.forces.wrap->fade > 0) {
        tint[3] = tint[3] *
                  fade_near_walls(*job.forces.wrap, Vectors{load(x), load(y), load(z)} - splat(job.center));
    }
    hn::StoreU(tinted(job.store.colors() + at, tint), card_ints, cards.color.data());

    const Floats across = load(width) * value_over_life<1>(look.sizes, life)[0];
    Floats height = across * splat(look.aspect);
    Vectors axis = splat(look.axis);
    if (look.stretch > 0) {
        const Vectors velocity =
            Vectors{load(velocity_x), load(velocity_y), load(velocity_z)} + splat(job.forces.wind);
        height = height + hn::Sqrt(dot(velocity, velocity)) * splat(look.stretch);
        axis = unit_or(velocity, splat(glm::vec3(0, 1, 0)));
    }
    hn::StoreU(across, floats, cards.width.data());
    hn::StoreU(height, floats, cards.height.data());
    hn::StoreU(axis.x, floats, cards.axis_x.data());
    hn::StoreU(axis.y, floats, cards.axis_y.data());
    hn::StoreU(axis.z, floats, cards.axis_z.data());

    const Floats frame = flip_book_frame(look.flip_book, job.store.ids() + at, load(age), life);
    const Floats columns = splat(static_cast<float>(look.flip_book.grid.width));
    const Floats row = hn::Floor((frame + splat(0.5F)) / columns);
    hn::StoreU(frame - row * columns, floats, cards.column.data());
    hn::StoreU(row, floats, cards.row.data());
}

HWY_FLATTEN void write_particle_cards(const ParticleCards& job) {
    const ParticleStore& store = job.store;
    const bool stretched = job.look.stretch > 0;
    const Billboard::Facing facing = stretched ? Billboard::Facing::about_axis : job.look.facing;
    const glm::vec2 anchor = job.look.anchor;
    const glm::vec2 cell = 1.0F / glm::vec2(job.look.flip_book.grid.width, job.look.flip_book.grid.height);
    CardLanes cards{};
    for (std::size_t first = 0; first < store.size(); first += float_lanes) {
        work_out_cards(job, first, cards);
        const std::size_t count = std::min(float_lanes, store.size() - first);
        for (std::size_t lane = 0; lane < count; ++lane) {
            const std::size_t at = first + lane;
            const glm::vec2 frame{cards.column[lane], cards.row[lane]};
            // Field by field: a whole Billboard is built on the stack, and reading that back stalls.
            Billboard& card = job.out[at];
            card.position = {store[ParticleStore::x][at], store[ParticleStore::y][at],
                             store[ParticleStore::z][at]};
            card.size = {cards.width[lane], cards.height[lane]};
            card.anchor = anchor;
            card.rotation = stretched ? 0 : store[ParticleStore::angle][at];
            card.color = std::bit_cast<Rgba8>(cards.color[lane]);
            card.uv_low = frame * cell;
            card.uv_high = (frame + 1.0F) * cell;
            card.axis = {cards.axis_x[lane], cards.axis_y[lane], cards.axis_z[lane]};
            card.facing = facing;
        }
    }
}

}  // namespace
}  // namespace rr::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace rr {

ParticleCardsKernel particle_cards_kernel(Isa isa) {
    return RR_KERNEL_FOR(isa, write_particle_cards);
}

}  // namespace rr
#endif
