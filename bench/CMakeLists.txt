retroraster_program(retroraster-bench .)
target_include_directories(retroraster-bench PRIVATE .)
target_link_libraries(retroraster-bench PRIVATE
    retroraster::kit
    retroraster::psx
    retroraster_program_support
    retroraster_shared_data
    ${CMAKE_DL_LIBS})

# Opened at run time, so it may be installed after the build, or never.
set(RETRORASTER_DFX_VIDEO "/usr/lib/${CMAKE_LIBRARY_ARCHITECTURE}/psemu/libDFXVideo.so"
    CACHE FILEPATH "The DFXVideo plug-in, the benchmark's PlayStation peer")
target_compile_definitions(retroraster-bench PRIVATE RETRORASTER_DFX_VIDEO="${RETRORASTER_DFX_VIDEO}")
