// Succeeds if the PlayStation's GPU draws a sprite.

#include <retroraster/psx/gpu.hpp>

int main() {
    rr::psx::Gpu gpu;
    gpu.draw(rr::psx::DrawEnvironment{});
    gpu.draw(rr::psx::Sprite{.size = {8, 8}, .color = {255, 0, 0}});
    return gpu.vram()(7, 7) == 31 && gpu.vram()(8, 8) == 0 ? 0 : 1;
}
