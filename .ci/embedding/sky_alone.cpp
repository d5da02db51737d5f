// Succeeds if the atmosphere puts a blue sky over an empty frame.

#include <limits>

#include <retroraster/atmosphere/atmosphere.hpp>

int main() {
    rr::Image<rr::Rgba8> picture({32, 16});
    const rr::Image<float> depths(picture.size(), std::numeric_limits<float>::infinity());
    const rr::View view({.position = {0, 2, 0}, .target = {0, 3, -1}}, picture.view().bounds());
    rr::fx::Atmosphere atmosphere;
    atmosphere.update(0, {.cirrus = {0, 0}, .clouds = {.cover = 0}});
    atmosphere.draw({picture, depths, view}, rr::PixelBuffer::of(picture));
    return picture(16, 0).b > picture(16, 0).r ? 0 : 1;
}
