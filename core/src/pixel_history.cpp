#include <retroraster/core/pixel_history.hpp>

namespace rr {

std::string_view describe(PixelFate fate) {
    switch (fate) {
    case PixelFate::written:
        return "written";
    case PixelFate::culled:
        return "culled";
    case PixelFate::scissored:
        return "outside the scissor";
    case PixelFate::transparent_texel:
        return "transparent texel";
    case PixelFate::mask_bit:
        return "protected by the mask bit";
    case PixelFate::alpha_test:
        return "failed the alpha test";
    case PixelFate::depth_test:
        return "failed the depth test";
    case PixelFate::write_masked:
        return "colour writes are off";
    }
    return "unknown";
}

}  // namespace rr
