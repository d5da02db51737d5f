#pragma once

// Two flat tones with a crisp border, for any scene:
//
//     toon.update(renderer.view(actors), capture.light());
//     renderer.draw(actors, toon);
//
// The scene's own lights and ambient are not used. Unlit materials and outlines are left as they are.

#include <optional>

#include <retroraster/kit/gx_renderer.hpp>

namespace rr::fx {

struct ToonRampDescription {
    Rgb8 shade{150, 140, 170};  ///< Multiplies the side away from the key light.
    Rgb8 lit{255, 255, 255};    ///< Multiplies the side towards it.
    float key_tint = 0;         ///< How much of the key light's colour multiplies `lit`, from 0 to 1.
    /// The cosine between the normal and the way to the key light at the border, from -1 to 1.
    float border = 0.1F;
    float softness = 0.04F;  ///< The border's width, as a difference of cosines, up to 2.
    /// The effect light's colour is added where its cosine times its strength is more than this, up to 1.
    float effect_border = 0.3F;
};

class ToonRamp final : public GxShading {
public:
    explicit ToonRamp(const ToonRampDescription& description = {});

    void set(const ToonRampDescription& description);
    [[nodiscard]] const ToonRampDescription& description() const { return description_; }

    /// `view` is the one that the scene is drawn from. The key light gives only a direction and a colour; the
    /// effect light, a flash or a glow, also has its intensity and fades with distance. It can change between
    /// the draws of a frame. Until the first call the key light is over the camera's left shoulder.
    void update(const View& view, const Light& key, const std::optional<Light>& effect = {});

    void adjust(gx::Context& context, const Surface& surface) override;

private:
    ToonRampDescription description_;
    gx::Texture ramp_;
    gx::Light key_;
    Rgb8 key_color_{255, 255, 255};
    std::optional<gx::Light> effect_;
    Rgb8 effect_color_{};
};

}  // namespace rr::fx
