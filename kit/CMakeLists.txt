retroraster_library(kit SOURCES src/kit USES psx gx PUBLIC_PACKAGES glm)
retroraster_library(assets SOURCES src/assets USES kit PACKAGES stb TinyGLTF tinyobjloader)
retroraster_library(sdl SOURCES src/sdl USES kit PACKAGES SDL2)

retroraster_library(testing SOURCES src/testing USES core PACKAGES stb)
if(retroraster_testing_FOUND)
    # Linking all of assets for its PNG calls would make a test of one console need the kit and the model loaders.
    target_sources(retroraster_testing PRIVATE src/assets/png.cpp)
    # A program that links both takes the object from either, so it must hold nothing else.
    set_source_files_properties(src/assets/png.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
endif()
