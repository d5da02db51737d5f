#include <retroraster/kit/psx_renderer.hpp>

#include <utility>

#include <retroraster/fail.hpp>
#include <retroraster/raster/scheduler.hpp>

#include "kit/psx/painter_team.hpp"
#include "kit/psx/triangle_batch.hpp"

namespace rr {
namespace {

/// Where a frame of this size lies in VRAM, if the console's display can show it.
std::optional<Rect> area_in_vram(Size frame) {
    constexpr int tallest_progressive = 288;
    const bool shown = is_native(frame) && frame.width % 4 == 0 &&
                       (frame.height <= tallest_progressive || frame.height % 2 == 0);
    return shown ? std::optional(Rect::at({}, frame)) : std::nullopt;
}

}  // namespace

struct PsxRenderer::Hardware {
    Hardware(const PsxOptions& choices, const Execution& execution)
        : options(choices),
          gpu(execution),
          textures(gpu, vram, choices.fit),
          painters(execution),
          scheduler(execution),
          to_distances(distance_kernel_for(execution.isa)) {}

    void set_frame(Size size) {
        textures.evict_all();
        psx::VramAllocator with_new_frame = vram;
        if (frame_area) {
            with_new_frame.free(*frame_area);
        }
        if (const std::optional<Rect> area = area_in_vram(size)) {
            with_new_frame.reserve(*area);
        }
        vram = with_new_frame;
        frame_area = area_in_vram(size);
        gpu.set_target(frame_area ? std::nullopt : std::optional(size));
        gpu.draw(psx::DrawEnvironment{.area = Rect::at({}, size)});
    }

    /// The depth plane is cleared only in the frames that use it.
    void use_depth(Size size) {
        if (!std::exchange(has_depth, true)) {
            gpu.clear_depth(Rect::at({}, size));
        }
    }

    PsxOptions options;
    psx::Gpu gpu;
    psx::VramAllocator vram;
    std::optional<Rect> frame_area;
    TextureStore textures;
    PainterTeam painters;
    raster::Scheduler scheduler;
    DistanceKernel to_distances;
    bool has_depth = false;
    bool watching = false;
};

PsxRenderer::PsxRenderer(const RendererDescription& description, const PsxOptions& options)
    : Renderer(description, {320, 240}, {.largest_texture = largest_sprite_tile, .zoom_beforehand = true}),
      hardware_(std::make_unique<Hardware>(options, this->description().execution)) {
    hardware_->set_frame(size());
}

PsxRenderer::~PsxRenderer() = default;

psx::Gpu& PsxRenderer::gpu() {
    return hardware_->gpu;
}

psx::OrderingTable& PsxRenderer::table() {
    return hardware_->painters.raw_table();
}

int PsxRenderer::bucket_at(const View& view, float depth) {
    return psx_kernels::bucket_at(BucketScale(view), depth);
}

std::optional<Rect> PsxRenderer::frame_area() const {
    return hardware_->frame_area;
}

psx::VramAllocator& PsxRenderer::vram() {
    return hardware_->vram;
}

void PsxRenderer::substitute(const Texture& texture, const psx::VramTexture& native) {
    hardware_->textures.substitute(texture, native);
}

std::vector<PixelEvent> PsxRenderer::pixel_history() {
    return gpu().pixel_history();
}

void PsxRenderer::on_resize(Size size) {
    hardware_->set_frame(size);
}

void PsxRenderer::on_begin_frame(std::optional<Point> watched) {
    running_stats().texture_bytes = hardware_->textures.sweep();
    hardware_->has_depth = false;
    hardware_->watching = watched.has_value();
    gpu().watch_pixel(watched);
    gpu().draw(psx::DrawId{});
    gpu().draw(psx::DrawEnvironment{.area = Rect::at({}, size()), .dither = look().dither});
}

void PsxRenderer::on_clear(const Rect& area, Rgb8 background) {
    gpu().clear(area, background);
    if (hardware_->has_depth) {
        gpu().clear_depth(area);
    }
}

void PsxRenderer::on_pass(const Pass& pass) {
    const bool takes_raw_packets = pass.layer == 0 && !pass.overlay;
    if (pass.surfaces.empty() && (!takes_raw_packets || table().size() == 0)) {
        return;
    }
    const Rect frame = Rect::at({}, size());
    if (!look().ordering_table || description().keep_depth) {
        hardware_->use_depth(size());
    }
    gpu().draw(psx::MaskSettings{});
    const std::span<const PsxTexture* const> textures =
        hardware_->textures.prepare(pass.surfaces, running_stats());

    // Sprites stay on whole pixels whatever the look, since that keeps their texels in line.
    const PsxPass settings{
        .pass = pass,
        .lens = Lens(pass.view, size(), look().snap_vertices || pass.overlay, look().subdivision),
        .buckets = BucketScale(pass.view),
        .look = look(),
        .fog_method = hardware_->options.fog,
        .native = is_native(size()),
        .keep_depth = description().keep_depth,
        .with_ids = hardware_->watching};
    running_stats().primitives += hardware_->painters.paint(settings, textures);

    gpu().draw(psx::DrawEnvironment{.area = intersection(pass.view.viewport(), frame),
                                    .offset = Point{},
                                    .dither = look().dither && !pass.overlay});
    hardware_->painters.draw(gpu(), takes_raw_packets);
    gpu().draw(psx::DrawEnvironment{.area = frame, .dither = look().dither});
}

void PsxRenderer::on_read_colors(const PixelBuffer& target, bool last) {
    if (frame_area()) {
        gpu().set_display({.size = size()});
    }
    gpu().scan_out(target);
    if (last) {
        gpu().vsync();
    }
}

void PsxRenderer::on_read_depths(const View& view, const Rect& area, ImageView<float> depths) {
    if (!hardware_->has_depth) {
        fail(
            "the PlayStation keeps no depth; set RendererDescription::keep_depth, or turn "
            "Look::ordering_table off");
    }
    constexpr int band_height = 16;
    constexpr std::size_t pixels_worth_sharing = 1 << 15;
    const DistanceCurve curve = Lens(view, size(), false, false).distance_curve();
    const ImageView<const std::uint32_t> stored = gpu().depths().crop(area);
    const auto convert_band = [&](int band, int /*thread*/) {
        for (int y = band * band_height; y < std::min((band + 1) * band_height, area.height()); ++y) {
            hardware_->to_distances(curve, stored.row(y), depths.row(y).data());
        }
    };
    hardware_->scheduler.for_each((area.height() + band_height - 1) / band_height,
                                  area.size().area() >= pixels_worth_sharing, convert_band);
}

std::unique_ptr<Renderer> PsxRenderer::make_sibling(const RendererDescription& description) {
    return std::make_unique<PsxRenderer>(description, hardware_->options);
}

}  // namespace rr
