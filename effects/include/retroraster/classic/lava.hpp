#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include <retroraster/classic/canvas.hpp>

namespace rr::fx {

enum class LavaForm : std::uint8_t {
    article,  ///< Octagons of 16 vertices, coloured by height alone.
    game,     ///< Domes of 33 vertices, under a drifting mask of crust whose cracks pulse.
};

struct LavaDescription {
    LavaForm form = LavaForm::game;
    glm::vec3 center{0, 0, 0};  ///< Of the lake's flat surface.
    glm::vec2 size{30, 30};     ///< In x and z. The lake is a rectangle, and no blob leaves it.
    int count = 50;             ///< Blobs, up to 4096.
    float radius = 2.44F;       ///< Of the smallest blob. The largest has twice that.
    float height = 0.9F;        ///< That the tallest blob reaches, where the colour is `hot`.
    float period = 5.47F;       ///< Seconds in which a blob rises and sinks.
    Rgb8 cool = Rgb8::from_hex(0x7A1206);
    Rgb8 warm = Rgb8::from_hex(0xF04A0A);
    Rgb8 hot = Rgb8::from_hex(0xFFD84A);

    // The mask, in the game's form.
    float mask_strength = 1;             ///< From 0 to 1.
    float mask_size = 14;                ///< It repeats after this far.
    glm::vec2 mask_drift{0.22F, 0.13F};  ///< Metres a second, in x and z.
    Rgb8 pulse_color = Rgb8::from_hex(0xFF8A14);
    float pulse_period = 3.97F;

    std::uint32_t seed = 0;
    /// Flat steps of colour from `cool` to `hot`, up to 64, for a cartoon's hard edges. At 0 it is smooth.
    int bands = 0;
};

struct LavaBlob {
    glm::vec3 top{0, 0,
                  0};  ///< From the lake's centre. Its y is below 0 while the blob is under the surface.
    float radius = 0;
    float thickness = 0;  ///< From its rim up to its top.
    float angle = 0;      ///< Radians about the vertical.
};

/// A boiling lake: opaque blobs rise through a flat surface, sink, and come up elsewhere. Colour goes by
/// height, so they merge without a seam.
class Lava {
public:
    explicit Lava(const LavaDescription& description = {});

    [[nodiscard]] const LavaDescription& description() const { return description_; }
    void set(const LavaDescription& description);

    void update(double time);
    /// It is solid and writes depth. Draw it after the terrain, which then saves it the hidden pixels.
    void draw(const Canvas& canvas) const;

    [[nodiscard]] std::span<const LavaBlob> blobs() const { return blobs_; }
    /// From 0 to 1: how brightly the cracks glow now, for the light that the lake casts.
    [[nodiscard]] float pulse() const;

private:
    LavaDescription description_;
    double time_ = 0;
    std::vector<LavaBlob> blobs_;
    gx::Texture ramp_;
    gx::Texture mask_;

    // Room for a draw to work in.
    mutable std::vector<LavaBlob> in_view_;
    mutable std::vector<gx::Vec3> positions_;
    mutable std::vector<std::uint32_t> indices_;
};

}  // namespace rr::fx
