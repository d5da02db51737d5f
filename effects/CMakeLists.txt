retroraster_library(classic SOURCES src/classic USES kit)
retroraster_library(atmosphere SOURCES src/atmosphere USES kit)
if(retroraster_atmosphere_FOUND)
    # Its renderer and shadow maps cull, animate and cache with the kit's own parts.
    target_include_directories(retroraster_atmosphere PRIVATE ../kit/src)
endif()
if(retroraster_atmosphere_FOUND AND NOT MSVC)
    # Otherwise the portable kernels call the library for every square root, in case it has to set errno.
    target_compile_options(retroraster_atmosphere PRIVATE -fno-math-errno)
endif()
retroraster_library(weather SOURCES src/weather USES atmosphere classic PACKAGES tomlplusplus)
if(retroraster_weather_FOUND)
    # As for the atmosphere, whose renderer it lights.
    target_include_directories(retroraster_weather PRIVATE ../kit/src)
    if(NOT MSVC)
        target_compile_options(retroraster_weather PRIVATE -fno-math-errno)
    endif()
endif()
