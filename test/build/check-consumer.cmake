# SPDX-License-Identifier: BSL-1.0
# Builds a program against pnslice in one WAY, and slices with it.
cmake_minimum_required(VERSION 3.22)

macro(run)
  execute_process(COMMAND ${ARGN} COMMAND_ERROR_IS_FATAL ANY)
endmacro()

file(REMOVE_RECURSE ${WORK_DIR})
set(project ${SOURCE_DIR}/test/build/host)
if(WAY STREQUAL "find_package")
  set(project ${PACKAGE_DIR}/share/doc/pnslice/examples/consumer)
  # The package's headers are ours, so the objects that we have made of them will do.
  run(diff -r ${SOURCE_DIR}/include ${PACKAGE_DIR}/include)
  set(ENV{PNSLICE_BUILT} ${BUILD_DIR})
  set(option -DCMAKE_PREFIX_PATH=${PACKAGE_DIR}
      -DCMAKE_CXX_COMPILER_LAUNCHER=${SOURCE_DIR}/test/build/reuse-object.sh)
elseif(WAY STREQUAL "FetchContent")
  # A repository of the sources as they are now, committed or not.
  set(git git -C ${WORK_DIR}/origin -c user.name=test -c user.email=test@example.invalid
      -c commit.gpgsign=false)
  foreach(part IN ITEMS CMakeLists.txt LICENSE cmake include)
    file(COPY ${SOURCE_DIR}/${part} DESTINATION ${WORK_DIR}/origin)
  endforeach()
  run(${git} init -q -b main)
  run(${git} add .)
  run(${git} commit -q -m sources)
  set(option -DPNSLICE_URL=file://${WORK_DIR}/origin)
else()
  set(option -DPNSLICE_FOLDER=${SOURCE_DIR})
endif()

run(${CMAKE_COMMAND} -S ${project} -B ${WORK_DIR}/build ${option} -DCMAKE_CXX_COMPILER=${COMPILER}
    -DBoost_DIR=${Boost_DIR} -Dfmt_DIR=${fmt_DIR})
if(NOT WAY STREQUAL "find_package")
  run(${CMAKE_COMMAND} --build ${WORK_DIR}/build --target consumer)
  run(${CMAKE_COMMAND} -DPROGRAM=${WORK_DIR}/build/consumer -DEXPECTED=${SOURCE_DIR}/examples/embedding/host_net.expected
      -DNET=${SOURCE_DIR}/examples/nets/pn_example.pnml -P ${CMAKE_CURRENT_LIST_DIR}/check-output.cmake)
  return()
endif()
run(${CMAKE_COMMAND} --build ${WORK_DIR}/build --target consumer consumer_compiled)
run(${WORK_DIR}/build/consumer_compiled ${SOURCE_DIR}/examples/nets/pn_example.pnml P6,P9
    ${WORK_DIR}/slice.pnml OUTPUT_VARIABLE output)
if(NOT output MATCHES "transitions: T0 T1 T2 T3 T5 T6 T7 T8 T9 T10\n" OR NOT EXISTS ${WORK_DIR}/slice.pnml)
  message(FATAL_ERROR "wrong slice:\n${output}")
endif()
