find_package(PkgConfig REQUIRED)
pkg_check_modules(stb REQUIRED IMPORTED_TARGET stb)

retroraster_library(assets src/assets)
target_link_libraries(retroraster_assets PUBLIC retroraster::core PRIVATE retroraster_internal PkgConfig::stb)

retroraster_library(kit src/kit)
target_link_libraries(retroraster_kit PUBLIC retroraster::core PRIVATE retroraster_internal)

find_package(SDL2 REQUIRED)
retroraster_library(sdl src/sdl)
target_link_libraries(retroraster_sdl PUBLIC retroraster::kit PRIVATE retroraster_internal SDL2::SDL2)
