find_package(CLI11 REQUIRED)
find_package(fmt REQUIRED)

# The options and the main() that all programs share: #include "common/program.hpp".
add_library(retroraster_program_support INTERFACE)
target_include_directories(retroraster_program_support INTERFACE .)
target_compile_definitions(retroraster_program_support INTERFACE RETRORASTER_VERSION="${PROJECT_VERSION}")
target_link_libraries(retroraster_program_support INTERFACE retroraster::core CLI11::CLI11 fmt::fmt)

# All of the command but its options, so that tests can reach the window's controls.
add_library(retroraster_command STATIC)
retroraster_compile(retroraster_command command)
target_link_libraries(retroraster_command PUBLIC
    retroraster::assets
    retroraster::gx
    retroraster::psx
    retroraster::sdl
    retroraster::testing
    retroraster_program_support)

retroraster_program(retroraster retroraster)
target_link_libraries(retroraster PRIVATE retroraster_command)
