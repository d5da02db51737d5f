#include "gx_emu/scenes/builder.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace rr::bench {
namespace {

float alpha_at(AlphaShape shape, Point texel, int side) {
    const auto x = static_cast<float>(texel.x);
    const auto y = static_cast<float>(texel.y);
    const auto n = static_cast<float>(side);
    if (shape == AlphaShape::disc) {
        const float dx = (x + 0.5F) / n * 2 - 1;
        const float dy = (y + 0.5F) / n * 2 - 1;
        return 1 - std::sqrt(dx * dx + dy * dy);
    }
    constexpr float full_turn = 2 * std::numbers::pi_v<float>;
    return 0.55F + 0.7F * coarse_sin(x * full_turn * 4 / n) * coarse_sin(y * full_turn * 4 / n);
}

Image<Rgba8> halved(const Image<Rgba8>& source) {
    Image<Rgba8> half({source.width() / 2, source.height() / 2});
    for (int y = 0; y < half.height(); ++y) {
        for (int x = 0; x < half.width(); ++x) {
            for (const auto channel : {&Rgba8::r, &Rgba8::g, &Rgba8::b, &Rgba8::a}) {
                const int sum = source(2 * x, 2 * y).*channel + source(2 * x + 1, 2 * y).*channel +
                                source(2 * x, 2 * y + 1).*channel + source(2 * x + 1, 2 * y + 1).*channel;
                half(x, y).*channel = static_cast<std::uint8_t>((sum + 2) / 4);
            }
        }
    }
    return half;
}

}  // namespace

float coarse_sin(float angle) {
    return static_cast<float>(std::round(std::sin(static_cast<double>(angle)) * 65536) / 65536);
}

float coarse_cos(float angle) {
    return coarse_sin(angle + 1.5707963F);
}

SceneBuilder::SceneBuilder(Size size, std::uint32_t seed)
    : scene_{.size = size}, random_state_(12345 + (seed - 1) * 0x9E3779B9) {}

gx::Vec2 SceneBuilder::extent() const {
    return {static_cast<float>(scene_.size.width), static_cast<float>(scene_.size.height)};
}

float SceneBuilder::between(float low, float high) {
    random_state_ = random_state_ * 1664525 + 1013904223;
    return low + (high - low) * (static_cast<float>(random_state_ >> 8) / 0x1p24F);
}

int SceneBuilder::below(int count) {
    return std::min(static_cast<int>(between(0, static_cast<float>(count))), count - 1);
}

gx::Vec2 SceneBuilder::place(float margin) {
    return {between(margin, extent().x - margin), between(margin, extent().y - margin)};
}

Rgba8 SceneBuilder::color() {
    const auto channel = [this] { return static_cast<std::uint8_t>(between(140, 255)); };
    return {channel(), channel(), channel(), 255};
}

gx::Vec3 SceneBuilder::unproject(gx::Vec2 pixel, float w) const {
    const auto along = [w](float at, float side) { return (std::round(at * 16) / 16 / side * 2 - 1) * w; };
    return {along(pixel.x, extent().x), along(pixel.y, extent().y), -w};
}

Patch SceneBuilder::full_screen(float near_w, float far_w) const {
    return {.centre = {extent().x / 2, extent().y / 2},
            .extent = extent(),
            .near_w = near_w,
            .far_w = far_w,
            .repeats = {2.5F, 1.9F}};
}

Patch SceneBuilder::fine_mesh(Size cells) {
    const gx::Vec2 centre = place(96);
    const float w = between(3, 30);
    const gx::Vec2 extent{static_cast<float>(4 * cells.width), static_cast<float>(4 * cells.height)};
    return {.centre = centre,
            .extent = extent,
            .turn = between(0, 6.28F),
            .cells = cells,
            .jitter = 0.2F,
            .near_w = w,
            .far_w = w * 1.3F,
            .repeats = {0.6F * (extent.x / 160), 0.4F * (extent.y / 100)}};
}

void SceneBuilder::add_texture(int side, AlphaShape shape, Mipmaps mipmaps) {
    const int square_bits = 4 + static_cast<int>(scene_.textures.size() % 2);
    std::array<int, 3> base{};
    std::ranges::generate(base, [this] { return static_cast<int>(between(130, 225)); });

    MipChain& levels = scene_.textures.emplace_back();
    Image<Rgba8>& image = levels.emplace_back(Size{side, side});
    for (int y = 0; y < side; ++y) {
        for (int x = 0; x < side; ++x) {
            const bool light = (((x ^ y) >> square_bits) & 1) != 0;
            const int noise = below(30);
            const auto channel = [&](int index) {
                return static_cast<std::uint8_t>((light ? base[index] : base[(index + 1) % 3] / 2) + noise);
            };
            const float alpha = std::clamp(alpha_at(shape, {x, y}, side), 0.0F, 1.0F);
            image(x, y) = {channel(0), channel(1), channel(2), static_cast<std::uint8_t>(alpha * 255)};
        }
    }
    while (mipmaps == Mipmaps::all && levels.back().width() > 1) {
        levels.push_back(halved(levels.back()));
    }
}

void SceneBuilder::add_grid(Size cells) {
    const std::uint32_t first = static_cast<std::uint32_t>(scene_.vertices.size()) - first_vertex_;
    for (int row = 0; row < cells.height; ++row) {
        for (int column = 0; column < cells.width; ++column) {
            const std::uint32_t top = first + row * (cells.width + 1) + column;
            const std::uint32_t bottom = top + cells.width + 1;
            scene_.indices.insert(scene_.indices.end(), {top, top + 1, bottom + 1, top, bottom + 1, bottom});
        }
    }
}

SceneVertex SceneBuilder::patch_vertex(const Patch& patch, Point corner) {
    const auto stray = [&](int index, int cells) {
        return (static_cast<float>(index) + between(-patch.jitter, patch.jitter)) / static_cast<float>(cells);
    };
    const float across = stray(corner.x, patch.cells.width);
    const float down = stray(corner.y, patch.cells.height);
    const float x = (across - 0.5F) * patch.extent.x;
    const float y = (down - 0.5F) * patch.extent.y;
    const gx::Vec2 pixel{patch.centre.x + x * coarse_cos(patch.turn) - y * coarse_sin(patch.turn),
                         patch.centre.y + x * coarse_sin(patch.turn) + y * coarse_cos(patch.turn)};
    // The patch is flat, so it is 1/w that is linear on the screen.
    const float w = 1 / ((1 - down) / patch.near_w + down / patch.far_w);
    const float u = (across - 0.5F) * patch.repeats.x * w * 2 / (patch.near_w + patch.far_w);
    const float v = (down * w / patch.far_w - 0.5F) * patch.repeats.y;
    const float cosine = coarse_cos(patch.texture_turn);
    const float sine = coarse_sin(patch.texture_turn);
    return {.position = unproject(pixel, w),
            .color = patch.one_color && corner != Point{} ? scene_.vertices.back().color
                                                          : Rgba8::from_rgb(color().rgb(), patch.alpha),
            .normal = {0.7F * coarse_sin(across * 9), 0.7F * coarse_sin(down * 7), 1},
            .uv0 = {u * cosine - v * sine + 0.5F, u * sine + v * cosine + 0.5F},
            .uv1 = {v * 0.6F + 0.3F, u * 0.6F + 0.1F}};
}

void SceneBuilder::add(const Patch& patch) {
    add_grid(patch.cells);
    for (int row = 0; row <= patch.cells.height; ++row) {
        for (int column = 0; column <= patch.cells.width; ++column) {
            scene_.vertices.push_back(patch_vertex(patch, {column, row}));
        }
    }
}

void SceneBuilder::end_draw(const Surface& surface, const std::array<int, 4>& textures) {
    const auto take = [](std::uint32_t& first, std::size_t end) {
        const Slice slice{first, static_cast<std::uint32_t>(end) - first};
        first += slice.count;
        return slice;
    };
    scene_.draws.push_back({surface, textures, take(first_vertex_, scene_.vertices.size()),
                            take(first_index_, scene_.indices.size())});
}

}  // namespace rr::bench
