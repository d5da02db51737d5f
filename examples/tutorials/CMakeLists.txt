find_package(doctest REQUIRED)
find_package(SDL2 REQUIRED)

# Declares tutorial-`name` from the one file of that name, with the libraries that follow.
function(retroraster_tutorial name)
    string(REPLACE "-" "_" file ${name})
    add_executable(tutorial-${name} ${file}.cpp)
    retroraster_compile(tutorial-${name})
    target_link_libraries(tutorial-${name} PRIVATE ${ARGN})
endfunction()

retroraster_tutorial(psx-triangle retroraster::psx retroraster::sdl)
retroraster_tutorial(gx-triangle retroraster::gx retroraster::sdl)
retroraster_tutorial(spinning-model retroraster::sdl)
retroraster_tutorial(animated-model retroraster::assets retroraster::sdl)
retroraster_tutorial(sdl-loop retroraster::kit SDL2::SDL2)
retroraster_tutorial(pixel-test retroraster::kit retroraster::testing doctest::doctest)
