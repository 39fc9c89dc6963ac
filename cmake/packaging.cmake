# SPDX-License-Identifier: BSL-1.0
# `cpack` in the build folder makes a .tar.gz, and a .deb where Debian's tools are.

install(FILES README.md DESTINATION ${CMAKE_INSTALL_DOCDIR} COMPONENT manual)
install(DIRECTORY docs DESTINATION ${CMAKE_INSTALL_DOCDIR} COMPONENT manual)
install(DIRECTORY examples/consumer examples/embedding examples/nets
        DESTINATION ${CMAKE_INSTALL_DOCDIR}/examples COMPONENT manual)

set(CPACK_GENERATOR TGZ)
find_program(PNSLICE_SHLIBDEPS dpkg-shlibdeps)
if(PNSLICE_SHLIBDEPS)
  list(APPEND CPACK_GENERATOR DEB)
endif()
set(CPACK_PACKAGE_VENDOR "The pnslice developers")
set(CPACK_PACKAGE_CONTACT ${CPACK_PACKAGE_VENDOR})
set(CPACK_PACKAGE_DESCRIPTION
  "A header-only C++20 library that slices, reduces and checks Petri nets,\nand programs built on it.")
set(CPACK_RESOURCE_FILE_LICENSE ${PROJECT_SOURCE_DIR}/LICENSE)
set(CPACK_STRIP_FILES ON)
set(CPACK_SOURCE_GENERATOR "")

set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION science)
set(CPACK_DEBIAN_PACKAGE_DEPENDS "libboost-dev (>= 1.74), libfmt-dev (>= 8)")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS graphviz)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(PNSLICE_PACKAGE_KINDS ${CPACK_GENERATOR}) # CPack reuses that variable.
include(CPack)
