# The toolchain of the conda preset: conda-forge's g++, Highway and fmt in build/conda/env, and the system's other
# libraries. Those were built for the system's C library, so it replaces the older one that comes with the compiler.

cmake_path(GET CMAKE_CURRENT_LIST_DIR PARENT_PATH checkout)
set(env ${checkout}/build/conda/env)
set(CMAKE_CXX_COMPILER ${env}/bin/g++)
list(PREPEND CMAKE_PREFIX_PATH ${env})

set(triplet ${CMAKE_HOST_SYSTEM_PROCESSOR}-linux-gnu)
set(CMAKE_LIBRARY_ARCHITECTURE ${triplet})
set(CMAKE_CXX_FLAGS_INIT "--sysroot=/ -B/usr/lib/${triplet} -idirafter /usr/include/${triplet}")
set(CMAKE_EXE_LINKER_FLAGS_INIT "-Wl,-rpath,${env}/lib -Wl,--allow-shlib-undefined")
