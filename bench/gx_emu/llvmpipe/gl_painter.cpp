#include "gx_emu/llvmpipe/gl_painter.hpp"

#include <bit>
#include <cstddef>

namespace rr::bench {
namespace {

constexpr float depth_range = look::far_z - look::near_z;
constexpr std::array<std::array<float, 4>, 4> projection_columns{{
    {look::near_z, 0, 0, 0},
    {0, look::near_z, 0, 0},
    {0, 0, -(look::far_z + look::near_z) / depth_range, -1},
    {0, 0, -2 * look::far_z* look::near_z / depth_range, 0},
}};

/// OpenGL takes offsets into buffers as pointers.
const void* buffer_offset(std::size_t bytes) {
    return std::bit_cast<const void*>(bytes);
}

void make_frame_buffer(Size size) {
    GLuint frame = 0;
    glGenFramebuffers(1, &frame);
    glBindFramebuffer(GL_FRAMEBUFFER, frame);
    const auto attach = [size](GLenum attachment, GLenum format) {
        GLuint plane = 0;
        glGenRenderbuffers(1, &plane);
        glBindRenderbuffer(GL_RENDERBUFFER, plane);
        glRenderbufferStorage(GL_RENDERBUFFER, format, size.width, size.height);
        glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, plane);
    };
    attach(GL_COLOR_ATTACHMENT0, GL_RGBA8);
    attach(GL_DEPTH_ATTACHMENT, GL_DEPTH_COMPONENT24);
}

void upload_buffer(GLenum target, std::span<const std::byte> bytes) {
    GLuint buffer = 0;
    glGenBuffers(1, &buffer);
    glBindBuffer(target, buffer);
    glBufferData(target, std::ssize(bytes), bytes.data(), GL_STATIC_DRAW);
}

void upload_geometry(const Scene& scene) {
    std::vector<std::uint32_t> indices(scene.indices.size());
    for (const SceneDraw& draw : scene.draws) {
        std::ranges::transform(scene.indices_of(draw), indices.begin() + draw.indices.first,
                               [&](std::uint32_t index) { return draw.vertices.first + index; });
    }
    // Mesa cuts a quad from its last corner, and GX from its first.
    for (auto quad = indices.begin(); scene.primitive == gx::Primitive::quads && quad != indices.end();
         quad += 4) {
        std::rotate(quad, quad + 1, quad + 4);
    }
    upload_buffer(GL_ELEMENT_ARRAY_BUFFER, std::as_bytes(std::span(indices)));
    upload_buffer(GL_ARRAY_BUFFER, std::as_bytes(std::span(scene.vertices)));

    GLuint attribute = 0;
    const auto describe = [&](GLint count, GLenum type, std::size_t offset) {
        glEnableVertexAttribArray(attribute);
        glVertexAttribPointer(attribute++, count, type, type == GL_FLOAT ? GL_FALSE : GL_TRUE,
                              sizeof(SceneVertex), buffer_offset(offset));
    };
    describe(3, GL_FLOAT, offsetof(SceneVertex, position));
    describe(4, GL_UNSIGNED_BYTE, offsetof(SceneVertex, color));
    describe(3, GL_FLOAT, offsetof(SceneVertex, normal));
    describe(2, GL_FLOAT, offsetof(SceneVertex, uv0));
    describe(2, GL_FLOAT, offsetof(SceneVertex, uv1));
}

/// Leaves it bound to the active unit.
GLuint upload_texture(const MipChain& levels, GLint wrap) {
    GLuint texture = 0;
    glGenTextures(1, &texture);
    glBindTexture(GL_TEXTURE_2D, texture);
    for (GLint level = 0; const Image<Rgba8>& image : levels) {
        glTexImage2D(GL_TEXTURE_2D, level++, GL_RGBA8, image.width(), image.height(), 0, GL_RGBA,
                     GL_UNSIGNED_BYTE, image.pixels().data());
    }
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER,
                    levels.size() > 1 ? GL_LINEAR_MIPMAP_LINEAR : GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, wrap);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, wrap);
    return texture;
}

void set_gl_blending(Blending blending) {
    const bool opaque = blending == Blending::opaque;
    const bool marks = marks_volume(blending);
    const GLboolean color = marks ? GL_FALSE : GL_TRUE;
    glColorMask(color, color, color, GL_TRUE);
    glDepthMask(opaque ? GL_TRUE : GL_FALSE);
    glDepthFunc(marks ? GL_GREATER : GL_LEQUAL);
    glCullFace(blending == Blending::volume_back ? GL_FRONT : GL_BACK);
    (opaque ? glDisable : glEnable)(GL_BLEND);
    glBlendEquation(blending == Blending::volume_front ? GL_FUNC_REVERSE_SUBTRACT : GL_FUNC_ADD);
    if (blending == Blending::translucent) {
        glBlendFunc(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA);
    } else if (!opaque) {
        glBlendFunc(marks ? GL_ONE : GL_DST_ALPHA, GL_ONE);
    }
}

}  // namespace

GlPainter::GlPainter(const Scene& scene) : scene_(&scene) {
    make_frame_buffer(scene.size);
    upload_geometry(scene);
    for (const MipChain& levels : scene.textures) {
        textures_.push_back(upload_texture(levels, GL_REPEAT));
    }
    for (const SceneDraw& draw : scene.draws) {
        const bool is_new = programs_.try_emplace(draw.surface, draw.surface, scene.size).second;
        if (is_new && draw.surface.shading == Shading::refracted) {
            glActiveTexture(GL_TEXTURE0 + grab_unit);
            upload_texture({Image<Rgba8>(scene.size)}, GL_CLAMP_TO_EDGE);
        }
    }
    sample_at(0.5F);
    glEnable(GL_DEPTH_TEST);
    glEnable(GL_CULL_FACE);
    constexpr GLenum point_sprite = 0x8861;  // Not in the core profile's header.
    glEnable(point_sprite);                  // Or points are moved to whole pixels.
    glDisable(GL_DITHER);
    glClearColor(look::background.r / 255.0F, look::background.g / 255.0F, look::background.b / 255.0F, 1);
}

void GlPainter::sample_at(float offset) const {
    glViewportIndexedf(0, 0.5F - offset, 0.5F - offset, static_cast<float>(scene_->size.width),
                       static_cast<float>(scene_->size.height));
}

void GlPainter::start_frame() {
    if (!scene_->is_reel) {
        clear_and_draw();
        return;
    }
    for (const MipChain& levels : scene_->textures) {
        const Image<Rgba8>& image = levels.front();
        glBindTexture(GL_TEXTURE_2D, textures_.front());
        glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, image.width(), image.height(), GL_RGBA, GL_UNSIGNED_BYTE,
                        image.pixels().data());
        clear_and_draw();
    }
}

void GlPainter::clear_and_draw() {
    constexpr std::array<GLenum, 7> modes{GL_QUADS, GL_TRIANGLES,  GL_TRIANGLE_STRIP, GL_TRIANGLE_FAN,
                                          GL_LINES, GL_LINE_STRIP, GL_POINTS};
    const GLenum mode = modes.at(static_cast<std::size_t>(scene_->primitive));
    Surface surface;
    program_ = nullptr;
    set_gl_blending(surface.blending);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    for (const SceneDraw& draw : scene_->draws) {
        if (program_ == nullptr || draw.surface != surface) {
            change_surface(surface, draw.surface);
            surface = draw.surface;
        }
        glUniformMatrix4fv(program_->transform, 1, GL_FALSE, projection_columns.front().data());
        bind_textures(draw);
        glDrawRangeElements(mode, draw.vertices.first, draw.vertices.first + draw.vertices.count - 1,
                            static_cast<GLsizei>(draw.indices.count), GL_UNSIGNED_INT,
                            buffer_offset(draw.indices.first * sizeof(std::uint32_t)));
    }
    glFlush();
}

Image<Rgba8> GlPainter::picture() const {
    Image<Rgba8> image(scene_->size);
    glReadPixels(0, 0, image.width(), image.height(), GL_RGBA, GL_UNSIGNED_BYTE, image.pixels().data());
    return image;
}

void GlPainter::change_surface(const Surface& from, const Surface& to) {
    if (to.shading == Shading::refracted && from.shading != Shading::refracted) {
        glActiveTexture(GL_TEXTURE0 + grab_unit);
        glCopyTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, 0, 0, scene_->size.width, scene_->size.height);
    }
    if (to.blending != from.blending) {
        set_gl_blending(to.blending);
    }
    program_ = &programs_.at(to);
    glUseProgram(program_->id);
}

void GlPainter::bind_textures(const SceneDraw& draw) {
    for (int unit = 0; unit < texture_count(draw.surface.shading); ++unit) {
        if (const GLuint texture = textures_[draw.textures[unit]]; texture != bound_[unit]) {
            glActiveTexture(GL_TEXTURE0 + unit);
            glBindTexture(GL_TEXTURE_2D, texture);
            bound_[unit] = texture;
        }
    }
}

}  // namespace rr::bench
