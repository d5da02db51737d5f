// Saved state is "RRWS", a 32-bit version, the fields in the order of visit_fields(), and the 64-bit FNV-1a
// hash of all that. Everything is little-endian, and numbers are IEEE 754.

#include "weather/manager/state.hpp"

#include <retroraster/checks.hpp>
#include <retroraster/fail.hpp>

#include "weather/common/saved_numbers.hpp"
#include "weather/manager/parameters.hpp"

namespace rr::fx::weather {
namespace {

constexpr std::uint32_t state_magic = 0x53575252;
constexpr std::uint32_t state_version = 1;

/// Calls `visit` with each number of a State, const or not.
template <typename AnyState, typename Visit>
void visit_fields(AnyState& state, const Visit& visit) {
    const auto visit_all = [&](auto&... fields) { (visit(fields), ...); };
    auto& settings = state.settings;
    visit_all(settings.hour, settings.hours_per_second, settings.change_hours, settings.soak_seconds,
              settings.dry_seconds, settings.position.x, settings.position.y, settings.position.z,
              settings.seed, state.clock_set_at, state.seconds, state.strikes_at_tick,
              state.strikes_per_second);
    for (auto* level : {&state.wetness, &state.puddles}) {
        visit_all(level->at_tick, level->target, level->speed);
    }
    for (auto* layer : {&state.script, &state.old_forecast}) {
        visit_all(layer->from_weight, layer->to_weight, layer->start, layer->end, layer->fade_in,
                  layer->fade_out);
        for (const WeatherParameterInfo& info : weather_parameters()) {
            visit_all(layer->from.*info.member, layer->to.*info.member);
        }
    }
}

}  // namespace

void check(const WeatherManagerDescription& description) {
    require_within("hour", description.hour, -longest_run, longest_run);
    require_within("hours_per_second", description.hours_per_second, 0, 24);
    require_within("change_hours", description.change_hours, 0.05F, 1);
    require_within("soak_seconds", description.soak_seconds, 0.01F, 3600);
    require_within("dry_seconds", description.dry_seconds, 0.01F, 3600);
    require_finite("position", description.position);
}

void check(const State& state) {
    check(state.settings);
    require_within("the time", state.seconds, 0, longest_run);
    require_within("the time at which the clock was set", state.clock_set_at, 0, state.seconds);
    require_within("the count of strikes", state.strikes_at_tick, 0, 2 * longest_run);
    require_within("the rate of strikes", state.strikes_per_second, 0, 1);
    for (const Level& level : {state.wetness, state.puddles}) {
        require_within("a wetness", level.at_tick, 0, 1);
        require_within("a wetness", level.target, 0, 1);
        require_not_negative("a rate of wetting", level.speed);
    }
    for (const Layer& layer : {state.script, state.old_forecast}) {
        check(layer.from);
        check(layer.to);
        require_within("an override's weight", layer.from_weight, 0, 1);
        require_within("an override's weight", layer.to_weight, 0, 1);
        require_within("an override's start", layer.start, 0, state.seconds);
        require_within("an override's end", layer.end, layer.start, 4 * longest_run);
        require_not_negative("fade_in", layer.fade_in);
        require_not_negative("fade_out", layer.fade_out);
    }
}

std::vector<std::byte> encode(const State& state) {
    std::vector<std::byte> bytes;
    append_number(bytes, state_magic);
    append_number(bytes, state_version);
    visit_fields(state, [&](auto field) { append_number(bytes, field); });
    append_number(bytes, fnv_hash(bytes));
    return bytes;
}

State decode(std::span<const std::byte> bytes) {
    NumberReader reader{bytes, "the saved weather"};
    if (reader.take<std::uint32_t>() != state_magic) {
        fail("the bytes are not saved weather; they must come from WeatherManager::save()");
    }
    if (const auto version = reader.take<std::uint32_t>(); version != state_version) {
        fail("the saved weather is of version {}, but this release reads version {}; it is damaged or newer",
             version, state_version);
    }
    State state;
    visit_fields(state, [&]<typename Number>(Number& field) { field = reader.take<Number>(); });
    const std::uint64_t hash = fnv_hash(bytes.first(bytes.size() - reader.rest.size()));
    if (reader.take<std::uint64_t>() != hash || !reader.rest.empty()) {
        fail("the saved weather is damaged: its checksum or its length is wrong");
    }
    try {
        check(state);
    } catch (const Error& error) {
        fail("the saved weather is damaged: {}", error.what());
    }
    return state;
}

}  // namespace rr::fx::weather
