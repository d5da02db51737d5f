#pragma once

#include <memory>

#include <retroraster/gx/context.hpp>
#include <retroraster/kit/renderer.hpp>

namespace rr {

struct GxOptions {
    /// With rgba6 there is destination alpha, which frames start with at 0 and scenes leave alone.
    gx::EfbFormat format = gx::EfbFormat::rgb8;
};

struct Surface;

/// A scene's triangles in GX state of your own, such as toon shading.
class GxShading {
public:
    /// Called before each surface of surface.hpp is drawn, once the context is set up for it, to change what
    /// it likes. The lit colour is channel 0, halved if the first stage doubles it; any texture is in unit 0,
    /// with texgen 0. The vertices have all the attributes that the surface has. Sprites are left as they
    /// are.
    virtual void adjust(gx::Context& context, const Surface& surface) = 0;

protected:
    ~GxShading() = default;
};

inline gx::Vec3 to_gx(glm::vec3 vector) {
    return {vector.x, vector.y, vector.z};
}

/// The arrays of `geometry` as a raw draw takes them.
gx::Vertices gx_vertices(const Geometry& geometry);

/// Draws through the GameCube's transform unit, lights, TEV and pixel engine.
class GxRenderer final : public Renderer {
public:
    explicit GxRenderer(const RendererDescription& description = {}, const GxOptions& options = {});
    ~GxRenderer() override;

    using Renderer::draw;
    void draw(const Scene& scene, GxShading& shading);

    // For raw draws.

    /// Drawing a scene depends on none of its state, and leaves that as it was.
    [[nodiscard]] gx::Context& context();
    /// Sets the default state, but with the EFB's format, the look's dither, and alpha not written.
    void use_plain_state();
    /// Sets the projection, viewport, scissor and first position and normal matrices, so that raw draws in
    /// the space of `to_world` meet a scene's triangles at the right depth.
    void use_view(const View& view, const glm::mat4& to_world = glm::mat4(1));
    /// Shows `native`, such as an EFB copy, wherever a scene has `texture`.
    void substitute(const Texture& texture, const gx::Texture& native);

    [[nodiscard]] std::vector<PixelEvent> pixel_history() override;

private:
    void on_resize(Size size) override;
    void on_begin_frame(std::optional<Point> watched) override;
    void on_clear(const Rect& area, Rgb8 background) override;
    void on_pass(const Pass& pass) override;
    void on_read_colors(const PixelBuffer& target, bool last) override;
    void on_read_depths(const View& view, const Rect& area, ImageView<float> depths) override;
    [[nodiscard]] std::unique_ptr<Renderer> make_sibling(const RendererDescription& description) override;

    struct Hardware;
    std::unique_ptr<Hardware> hardware_;
};

}  // namespace rr
