#pragma once

#include <optional>
#include <span>

#include <retroraster/kit/scene.hpp>

#include "frame/report.hpp"
#include "frame/settings.hpp"
#include "scenes/ps1_courtyard/render/finish.hpp"
#include "scenes/ps1_courtyard/render/quads.hpp"

namespace gallery::courtyard {

/// Fills a scene for one frame, with each thing named and finished as the switches say.
class Composer {
public:
    /// Clears `scene`, which `view` will draw.
    Composer(rr::Scene& scene, const rr::View& view, const Settings& settings, Report& report);

    [[nodiscard]] const rr::View& view() const { return view_; }
    /// Whether anything within `radius` of `center` may show.
    [[nodiscard]] bool sees(vec3 center, float radius) const;
    /// For a shape that faces +z, to face the eye at `position`.
    [[nodiscard]] rr::Transform towards_eye(vec3 position, float scale) const;

    void add(const rr::Geometry& geometry, const Finish& finish);
    void add(const rr::Mesh& mesh, const Finish& finish, const rr::Transform& transform = {},
             vec3 tint = vec3(1));
    void add(std::span<const rr::Billboard> cards, const Finish& finish);
    /// Stars, sparks and drops. It grows `specks` to a whole number of pixels, so that none flickers.
    void add_specks(std::span<rr::Billboard> specks, const Finish& finish);

private:
    /// Nothing if the switches leave it out.
    [[nodiscard]] std::optional<rr::Material> material_of(const Finish& finish) const;
    [[nodiscard]] rr::Style style_of(const Finish& finish, vec3 tint = vec3(1));

    rr::Scene& scene_;
    rr::View view_;
    Report& report_;
    bool textures_;
    bool blending_;
};

}  // namespace gallery::courtyard
