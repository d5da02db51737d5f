#include <retroraster/kit/renderer.hpp>

#include <algorithm>
#include <limits>
#include <utility>

#include <retroraster/fail.hpp>

#include "kit/render/composer.hpp"
#include "kit/render/sprite_batcher.hpp"

namespace rr {
namespace {

void check_frame(Size size, Aspect aspect) {
    if (size.empty() || size.width > max_frame_side || size.height > max_frame_side) {
        fail("the frame's size is {}x{}, but each side must be from 1 to {}", size.width, size.height,
             max_frame_side);
    }
    if (aspect != Aspect{} && (aspect.width <= 0 || aspect.height <= 0)) {
        fail("the frame's aspect is {}:{}, but both must be above 0, or 0 for square pixels", aspect.width,
             aspect.height);
    }
}

void check_look(const Look& look) {
    if (!(look.jitter >= 0 && look.jitter <= 1e9F)) {
        fail("Look::jitter is {}, but must be from 0, which is off, to 1e9", look.jitter);
    }
}

RendererDescription completed(RendererDescription description, Size usual_size) {
    description.size = description.size.value_or(usual_size);
    check_frame(*description.size, description.aspect);
    check_look(description.look);
    if (!description.execution.executor) {
        description.execution.executor = make_thread_pool(description.execution.threads);
    }
    return description;
}

void fit_picture(Image<Rgba8>& picture, Size size) {
    if (picture.size() != size) {
        picture = Image<Rgba8>(size);
    }
}

}  // namespace

struct Renderer::Parts {
    Parts(RendererDescription settings, const SpriteNeeds& needs)
        : description(std::move(settings)), composer(description.execution), sprites(needs) {}

    [[nodiscard]] Rect frame() const { return Rect::at({}, *description.size); }
    void require_frame(const char* call) const {
        if (!in_frame) {
            fail("{}() was called outside a frame; call begin_frame() first", call);
        }
    }

    RendererDescription description;
    Composer composer;
    SpriteBatcher sprites;
    FrameStats stats;
    bool in_frame = false;
    std::optional<Point> watched;
    std::vector<View> depth_views;  ///< Those that wrote depth in this frame, in order.
    Image<Rgba8> picture;
    Image<Rgba8> copy;  ///< On its way to a texture.
    /// For drawing aside, one for each size; the latest used is last.
    std::vector<std::unique_ptr<Renderer>> siblings;
};

Renderer::Renderer(const RendererDescription& description, Size usual_size, const SpriteNeeds& needs)
    : parts_(std::make_unique<Parts>(completed(description, usual_size), needs)) {}

Renderer::~Renderer() = default;

Size Renderer::size() const {
    return *parts_->description.size;
}

Aspect Renderer::aspect() const {
    return parts_->description.aspect;
}

void Renderer::resize(Size size, Aspect aspect) {
    check_frame(size, aspect);
    if (size != this->size()) {
        on_resize(size);
        parts_->description.size = size;
        parts_->in_frame = false;
        parts_->depth_views.clear();
        if (parts_->watched && !parts_->frame().contains(*parts_->watched)) {
            parts_->watched.reset();
        }
    }
    parts_->description.aspect = aspect;
}

const Look& Renderer::look() const {
    return parts_->description.look;
}

void Renderer::set_look(const Look& look) {
    check_look(look);
    parts_->description.look = look;
}

View Renderer::view(const Scene& scene) const {
    const Rect viewport = scene.viewport.value_or(parts_->frame());
    constexpr int reach = 2 * max_frame_side;
    if (!Rect{-reach, -reach, reach, reach}.contains(viewport) || viewport.empty()) {
        fail(
            "Scene::viewport runs from ({}, {}) to ({}, {}), but must hold a pixel and lie within {} of the "
            "frame's corner",
            viewport.left, viewport.top, viewport.right, viewport.bottom, reach);
    }
    const double pixel_aspect = aspect() == Aspect{} ? 1
                                                     : static_cast<double>(aspect().width) * size().height /
                                                           aspect().height / size().width;
    return {scene.camera, viewport, static_cast<float>(pixel_aspect)};
}

void Renderer::render(const Scene& scene, const PixelBuffer& target) {
    begin_frame(scene.background);
    draw(scene);
    end_frame(target);
}

ImageView<const Rgba8> Renderer::render(const Scene& scene) {
    begin_frame(scene.background);
    draw(scene);
    return end_frame();
}

void Renderer::render(const Scene& scene, Texture& target) {
    if (!target) {
        fail("the texture to draw has no size; make it from an image of the size that you want");
    }
    target.update(sibling(target.size(), {}).render(scene));
}

void Renderer::render_aside(const Scene& scene, const PixelBuffer& target) {
    sibling(size(), aspect()).render(scene, target);
}

Renderer& Renderer::sibling(Size size, Aspect aspect) {
    constexpr std::size_t most_siblings = 4;
    std::vector<std::unique_ptr<Renderer>>& siblings = parts_->siblings;
    const auto found = std::ranges::find(siblings, size, &Renderer::size);
    if (found != siblings.end()) {
        std::rotate(found, found + 1, siblings.end());
    } else {
        siblings.push_back(make_sibling({.size = size, .execution = description().execution}));
        if (siblings.size() > most_siblings) {
            siblings.erase(siblings.begin());
        }
    }
    siblings.back()->set_look(look());
    siblings.back()->resize(size, aspect);
    return *siblings.back();
}

void Renderer::begin_frame(Rgb8 background) {
    parts_->stats = {};
    parts_->depth_views.clear();
    on_begin_frame(parts_->watched);
    parts_->in_frame = true;
    clear(parts_->frame(), background);
}

void Renderer::draw(const Scene& scene) {
    parts_->require_frame("draw");
    const View seen = view(scene);
    if (!overlap(seen.viewport(), parts_->frame())) {
        return;
    }
    if (on_scene(scene, seen)) {
        std::erase_if(parts_->depth_views,
                      [&](const View& earlier) { return seen.viewport().contains(earlier.viewport()); });
        parts_->depth_views.push_back(seen);
    }

    const std::span<const Surface> sprites = parts_->sprites.surfaces_of(
        scene.contents().sprites, seen.viewport().size(), scene.canvas.value_or(seen.viewport().size()),
        parts_->watched.has_value());
    if (!sprites.empty()) {
        count_surfaces(sprites, parts_->stats);
        on_pass({.view = SpriteBatcher::view_of(seen.viewport()), .surfaces = sprites, .overlay = true});
    }
}

bool Renderer::on_scene(const Scene& scene, const View& view) {
    Composer& composer = parts_->composer;
    composer.start(scene, view, look().jitter);
    bool wrote_depth = false;
    for (const int layer : composer.layers()) {
        const std::span<const Surface> surfaces = composer.surfaces_of(layer, parts_->stats);
        wrote_depth = wrote_depth || std::ranges::any_of(surfaces, &Surface::writes_depth);
        on_pass({.view = view, .fog = scene.fog, .surfaces = surfaces, .layer = layer});
    }
    return wrote_depth;
}

void Renderer::clear(const Rect& area, Rgb8 background) {
    parts_->require_frame("clear");
    const Rect inside = intersection(area, parts_->frame());
    if (!inside.empty()) {
        on_clear(inside, background);
    }
}

void Renderer::copy_to_texture(Texture& target, std::optional<Rect> area) {
    const Rect source = area.value_or(parts_->frame());
    if (source.empty() || !parts_->frame().contains(source)) {
        fail("the area to copy runs from ({}, {}) to ({}, {}), but must lie within the frame's {}x{}",
             source.left, source.top, source.right, source.bottom, size().width, size().height);
    }
    fit_picture(parts_->copy, size());
    on_read_colors(PixelBuffer::of(parts_->copy), false);
    target.update(parts_->copy.view().crop(source));
}

void Renderer::end_frame(const PixelBuffer& target) {
    parts_->require_frame("end_frame");
    on_read_colors(target, true);
    parts_->in_frame = false;
}

ImageView<const Rgba8> Renderer::end_frame() {
    fit_picture(parts_->picture, size());
    end_frame(PixelBuffer::of(parts_->picture));
    return parts_->picture;
}

Image<float> Renderer::read_depth() {
    Image<float> depths(size());
    read_depth(depths);
    return depths;
}

void Renderer::read_depth(ImageView<float> target) {
    const Rect frame = parts_->frame();
    if (!target.bounds().contains(frame)) {
        fail("the image for depths is {}x{}, but must be at least the frame's {}x{}", target.width(),
             target.height(), size().width, size().height);
    }
    const auto covers_frame = [&](const View& seen) { return seen.viewport().contains(frame); };
    if (std::ranges::none_of(parts_->depth_views, covers_frame)) {
        for (int y = 0; y < frame.bottom; ++y) {
            std::ranges::fill(target.crop(frame).row(y), std::numeric_limits<float>::infinity());
        }
    }
    for (const View& seen : parts_->depth_views) {
        const Rect area = intersection(seen.viewport(), frame);
        on_read_depths(seen, area, target.crop(area));
    }
}

float Renderer::depth_at(Point pixel) {
    if (!parts_->frame().contains(pixel)) {
        fail("pixel ({}, {}) is outside the frame's {}x{}", pixel.x, pixel.y, size().width, size().height);
    }
    float depth = std::numeric_limits<float>::infinity();
    for (const View& seen : parts_->depth_views) {
        if (seen.viewport().contains(pixel)) {
            on_read_depths(seen, Rect::at(pixel, {1, 1}), {&depth, {1, 1}});
        }
    }
    return depth;
}

const FrameStats& Renderer::stats() const {
    return parts_->stats;
}

void Renderer::watch_pixel(std::optional<Point> pixel) {
    if (pixel && !parts_->frame().contains(*pixel)) {
        fail("the pixel to watch, ({}, {}), is outside the frame's {}x{}", pixel->x, pixel->y, size().width,
             size().height);
    }
    parts_->watched = pixel;
}

const RendererDescription& Renderer::description() const {
    return parts_->description;
}

FrameStats& Renderer::running_stats() {
    return parts_->stats;
}

}  // namespace rr
