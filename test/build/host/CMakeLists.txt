# SPDX-License-Identifier: BSL-1.0
# A project that takes pnslice in as source.
cmake_minimum_required(VERSION 3.22)
project(host LANGUAGES CXX)

if(PNSLICE_URL)
  include(FetchContent)
  FetchContent_Declare(pnslice GIT_REPOSITORY ${PNSLICE_URL} GIT_TAG main)
  FetchContent_MakeAvailable(pnslice)
else()
  add_subdirectory(${PNSLICE_FOLDER} pnslice)
endif()

if(TARGET pn_slicer OR TARGET test_support OR CMAKE_BUILD_TYPE)
  message(FATAL_ERROR "pnslice must leave its programs, tests and settings out of a host")
endif()

# It reads no file, which would take far longer to compile.
add_executable(consumer ../../../examples/embedding/host_net.cpp)
target_link_libraries(consumer PRIVATE pnslice::pnslice)
