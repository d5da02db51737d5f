#pragma once

#include <cstdint>
#include <memory>
#include <span>

#include <retroraster/classic/canvas.hpp>
#include <retroraster/classic/daylight.hpp>

namespace rr::fx {

struct CloudsDescription {
    int count = 100;  ///< At full cover, up to 1,000.
    /// The share of them that shows: 0.5 in fair weather and 1 in a storm. They grow and fade as it changes.
    float cover = 0.5F;
    int layers = 3;              ///< Cards to a cloud, from 1 to 3.
    float radius = 450;          ///< Metres that they drift from the eye, and the distance of their dome.
    float size = 15;             ///< Degrees across a middling card, up to 60.
    float speed = 0.6F;          ///< Multiplies the wind's.
    float clear_within = 0.27F;  ///< The share of the radius, about the zenith, that has no cloud.
    float solid_from = 0.49F;    ///< And the share from which they are not faded.
    std::uint32_t seed = 1;
};

struct Cloud {
    glm::vec3 direction{0, 1, 0};  ///< From the eye, of length 1.
    float opacity = 0;             ///< From 0 to 1.
    float scale = 0;               ///< Multiplies the description's `size`.
};

/// Cards that drift over a dome about the eye, with their tops to the zenith. Like the sky box they lie at
/// the far depth; draw them straight after it.
class Clouds {
public:
    explicit Clouds(const CloudsDescription& description = {});
    Clouds(Clouds&& other) noexcept;
    Clouds& operator=(Clouds&& other) noexcept;
    ~Clouds();

    [[nodiscard]] const CloudsDescription& description() const;
    void set(const CloudsDescription& description);
    void update(double time, const View& view, glm::vec3 wind, const Daylight& daylight);
    void draw(const Canvas& canvas) const;

    /// All of them as of the last update, the unseen ones too, always in the same order.
    [[nodiscard]] std::span<const Cloud> clouds() const;

private:
    struct Parts;
    std::unique_ptr<Parts> parts_;
};

}  // namespace rr::fx
