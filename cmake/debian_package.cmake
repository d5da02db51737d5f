# `cpack` puts the installation in one Debian package; `cpack -G TGZ` makes an archive that works from any folder.

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The retroraster maintainers")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION libdevel)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)

# The libraries are static, so a game needs the development packages of all that they use.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "")
foreach(name IN LISTS installed_components)
    get_property(packages GLOBAL PROPERTY RETRORASTER_${name}_PACKAGES)
    foreach(package IN LISTS packages)
        retroraster_describe(${package} target debian_names)
        list(APPEND CPACK_DEBIAN_PACKAGE_DEPENDS ${debian_names})
    endforeach()
endforeach()
list(REMOVE_DUPLICATES CPACK_DEBIAN_PACKAGE_DEPENDS)
list(JOIN CPACK_DEBIAN_PACKAGE_DEPENDS ", " CPACK_DEBIAN_PACKAGE_DEPENDS)

include(CPack)
