#include "gx_emu/llvmpipe/shaders.hpp"

#include <string>

#include <fmt/format.h>

namespace rr::bench {
namespace {

// GX interpolates colours linearly on the screen, which is also the cheaper way for llvmpipe.
constexpr const char* vertex_shader = R"(
in vec3 position;
in vec4 color;
in vec3 normal;
in vec2 uv0;
in vec2 uv1;
uniform mat4 transform;
uniform mat3 normal_matrix;
uniform vec3 towards_light;
uniform vec2 fog_line;
noperspective out vec4 raster;
out vec2 st0;
out vec2 st1;
out float fog;

void main() {
    gl_Position = transform * vec4(position, 1.0);
    raster = color;
#if LIT
    raster.rgb *= AMBIENT + (1.0 - AMBIENT) * max(dot(normalize(normal_matrix * normal), towards_light), 0.0);
#endif
    // The linker drops those that the fragment shader does not read.
    st0 = uv0;
    st1 = uv1;
    fog = gl_Position.w * fog_line.x + fog_line.y;
})";

constexpr const char* fragment_shader = R"(
uniform sampler2D texture0, texture1, texture2, texture3, grabbed;
uniform vec4 tint, glow, fog_color;
uniform vec2 refraction;
noperspective in vec4 raster;
in vec2 st0;
in vec2 st1;
in float fog;

vec4 modulated() {
    return texture(texture0, st0) * raster;
}

vec4 four_stages() {
    vec4 pixel = modulated();
    vec4 texel = texture(texture1, st1);
    pixel.rgb = mix(pixel.rgb, texel.rgb, texel.a);
    pixel.rgb = min(pixel.rgb * tint.rgb * 2.0, 1.0);
    pixel.rgb = min(pixel.rgb + texel.rgb * glow.rgb, 1.0);
    return vec4(mix(pixel.rgb, fog_color.rgb, clamp(fog, 0.0, 1.0)), pixel.a * tint.a);
}

vec3 add_layer(vec3 below, vec4 texel) {
    return min(mix(below, texel.rgb * raster.rgb, texel.a) + texel.rgb * glow.rgb, 1.0) * tint.rgb;
}

vec4 sixteen_stages() {
    vec3 pixel = add_layer(raster.rgb, texture(texture0, st0));
    pixel = add_layer(pixel, texture(texture1, st1));
    pixel = add_layer(pixel, texture(texture2, st0));
    return vec4(add_layer(pixel, texture(texture3, st1)), raster.a);
}

vec4 refracted() {
    vec2 offset = (texture(texture0, st0).ab - 128.0 / 255.0) * refraction;
    return texture(grabbed, st1 + offset) * raster;
}

void main() {
    vec4 pixel = SHADING;
#if ALPHA_TESTED
    if (pixel.a < LEAST_ALPHA) discard;
#endif
    gl_FragColor = pixel;
})";

std::string definitions(const Surface& surface) {
    constexpr std::array shadings{"raster", "modulated()", "four_stages()", "sixteen_stages()",
                                  "refracted()"};
    return fmt::format(
        "#version 130\n#define SHADING {}\n#define LIT {:d}\n#define ALPHA_TESTED {:d}\n"
        "#define AMBIENT {}\n#define LEAST_ALPHA {}\n",
        shadings.at(static_cast<std::size_t>(surface.shading)), surface.lit, surface.alpha_tested,
        look::ambient, look::least_alpha / 255.0F);
}

void attach_shader(GLuint program, GLenum stage, const std::string& source) {
    const GLuint shader = glCreateShader(stage);
    const char* const text = source.c_str();
    glShaderSource(shader, 1, &text, nullptr);
    glCompileShader(shader);
    glAttachShader(program, shader);
}

void set_uniforms(GLuint program, Size frame_size) {
    const auto uniform = [program](const char* name) { return glGetUniformLocation(program, name); };
    const auto set_color = [&](const char* name, Rgba8 color) {
        const auto unit = [](std::uint8_t level) { return static_cast<float>(level) / 255; };
        glUniform4f(uniform(name), unit(color.r), unit(color.g), unit(color.b), unit(color.a));
    };
    glUseProgram(program);
    constexpr std::array<float, 9> unturned{1, 0, 0, 0, 1, 0, 0, 0, 1};
    glUniformMatrix3fv(uniform("normal_matrix"), 1, GL_FALSE, unturned.data());
    glUniform3f(uniform("towards_light"), look::towards_light.x, look::towards_light.y,
                look::towards_light.z);
    constexpr float fog_length = look::fog_end - look::fog_start;
    glUniform2f(uniform("fog_line"), 1 / fog_length, -look::fog_start / fog_length);
    glUniform2f(uniform("refraction"), 255 * look::refraction / static_cast<float>(frame_size.width),
                255 * look::refraction / static_cast<float>(frame_size.height));
    set_color("tint", look::tint);
    set_color("glow", look::glow);
    set_color("fog_color", Rgba8::from_rgb(look::fog_color));
    for (GLint unit = 0; const char* name : {"texture0", "texture1", "texture2", "texture3"}) {
        glUniform1i(uniform(name), unit++);
    }
    glUniform1i(uniform("grabbed"), grab_unit);
}

}  // namespace

void link_program(GLuint id, const std::string& vertex, const std::string& fragment,
                  std::initializer_list<const char*> attributes) {
    attach_shader(id, GL_VERTEX_SHADER, vertex);
    attach_shader(id, GL_FRAGMENT_SHADER, fragment);
    for (GLuint index = 0; const char* name : attributes) {
        glBindAttribLocation(id, index++, name);
    }
    glLinkProgram(id);
    GLint linked = GL_FALSE;
    glGetProgramiv(id, GL_LINK_STATUS, &linked);
    if (linked == GL_FALSE) {
        std::array<char, 256> log{};
        glGetProgramInfoLog(id, log.size(), nullptr, log.data());
        throw Error(fmt::format("a shader does not link: {}", log.data()));
    }
}

ShaderProgram::ShaderProgram(const Surface& surface, Size frame_size) : id(glCreateProgram()) {
    link_program(id, definitions(surface) + vertex_shader, definitions(surface) + fragment_shader,
                 {"position", "color", "normal", "uv0", "uv1"});
    set_uniforms(id, frame_size);
    transform = glGetUniformLocation(id, "transform");
}

}  // namespace rr::bench
