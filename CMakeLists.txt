cmake_minimum_required(VERSION 3.25)
project(retroraster VERSION 0.1.0 LANGUAGES CXX
        DESCRIPTION "A fixed-point software rasterizer that draws like the PlayStation and the GameCube")

option(RETRORASTER_PROGRAMS "Build the command, gallery, tests and benchmarks" ${PROJECT_IS_TOP_LEVEL})
option(RETRORASTER_INSTALL "Let cmake --install install retroraster" ${PROJECT_IS_TOP_LEVEL})
option(RETRORASTER_JOIN_FILES "Compile many files as one unit: a quicker first build, and slower later ones" ON)
option(RETRORASTER_QUICK_PROGRAMS "Hardly optimise the programs' own code, which spoils the benchmark's times" OFF)
option(RETRORASTER_STRICT "Treat compiler warnings as errors" OFF)

if(PROJECT_IS_TOP_LEVEL)
    if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
        set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
    endif()
    set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
    set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
endif()

include(cmake/targets.cmake)

add_subdirectory(core)
add_subdirectory(psx_emu)
add_subdirectory(gx_emu)
add_subdirectory(kit)
add_subdirectory(effects)

if(RETRORASTER_PROGRAMS)
    enable_testing()
    add_subdirectory(tools)
    add_subdirectory(examples)
    add_subdirectory(tests)
    add_subdirectory(bench)
endif()

if(RETRORASTER_INSTALL)
    include(cmake/install.cmake)
endif()
