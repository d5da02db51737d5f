find_package(doctest REQUIRED)
find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(OpenSSL REQUIRED COMPONENTS Crypto)
find_package(SDL2 REQUIRED)

# Finding the programs and the outside data, which the benchmark uses too.
cmake_path(GET PROJECT_SOURCE_DIR PARENT_PATH beside_checkout)
add_library(retroraster_shared_data INTERFACE)
target_include_directories(retroraster_shared_data INTERFACE .)
target_compile_definitions(retroraster_shared_data INTERFACE
    RETRORASTER_DEFAULT_SHARED="${beside_checkout}/shared"
    RETRORASTER_EMULATOR="${CMAKE_CROSSCOMPILING_EMULATOR}"
    RETRORASTER_PROGRAM_FOLDER="$<TARGET_FILE_DIR:retroraster>")
target_link_libraries(retroraster_shared_data INTERFACE retroraster::core fmt::fmt OpenSSL::Crypto)

retroraster_folders(folders)
retroraster_program(retroraster-tests ${folders} EXCEPT "/fuzz/fuzzer/[^/]+$")
target_link_libraries(retroraster-tests PRIVATE
    retroraster::assets
    retroraster::atmosphere
    retroraster::classic
    retroraster::gx
    retroraster::psx
    retroraster::testing
    retroraster::weather
    retroraster::weather_rays
    retroraster_command
    retroraster_game
    retroraster_internal
    retroraster_scenes
    retroraster_shared_data
    SDL2::SDL2
    doctest::doctest
    nlohmann_json::nlohmann_json)
target_include_directories(retroraster-tests PRIVATE
    ${PROJECT_SOURCE_DIR}/effects/src ${PROJECT_SOURCE_DIR}/gx_emu/src ${PROJECT_SOURCE_DIR}/kit/src)
get_directory_property(tutorials DIRECTORY ${PROJECT_SOURCE_DIR}/examples/tutorials BUILDSYSTEM_TARGETS)
set(programs_under_test retroraster retroraster-bench retroraster-gallery retroraster-game ${tutorials})
if(CMAKE_GENERATOR MATCHES Ninja)
    # With add_dependencies(), no test could be compiled until the programs were linked.
    list(TRANSFORM programs_under_test REPLACE ".+" "$<TARGET_FILE:\\0>")
    set_target_properties(retroraster-tests PROPERTIES LINK_DEPENDS "${programs_under_test}")
else()
    add_dependencies(retroraster-tests ${programs_under_test})
endif()
if(NOT MSVC)
    # The time goes to compiling the tests' own code, not to running it.
    target_compile_options(retroraster-tests PRIVATE $<$<CONFIG:Release>:-Og>)
endif()
add_test(NAME retroraster-tests COMMAND retroraster-tests)

# It links only with libFuzzer, which the fuzz preset adds. Other builds declare it so that it is linted.
retroraster_program(retroraster-fuzz fuzz/formats fuzz/fuzzer)
set_target_properties(retroraster-fuzz PROPERTIES EXCLUDE_FROM_ALL ON)
target_sources(retroraster-fuzz PRIVATE gx_emu/random_state.cpp support/gx_canvas.cpp support/gx_commands.cpp
    support/model_files.cpp support/psx_streams.cpp)
target_link_libraries(retroraster-fuzz PRIVATE retroraster::assets retroraster::testing retroraster::weather_rays
    retroraster_internal retroraster_shared_data nlohmann_json::nlohmann_json)
target_include_directories(retroraster-fuzz PRIVATE ${PROJECT_SOURCE_DIR}/effects/src ${PROJECT_SOURCE_DIR}/gx_emu/src)
target_link_options(retroraster-fuzz PRIVATE -fsanitize=fuzzer)
