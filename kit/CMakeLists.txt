find_package(PkgConfig REQUIRED)
pkg_check_modules(stb REQUIRED IMPORTED_TARGET stb)

retroraster_library(assets src/assets)
target_link_libraries(retroraster_assets PUBLIC retroraster::core PRIVATE retroraster_internal PkgConfig::stb)
