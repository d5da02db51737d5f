// A first triangle on the PlayStation's GPU, which takes whole pixels and knows nothing of depth.

#include <retroraster/psx/gpu.hpp>
#include <retroraster/sdl/window.hpp>

int main() {
    namespace psx = rr::psx;
    psx::Gpu gpu;
    gpu.set_display({.size = {320, 240}});                     // The part of VRAM that is shown,
    gpu.draw(psx::DrawEnvironment{.area = {0, 0, 320, 240}});  // and the part that may be drawn in.
    gpu.draw(psx::Fill{.area = {0, 0, 320, 240}, .color = {43, 36, 64}});
    gpu.draw(psx::Triangle{.vertices = {{{.position = {160, 30}, .color = {255, 80, 80}},
                                         {.position = {280, 210}, .color = {80, 255, 120}},
                                         {.position = {40, 210}, .color = {80, 120, 255}}}}});
    const rr::Image<rr::Rgba8> picture = gpu.scan_out();

    rr::Window window({.title = "A PlayStation triangle"});
    while (window.next_frame()) {
        window.present(picture);
    }
}
