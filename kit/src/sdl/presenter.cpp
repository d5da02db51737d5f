#include "sdl/presenter.hpp"

#include <algorithm>
#include <cstdint>

#include <retroraster/kit/text.hpp>

#include "sdl/renderer_choice.hpp"

namespace rr {

Rect letterbox(Size window, Size picture, Aspect aspect) {
    if (window.empty() || picture.empty()) {
        return {};
    }
    const Size shape = aspect.width > 0 && aspect.height > 0 ? Size{aspect.width, aspect.height} : picture;
    const auto fit = [](std::int64_t other_side, int numerator, int denominator, int room) {
        const std::int64_t rounded = (other_side * numerator + denominator / 2) / denominator;
        return static_cast<int>(std::clamp<std::int64_t>(rounded, 1, room));
    };
    const Size size{fit(window.height, shape.width, shape.height, window.width),
                    fit(window.width, shape.height, shape.width, window.height)};
    return Rect::at({(window.width - size.width) / 2, (window.height - size.height) / 2}, size);
}

namespace sdl {
namespace {

/// Captions grow in whole steps, so that this many of their pixels always fit in the window.
constexpr Size caption_canvas{480, 360};
constexpr int caption_padding = 3;
constexpr int caption_margin = 4;
constexpr Rgba8 caption_ink{240, 232, 214};
constexpr Rgba8 caption_paper{12, 10, 20, 170};

SDL_Rect to_sdl(const Rect& rect) {
    return {rect.left, rect.top, rect.width(), rect.height()};
}

}  // namespace

Presenter::Presenter(SDL_Window* window) : window_(window), renderer_(fastest_renderer(*window)) {
    SDL_RendererInfo info{};
    SDL_GetRendererInfo(renderer_.get(), &info);
    software_ = (info.flags & SDL_RENDERER_SOFTWARE) != 0 && SDL_BYTEORDER == SDL_LIL_ENDIAN;
    constexpr int if_unstated = 16384;
    largest_texture_ = {info.max_texture_width > 0 ? info.max_texture_width : if_unstated,
                        info.max_texture_height > 0 ? info.max_texture_height : if_unstated};
}

void Presenter::present(ImageView<const Rgba8> picture, Aspect aspect, Overlay* overlay) {
    SDL_GetRendererOutputSize(renderer_.get(), &output_.width, &output_.height);
    room_ = {margins_.left, margins_.top, output_.width - margins_.right, output_.height - margins_.bottom};
    shown_ = letterbox(room_.size(), picture.size(), aspect).moved(room_.origin());
    picture_size_ = picture.size();
    SDL_SetRenderDrawColor(renderer_.get(), 0, 0, 0, SDL_ALPHA_OPAQUE);
    if (shown_.empty()) {
        SDL_RenderClear(renderer_.get());
    } else if (software_) {
        scale_on_processor(picture);
    } else {
        scale_with_renderer(picture);
    }
    for (int corner = 0; corner < corners; ++corner) {
        draw_caption(static_cast<Corner>(corner));
    }
    if (overlay != nullptr) {
        overlay->draw(*renderer_, shown_);
        SDL_RenderSetClipRect(renderer_.get(), nullptr);
    }
    SDL_RenderPresent(renderer_.get());
}

void Presenter::forget_textures() {
    picture_ = {};
    enlarged_ = {};
    caption_textures_ = {};
}

Axes Presenter::to_picture(Point point) const {
    Size points;
    SDL_GetWindowSize(window_, &points.width, &points.height);
    if (shown_.empty() || points.empty()) {
        return {};
    }
    const auto ratio = [](int a, int b) { return static_cast<float>(a) / static_cast<float>(b); };
    const float x = ratio(point.x * output_.width, points.width) - static_cast<float>(shown_.left);
    const float y = ratio(point.y * output_.height, points.height) - static_cast<float>(shown_.top);
    return {x * ratio(picture_size_.width, shown_.width()), y * ratio(picture_size_.height, shown_.height())};
}

SDL_Texture* Presenter::sized(Texture& texture, Size size, SDL_TextureAccess access, Uint32 format) {
    if (texture.size != size) {
        texture = {own(SDL_CreateTexture(renderer_.get(), format, access, size.width, size.height),
                       "show the picture"),
                   size};
        SDL_SetTextureBlendMode(texture.handle.get(), SDL_BLENDMODE_NONE);
    }
    return texture.handle.get();
}

SDL_Texture* Presenter::upload(Texture& texture, ImageView<const Rgba8> pixels) {
    SDL_Texture* result = sized(texture, pixels.size(), SDL_TEXTUREACCESS_STREAMING);
    SDL_UpdateTexture(result, nullptr, pixels.data(), static_cast<int>(pixels.stride() * sizeof(Rgba8)));
    SDL_SetTextureScaleMode(result, SDL_ScaleModeNearest);
    return result;
}

void Presenter::scale_on_processor(ImageView<const Rgba8> picture) {
    const std::array bars{to_sdl({0, 0, output_.width, shown_.top}),
                          to_sdl({0, shown_.top, shown_.left, shown_.bottom}),
                          to_sdl({shown_.right, shown_.top, output_.width, shown_.bottom}),
                          to_sdl({0, shown_.bottom, output_.width, output_.height})};
    for (const SDL_Rect& bar : bars) {
        if (SDL_RectEmpty(&bar) == SDL_FALSE) {
            SDL_RenderFillRect(renderer_.get(), &bar);
        }
    }
    // In the usual format of windows, so that SDL has only to copy it.
    SDL_Texture* scaled = sized(picture_, shown_.size(), SDL_TEXTUREACCESS_STREAMING, SDL_PIXELFORMAT_RGB888);
    void* pixels = nullptr;
    int pitch = 0;
    if (SDL_LockTexture(scaled, nullptr, &pixels, &pitch) != 0) {
        fail("cannot show the picture: {}", SDL_GetError());
    }
    scaler_.scale(picture,
                  {.pixels = pixels, .size = shown_.size(), .pitch = pitch, .format = PixelFormat::bgra8});
    SDL_UnlockTexture(scaled);
    const SDL_Rect destination = to_sdl(shown_);
    SDL_RenderCopy(renderer_.get(), scaled, nullptr, &destination);
}

// The two steps of scaler.hpp, as two copies.
void Presenter::scale_with_renderer(ImageView<const Rgba8> picture) {
    SDL_RenderClear(renderer_.get());
    const auto whole_multiple = [](int side, int wanted, int largest) {
        return side * std::max(std::min(whole_factor(side, wanted), largest / side), 1);
    };
    const Size enlarged{whole_multiple(picture.width(), shown_.width(), largest_texture_.width),
                        whole_multiple(picture.height(), shown_.height(), largest_texture_.height)};
    SDL_Texture* source = upload(picture_, picture);
    if (enlarged != shown_.size()) {
        if (enlarged != picture.size()) {
            SDL_SetRenderTarget(renderer_.get(), sized(enlarged_, enlarged, SDL_TEXTUREACCESS_TARGET));
            SDL_RenderCopy(renderer_.get(), source, nullptr, nullptr);
            SDL_SetRenderTarget(renderer_.get(), nullptr);
            source = enlarged_.handle.get();
        }
        SDL_SetTextureScaleMode(source, SDL_ScaleModeLinear);
    }
    const SDL_Rect destination = to_sdl(shown_);
    SDL_RenderCopy(renderer_.get(), source, nullptr, &destination);
}

void Presenter::draw_caption(Corner corner) {
    const std::string& text = captions_.at(static_cast<int>(corner));
    const Size ink = text_size(text);
    if (ink.empty() || room_.empty()) {
        return;
    }
    const Size panel{
        std::min({ink.width + 2 * caption_padding, room_.width(), largest_texture_.width}),
        std::min({ink.height + 2 * caption_padding - 1, room_.height(), largest_texture_.height})};
    caption_pixels_.assign(panel.area(), caption_paper);
    const ImageView<Rgba8> pixels(caption_pixels_.data(), panel);
    draw_text(pixels, {caption_padding, caption_padding}, text, caption_ink);
    SDL_Texture* texture = upload(caption_textures_.at(static_cast<int>(corner)), pixels);
    SDL_SetTextureBlendMode(texture, SDL_BLENDMODE_BLEND);

    const int scale =
        std::max(std::min(room_.width() / caption_canvas.width, room_.height() / caption_canvas.height), 1);
    const int margin = caption_margin * scale;
    SDL_Rect destination{room_.left + margin, room_.top + margin, panel.width * scale, panel.height * scale};
    if (corner == Corner::top_right || corner == Corner::bottom_right) {
        destination.x = room_.right - margin - destination.w;
    }
    if (corner == Corner::bottom_left || corner == Corner::bottom_right) {
        destination.y = room_.bottom - margin - destination.h;
    }
    SDL_RenderCopy(renderer_.get(), texture, nullptr, &destination);
}

}  // namespace sdl
}  // namespace rr
