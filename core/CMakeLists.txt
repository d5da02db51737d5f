retroraster_library(core SOURCES src PACKAGES Threads)
if(retroraster_core_FOUND)
    retroraster_copy_whole_vectors(retroraster_core)
endif()

# The SIMD helpers and the rasterizer, for the layers' own sources. Users never see these headers.
add_library(retroraster_internal INTERFACE)
target_include_directories(retroraster_internal INTERFACE internal)
target_link_libraries(retroraster_internal INTERFACE hwy::hwy fmt::fmt)
target_compile_definitions(retroraster_internal INTERFACE
    HWY_BROKEN_EMU128=0 # Otherwise the portable target has a single lane under g++ 12.
    HWY_COMPILE_ALL_ATTAINABLE)
if(CMAKE_SYSTEM_PROCESSOR MATCHES "^(aarch64|arm64)$")
    # Every such processor has NEON. This stops Highway from choosing at run time, for which it also demands
    # AES: a Raspberry Pi 4 lacks that, and g++ then refuses to inline kernels into ordinary functions.
    target_compile_definitions(retroraster_internal INTERFACE TOOLCHAIN_MISS_SYS_AUXV_H
        "HWY_DISABLED_TARGETS=(HWY_SVE|HWY_SVE2|HWY_SVE_256|HWY_SVE2_128)")
else()
    # Each release of Highway adds targets, so this names those that are wanted.
    target_compile_definitions(retroraster_internal INTERFACE
        "HWY_DISABLED_TARGETS=(~(HWY_EMU128|HWY_SSE4|HWY_AVX2|HWY_AVX3))")
endif()
