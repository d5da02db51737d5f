# How every retroraster target is declared, so that all of them are compiled alike.

# Compiles `target` from the .cpp files under the folders that follow, with the project's private flags.
function(retroraster_compile target)
    list(TRANSFORM ARGN APPEND "/*.cpp" OUTPUT_VARIABLE patterns)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${patterns})
    target_sources(${target} PRIVATE ${sources})
    target_compile_features(${target} PUBLIC cxx_std_20)
    set_target_properties(${target} PROPERTIES CXX_EXTENSIONS OFF)
    if(MSVC)
        target_compile_options(${target} PRIVATE /W4 /utf-8 $<$<BOOL:${RETRORASTER_STRICT}>:/WX>)
    else()
        # A fused multiply-add rounds differently, and the same commands must give the same bytes everywhere.
        target_compile_options(${target} PRIVATE -ffp-contract=off
            -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion -Wold-style-cast
            -Wnon-virtual-dtor -Woverloaded-virtual -Wimplicit-fallthrough
            $<$<BOOL:${RETRORASTER_STRICT}>:-Werror>)
    endif()
endfunction()

# Declares retroraster::`name` from the sources in the folders that follow; its public headers are in include/.
function(retroraster_library name)
    add_library(retroraster_${name})
    add_library(retroraster::${name} ALIAS retroraster_${name})
    retroraster_compile(retroraster_${name} ${ARGN})
    target_include_directories(retroraster_${name}
        PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>
        PRIVATE ${CMAKE_CURRENT_SOURCE_DIR}/src)
endfunction()

# Declares the program `name` from the sources in the folders that follow.
function(retroraster_program name)
    add_executable(${name})
    retroraster_compile(${name} ${ARGN})
endfunction()
