# A project that uses retroraster, for .ci/embed.py to copy out of the checkout and build.
cmake_minimum_required(VERSION 3.25)
project(embedding LANGUAGES CXX)

set(GIT_URL "" CACHE STRING "Where FetchContent gets retroraster")
set(CHECKOUT "" CACHE PATH "Or else where add_subdirectory() does. With neither, find_package() looks for it")
set(COMPONENTS "" CACHE STRING "For find_package()")
set(PROGRAMS "" CACHE STRING "Those below that are wanted")

set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(watched CMAKE_BUILD_TYPE CMAKE_CXX_FLAGS CMAKE_CXX_STANDARD CMAKE_RUNTIME_OUTPUT_DIRECTORY BUILD_SHARED_LIBS
    BUILD_TESTING)
foreach(variable IN LISTS watched)
    set(before_${variable} "${${variable}}")
endforeach()

if(GIT_URL)
    include(FetchContent)
    FetchContent_Declare(retroraster GIT_REPOSITORY ${GIT_URL} GIT_TAG main)
    FetchContent_MakeAvailable(retroraster)
elseif(CHECKOUT)
    add_subdirectory(${CHECKOUT} retroraster)
else()
    find_package(retroraster 0.1 REQUIRED ${COMPONENTS})
endif()

foreach(variable IN LISTS watched)
    if(NOT "${${variable}}" STREQUAL "${before_${variable}}")
        message(FATAL_ERROR "retroraster changed ${variable}")
    endif()
endforeach()

function(program name)
    if(name IN_LIST PROGRAMS)
        add_executable(${name} ${name}.cpp)
        target_link_libraries(${name} PRIVATE ${ARGN})
    endif()
endfunction()

program(psx_alone retroraster::psx)
program(golden_alone retroraster::testing)
program(sky_alone retroraster::atmosphere)
program(whole_kit retroraster::assets retroraster::sdl retroraster::testing)
