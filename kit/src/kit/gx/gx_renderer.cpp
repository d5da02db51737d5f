#include <retroraster/kit/gx_renderer.hpp>

#include "kit/gx/gx_painter.hpp"
#include "kit/gx/gx_view.hpp"
#include "kit/vectors.hpp"

namespace rr {
namespace {

class DistanceWriter final : public gx::DepthSink {
public:
    DistanceWriter(DistanceKernel kernel, const View& view, ImageView<float> target)
        : kernel_(kernel), curve_(gx_distance_curve(view)), target_(target) {}

    void take_row(int y, std::span<const std::uint32_t> depths) noexcept override {
        kernel_(curve_, depths, target_.row(y).data());
    }

private:
    DistanceKernel kernel_;
    DistanceCurve curve_;
    ImageView<float> target_;
};

}  // namespace

struct GxRenderer::Hardware {
    Hardware(Size size, const GxOptions& choices, const Execution& execution)
        : options(choices),
          context(make_context(size, execution)),
          to_distances(distance_kernel_for(execution.isa)) {}

    [[nodiscard]] gx::Context make_context(Size size, const Execution& execution) const {
        return gx::Context({.efb_size = size, .format = options.format, .execution = execution});
    }

    GxOptions options;
    gx::Context context;
    DistanceKernel to_distances;
    gx::State plain;  ///< What each pass starts from.
    GxTextures textures;
    GxShading* shading = nullptr;  ///< For the scene being drawn.
};

GxRenderer::GxRenderer(const RendererDescription& description, const GxOptions& options)
    : Renderer(description, {640, 480}, {.largest_texture = largest_gx_texture}),
      hardware_(std::make_unique<Hardware>(size(), options, this->description().execution)) {}

GxRenderer::~GxRenderer() = default;

gx::Context& GxRenderer::context() {
    return hardware_->context;
}

void GxRenderer::draw(const Scene& scene, GxShading& shading) {
    const auto forget = [](Hardware* hardware) { hardware->shading = nullptr; };
    const std::unique_ptr<Hardware, decltype(forget)> until_return(hardware_.get());
    hardware_->shading = &shading;
    draw(scene);
}

void GxRenderer::use_plain_state() {
    gx::State& plain = hardware_->plain;
    plain.format = context().state().format;
    plain.write = {.alpha = false, .dither = look().dither};
    context().set(plain);
}

void GxRenderer::use_view(const View& view, const glm::mat4& to_world) {
    const glm::mat4 to_eye = view.to_eye(to_world);
    set_gx_view(context(), view);
    load_gx_positions(context(), to_eye);
    load_gx_normals(context(), normal_matrix(to_eye));
}

void GxRenderer::substitute(const Texture& texture, const gx::Texture& native) {
    hardware_->textures.substitute(texture, native);
}

std::vector<PixelEvent> GxRenderer::pixel_history() {
    return context().pixel_history();
}

void GxRenderer::on_resize(Size size) {
    context() = hardware_->make_context(size, description().execution);
}

void GxRenderer::on_begin_frame(std::optional<Point> watched) {
    running_stats().texture_bytes = hardware_->textures.sweep();
    context().watch_pixel(watched);
    context().set_draw_id(0);
}

void GxRenderer::on_clear(const Rect& area, Rgb8 background) {
    context().clear({.color = Rgba8::from_rgb(background, 0)}, area);
}

void GxRenderer::on_pass(const Pass& pass) {
    if (pass.surfaces.empty()) {
        return;
    }
    const gx::ScopedState restore(context());
    use_plain_state();
    context().set(gx::WriteMode{.alpha = false, .dither = look().dither && !pass.overlay});
    GxPainter painter(context(), hardware_->textures, pass, running_stats());
    for (const Surface& surface : pass.surfaces) {
        if (hardware_->shading != nullptr && !pass.overlay) {
            painter.draw_shaded(surface, *hardware_->shading);
        } else {
            painter.draw(surface);
        }
    }
    context().set_draw_id(0);
}

void GxRenderer::on_read_colors(const PixelBuffer& target, bool /*last*/) {
    context().copy_to_display(target);
}

void GxRenderer::on_read_depths(const View& view, const Rect& area, ImageView<float> depths) {
    DistanceWriter writer(hardware_->to_distances, view, depths);
    context().read_depths(area, writer);
}

std::unique_ptr<Renderer> GxRenderer::make_sibling(const RendererDescription& description) {
    return std::make_unique<GxRenderer>(description, hardware_->options);
}

}  // namespace rr
