# The outside libraries that retroraster's own link to, and how each is found. The installed package reads this too.

# Sets `out_target` to the target of `package`, and `out_debian_names` to Debian's packages for it.
function(retroraster_describe package out_target out_debian_names)
    set(known_hwy hwy::hwy libhwy-dev)
    set(known_fmt fmt::fmt libfmt-dev)
    set(known_Threads Threads::Threads libc6-dev)
    set(known_glm glm::glm libglm-dev)
    set(known_stb PkgConfig::stb libstb-dev pkgconf)
    set(known_TinyGLTF TinyGLTF::TinyGLTF libtinygltf-dev)
    set(known_tinyobjloader tinyobjloader::tinyobjloader libtinyobjloader-dev)
    set(known_tomlplusplus tomlplusplus::tomlplusplus libtomlplusplus-dev)
    set(known_kissfft kissfft::kissfft-float libkissfft-dev)
    set(known_embree embree libembree-dev)
    set(known_SDL2 SDL2::SDL2 libsdl2-dev)

    list(POP_FRONT known_${package} target)
    set(${out_target} ${target} PARENT_SCOPE)
    set(${out_debian_names} ${known_${package}} PARENT_SCOPE)
endfunction()

# Looks for `package`, unless the project already has its target. Sets `out_target` to that target's name, and
# `out_missing` to nothing if it is there, or else to words that say what to install.
function(retroraster_find package out_target out_missing)
    set(options_kissfft COMPONENTS SHARED float)

    retroraster_describe(${package} target debian_names)
    list(JOIN debian_names " and " debian_name)
    if(NOT TARGET ${target} AND target MATCHES "^PkgConfig::")
        find_package(PkgConfig QUIET)
        if(PkgConfig_FOUND)
            pkg_check_modules(${package} QUIET IMPORTED_TARGET ${package})
        endif()
    elseif(NOT TARGET ${target})
        find_package(${package} QUIET ${options_${package}})
    endif()

    set(${out_target} ${target} PARENT_SCOPE)
    if(TARGET ${target})
        set(${out_missing} "" PARENT_SCOPE)
    else()
        set(${out_missing} "${package} (Debian: ${debian_name})" PARENT_SCOPE)
    endif()
endfunction()

# Sets `out` to a sentence on why retroraster::`name` cannot be had, from a list of what is `missing`.
function(retroraster_explain out name missing)
    list(REMOVE_DUPLICATES missing)
    list(JOIN missing " and " missing)
    set(${out} "retroraster::${name} needs ${missing}, which CMake did not find" PARENT_SCOPE)
endfunction()

# Stands in for retroraster::`name`. It troubles only a project that links it: CMake then stops, and quotes the
# explanation as the name of a target that it cannot find.
function(retroraster_stand_in name missing)
    retroraster_explain(reason ${name} "${missing}")
    add_library(retroraster::${name} INTERFACE IMPORTED ${ARGN})
    set_target_properties(retroraster::${name} PROPERTIES INTERFACE_LINK_LIBRARIES "${reason}")
endfunction()
