find_package(fmt REQUIRED)
find_package(glm REQUIRED)
find_package(PkgConfig REQUIRED)
find_package(SDL2 REQUIRED)
pkg_check_modules(imgui REQUIRED IMPORTED_TARGET imgui)

# The scenes and what they share are a library, so that tests and benchmarks can draw them too.
add_library(retroraster_scenes STATIC)
retroraster_compile(retroraster_scenes gallery/frame gallery/scenes)
target_include_directories(retroraster_scenes PUBLIC gallery PRIVATE game)
target_link_libraries(retroraster_scenes
    PUBLIC retroraster::weather retroraster::sdl glm::glm
    PRIVATE retroraster::classic retroraster::weather_rays fmt::fmt)

retroraster_program(retroraster-gallery gallery/app)
target_link_libraries(retroraster-gallery PRIVATE
    retroraster_scenes retroraster::assets retroraster_program_support PkgConfig::imgui SDL2::SDL2)

add_subdirectory(game)
add_subdirectory(tutorials)
