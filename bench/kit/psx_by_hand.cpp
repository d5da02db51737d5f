#include <algorithm>
#include <cmath>

#include <glm/geometric.hpp>
#include <glm/mat3x3.hpp>

#include <retroraster/psx/gpu.hpp>
#include <retroraster/psx/gte.hpp>
#include <retroraster/psx/vram_allocator.hpp>

#include "kit/by_hand.hpp"

namespace rr::bench::kit {
namespace {

constexpr float units_per_metre = 256;
/// A bucket is a sixty-fourth of a metre deep, and the table reaches 128 metres.
constexpr int units_per_bucket = 4;
constexpr int table_buckets = 8192;

int nearest_int(float value) {
    return static_cast<int>(value + std::copysign(0.5F, value));
}

psx::ShortVector to_short_vector(glm::vec3 point) {
    const auto units = [](float metres) {
        return static_cast<std::int16_t>(nearest_int(metres * units_per_metre));
    };
    return {units(point.x), units(point.y), units(point.z)};
}

psx::Normal to_fixed(glm::vec3 vector) {
    const auto fixed = [](float value) { return psx::Fixed12::from_raw(nearest_int(value * 4096)); };
    return {fixed(vector.x), fixed(vector.y), fixed(vector.z)};
}

struct PsxShape {
    std::vector<psx::ShortVector> positions;
    std::vector<psx::Normal> normals;
    std::vector<psx::Uv> uvs;
    std::vector<std::uint16_t> indices;
    psx::TexturePage page;
    Bounds bounds;
};

class PsxByHand {
public:
    PsxByHand(const Workload& workload, Size size, const Execution& execution)
        : workload_(workload),
          frame_(Rect::at({}, size)),
          gpu_(execution),
          gte_(execution.isa),
          table_(table_buckets) {
        vram_.reserve(frame_);
        gpu_.set_display({.size = size});
        gpu_.draw(psx::DrawEnvironment{.area = frame_});
        for (const Texture& texture : workload.textures) {
            textures_.push_back(upload(texture.image(), workload.particles != nullptr));
        }
        for (const Shape& shape : workload.shapes) {
            add_shape(shape.data, textures_[shape.texture]);
        }
        // A vertex colour of 128 is full light.
        gte_.set_background_color({ambient_color.r / 2, ambient_color.g / 2, ambient_color.b / 2});
        gte_.set_color_matrix(psx::Matrix::from_columns(
            to_fixed(glm::vec3(sun.color.r, sun.color.g, sun.color.b) / 510.0F), {}, {}));
        // Half a pixel past the middle, so that vertices round to the nearest pixel as the kit's do.
        gte_.set_screen_offset(Fixed<16>::from_ratio(size.width + 1, 2),
                               Fixed<16>::from_ratio(size.height + 1, 2));
    }

    void draw(const PixelBuffer& target) {
        const View view(workload_.camera, frame_);
        gte_.set_projection_distance(nearest_int(view.focal_length().y));
        gpu_.clear(frame_, sky_color);
        table_.clear();
        for (const Placement& placement : workload_.placements) {
            const glm::mat4 to_world = placement.transform.matrix();
            if (view.sees(shapes_[placement.shape].bounds, to_world)) {
                sort_shape(shapes_[placement.shape], view, to_world);
            }
        }
        if (workload_.particles != nullptr) {
            sort_particles(*workload_.particles, view);
        }
        gpu_.draw(table_);
        for (const Sprite& sprite : workload_.sprites) {
            gpu_.draw(psx::Sprite{
                .position = {static_cast<int>(sprite.position.x), static_cast<int>(sprite.position.y)},
                .size = sprite.source->size(),
                .texture = textures_[0].page,
                .uv = textures_[0].uv(sprite.source->left, sprite.source->top)});
        }
        gpu_.scan_out(target);
    }

private:
    /// With a palette. A texture that is to be added has its alpha multiplied in.
    psx::VramTexture upload(ImageView<const Rgba8> image, bool added) {
        std::vector<psx::Pixel> palette;
        Image<std::uint8_t> indices(image.size());
        for (int y = 0; y < image.height(); ++y) {
            for (int x = 0; x < image.width(); ++x) {
                const Rgba8 color = image(x, y);
                const psx::Pixel glow = psx::to_pixel({color.a, color.a, color.a});
                const auto blended_glow = static_cast<psx::Pixel>(glow == 0 ? 0 : glow | psx::mask_bit);
                const psx::Pixel texel = added ? blended_glow : psx::to_texel(color);
                const auto index = std::ranges::find(palette, texel) - palette.begin();
                if (index == std::ssize(palette)) {
                    palette.push_back(texel);
                }
                indices(x, y) = static_cast<std::uint8_t>(index);
            }
        }
        return vram_.upload(gpu_, indices, palette);
    }

    void add_shape(const MeshData& data, const psx::VramTexture& texture) {
        PsxShape& shape = shapes_.emplace_back();
        const glm::vec2 last_texel{texture.size.width - 1, texture.size.height - 1};
        for (std::size_t vertex = 0; vertex < data.positions.size(); ++vertex) {
            const glm::vec2 texel = data.uvs[vertex] * last_texel;
            shape.positions.push_back(to_short_vector(data.positions[vertex]));
            shape.normals.push_back(to_fixed(data.normals[vertex]));
            shape.uvs.push_back(texture.uv(nearest_int(texel.x), nearest_int(texel.y)));
            shape.bounds.include(data.positions[vertex]);
        }
        shape.indices.assign(data.indices.begin(), data.indices.end());
        shape.page = texture.page;
    }

    /// Fills `projected_`. The GTE's view has y down and z ahead.
    void project(std::span<const psx::ShortVector> positions, const glm::mat4& to_eye) {
        const auto row = [&](int index) {
            return glm::vec3(to_eye[0][index], to_eye[1][index], to_eye[2][index]);
        };
        const glm::vec3 shift = glm::vec3(to_eye[3]) * units_per_metre;
        gte_.set_transform({psx::Matrix::from_rows(to_fixed(row(0)), to_fixed(-row(1)), to_fixed(-row(2))),
                            {nearest_int(shift.x), nearest_int(-shift.y), nearest_int(-shift.z)}});
        projected_.resize(std::max(projected_.size(), positions.size()));
        gte_.project(positions, std::span(projected_).first(positions.size()));
    }

    void sort_shape(const PsxShape& shape, const View& view, const glm::mat4& to_world) {
        project(shape.positions, view.to_eye(to_world));
        gte_.set_light_matrix(
            psx::Matrix::from_rows(to_fixed(-glm::normalize(sun.direction) * glm::mat3(to_world)), {}, {}));
        colors_.resize(std::max(colors_.size(), shape.normals.size()));
        gte_.light(shape.normals, std::span(colors_).first(shape.normals.size()));
        const auto vertex = [&](std::size_t corner) {
            const std::size_t index = shape.indices[corner];
            return psx::Vertex{projected_[index].position, colors_[index], shape.uvs[index]};
        };
        for (std::size_t corner = 0; corner < shape.indices.size(); corner += 3) {
            const psx::Projected& a = projected_[shape.indices[corner]];
            const psx::Projected& b = projected_[shape.indices[corner + 1]];
            const psx::Projected& c = projected_[shape.indices[corner + 2]];
            if ((b.position.x - a.position.x) * (c.position.y - a.position.y) <
                (b.position.y - a.position.y) * (c.position.x - a.position.x)) {
                table_.add(
                    (a.depth + b.depth + c.depth) / (3 * units_per_bucket),
                    psx::Triangle{{vertex(corner), vertex(corner + 1), vertex(corner + 2)}, shape.page});
            }
        }
    }

    void sort_particles(const ParticleSystem& particles, const View& view) {
        const auto all = particles.arrays();
        middles_.resize(particles.size());
        for (std::size_t index = 0; index < middles_.size(); ++index) {
            middles_[index] = to_short_vector({all.x[index], all.y[index], all.z[index]});
        }
        project(middles_, view.to_eye());
        const psx::VramTexture& dot = textures_[0];
        const psx::Uv low = dot.origin;
        const psx::Uv high = dot.uv(dot.size.width - 1, dot.size.height - 1);
        const float scale = view.focal_length().y * units_per_metre;
        for (std::size_t index = 0; index < middles_.size(); ++index) {
            const psx::Projected& middle = projected_[index];
            const int side = nearest_int(all.width[index] * scale / static_cast<float>(middle.depth));
            const Rect area =
                Rect::at({middle.position.x - side / 2, middle.position.y - side / 2}, {side, side});
            const int left = static_cast<int>(128 * (1 - all.age[index] / all.lifetime[index]));
            const auto faded = [&](int level) { return static_cast<std::uint8_t>(level * left >> 8); };
            const Rgb8 color{faded(all.color[index].r), faded(all.color[index].g), faded(all.color[index].b)};
            table_.add(middle.depth / units_per_bucket,
                       psx::Quad{{{{{area.left, area.top}, color, low},
                                   {{area.right, area.top}, color, {high.u, low.v}},
                                   {{area.left, area.bottom}, color, {low.u, high.v}},
                                   {{area.right, area.bottom}, color, high}}},
                                 dot.page,
                                 psx::Shading::flat,
                                 psx::Blend::add});
        }
    }

    const Workload& workload_;
    Rect frame_;
    psx::Gpu gpu_;
    psx::Gte gte_;
    psx::OrderingTable table_;
    psx::VramAllocator vram_;
    std::vector<psx::VramTexture> textures_;
    std::vector<PsxShape> shapes_;
    std::vector<psx::ShortVector> middles_;
    std::vector<psx::Projected> projected_;
    std::vector<Rgb8> colors_;
};

}  // namespace

DrawFrame psx_by_hand(const Workload& workload, Size size, const Execution& execution) {
    return [painter = std::make_shared<PsxByHand>(workload, size, execution)](const PixelBuffer& target) {
        painter->draw(target);
    };
}

}  // namespace rr::bench::kit
