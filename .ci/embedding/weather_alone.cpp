// Succeeds if light can be baked without Embree, by a tracer of one's own.

#include <algorithm>

#include <retroraster/weather/light_bake.hpp>

struct EmptyWorld : rr::fx::RayTracer {
    void trace(std::span<const rr::Ray> /*rays*/, float /*reach*/,
               std::span<rr::fx::RayHit> hits) const override {
        std::ranges::fill(hits, rr::fx::RayHit{});
    }
};

int main() {
    return rr::fx::LightBake(EmptyWorld(), {.bounds = {{0, 0, 0}, {1, 1, 1}}}).probe_count() == 8 ? 0 : 1;
}
