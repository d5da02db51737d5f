// A first triangle on the GameCube, which takes points in space and looks down -z.

#include <retroraster/gx/context.hpp>
#include <retroraster/sdl/window.hpp>

int main() {
    namespace gx = rr::gx;
    gx::Context context({.efb_size = {640, 480}});
    context.set(gx::Projection::perspective(45, 640.0F / 480, 0.1F, 100));
    context.clear({.color = {43, 36, 64, 255}});
    context.begin(gx::Primitive::triangles);
    context.position({0, 0.9F, -3}).color({255, 80, 80, 255});
    context.position({1.2F, -0.9F, -3}).color({80, 255, 120, 255});
    context.position({-1.2F, -0.9F, -3}).color({80, 120, 255, 255});
    context.end();
    const rr::Image<rr::Rgba8> picture = context.copy_to_display();

    rr::Window window({.title = "A GameCube triangle"});
    while (window.next_frame()) {
        window.present(picture);
    }
}
