// Loads a model, fades from each of its clips to the next, and fixes a prop to one of its nodes.
//
//     tutorial-animated-model MODEL [NODE]

#include <cstdio>
#include <exception>

#include <retroraster/assets/model_file.hpp>
#include <retroraster/kit/animator.hpp>
#include <retroraster/kit/renderer.hpp>
#include <retroraster/kit/shapes.hpp>
#include <retroraster/sdl/window.hpp>

int main(int argc, char** argv) try {
    if (argc < 2 || argc > 3) {
        std::fputs("usage: tutorial-animated-model MODEL.glb [NODE]\n", stderr);
        return 2;
    }
    const rr::Model model = rr::load_model(argv[1]);
    for (const std::string& warning : model.warnings) {
        std::fprintf(stderr, "%s\n", warning.c_str());
    }
    const int last_joint = model.skins.empty() ? 0 : model.skins[0].joints.back();
    const int holder = argc > 2 ? model.node(argv[2]) : last_joint;
    const rr::Mesh gem(rr::shapes::icosphere(model.bounds().radius() / 8, 0));
    rr::Animator animator(model);

    const auto renderer = rr::make_renderer(rr::Console::gx);
    rr::Window window({.title = "An animated model"});
    rr::Scene scene;
    scene.camera = rr::Camera::framing(model.bounds());
    double seconds = 0;
    while (window.next_frame()) {
        seconds += window.elapsed();
        if (!model.clips.empty()) {
            // Asking for the clip that is playing changes nothing; asking for another starts a fade.
            const rr::Clip& clip = model.clips[static_cast<std::size_t>(seconds / 3) % model.clips.size()];
            animator.play(clip, {.fade = 0.6F});
            window.set_caption(rr::Corner::top_left, clip.name);
        }
        animator.update(window.elapsed());

        scene.clear();
        scene.add(animator.pose());
        scene.add(gem, {.color = {80, 220, 255}}, {}, {.parent = animator.pose().attachment(holder)});
        window.present(renderer->render(scene));
    }
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
}
