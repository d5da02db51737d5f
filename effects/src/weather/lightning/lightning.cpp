#include <retroraster/weather/lightning.hpp>

#include <algorithm>
#include <bit>
#include <vector>

#include <glm/geometric.hpp>

#include <retroraster/checks.hpp>
#include <retroraster/fail.hpp>
#include <retroraster/kit/random.hpp>

#include "weather/lightning/flash_limit.hpp"
#include "weather/lightning/strikes.hpp"
#include "weather/manager/parameters.hpp"

namespace rr::fx {
namespace {

/// Strikes whose thunder can be on its way. Beyond that, the oldest is never heard.
constexpr std::size_t most_rumbles = 256;
/// At the highest rate the weather's strikes are 0.4 s apart. Closer ones come from a counter that is racing.
constexpr double least_strike_gap = 0.35;

void check_lightning(const LightningDescription& description) {
    if (const std::optional<StrikeArea>& area = description.area) {
        require_finite("StrikeArea::center", area->center);
        require_within("StrikeArea::nearest", area->nearest, 0, 20000);
        require_within("StrikeArea::farthest", area->farthest, area->nearest, 20000);
        require_within("StrikeArea::bearing", area->bearing, -360, 360);
        require_within("StrikeArea::spread", area->spread, 0, 360);
    }
    require_within("LightningDescription::ground", description.ground, -10000, 10000);
    require_within("LightningDescription::sheet_share", description.sheet_share, 0, 1);
    require_within("LightningDescription::brightness", description.brightness, 0, 10);
    require_within("LightningDescription::most_flashes", description.most_flashes, 0,
                   weather::FlashLimit::largest);
    require_within("LightningDescription::update_rate", description.update_rate, 1, 1000);
}

Strike called_strike(const StrikeCall& call, double now) {
    const double time = call.time.value_or(now);
    Random dice(std::bit_cast<std::uint32_t>(static_cast<float>(time)), std::bit_cast<int>(call.place.x),
                std::bit_cast<int>(call.place.z));
    return {.time = time,
            .place = call.place,
            .strength = call.strength,
            .sheet = call.sheet,
            .seed = call.seed.value_or(dice.next())};
}

/// A strike that is not yet dark.
struct LiveStrike {
    Strike strike;
    weather::ReturnStrokes strokes;  ///< Those that were refused have no peak.
    std::size_t decided = 0;         ///< Strokes that the limit has been asked about.
};

}  // namespace

struct Lightning::Parts {
    void begin(Strike strike, const Weather& now, bool reported) {
        const float cloud = std::max(now.parameters.cloud_bottom, strike.place.y);
        const float height = std::clamp(listener.y, strike.sheet ? cloud : strike.place.y, cloud);
        strike.distance = glm::distance(listener, glm::vec3(strike.place.x, height, strike.place.z));
        strike.thunder_delay = leader_seconds + strike.distance / speed_of_sound;
        if (reported) {
            begun.push_back(strike);
            if (rumbles.size() == most_rumbles) {
                rumbles.erase(rumbles.begin());
            }
            rumbles.push_back(strike);
        }
        if (now.seconds - strike.time < weather::longest_strike && live.size() < max_flashes) {
            live.push_back({strike, weather::strokes_of(strike)});
        }
    }

    void begin_numbered(std::int64_t number, double time, const Weather& now, bool reported) {
        Strike strike = weather::numbered_strike(number, description, listener);
        strike.time = time;
        last_numbered = time;
        begin(strike, now, reported);
    }

    void follow(const Weather& before, const Weather& now) {
        const std::uint32_t seed = description.seed;
        const std::int64_t newest = weather::last_strike_by(now.strikes, seed);
        for (auto number = std::max(weather::last_strike_by(before.strikes, seed) + 1, newest - 1);
             number <= newest; ++number) {
            const double share =
                (weather::strike_threshold(number, seed) - before.strikes) / (now.strikes - before.strikes);
            const double time =
                std::min(before.seconds + share * (now.seconds - before.seconds), now.seconds);
            if (!last_numbered || time - *last_numbered >= least_strike_gap) {
                begin_numbered(number, time, now, true);
            }
        }
    }

    /// Takes up the strike that would be in the sky by now.
    void jump_to(const Weather& now) {
        live.clear();
        last_numbered.reset();
        std::erase_if(rumbles, [&](const Strike& strike) {
            return strike.time > now.seconds ||
                   strike.time + strike.thunder_delay < now.seconds - longest_step;
        });
        const std::int64_t newest = weather::last_strike_by(now.strikes, description.seed);
        if (newest > 0 && now.parameters.lightning > 0) {
            const double past = now.strikes - weather::strike_threshold(newest, description.seed);
            begin_numbered(newest, now.seconds - past * 60 / now.parameters.lightning, now, false);
        }
    }

    void answer_calls(const Weather& now) {
        std::erase_if(calls, [&](const StrikeCall& call) {
            const Strike strike = called_strike(call, now.seconds);
            if (strike.time <= now.seconds) {
                begin(strike, now, now.seconds - strike.time <= longest_step);
            }
            return strike.time <= now.seconds;
        });
    }

    /// Strokes that appear in the same update are one flash. `shown` is the answer for those.
    void admit_strokes(LiveStrike& one, float age, std::optional<bool>& shown) {
        for (; one.decided < one.strokes.size(); ++one.decided) {
            weather::ReturnStroke& stroke = one.strokes[one.decided];
            if (age >= stroke.start) {
                if (weather::stroke_light(stroke, age) > 0 && !shown) {
                    shown = limit.admit(description.most_flashes);
                }
                stroke.peak = shown.value_or(false) ? stroke.peak : 0;
            } else if (one.decided > 0) {
                break;
            } else if (!admit_leader(one)) {
                stroke.peak = 0;
            }
        }
    }

    /// One that sets out with another shares its flash.
    bool admit_leader(const LiveStrike& one) {
        return std::ranges::any_of(live,
                                   [&](const LiveStrike& other) {
                                       return other.decided > 0 && other.strokes[0].peak > 0 &&
                                              other.strike.time == one.strike.time;
                                   }) ||
               limit.admit(description.most_flashes);
    }

    void light_strikes(double seconds) {
        flashes.clear();
        std::optional<bool> shown;
        for (LiveStrike& one : live) {
            const auto age = static_cast<float>(seconds - one.strike.time);
            admit_strokes(one, age, shown);
            Flash flash{.strike = one.strike,
                        .leader = std::min(age / leader_seconds, 1.0F),
                        .forks = weather::stroke_light(one.strokes[0], age)};
            for (const weather::ReturnStroke& stroke : one.strokes) {
                flash.light += weather::stroke_light(stroke, age);
            }
            if (flash.light > 0 || (flash.leader < 1 && one.strokes[0].peak > 0)) {
                flashes.push_back(flash);
            }
        }
    }

    LightningDescription description;
    glm::vec3 listener{0, 0, 0};
    std::optional<Weather> last;
    std::optional<double> last_numbered;  ///< The time of the weather's last strike.
    weather::FlashLimit limit;
    std::vector<StrikeCall> calls;
    std::vector<LiveStrike> live;
    std::vector<Strike> begun, rumbles, heard;
    std::vector<Flash> flashes;
};

Lightning::Lightning(const LightningDescription& description) : parts_(std::make_unique<Parts>()) {
    set(description);
    parts_->calls.reserve(max_calls);
    parts_->live.reserve(max_flashes);
    parts_->flashes.reserve(max_flashes);
    parts_->begun.reserve(max_calls + 2);
    parts_->rumbles.reserve(most_rumbles);
    parts_->heard.reserve(most_rumbles);
}

Lightning::Lightning(Lightning&& other) noexcept = default;
Lightning& Lightning::operator=(Lightning&& other) noexcept = default;
Lightning::~Lightning() = default;

void Lightning::set(const LightningDescription& description) {
    check_lightning(description);
    parts_->description = description;
}

const LightningDescription& Lightning::description() const {
    return parts_->description;
}

void Lightning::set_listener(glm::vec3 position) {
    require_finite("the listener's position", position);
    parts_->listener = position;
}

void Lightning::call(const StrikeCall& call) {
    require_finite("StrikeCall::place", call.place);
    require_within("StrikeCall::strength", call.strength, 0, 10);
    require_within("StrikeCall::time", call.time.value_or(0), -1e10, 1e10);
    if (parts_->calls.size() == max_calls) {
        fail("{} called strikes are waiting already; update the lightning before calling more", max_calls);
    }
    parts_->calls.push_back(call);
}

void Lightning::reset() {
    Parts& parts = *parts_;
    parts.last.reset();
    parts.limit = {};
    parts.calls.clear();
    parts.flashes.clear();
    for (std::vector<Strike>* strikes : {&parts.begun, &parts.rumbles, &parts.heard}) {
        strikes->clear();
    }
}

void Lightning::update(const Weather& weather) {
    weather::check(weather);
    Parts& parts = *parts_;
    const double now = weather.seconds;
    const double step = parts.last ? now - parts.last->seconds : -1;
    const double frame = 1 / parts.description.update_rate;
    parts.limit.advance(static_cast<float>(step < 0 ? frame : std::min(step, frame)));
    parts.begun.clear();
    parts.heard.clear();
    std::erase_if(parts.live,
                  [now](const LiveStrike& one) { return now - one.strike.time >= weather::longest_strike; });
    if (step >= 0 && step <= longest_step && weather.strikes - parts.last->strikes <= 2) {
        parts.follow(*parts.last, weather);
    } else {
        parts.jump_to(weather);
    }
    parts.answer_calls(weather);
    parts.light_strikes(now);
    std::erase_if(parts.rumbles, [&](const Strike& strike) {
        const bool arrived = strike.time + strike.thunder_delay <= now;
        if (arrived) {
            parts.heard.push_back(strike);
        }
        return arrived;
    });
    parts.last = weather;
}

std::span<const Strike> Lightning::strikes() const {
    return parts_->begun;
}

std::span<const Strike> Lightning::thunder() const {
    return parts_->heard;
}

std::span<const Flash> Lightning::flashes() const {
    return parts_->flashes;
}

float Lightning::light() const {
    float sum = 0;
    for (const Flash& flash : parts_->flashes) {
        sum += flash.light * flash.strike.strength;
    }
    return sum;
}

}  // namespace rr::fx
