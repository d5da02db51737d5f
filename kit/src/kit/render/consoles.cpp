#include <retroraster/kit/gx_renderer.hpp>
#include <retroraster/kit/psx_renderer.hpp>

namespace rr {

std::string_view console_name(Console console) {
    return console == Console::psx ? "psx" : "gx";
}

std::unique_ptr<Renderer> make_renderer(Console console, const RendererDescription& description) {
    if (console == Console::psx) {
        return std::make_unique<PsxRenderer>(description);
    }
    return std::make_unique<GxRenderer>(description);
}

}  // namespace rr
