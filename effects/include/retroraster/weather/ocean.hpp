#pragma once

// The sea and fresh water, as the weather stirs them. A WeatherRenderer draws them, but none is needed.

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include <retroraster/core/color.hpp>
#include <retroraster/core/executor.hpp>
#include <retroraster/core/image.hpp>
#include <retroraster/kit/space.hpp>
#include <retroraster/weather/weather.hpp>

namespace rr::fx {

namespace weather::ocean {
class Waters;
}

inline constexpr std::size_t max_shore_waves = 5;
inline constexpr std::size_t max_lakes = 16;
inline constexpr int max_coast_side = 2048;
inline constexpr std::size_t max_hulls = 64;
inline constexpr std::size_t max_gunwale_points = 64;

/// Where the land is. Give `heights` or `land`, with north at the top. The outer pixels' centres lie on the
/// edges of `extent`. Beyond those, land stays land and water deepens.
struct Coast {
    ImageView<const float> heights{};      ///< The y of the ground, above the water and below.
    ImageView<const std::uint8_t> land{};  ///< 0 for water.
    glm::vec2 center{0, 0};                ///< x and z.
    glm::vec2 extent{500, 500};            ///< Metres from side to side.
    float slope = 0.06F;  ///< Metres that the sea bed falls for each metre out, if there is only `land`.
    /// Metres from the shore over which the open sea's waves die down, as they do behind a reef.
    float shelter = 0;
};

/// A train of waves that runs in to every shore.
struct ShoreWaves {
    float amplitude = 0.2F;  ///< Metres at Beaufort 4. They follow the wind, but never die away.
    float steepness = 0.7F;  ///< From 0, a sine, to 1, the sharpest crest.
    float speed = 2.6F;      ///< Metres a second. They slow and shorten as they come in.
    float strength = 0.7F;   ///< From 0 to 1: how white they break, and how far they wash up.
    float wavelength = 15;   ///< Metres, offshore.
    float reach = 60;        ///< Metres from the shore at which they begin.
    float roughness = 0.6F;  ///< From 0, which copies the shore's outline, to 1.
};

/// An ellipse of fresh water: a pond, a lake or a river's mouth. Let it reach in under its banks.
struct Lake {
    glm::vec3 center{0, 0, 0};  ///< On its surface.
    glm::vec2 extent{20, 20};   ///< Metres from side to side along x and z, before it is turned.
    float turn = 0;             ///< Radians about y.
    /// If it is within a metre of the sea's level, it becomes the sea over this many metres of its rim.
    float blend = 4;
};

/// A boat, which the water stays out of and laps round. It lies along its own z.
struct Hull {
    /// The top edge of its sides: from the bow, down one side and back up the other.
    std::span<const glm::vec3> gunwale{};
    Transform transform{};
};

struct WaterLook {
    Rgb8 shallows = Rgb8::from_hex(0x1FC2B8);  ///< Where the bed has just gone from sight.
    Rgb8 deeps = Rgb8::from_hex(0x0B5A8C);
    float clarity = 1.5F;  ///< Metres of depth that hide half of the bed.
};

struct OceanDescription {
    bool sea = true;       ///< Without it there are only the lakes.
    float level = 0;       ///< The y of the still sea.
    float fetch = 50'000;  ///< Metres of open water upwind. More makes a gale's waves higher and longer.
    float choppiness = 1;  ///< How far the water moves towards the crests. 1 is true to nature.
    std::vector<ShoreWaves> shore_waves{ShoreWaves{}};  ///< They need a Coast.
    std::vector<Lake> lakes{};
    /// The sea goes from the first to the second between Beaufort 4 and 7, and most of the way in rain or
    /// under an overcast.
    WaterLook fair{};
    WaterLook stormy{Rgb8::from_hex(0x3A6E6C), Rgb8::from_hex(0x24454A), 0.3F};
    WaterLook fresh{Rgb8::from_hex(0x56664E), Rgb8::from_hex(0x263A34), 0.4F};
    Rgb8 bed = Rgb8::from_hex(0xEAD9B0);  ///< Where the scene has none, or it is too far off to make out.
    std::uint32_t seed = 0;
    Execution execution{.threads = 1};  ///< For update(), which can use four threads.
};

/// Each part has a switch, to see what it does or to save its time.
struct OceanTechniques {
    bool near_waves = true;      ///< The two FBM maps.
    bool far_waves = true;       ///< The FFT's first cascade.
    bool second_cascade = true;  ///< Its longer one.
    bool noise = true;           ///< Against tiling.
    bool whitecaps = true;
    bool shore_waves = true;
    bool fresh_water = true;
    bool tessellation = true;  ///< Without it the triangles are as large as they can be.
    bool reflections = true;   ///< Of what is on the screen. The sky's are always there.

    bool operator==(const OceanTechniques&) const = default;
};

struct WaterPoint {
    float height = 0;  ///< The y of the surface.
    glm::vec3 normal{0, 1, 0};
    /// How far the waves have carried the water that is here, along x and z. What floats freely goes with it.
    glm::vec2 sway{0, 0};
};

/// The continuous Beaufort number of a wind in metres a second. It rounds to the force.
float beaufort_of(float wind_speed);

/// Calls that take data copy it, and throw Error, naming the field, without changing anything. Any number of
/// threads may ask at once while none changes it.
class Ocean {
public:
    explicit Ocean(const OceanDescription& description = {});
    ~Ocean();
    Ocean(const Ocean&) = delete;
    Ocean& operator=(const Ocean&) = delete;

    /// With neither picture there is no coast.
    void set_coast(const Coast& coast);
    /// Replaces them all. It is cheap enough for every frame.
    void set_hulls(std::span<const Hull> hulls);
    void set_techniques(const OceanTechniques& techniques);
    /// Moves to Weather::seconds, and follows the mean wind of its parameters with a lag of a few seconds.
    /// After a jump in time there is no lag. The same weather again costs nothing.
    void update(const Weather& weather);

    [[nodiscard]] float beaufort() const;
    /// Metres from trough to crest of the highest third of the open sea's waves.
    [[nodiscard]] float wave_height() const;

    /// The surface at an x and z: of the sea, or of a higher lake.
    [[nodiscard]] WaterPoint at(glm::vec2 place) const;
    /// The same for many, which is several times as fast. The spans are of one size.
    void at(std::span<const glm::vec2> places, std::span<WaterPoint> points) const;

    /// For the renderer.
    [[nodiscard]] const weather::ocean::Waters& waters() const { return *waters_; }

private:
    std::unique_ptr<weather::ocean::Waters> waters_;
};

}  // namespace rr::fx
