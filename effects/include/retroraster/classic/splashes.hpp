#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include <retroraster/classic/canvas.hpp>

namespace rr::fx {

struct SplashesDescription {
    float amount = 1;  ///< The share of them that shows, from 0 to 1: the rain's amount.
    int count = 125;   ///< Up to 4,000.
    /// Seconds for which a ring stays and widens before it is placed anew. The game's is one frame.
    float lifetime = 1.0F / 30;
    float radius = 0.8F;  ///< Metres.
    float reach = 36;     ///< Half the side of the box ahead of the eye.
    float depth = 30;     ///< Metres from the eye down to its floor. Ground below that gets no splashes.
    Rgba8 color{225, 238, 255, 170};
    std::vector<Bounds> shelters{};  ///< The spaces under roofs. All splashes fade as the eye nears one.
    std::uint32_t seed = 1;
};

/// Level rings scattered below the eye, which show only where something solid hides them, and so seem to lie
/// on it. Draw them after the ground and the sea, and before characters that should stay dry.
class Splashes {
public:
    explicit Splashes(const SplashesDescription& description = {});
    Splashes(Splashes&& other) noexcept;
    Splashes& operator=(Splashes&& other) noexcept;
    ~Splashes();

    [[nodiscard]] const SplashesDescription& description() const;
    void set(const SplashesDescription& description);
    void update(double time, const View& view);
    void draw(const Canvas& canvas) const;

private:
    struct Parts;
    std::unique_ptr<Parts> parts_;
};

}  // namespace rr::fx
