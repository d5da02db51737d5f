#include "gx_emu/easel.hpp"

#include <string>

namespace rr::bench {

Image<Rgba8> portable_picture(const Scene& scene, Submit submit) {
    Easel easel(scene, {.threads = 1, .isa = Isa::portable}, submit);
    easel.draw_frame();
    return easel.context.read_colors();
}

void check_same(std::string_view name, const Image<Rgba8>& picture, const Image<Rgba8>& expected) {
    if (picture != expected) {
        throw Error(std::string(name) +
                    ": the picture differs from the portable path's, so its time means nothing");
    }
}

}  // namespace rr::bench
