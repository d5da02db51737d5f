#pragma once

#include <map>
#include <vector>

#include "gx_emu/llvmpipe/shaders.hpp"

namespace rr::bench {

/// Draws a scene in the current OpenGL context, from static buffers, setting only the state that changes.
/// What it makes lasts as long as the context.
class GlPainter {
public:
    /// `scene` must outlive it.
    explicit GlPainter(const Scene& scene);

    /// Later frames sample each pixel this far in from its top left corner. At first it is a half.
    void sample_at(float offset) const;
    /// Clears and draws, for each frame of a reel, and does not wait for the result.
    void start_frame();
    [[nodiscard]] Image<Rgba8> picture() const;

private:
    void clear_and_draw();
    void change_surface(const Surface& from, const Surface& to);
    void bind_textures(const SceneDraw& draw);

    const Scene* scene_;
    std::map<Surface, ShaderProgram> programs_;
    const ShaderProgram* program_ = nullptr;
    std::vector<GLuint> textures_;
    std::array<GLuint, 4> bound_{};
};

}  // namespace rr::bench
