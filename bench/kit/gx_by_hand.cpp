#include <glm/geometric.hpp>
#include <glm/mat3x3.hpp>

#include <retroraster/gx/context.hpp>

#include "kit/by_hand.hpp"

namespace rr::bench::kit {
namespace {

struct GxShape {
    std::vector<std::uint16_t> indices;
    Bounds bounds;
};

struct CardCorner {
    gx::Vec3 position;
    gx::Vec2 uv;
    Rgba8 color;
};

template <typename Value, typename Vector>
gx::Attribute<Value> attribute_of(const std::vector<Vector>& vectors) {
    return {vectors.data(), sizeof(Vector), vectors.size()};
}

class GxByHand {
public:
    GxByHand(const Workload& workload, Size size, const Execution& execution)
        : workload_(workload),
          frame_(Rect::at({}, size)),
          context_({.efb_size = size, .execution = execution}) {
        for (const Texture& texture : workload.textures) {
            textures_.emplace_back(texture.image(), gx::TextureEncoding{.mipmaps = workload.sprites.empty()});
        }
        for (const Shape& shape : workload.shapes) {
            GxShape& converted = shapes_.emplace_back();
            converted.indices.assign(shape.data.indices.begin(), shape.data.indices.end());
            for (const glm::vec3 position : shape.data.positions) {
                converted.bounds.include(position);
            }
        }
        context_.set_channel_count(1);
        context_.set_texgens({gx::TexGen{}});
        context_.set_tev({gx::TevStage::modulate()});
    }

    void draw(const PixelBuffer& target) {
        const View view(workload_.camera, frame_);
        context_.clear({Rgba8::from_rgb(sky_color)});
        context_.set(
            gx::Projection::perspective(workload_.camera.field_of_view,
                                        static_cast<float>(frame_.right) / static_cast<float>(frame_.bottom),
                                        view.near_depth(), view.far_depth()));
        if (workload_.particles != nullptr) {
            draw_particles(*workload_.particles, view);
        } else if (!workload_.sprites.empty()) {
            draw_sprites();
        } else {
            draw_shapes(view);
        }
        context_.copy_to_display(target);
    }

private:
    void load_matrices(const glm::mat4& to_eye) {
        gx::Matrix3x4 positions{};
        gx::Matrix3x3 normals{};
        for (int row = 0; row < 3; ++row) {
            positions[row] = {to_eye[0][row], to_eye[1][row], to_eye[2][row], to_eye[3][row]};
            normals[row] = {to_eye[0][row], to_eye[1][row], to_eye[2][row]};
        }
        context_.load_position_matrix(positions);
        context_.load_normal_matrix(normals);
    }

    void draw_shapes(const View& view) {
        const glm::vec3 towards = glm::mat3(view.to_eye()) * -glm::normalize(sun.direction);
        context_.set_light(
            0, gx::Light::directional({towards.x, towards.y, towards.z}, Rgba8::from_rgb(sun.color)));
        context_.set_channel(0, {.color = {.lit = true,
                                           .material = gx::LightSource::constant,
                                           .lights = 1,
                                           .attenuation = gx::Attenuation::none},
                                 .alpha = {.material = gx::LightSource::constant},
                                 .ambient = Rgba8::from_rgb(ambient_color)});
        context_.set(gx::Cull::front);
        for (const auto& [index, transform] : workload_.placements) {
            const glm::mat4 to_world = transform.matrix();
            if (!view.sees(shapes_[index].bounds, to_world)) {
                continue;
            }
            const Shape& shape = workload_.shapes[index];
            load_matrices(view.to_eye(to_world));
            context_.set_texture(0, textures_[shape.texture],
                                 {.wrap_s = gx::Wrap::repeat, .wrap_t = gx::Wrap::repeat});
            context_.draw(gx::Primitive::triangles,
                          {.positions = attribute_of<gx::Vec3>(shape.data.positions),
                           .normals = attribute_of<gx::Vec3>(shape.data.normals),
                           .texcoords = {attribute_of<gx::Vec2>(shape.data.uvs)}},
                          shapes_[index].indices);
        }
    }

    void set_card(std::size_t index, glm::vec3 top_left, glm::vec3 right, glm::vec3 down, glm::vec2 uv_low,
                  glm::vec2 uv_high, Rgba8 color) {
        const auto corner = [&](glm::vec3 at, float u, float v) {
            return CardCorner{{at.x, at.y, at.z}, {u, v}, color};
        };
        corners_[4 * index] = corner(top_left, uv_low.x, uv_low.y);
        corners_[4 * index + 1] = corner(top_left + right, uv_high.x, uv_low.y);
        corners_[4 * index + 2] = corner(top_left + right + down, uv_high.x, uv_high.y);
        corners_[4 * index + 3] = corner(top_left + down, uv_low.x, uv_high.y);
    }

    void draw_cards() {
        context_.draw(gx::Primitive::quads,
                      {.positions = {corners_, &CardCorner::position},
                       .colors = {gx::Attribute<Rgba8>{corners_, &CardCorner::color}},
                       .texcoords = {gx::Attribute<gx::Vec2>{corners_, &CardCorner::uv}}});
    }

    /// Sums need no sorting.
    void draw_particles(const ParticleSystem& particles, const View& view) {
        const auto all = particles.arrays();
        corners_.resize(4 * particles.size());
        for (std::size_t index = 0; index < particles.size(); ++index) {
            const glm::vec3 right = view.right() * all.width[index];
            const glm::vec3 down = view.up() * -all.width[index];
            const auto alpha = static_cast<std::uint8_t>(255 * (1 - all.age[index] / all.lifetime[index]));
            set_card(index, glm::vec3(all.x[index], all.y[index], all.z[index]) - (right + down) * 0.5F,
                     right, down, {0, 0}, {1, 1}, Rgba8::from_rgb(all.color[index].rgb(), alpha));
        }
        load_matrices(view.to_eye());
        context_.set_texture(0, textures_[0]);
        context_.set(gx::ZMode{.write = false});
        context_.set(gx::BlendMode{.op = gx::BlendOp::blend, .destination = gx::BlendFactor::one});
        draw_cards();
    }

    void draw_sprites() {
        const glm::vec2 sheet{textures_[0].size().width, textures_[0].size().height};
        corners_.resize(4 * workload_.sprites.size());
        for (std::size_t index = 0; index < workload_.sprites.size(); ++index) {
            const Sprite& sprite = workload_.sprites[index];
            const glm::vec2 low{sprite.source->left, sprite.source->top};
            const glm::vec2 high{sprite.source->right, sprite.source->bottom};
            set_card(index, {sprite.position, 0}, {high.x - low.x, 0, 0}, {0, high.y - low.y, 0}, low / sheet,
                     high / sheet, white);
        }
        context_.set(gx::Projection::orthographic(0, static_cast<float>(frame_.bottom), 0,
                                                  static_cast<float>(frame_.right), -1, 1));
        context_.set_texture(0, textures_[0],
                             {.magnify = gx::Filter::nearest, .minify = gx::Filter::nearest});
        context_.set_tev({gx::TevStage::replace()});
        context_.set(gx::ZMode{.test = false});
        context_.set(gx::AlphaTest{.first = gx::Compare::greater_equal, .first_reference = 128});
        draw_cards();
    }

    const Workload& workload_;
    Rect frame_;
    gx::Context context_;
    std::vector<gx::Texture> textures_;
    std::vector<GxShape> shapes_;
    std::vector<CardCorner> corners_;
};

}  // namespace

DrawFrame gx_by_hand(const Workload& workload, Size size, const Execution& execution) {
    return [painter = std::make_shared<GxByHand>(workload, size, execution)](const PixelBuffer& target) {
        painter->draw(target);
    };
}

}  // namespace rr::bench::kit
