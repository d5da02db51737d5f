// Succeeds if a ray hits a box.

#include <retroraster/kit/shapes.hpp>
#include <retroraster/weather/ray_scene.hpp>

int main() {
    rr::Scene scene;
    scene.add(rr::Mesh(rr::shapes::box()));
    const rr::Ray ray{{0.1F, 0, 5}, {0, 0, -1}};
    rr::fx::RayHit hit;
    rr::fx::RayScene(scene).trace({&ray, 1}, 10, {&hit, 1});
    return hit.distance < 5 ? 0 : 1;
}
