// The kit inside a program that has its own SDL window and loop. It draws straight into a locked texture,
// and a raw PlayStation primitive joins the scene's triangles in the ordering table.

#include <SDL.h>

#include <retroraster/kit/psx_renderer.hpp>
#include <retroraster/kit/shapes.hpp>

int main(int /*argc*/, char** /*argv*/) {
    SDL_Window* window = nullptr;
    SDL_Renderer* screen = nullptr;
    if (SDL_Init(SDL_INIT_VIDEO) != 0 || SDL_CreateWindowAndRenderer(960, 720, 0, &window, &screen) != 0) {
        SDL_Log("%s", SDL_GetError());
        return 1;
    }
    SDL_SetWindowTitle(window, "Your own SDL loop");
    SDL_Texture* frame =
        SDL_CreateTexture(screen, SDL_PIXELFORMAT_BGRA32, SDL_TEXTUREACCESS_STREAMING, 320, 240);

    rr::PsxRenderer renderer;
    rr::Scene scene;
    const rr::Mesh cube(rr::shapes::box({2, 2, 2}, 8));
    for (bool open = true; open;) {
        for (SDL_Event event; SDL_PollEvent(&event) != 0;) {
            open = open && event.type != SDL_QUIT;
        }
        scene.clear();
        scene.add(cube, {.color = {255, 170, 80}},
                  {.rotation = rr::turn(static_cast<float>(SDL_GetTicks()) / 1000, {1, 2, 0.5F})});

        renderer.begin_frame(scene.background);
        // At the depth of the cube's middle, the band passes through it.
        const rr::View view = renderer.view(scene);
        renderer.table().add(
            rr::PsxRenderer::bucket_at(view, view.depth_of({0, 0, 0})),
            rr::psx::Sprite{.position = {0, 100}, .size = {320, 40}, .color = {60, 200, 220}});
        renderer.draw(scene);

        void* pixels = nullptr;
        int pitch = 0;
        if (SDL_LockTexture(frame, nullptr, &pixels, &pitch) != 0) {
            SDL_Log("%s", SDL_GetError());
            return 1;
        }
        renderer.end_frame({pixels, renderer.size(), pitch, rr::PixelFormat::bgra8});
        SDL_UnlockTexture(frame);
        SDL_RenderCopy(screen, frame, nullptr, nullptr);
        SDL_RenderPresent(screen);
        SDL_Delay(15);
    }
    SDL_DestroyRenderer(screen);
    SDL_DestroyWindow(window);
    SDL_Quit();
}
