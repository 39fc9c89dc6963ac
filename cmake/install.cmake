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
              ${PROJECT_BINARY_DIR}/pnslice-config-version.cmake
        DESTINATION ${config_dir} COMPONENT library)
install(FILES LICENSE DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/pnslice COMPONENT library)
