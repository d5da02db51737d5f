find_package(SDL2 REQUIRED)

# The GameCube's scenes, which its peer draws too.
add_library(retroraster_bench_scenes STATIC)
retroraster_compile(retroraster_bench_scenes gx_emu/scenes)
target_include_directories(retroraster_bench_scenes PUBLIC .)
target_link_libraries(retroraster_bench_scenes PUBLIC retroraster::gx)

retroraster_folders(folders)
retroraster_program(retroraster-bench ${folders} EXCEPT "/(gx_emu/scenes|[a-z_]*llvmpipe)/[^/]+$")
target_sources(retroraster-bench PRIVATE main.cpp psx_gte.cpp ../tests/support/allocations.cpp
    ../tests/support/program_run.cpp)
add_dependencies(retroraster-bench retroraster retroraster-gallery)
target_link_libraries(retroraster-bench PRIVATE
    retroraster::assets
    retroraster::atmosphere
    retroraster::classic
    retroraster::kit
    retroraster::psx
    retroraster::weather_rays
    retroraster_bench_scenes
    retroraster_internal
    retroraster_program_support
    retroraster_scenes
    retroraster_shared_data
    SDL2::SDL2
    ${CMAKE_DL_LIBS})

# Skinning and the cloud march are timed by themselves, and have no public call.
target_include_directories(retroraster-bench PRIVATE ${PROJECT_SOURCE_DIR}/effects/src ${PROJECT_SOURCE_DIR}/kit/src)

# Opened at run time, so it may be installed after the build, or never.
set(RETRORASTER_DFX_VIDEO "/usr/lib/${CMAKE_LIBRARY_ARCHITECTURE}/psemu/libDFXVideo.so"
    CACHE FILEPATH "The DFXVideo plug-in, the benchmark's PlayStation peer")
target_compile_definitions(retroraster-bench PRIVATE RETRORASTER_DFX_VIDEO="${RETRORASTER_DFX_VIDEO}")

find_package(fmt REQUIRED)
find_package(OpenGL QUIET COMPONENTS OpenGL EGL)
set(llvmpipe_peer "")
if(TARGET OpenGL::OpenGL AND TARGET OpenGL::EGL)
    retroraster_program(retroraster-bench-llvmpipe gx_emu/llvmpipe atmosphere/clouds_llvmpipe)
    target_sources(retroraster-bench-llvmpipe PRIVATE atmosphere/clouds_workload.cpp)
    target_include_directories(retroraster-bench-llvmpipe PRIVATE ${PROJECT_SOURCE_DIR}/effects/src)
    target_link_libraries(retroraster-bench-llvmpipe PRIVATE
        retroraster::atmosphere retroraster_bench_scenes retroraster_internal OpenGL::EGL OpenGL::OpenGL)
    add_dependencies(retroraster-bench retroraster-bench-llvmpipe)
    set(llvmpipe_peer $<TARGET_FILE:retroraster-bench-llvmpipe>)
endif()
target_compile_definitions(retroraster-bench PRIVATE RETRORASTER_LLVMPIPE_PEER="${llvmpipe_peer}")
