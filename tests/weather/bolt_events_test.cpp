#include <retroraster/weather/lightning.hpp>

#include <algorithm>
#include <cmath>
#include <limits>
#include <vector>

#include <doctest/doctest.h>

#include <glm/geometric.hpp>

#include <retroraster/weather/manager.hpp>

#include "support/allocations.hpp"
#include "support/errors.hpp"
#include "weather/lightning/bolt.hpp"

namespace rr::fx {
namespace {

Weather thundery(double seconds, float per_minute) {
    return {.parameters = {.cloud_bottom = 650, .lightning = per_minute},
            .seconds = seconds,
            .strikes = seconds * double{per_minute} / 60};
}

WeatherManager gathering_storm() {
    WeatherManager manager;
    manager.override_with("thunderstorm", {.fade_in = 20});
    return manager;
}

std::vector<Strike> strikes_within(WeatherManager& manager, Lightning& lightning, int seconds, int rate) {
    std::vector<Strike> all;
    lightning.update(manager.weather());
    for (int step = 0; step < seconds * rate; ++step) {
        manager.advance(1.0 / rate);
        lightning.update(manager.weather());
        all.insert(all.end(), lightning.strikes().begin(), lightning.strikes().end());
    }
    return all;
}

void check_same_strikes(std::span<const Strike> ours, std::span<const Strike> theirs) {
    REQUIRE(ours.size() == theirs.size());
    for (std::size_t i = 0; i < ours.size(); ++i) {
        CHECK(std::abs(ours[i].time - theirs[i].time) < 0.002);
        CHECK(ours[i].place == theirs[i].place);
        CHECK(ours[i].strength == theirs[i].strength);
        CHECK(ours[i].seed == theirs[i].seed);
    }
}

TEST_CASE("one strike falls for each whole number, the same for peers at any frame rate") {
    WeatherManager host = gathering_storm();
    Lightning at_host;
    const std::size_t early = strikes_within(host, at_host, 10, 30).size();
    WeatherManager guest;
    guest.restore(host.save());
    Lightning at_guest;
    at_guest.set_listener({4, 0, -3});

    const std::vector<Strike> strikes = strikes_within(host, at_host, 150, 30);
    check_same_strikes(strikes, strikes_within(guest, at_guest, 150, 144));
    CHECK(strikes.size() > 25);
    CHECK(std::abs(static_cast<double>(early + strikes.size()) - (host.weather().strikes - 0.8)) <= 0.8);
    const auto sheets = std::ranges::count_if(strikes, &Strike::sheet);
    CHECK(sheets > 3);
    CHECK(sheets < 20);
}

TEST_CASE("thunder comes once, when sound has crossed the distance") {
    Lightning lightning;
    lightning.set_listener({0, 2, 0});
    lightning.update(thundery(5, 0));
    lightning.call({.place = {0, 0, -686}, .time = 6});
    std::vector<double> heard;
    for (int step = 1; step < 500; ++step) {
        const double now = 5 + step / 100.0;
        lightning.update(thundery(now, 0));
        CHECK(lightning.strikes().size() == (step == 100 ? 1 : 0));
        for (const Strike& strike : lightning.thunder()) {
            CHECK(strike.distance == doctest::Approx(686));
            heard.push_back(now);
        }
    }
    REQUIRE(heard.size() == 1);
    CHECK(std::abs(heard[0] - 8.075) < 0.011);
}

TEST_CASE("a jump in time gives no burst of strikes or thunder") {
    Lightning lightning;
    for (int step = 0; step < 600; ++step) {
        lightning.update(thundery(step / 60.0, 60));
    }
    for (const double seconds : {700.0, 36000.0, 20.0}) {
        lightning.update(thundery(seconds, 60));
        CHECK(lightning.strikes().empty());
        CHECK(lightning.thunder().empty());
    }
}

TEST_CASE("strikes fall in their area, or round a listener who is far away, after ten hours too") {
    const glm::vec3 far(10000, 0, -10000);
    Lightning anywhere;
    anywhere.set_listener(far);
    Lightning west({.area = StrikeArea{{100, 0}, 1000, 2000, 270, 60}, .ground = 5});
    int count = 0;
    for (int step = 0; step < 1000; ++step) {
        anywhere.update(thundery(36000 + step / 10.0, 60));
        west.update(thundery(36000 + step / 10.0, 60));
        for (const Strike& strike : anywhere.strikes()) {
            CHECK(glm::distance(strike.place, far) < 4243);
        }
        for (const Strike& strike : west.strikes()) {
            const glm::vec3 offset = strike.place - glm::vec3(100, 5, 0);
            CHECK(offset.y == 0);
            CHECK(std::abs(glm::length(offset) - 1500) <= 501);
            CHECK(-glm::normalize(offset).x > 0.865F);
            ++count;
        }
    }
    CHECK(std::abs(count - 100) <= 1);
}

/// The most times that the light begins to rise within a second of play, with a script calling strikes too.
std::size_t busiest_second(const LightningDescription& description, int rate, double speed) {
    Lightning lightning(description);
    std::vector<int> rises;
    std::size_t most = 0;
    float before = 0;
    bool rising = false;
    for (int frame = 0; frame < 20 * rate; ++frame) {
        if (frame % (rate / 6) == 0 && frame > 10 * rate) {
            lightning.call({.place = {0, 0, -900}});
        }
        lightning.update(thundery(frame * speed / rate, 60));
        if (lightning.light() > before && !rising) {
            std::erase_if(rises, [&](int then) { return then < frame - rate; });
            rises.push_back(frame);
            most = std::max(most, rises.size());
        }
        rising = lightning.light() > before;
        before = lightning.light();
    }
    return most;
}

TEST_CASE("lightning flashes at most three times a second, at any rate and clock speed") {
    for (const int rate : {24, 60, 144}) {
        for (const double speed : {0.3, 1.0, 4.0, 25.0, 61.0, 1000.0}) {
            CAPTURE(rate);
            CAPTURE(speed);
            const float told = speed > 1 ? std::max(static_cast<float>(rate), 60.0F) : 60;
            const std::size_t most = busiest_second({.update_rate = told}, rate, speed);
            CHECK(most <= 3);
            CHECK(most >= 1);
        }
    }
    CHECK(busiest_second({.most_flashes = 30}, 60, 1) > 5);
    CHECK(busiest_second({.most_flashes = 30}, 60, 4) > 5);
    CHECK(busiest_second({.most_flashes = 0}, 60, 1) == 0);
}

TEST_CASE("a strike has a leader, a stroke and an afterglow, and allocates nothing") {
    Lightning lightning;
    lightning.call({.place = {0, 0, -900}, .seed = 3});
    lightning.update(thundery(0, 0));
    const auto flash_at = [&](double seconds) {
        CHECK(test::allocations_in([&] { lightning.update(thundery(seconds, 0)); }) == 0);
        return lightning.flashes().empty() ? Flash{} : lightning.flashes().front();
    };
    const Flash leader = flash_at(0.035);
    CHECK(leader.leader == doctest::Approx(0.5));
    CHECK(leader.light == 0);
    CHECK(flash_at(0.08).light == doctest::Approx(1));
    const Flash later = flash_at(0.4);
    CHECK(later.forks > 0);
    CHECK(later.forks < 0.05F);
    flash_at(0.8);
    CHECK(flash_at(1.1).light == 0);
}

TEST_CASE("a bolt is unbroken from cloud to ground, jagged, forked and inside its cylinder") {
    weather::Bolt bolt;
    for (std::uint32_t seed = 0; seed < 40; ++seed) {
        CAPTURE(seed);
        bolt.shape(seed);
        const std::span trunk = bolt.trunk();
        CHECK(trunk.front().from.y == 1);
        CHECK(trunk.back().to == glm::vec3(0));
        int gaps = 0;
        int kinks = 0;
        float widest = 0;
        for (std::size_t i = 1; i < trunk.size(); ++i) {
            gaps += trunk[i].from != trunk[i - 1].to ? 1 : 0;
            const float turn = glm::dot(glm::normalize(trunk[i].to - trunk[i].from),
                                        glm::normalize(trunk[i - 1].to - trunk[i - 1].from));
            kinks += turn < 0.87F ? 1 : 0;
            widest = std::max(widest, glm::length(trunk[i].to * glm::vec3(1, 0, 1)));
        }
        CHECK(gaps == 0);
        CHECK(kinks > 50);
        CHECK(widest <= weather::Bolt::radius * 1.0001F);

        const std::span pieces = bolt.pieces();
        CHECK(pieces.size() > 2 * trunk.size());
        for (std::size_t first = trunk.size(); first < pieces.size(); first += weather::Bolt::run) {
            const std::span earlier = pieces.first(first);
            gaps += std::ranges::find(earlier, pieces[first].from, &weather::BoltPiece::to) == earlier.end()
                        ? 1
                        : 0;
        }
        CHECK(gaps == 0);
    }
}

TEST_CASE("bad lightning is refused by name, and changes nothing") {
    constexpr float nan = std::numeric_limits<float>::quiet_NaN();
    Lightning lightning({.seed = 7});
    CHECK_REFUSED(lightning.set({.area = StrikeArea{.nearest = 900, .farthest = 100}}),
                  "StrikeArea::farthest");
    CHECK_REFUSED(lightning.set({.brightness = nan}), "brightness");
    CHECK_REFUSED(lightning.set({.most_flashes = 31}), "most_flashes");
    CHECK_REFUSED(lightning.set({.update_rate = 0}), "update_rate");
    CHECK(lightning.description() == LightningDescription{.seed = 7});
    CHECK_REFUSED(lightning.set_listener({nan, 0, 0}), "listener");
    CHECK_REFUSED(lightning.update({.strikes = -1}), "Weather::strikes");
    CHECK_REFUSED(lightning.call({.place = {0, nan, 0}}), "StrikeCall::place");
    for (std::size_t i = 0; i < Lightning::max_calls; ++i) {
        lightning.call({});
    }
    CHECK_REFUSED(lightning.call({}), "waiting");
    lightning.update({});
    CHECK(lightning.strikes().size() == Lightning::max_calls);
}

}  // namespace
}  // namespace rr::fx
