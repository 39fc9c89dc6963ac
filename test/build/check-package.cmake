# SPDX-License-Identifier: BSL-1.0
# Makes the packages, unpacks each in WORK_DIR, and uses what it holds. The archive ends up in
# WORK_DIR/TGZ, for the consumer that finds it with find_package.
cmake_minimum_required(VERSION 3.22)

macro(run)
  execute_process(COMMAND ${ARGN} COMMAND_ERROR_IS_FATAL ANY)
endmacro()

file(REMOVE_RECURSE ${WORK_DIR})
foreach(kind IN LISTS KINDS)
  run(${CMAKE_CPACK_COMMAND} -G ${kind} -B ${WORK_DIR}/made WORKING_DIRECTORY ${BUILD_DIR})
  file(GLOB package ${WORK_DIR}/made/*.tar.gz ${WORK_DIR}/made/*.deb)
  if(kind STREQUAL "DEB")
    run(dpkg-deb --extract ${package} ${WORK_DIR}/unpacked)
  else()
    file(ARCHIVE_EXTRACT INPUT ${package} DESTINATION ${WORK_DIR}/unpacked)
  endif()
  file(GLOB top ${WORK_DIR}/unpacked/*)
  set(prefix ${WORK_DIR}/${kind})
  file(RENAME ${top} ${prefix})
  file(REMOVE_RECURSE ${WORK_DIR}/made)

  foreach(program IN LISTS PROGRAMS)
    run(${prefix}/bin/${program} --version)
  endforeach()
  if(PROGRAMS)
    run(${prefix}/bin/pn_check ${prefix}/share/doc/pnslice/examples/nets/pn_example.pnml "EF P6 > 0"
        OUTPUT_VARIABLE output)
    if(NOT output MATCHES "formula TRUE")
      message(FATAL_ERROR "the installed pn_check printed: ${output}")
    endif()
  endif()

  find_program(pkg_config pkg-config)
  if(pkg_config)
    run(${CMAKE_COMMAND} -E env PKG_CONFIG_PATH=${prefix}/share/pkgconfig ${pkg_config} --cflags pnslice
        OUTPUT_VARIABLE flags)
    separate_arguments(flags UNIX_COMMAND ${flags})
    file(WRITE ${WORK_DIR}/user.cpp "#include <pnslice/slice/rakow_ctl.hpp>\n")
    run(${COMPILER} -std=c++20 ${flags} -fsyntax-only ${WORK_DIR}/user.cpp)
  endif()
endforeach()
