// Succeeds if a model that it writes loads, shows on both consoles, and goes into a window.

#include <fstream>

#include <retroraster/assets/model_file.hpp>
#include <retroraster/assets/png.hpp>
#include <retroraster/kit/renderer.hpp>
#include <retroraster/sdl/window.hpp>
#include <retroraster/testing/pixel_checker.hpp>

int main() {
    std::ofstream("triangle.obj") << "v -1 -1 0\nv 1 -1 0\nv 0 1 0\nf 1 2 3\n";
    rr::Scene scene;
    scene.camera.position = {0, 0, 3};
    scene.add(rr::load_model("triangle.obj"));

    rr::Window window;
    for (const rr::Console console : {rr::Console::psx, rr::Console::gx}) {
        const auto renderer = rr::make_renderer(console);
        const rr::ImageView<const rr::Rgba8> frame = renderer->render(scene);
        window.present(frame);
        rr::save_png("frame.png", frame);
        if (frame(frame.width() / 2, frame.height() / 2) == frame(0, 0) ||
            !rr::PixelChecker(rr::GoldenMode::check).check_golden(frame, "frame.png")) {
            return 1;
        }
    }
}
