#include "atmosphere/clouds_llvmpipe/gl_cloud_march.hpp"

#include <cstring>

#include <fmt/format.h>

#include "atmosphere/clouds_llvmpipe/march_shader.hpp"
#include "gx_emu/llvmpipe/shaders.hpp"

namespace rr::bench {
namespace {

using fx::atmos::CloudField;

/// As constants, which the compiler folds; uniforms would be slower.
std::string cloud_constants(const CloudField& field, Size size) {
    std::string text = fmt::format("#version 330\nconst int width = {};\nconst int map_bits = {};\n",
                                   size.width, field.shape.map->side_bits);
    const auto number = [&](std::string_view name, float value) {
        text += fmt::format("const float {} = {:.9e};\n", name, value);
    };
    const auto triple = [&](std::string_view name, glm::vec3 value) {
        text +=
            fmt::format("const vec3 {} = vec3({:.9e}, {:.9e}, {:.9e});\n", name, value.x, value.y, value.z);
    };
    const auto placement = [&](const std::string& name, const fx::atmos::GridPlacement& value) {
        number(name + "_frequency", value.frequency);
        triple(name + "_origin", value.origin);
    };
    const auto& [shape, lighting, pace] = field;
    placement("map", shape.map_placement);
    placement("billow", shape.billow_placement);
    placement("detail", shape.detail_placement);
    placement("system", shape.system_placement);
    triple("level_weights", shape.level_weights);
    triple("density_weights", shape.density_weights);
    number("system_bend", shape.system_bend);
    number("bottom", shape.bottom);
    number("eye_height", shape.eye_height);
    number("thickness", shape.thickness);
    number("top", shape.top);
    number("billow_depth", shape.billow_depth);
    number("detail_depth", shape.detail_depth);
    number("swirl", shape.swirl);
    number("base_slope", shape.base_slope);
    number("base_lift", shape.base_lift);
    number("firm_height", shape.firm_height);
    number("shore_level", shape.shore_level);
    number("firm_levels", shape.firm_levels);
    number("wispy_sharpness", shape.wispy_sharpness);
    number("firm_sharpness", shape.firm_sharpness);
    number("softening_distance", shape.softening_distance);
    number("close_distance", shape.close_distance);
    number("extinction", shape.extinction);
    triple("to_key", lighting.to_key);
    triple("direct_at_bottom", lighting.direct_at_bottom);
    triple("direct_at_top", lighting.direct_at_top);
    triple("sky", lighting.sky);
    triple("sides", lighting.sides);
    triple("ground", lighting.ground);
    number("seeping", lighting.seeping);
    number("burial", lighting.burial);
    number("absorption", lighting.absorption);
    number("billow_relief", lighting.billow_relief);
    number("heap_relief", lighting.heap_relief);
    number("nearest", pace.nearest);
    number("growth", pace.growth);
    number("longest", pace.longest);
    number("stride", pace.stride);
    number("swelling", pace.swelling);
    number("lit_weight", pace.lit_weight);
    return text;
}

/// Rows of words that end with their first again, as pairs, so that one fetch gives a whole cell.
std::vector<std::uint64_t> whole_cells(std::span<const std::byte> words, int side_bits) {
    const std::size_t side = std::size_t{1} << side_bits;
    std::vector<std::uint64_t> cells(words.size() / 4 / (side + 1) * side);
    for (std::size_t i = 0; i < cells.size(); ++i) {
        std::memcpy(&cells[i], &words[4 * (i + i / side)], sizeof cells[i]);
    }
    return cells;
}

void bind_cloud_tables(GLuint program, const CloudWorkload& workload) {
    GLint unit = 0;
    const auto bind = [&](const char* name, GLenum format, const auto& texels) {
        const std::span<const std::byte> bytes = std::as_bytes(std::span(texels));
        GLuint buffer = 0;
        GLuint texture = 0;
        glGenBuffers(1, &buffer);
        glBindBuffer(GL_TEXTURE_BUFFER, buffer);
        glBufferData(GL_TEXTURE_BUFFER, std::ssize(bytes), bytes.data(), GL_STATIC_DRAW);
        glGenTextures(1, &texture);
        glActiveTexture(GL_TEXTURE0 + unit);
        glBindTexture(GL_TEXTURE_BUFFER, texture);
        glTexBuffer(GL_TEXTURE_BUFFER, format, buffer);
        glUniform1i(glGetUniformLocation(program, name), unit++);
    };
    const fx::atmos::CloudShape& shape = workload.field().shape;
    const auto cells_of = [](const fx::atmos::ByteVolume& noise) {
        return whole_cells(std::as_bytes(std::span(noise.cells)), noise.width_bits);
    };
    bind("rays", GL_RGBA32F, workload.rays());
    bind("map", GL_RG32UI, whole_cells(std::as_bytes(std::span(shape.map->words)), shape.map->side_bits));
    bind("envelopes", GL_RG32UI, shape.envelope->cells);
    bind("overheads", GL_RG32UI, shape.overhead->cells);
    bind("billows", GL_RG32UI, cells_of(*shape.billows));
    bind("details", GL_RG32UI, cells_of(*shape.detail));
}

constexpr std::array<GLenum, 2> veil_attachments{GL_COLOR_ATTACHMENT0, GL_COLOR_ATTACHMENT1};

void make_veil_targets(Size size) {
    GLuint frame = 0;
    glGenFramebuffers(1, &frame);
    glBindFramebuffer(GL_FRAMEBUFFER, frame);
    for (const GLenum attachment : veil_attachments) {
        GLuint plane = 0;
        glGenRenderbuffers(1, &plane);
        glBindRenderbuffer(GL_RENDERBUFFER, plane);
        glRenderbufferStorage(GL_RENDERBUFFER, attachment == veil_attachments[0] ? GL_RGBA32F : GL_RG32F,
                              size.width, size.height);
        glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, plane);
    }
    glDrawBuffers(veil_attachments.size(), veil_attachments.data());
}

}  // namespace

GlCloudMarch::GlCloudMarch(const CloudWorkload& workload) : size_(workload.size()) {
    const GLuint program = glCreateProgram();
    link_program(program, covering_vertex_shader,
                 cloud_constants(workload.field(), size_) + cloud_march_shader);
    glUseProgram(program);
    bind_cloud_tables(program, workload);
    make_veil_targets(size_);
    GLuint vertices = 0;
    glGenVertexArrays(1, &vertices);
    glBindVertexArray(vertices);
    // llvmpipe compiles at the first draw, which must not be timed.
    start_frame();
    glFinish();
}

void GlCloudMarch::start_frame() const {
    glViewport(0, 0, size_.width, size_.height);
    glDrawArrays(GL_TRIANGLES, 0, 3);
    glFlush();
}

CloudPictures GlCloudMarch::pictures() const {
    std::array<Image<glm::vec4>, 2> planes{Image<glm::vec4>(size_), Image<glm::vec4>(size_)};
    for (std::size_t i = 0; i < planes.size(); ++i) {
        glReadBuffer(veil_attachments[i]);
        glReadPixels(0, 0, size_.width, size_.height, GL_RGBA, GL_FLOAT, planes[i].pixels().data());
    }
    CloudPictures pictures{Image<Rgba8>(size_), Image<Rgba8>(size_)};
    for (int y = 0; y < size_.height; ++y) {
        for (int x = 0; x < size_.width; ++x) {
            put_veil(pictures, {x, y}, planes[0](x, y), planes[0](x, y).w, planes[1](x, y).x,
                     planes[1](x, y).y);
        }
    }
    return pictures;
}

}  // namespace rr::bench
