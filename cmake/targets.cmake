# How every retroraster target is declared, so that all of them are compiled alike.

include(CheckCXXCompilerFlag)
include(${CMAKE_CURRENT_LIST_DIR}/packages.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/units.cmake)

# Compiles `target` from the .cpp files under any folders that follow, with the project's private flags. Files whose
# paths match the expression after EXCEPT are left out. The files under one of the folders may be compiled as one
# unit, so their private names must differ.
function(retroraster_compile target)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "EXCEPT" "")
    foreach(folder IN LISTS arg_UNPARSED_ARGUMENTS)
        file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*.cpp)
        if(arg_EXCEPT)
            list(FILTER sources EXCLUDE REGEX ${arg_EXCEPT})
        endif()
        if(RETRORASTER_JOIN_FILES)
            retroraster_join(${target} ${folder} "${sources}")
        else()
            target_sources(${target} PRIVATE ${sources})
        endif()
    endforeach()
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

# For kernels that keep vectors in structs. g++ copies a struct in pieces of 16 bytes, and a wider load of the copy
# then waits until they have reached the cache. Each function still keeps to its own instruction set.
function(retroraster_copy_whole_vectors target)
    check_cxx_compiler_flag(-mmove-max=512 RETRORASTER_HAS_MOVE_MAX)
    if(RETRORASTER_HAS_MOVE_MAX)
        target_compile_options(${target} PRIVATE -mmove-max=512
            $<$<VERSION_LESS:$<CXX_COMPILER_VERSION>,16>:-mstore-max=512>)
    endif()
endfunction()

# Declares retroraster::`name`, whose public headers are in include/.
#   SOURCES          The folders of its .cpp files, and any EXCEPT, as for retroraster_compile().
#   USES             The components that it is built on.
#   PACKAGES         The libraries of packages.cmake that its sources use, besides Highway and fmt.
#   PUBLIC_PACKAGES  Those that its public headers use too.
# If a library is missing, that is an error only for the programs, or a project that links this target.
function(retroraster_library name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;USES;PACKAGES;PUBLIC_PACKAGES")
    set(private_packages hwy fmt ${arg_PACKAGES})
    set(uses ${arg_USES})
    set(packages ${arg_PUBLIC_PACKAGES} ${private_packages})
    foreach(used IN LISTS arg_USES)
        get_property(their_uses GLOBAL PROPERTY RETRORASTER_${used}_USES)
        get_property(their_packages GLOBAL PROPERTY RETRORASTER_${used}_PACKAGES)
        list(APPEND uses ${their_uses})
        list(APPEND packages ${their_packages})
    endforeach()
    list(REMOVE_DUPLICATES uses)
    list(REMOVE_DUPLICATES packages)
    set_property(GLOBAL PROPERTY RETRORASTER_${name}_USES ${uses})
    set_property(GLOBAL PROPERTY RETRORASTER_${name}_PACKAGES ${packages})

    list(TRANSFORM arg_USES PREPEND retroraster:: OUTPUT_VARIABLE public_links)
    set(private_links $<BUILD_INTERFACE:retroraster_internal>)
    set(missing "")
    foreach(package IN LISTS packages)
        retroraster_find(${package} link lack)
        list(APPEND missing ${lack})
        if(package IN_LIST arg_PUBLIC_PACKAGES)
            list(APPEND public_links ${link})
        elseif(package IN_LIST private_packages)
            list(APPEND private_links ${link})
        endif()
    endforeach()

    if(missing)
        retroraster_explain(reason ${name} "${missing}")
        if(RETRORASTER_PROGRAMS OR name STREQUAL "core")
            message(FATAL_ERROR "${reason}")
        endif()
        message(STATUS "Left out: ${reason}")
        retroraster_stand_in(${name} "${missing}" GLOBAL)
        set(retroraster_${name}_FOUND FALSE CACHE INTERNAL "")
        return()
    endif()
    set(retroraster_${name}_FOUND TRUE CACHE INTERNAL "")
    set_property(GLOBAL APPEND PROPERTY RETRORASTER_COMPONENTS ${name})

    set(target retroraster_${name})
    add_library(${target})
    add_library(retroraster::${name} ALIAS ${target})
    retroraster_compile(${target} ${arg_SOURCES})
    target_include_directories(${target}
        PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>
        PRIVATE ${CMAKE_CURRENT_SOURCE_DIR}/src)
    target_link_libraries(${target} PUBLIC ${public_links} PRIVATE ${private_links})
    set_target_properties(${target} PROPERTIES EXPORT_NAME ${name})
    if(NOT PROJECT_IS_TOP_LEVEL AND NOT RETRORASTER_INSTALL)
        # It is then compiled only if something links it.
        set_target_properties(${target} PROPERTIES EXCLUDE_FROM_ALL ON)
    endif()
endfunction()

# Sets `out` to the folders beside this CMakeLists.txt.
function(retroraster_folders out)
    file(GLOB folders CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *)
    list(FILTER folders EXCLUDE REGEX "\\.")
    set(${out} ${folders} PARENT_SCOPE)
endfunction()

# Declares the program `name` from the sources in the folders that follow.
function(retroraster_program name)
    add_executable(${name})
    retroraster_compile(${name} ${ARGN})
    if(RETRORASTER_QUICK_PROGRAMS AND NOT MSVC)
        target_compile_options(${name} PRIVATE -Og)
    endif()
endfunction()
