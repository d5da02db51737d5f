// A pixel test. The same scene gives the same bytes on every machine, so a saved picture is an assertion.
// Run it with RETRORASTER_UPDATE_GOLDENS=1 to write the pictures, look at them, and commit them.

#define DOCTEST_CONFIG_IMPLEMENT_WITH_MAIN
#include <retroraster/kit/renderer.hpp>
#include <retroraster/kit/shapes.hpp>
#include <retroraster/testing/doctest.hpp>

TEST_CASE("a ball casts its shadow on the floor") {
    rr::Scene scene;
    scene.camera = {.position = {0, 2, 3}, .target = {0, 0.5F, 0}};
    scene.add(rr::Mesh(rr::shapes::plane({4, 4})), {.color = {120, 200, 140}});
    scene.add(rr::Mesh(rr::shapes::sphere()), {.color = {255, 110, 80}}, {.position = {0, 0.8F, 0}},
              {.shadow = rr::PlanarShadow{}});

    const rr::RendererDescription small{.size = rr::Size{128, 96}};
    CHECK_GOLDEN(rr::make_renderer(rr::Console::psx, small)->render(scene), "golden/ball-psx.png");
    CHECK_GOLDEN(rr::make_renderer(rr::Console::gx, small)->render(scene), "golden/ball-gx.png");
}
