#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>

#include <retroraster/weather/weather.hpp>

namespace rr::fx {

/// A ring, or a slice of one, on the ground.
struct StrikeArea {
    glm::vec2 center{0, 0};  ///< x and z.
    float nearest = 800;     ///< Metres from the center, up to 20,000.
    float farthest = 4000;
    float bearing = 0;   ///< Of the slice's middle: degrees clockwise from north, which is -z.
    float spread = 360;  ///< Degrees from one side of the slice to the other.

    bool operator==(const StrikeArea&) const = default;
};

/// Each part of lightning's picture has a switch.
struct LightningTechniques {
    bool bolts = true;
    bool flash = true;        ///< On surfaces, fog and rain.
    bool cloud_light = true;  ///< Within the clouds.

    bool operator==(const LightningTechniques&) const = default;
};

/// Where lightning strikes and how it looks. How often is the weather's business.
struct LightningDescription {
    std::uint32_t seed = 0;
    /// Without it, strikes fall within 3 km of the listener along x and z, wherever that goes.
    std::optional<StrikeArea> area{};
    float ground = 0;           ///< The y at which bolts end, unless a surface hides them first.
    float sheet_share = 0.35F;  ///< Of the strikes, those that stay inside the cloud.
    float brightness = 1;       ///< From 0 to 10.
    /// The picture flashes at most this often in any second, from 0 to 30; strokes beyond that are not shown.
    /// More than 3 can cause seizures.
    int most_flashes = 3;
    /// The most updates a second that the game makes, from 1 to 1,000. It bounds the real time that an update
    /// counts for. If the game makes more while the weather's clock is sped up, `most_flashes` does not hold.
    float update_rate = 60;
    LightningTechniques techniques{};

    bool operator==(const LightningDescription&) const = default;
};

struct Strike {
    /// When its leader sets out, on the clock of Weather::seconds. The flash is Lightning::leader_seconds
    /// later.
    double time = 0;
    glm::vec3 place{0, 0, 0};  ///< Where the bolt ends, or the ground under sheet lightning.
    float distance = 0;        ///< Metres from the listener to the nearest part of it.
    float thunder_delay = 0;   ///< Seconds from `time` until the listener hears it.
    float strength = 1;        ///< The weather's are from 0.5 to 1.5.
    bool sheet = false;
    std::uint32_t seed = 0;  ///< Of its shape and its strokes.

    bool operator==(const Strike&) const = default;
};

/// A strike that a script asks for.
struct StrikeCall {
    glm::vec3 place{0, 0, 0};
    float strength = 1;  ///< From 0 to 10.
    bool sheet = false;
    std::optional<double> time{};         ///< As Strike's. By default, that of the next update.
    std::optional<std::uint32_t> seed{};  ///< By default it comes from the place and the time.
};

/// A strike as it shows now.
struct Flash {
    Strike strike{};
    float leader = 0;  ///< How far that has come down, from 0 to 1.
    float light = 0;   ///< From 0 to about 1, before the strike's strength.
    float forks = 0;   ///< The part of that which the first stroke gives. Only it runs through the forks.
};

/// Turns Weather::strikes into events. It needs no renderer. Peers with the same description and weather get
/// the same strikes. A call that throws Error has changed nothing.
class Lightning {
public:
    static constexpr float leader_seconds = 0.07F;
    static constexpr float speed_of_sound = 343;  ///< Metres a second.
    /// A longer step in seconds, or one backwards, is a jump, and what fell within it is not reported.
    static constexpr double longest_step = 0.5;
    static constexpr std::size_t max_calls = 16;   ///< That wait for their time.
    static constexpr std::size_t max_flashes = 4;  ///< Strikes that show at once.

    explicit Lightning(const LightningDescription& description = {});
    Lightning(Lightning&& other) noexcept;
    Lightning& operator=(Lightning&& other) noexcept;
    ~Lightning();

    void set(const LightningDescription& description);
    [[nodiscard]] const LightningDescription& description() const;
    /// A renderer or layer sets it to the eye whenever it draws.
    void set_listener(glm::vec3 position);
    /// The strike begins in the first update at or after its time. Throws Error past max_calls.
    void call(const StrikeCall& call);
    /// Forgets all strikes, calls and thunder, and the flashes that were counted: for a still or a new level.
    void reset();

    /// A renderer or layer does this for its own, in its update().
    void update(const Weather& weather);

    // Each of these lasts until the next update.

    /// Those that began in the last update.
    [[nodiscard]] std::span<const Strike> strikes() const;
    /// Those whose sound reached the listener in it.
    [[nodiscard]] std::span<const Strike> thunder() const;
    [[nodiscard]] std::span<const Flash> flashes() const;
    /// The sum of their light times their strength, for a game's own effects. It is 0 between strikes.
    [[nodiscard]] float light() const;

private:
    struct Parts;
    std::unique_ptr<Parts> parts_;
};

}  // namespace rr::fx
