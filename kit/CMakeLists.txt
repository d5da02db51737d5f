retroraster_library(kit SOURCES src/kit USES psx gx PUBLIC_PACKAGES glm)
retroraster_library(assets SOURCES src/assets EXCEPT "/png.cpp$" USES kit PACKAGES stb TinyGLTF tinyobjloader)
retroraster_library(sdl SOURCES src/sdl USES kit PACKAGES SDL2)

retroraster_library(testing SOURCES src/testing USES core PACKAGES stb)

# Linking all of assets for its PNG calls would make a test of one console need the kit and the model loaders. A
# program that links both takes the object from either, so it is joined with no other file.
foreach(name assets testing)
    if(retroraster_${name}_FOUND)
        target_sources(retroraster_${name} PRIVATE src/assets/png.cpp)
    endif()
endforeach()
