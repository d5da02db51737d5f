// The benchmark's OpenGL peer: see protocol.hpp.

#include <cstdio>
#include <cstdlib>
#include <string>
#include <string_view>

#ifdef __GLIBC__
#include <malloc.h>
#endif

#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <fmt/format.h>

#include "atmosphere/clouds_llvmpipe/gl_cloud_march.hpp"
#include "gx_emu/llvmpipe/gl_painter.hpp"
#include "gx_emu/llvmpipe/protocol.hpp"
#include "gx_emu/scenes/catalogue.hpp"

namespace rr::bench {
namespace {

void configure_llvmpipe(int threads) {
    setenv("LIBGL_ALWAYS_SOFTWARE", "1", 1);
    setenv("GALLIUM_DRIVER", "llvmpipe", 1);
    // With none of its own, it draws on the caller's thread.
    setenv("LP_NUM_THREADS", std::to_string(threads == 1 ? 0 : threads).c_str(), 1);
#ifdef __GLIBC__
    // Or it loses a third of its time on small triangles in giving memory back and asking for it again.
    mallopt(M_TRIM_THRESHOLD, 2'000'000'000);
    mallopt(M_MMAP_THRESHOLD, 32 << 20);
#endif
}

/// Makes an OpenGL context current that has no window and spends no time on checking calls.
bool open_context() {
    constexpr std::array<EGLint, 5> attributes{EGL_CONTEXT_MAJOR_VERSION, 3, EGL_CONTEXT_OPENGL_NO_ERROR_KHR,
                                               EGL_TRUE, EGL_NONE};
    EGLDisplay display = eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, nullptr, nullptr);
    if (eglInitialize(display, nullptr, nullptr) == EGL_FALSE || eglBindAPI(EGL_OPENGL_API) == EGL_FALSE) {
        return false;
    }
    EGLContext context = eglCreateContext(display, EGL_NO_CONFIG_KHR, nullptr, attributes.data());
    return context != nullptr && eglMakeCurrent(display, nullptr, nullptr, context) == EGL_TRUE;
}

template <typename T>
void answer(std::span<const T> values) {
    if (std::fwrite(values.data(), sizeof(T), values.size(), stdout) != values.size() ||
        std::fflush(stdout) != 0) {
        throw Error("the benchmark has stopped listening");
    }
}

void send_pictures(GlPainter& painter) {
    answer<Rgba8>(painter.picture().pixels());
    // GX's 7/12 of a pixel comes to 9/16 for vertices that lie on sixteenths, as the scenes' do.
    painter.sample_at(9.0F / 16);
    painter.start_frame();
    answer<Rgba8>(painter.picture().pixels());
    painter.sample_at(0.5F);
}

void send_pictures(const GlCloudMarch& march) {
    for (const Image<Rgba8>& picture : march.pictures()) {
        answer<Rgba8>(picture.pixels());
    }
}

template <typename Painter>
void serve(Painter painter) {
    for (Request request = 0; std::fread(&request, sizeof request, 1, stdin) == 1;) {
        if (request == picture_request) {
            send_pictures(painter);
            continue;
        }
        for (int frame = 0; frame < request; ++frame) {
            painter.start_frame();
        }
        glFinish();
        answer<Request>({&request, 1});
    }
}

void run_peer(std::span<char* const> arguments) {
    if (arguments.size() != 6) {
        throw Error("this is a part of retroraster-bench; run that instead");
    }
    configure_llvmpipe(std::stoi(arguments[5]));
    RendererName name{};
    const bool opened = open_context();
    if (opened) {
        std::string_view(reinterpret_cast<const char*>(glGetString(GL_RENDERER)))
            .copy(name.data(), name.size() - 1);
    }
    answer<char>(name);
    if (opened) {
        const Size size{std::stoi(arguments[2]), std::stoi(arguments[3])};
        const auto seed = static_cast<std::uint32_t>(std::stoul(arguments[4]));
        if (const CloudView* const view = cloud_view_named(arguments[1])) {
            serve(GlCloudMarch(CloudWorkload(*view, size, seed, {.threads = 1})));
        } else {
            const Scene scene = scene_named(arguments[1]).make(size, seed);
            serve(GlPainter(scene));
        }
    }
}

}  // namespace
}  // namespace rr::bench

int main(int argc, char** argv) {
    try {
        rr::bench::run_peer({argv, static_cast<std::size_t>(argc)});
        return 0;
    } catch (const std::exception& error) {
        fmt::print(stderr, "retroraster-bench-llvmpipe: {}\n", error.what());
        return 1;
    }
}
