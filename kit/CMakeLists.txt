# A project that embeds only the consoles needs neither stb nor SDL, so without them their targets are left out.
if(RETRORASTER_PROGRAMS)
    set(need REQUIRED)
else()
    set(need QUIET)
endif()

retroraster_library(kit src/kit)
find_package(glm REQUIRED)
target_link_libraries(retroraster_kit
    PUBLIC retroraster::psx retroraster::gx glm::glm
    PRIVATE retroraster_internal)

find_package(PkgConfig ${need})
if(PkgConfig_FOUND)
    pkg_check_modules(stb ${need} IMPORTED_TARGET stb)
endif()
if(stb_FOUND)
    retroraster_library(assets src/assets)
    target_link_libraries(retroraster_assets PUBLIC retroraster::kit PRIVATE retroraster_internal PkgConfig::stb)
endif()

find_package(SDL2 ${need})
if(SDL2_FOUND)
    retroraster_library(sdl src/sdl)
    target_link_libraries(retroraster_sdl PUBLIC retroraster::kit PRIVATE retroraster_internal SDL2::SDL2)
endif()
