#pragma once

#include "atmosphere/common/light.hpp"
#include "atmosphere/shadows/depth_mapper.hpp"
#include "atmosphere/shadows/shadow_maps.hpp"

namespace rr::fx::atmos {

/// The key light's shadow maps: four squares of fixed sizes ahead of the eye, which move by whole texels.
class Cascades {
public:
    explicit Cascades(const Workers& workers);
    Cascades(const Cascades&) = delete;
    Cascades& operator=(const Cascades&) = delete;

    void update(const Moment& moment, const Scene& casters, glm::vec3 to_key, DepthMapper& mapper);
    /// Until the next update there is no shadow.
    void forget();

    /// Null if nothing casts.
    [[nodiscard]] const Occluder* on_surfaces() const;
    [[nodiscard]] const Occluder* on_fog() const;

    [[nodiscard]] Image<Rgba8> picture() const;

private:
    class Reader final : public Occluder {
    public:
        Reader(const Cascades& cascades, bool soft) : cascades_(cascades), soft_(soft) {}
        void shade(const Points& points, Values& visibility) const override {
            cascades_.kernels_.shade_cascades(cascades_.levels_, soft_, points, visibility);
        }

    private:
        const Cascades& cascades_;
        bool soft_;
    };

    void soften(Cascade& cascade);

    raster::Scheduler& scheduler_;
    ShadowKernels kernels_;
    std::array<Cascade, 4> levels_;
    std::array<std::uint32_t, 4> drawn_at_{};  ///< As Moment::index.
    SoftCorners corners_;
    int side_ = 0;  ///< 0 if the maps hold nothing.
    bool softened_ = false;
    Reader sharp_{*this, false};
    Reader soft_{*this, true};
};

}  // namespace rr::fx::atmos
