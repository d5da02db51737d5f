// A spinning textured model. Change Console::psx to Console::gx, and a GameCube draws it.

#include <retroraster/kit/renderer.hpp>
#include <retroraster/kit/shapes.hpp>
#include <retroraster/sdl/window.hpp>

int main() {
    rr::Image<rr::Rgba8> checks({64, 64});
    for (int texel = 0; texel < 64 * 64; ++texel) {
        checks.pixels()[texel] =
            rr::Rgba8::from_hex((texel / 4 + texel / 512) % 2 == 0 ? 0xff7850 : 0xfff0d0);
    }
    const rr::Material material{.map = {rr::Texture(checks)}};
    const rr::Mesh ring(rr::shapes::torus(1.3F, 0.6F));

    const auto renderer = rr::make_renderer(rr::Console::psx);
    rr::Window window({.title = "A spinning model"});
    rr::Scene scene;
    float seconds = 0;
    while (window.next_frame()) {
        seconds += window.elapsed();
        scene.clear();
        scene.add(ring, material, {.rotation = rr::turn(seconds) * rr::turn(1, {1, 0, 0})});
        window.present(renderer->render(scene));
    }
}
