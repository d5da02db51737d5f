# What `cmake --install` puts in place. No file holds the prefix, so the installation can be moved.

include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/retroraster)
get_property(installed_components GLOBAL PROPERTY RETRORASTER_COMPONENTS)

set(component_needs "")
set(header_folders "")
foreach(name IN LISTS installed_components)
    set(target retroraster_${name})
    install(TARGETS ${target} EXPORT ${target} INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
    install(EXPORT ${target} NAMESPACE retroraster:: DESTINATION ${package_folder}
            FILE retroraster-${name}-targets.cmake)
    if(BUILD_SHARED_LIBS)
        set_target_properties(${target} PROPERTIES INSTALL_RPATH "$<IF:$<PLATFORM_ID:Darwin>,@loader_path,$ORIGIN>")
    endif()

    get_target_property(folder ${target} SOURCE_DIR)
    list(APPEND header_folders ${folder}/include/)
    get_property(uses GLOBAL PROPERTY RETRORASTER_${name}_USES)
    get_property(packages GLOBAL PROPERTY RETRORASTER_${name}_PACKAGES)
    string(APPEND component_needs "    set(uses_${name} ${uses})\n    set(packages_${name} ${packages})\n")
endforeach()
list(REMOVE_DUPLICATES header_folders)
install(DIRECTORY ${header_folders} TYPE INCLUDE FILES_MATCHING PATTERN "*.hpp")

set(generated ${PROJECT_BINARY_DIR}/package)
configure_file(${CMAKE_CURRENT_LIST_DIR}/retroraster-config.cmake.in ${generated}/retroraster-config.cmake @ONLY)
write_basic_package_version_file(${generated}/retroraster-config-version.cmake COMPATIBILITY SameMinorVersion)
install(FILES ${generated}/retroraster-config.cmake ${generated}/retroraster-config-version.cmake
              ${CMAKE_CURRENT_LIST_DIR}/packages.cmake
        DESTINATION ${package_folder})
install(FILES ${PROJECT_SOURCE_DIR}/LICENSE DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/retroraster)

if(RETRORASTER_PROGRAMS)
    install(TARGETS retroraster retroraster-gallery)
    if(BUILD_SHARED_LIBS)
        file(RELATIVE_PATH to_libraries ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBDIR})
        set_target_properties(retroraster retroraster-gallery PROPERTIES
            INSTALL_RPATH "$<IF:$<PLATFORM_ID:Darwin>,@loader_path,$ORIGIN>/${to_libraries}")
    endif()
    if(PROJECT_IS_TOP_LEVEL)
        include(${CMAKE_CURRENT_LIST_DIR}/debian_package.cmake)
    endif()
endif()
