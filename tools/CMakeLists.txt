find_package(CLI11 REQUIRED)
find_package(fmt REQUIRED)

# The options and the main() that all programs share: #include "common/program.hpp".
add_library(retroraster_program_support INTERFACE)
target_include_directories(retroraster_program_support INTERFACE .)
target_compile_definitions(retroraster_program_support INTERFACE RETRORASTER_VERSION="${PROJECT_VERSION}")
target_link_libraries(retroraster_program_support INTERFACE retroraster::core CLI11::CLI11 fmt::fmt)
