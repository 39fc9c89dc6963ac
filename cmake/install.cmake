# SPDX-License-Identifier: BSL-1.0
include(CMakePackageConfigHelpers)

set(config_dir ${CMAKE_INSTALL_DATADIR}/cmake/pnslice)
configure_package_config_file(cmake/pnslice-config.cmake.in pnslice-config.cmake
  INSTALL_DESTINATION ${config_dir})
# Every release keeps the programs of all earlier ones working.
write_basic_package_version_file(pnslice-config-version.cmake
  COMPATIBILITY AnyNewerVersion ARCH_INDEPENDENT)

install(TARGETS pnslice EXPORT pnslice-targets)
install(EXPORT pnslice-targets NAMESPACE pnslice:: DESTINATION ${config_dir} COMPONENT library)
install(DIRECTORY include/pnslice DESTINATION ${CMAKE_INSTALL_INCLUDEDIR} COMPONENT library)
install(FILES ${PROJECT_BINARY_DIR}/pnslice-config.cmake
              ${PROJECT_BINARY_DIR}/pnslice-config-version.cmake cmake/compiled.cmake
        DESTINATION ${config_dir} COMPONENT library)
install(FILES LICENSE DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/pnslice COMPONENT library)

# Its paths are relative to itself, so that an unpacked archive works anywhere.
set(pkgconfig_dir ${CMAKE_INSTALL_DATADIR}/pkgconfig)
file(RELATIVE_PATH pkgconfig_to_prefix ${CMAKE_INSTALL_FULL_DATADIR}/pkgconfig ${CMAKE_INSTALL_PREFIX})
cmake_path(APPEND pkgconfig_includedir "\${prefix}" ${CMAKE_INSTALL_INCLUDEDIR})
configure_file(cmake/pnslice.pc.in pnslice.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/pnslice.pc DESTINATION ${pkgconfig_dir} COMPONENT library)
