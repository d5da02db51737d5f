#pragma once

#include <initializer_list>
#include <string>

#include "gx_emu/llvmpipe/opengl.hpp"
#include "gx_emu/scenes/scene.hpp"

namespace rr::bench {

/// Throws Error if the sources do not compile.
void link_program(GLuint id, const std::string& vertex, const std::string& fragment,
                  std::initializer_list<const char*> attributes = {});

/// A GLSL program with nothing in it but what one surface needs. Its attributes are SceneVertex's, in order,
/// and its samplers use the texture units in order.
struct ShaderProgram {
    /// Throws Error if it does not compile.
    ShaderProgram(const Surface& surface, Size frame_size);

    GLuint id;
    GLint transform = -1;  ///< The one uniform that is left to set.
};

}  // namespace rr::bench
