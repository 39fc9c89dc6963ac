# SPDX-License-Identifier: BSL-1.0
cmake_minimum_required(VERSION 3.22)

file(STRINGS include/pnslice/core/version.hpp version_line REGEX "version = ")
string(REGEX MATCH "[0-9]+\\.[0-9]+\\.[0-9]+" version "${version_line}")
project(pnslice VERSION ${version} DESCRIPTION "Petri net slicing" LANGUAGES CXX)

include(GNUInstallDirs)

# A host may bring its own Boost and fmt.
if(NOT TARGET Boost::headers)
  find_package(Boost 1.74 CONFIG REQUIRED)
endif()
if(NOT TARGET fmt::fmt-header-only)
  find_package(fmt 8 CONFIG REQUIRED)
endif()

find_package(Threads REQUIRED)

add_library(pnslice INTERFACE)
add_library(pnslice::pnslice ALIAS pnslice)
target_compile_features(pnslice INTERFACE cxx_std_20)
target_include_directories(pnslice INTERFACE
  $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
  $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
target_link_libraries(pnslice INTERFACE Boost::headers fmt::fmt-header-only Threads::Threads)

if(PROJECT_IS_TOP_LEVEL)
  include(cmake/top-level.cmake)
endif()
include(cmake/compiled.cmake)
pnslice_add_compiled(${PROJECT_SOURCE_DIR}/include)

option(PNSLICE_INSTALL "Generate the install rules" ${PROJECT_IS_TOP_LEVEL})
if(PNSLICE_INSTALL)
  include(cmake/install.cmake)
endif()

if(PROJECT_IS_TOP_LEVEL)
  if(PNSLICE_SANITIZE) # Nothing is inlined there, so each file would emit most of the others again.
    set_target_properties(pnslice_compiled PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
  endif()
  pnslice_optional_part(PROGRAMS CLI11 libcli11-dev examples)
  add_subdirectory(bench)
  if(PNSLICE_INSTALL)
    include(cmake/packaging.cmake)
  endif()
  enable_testing()
  pnslice_optional_part(TESTS Catch2 catch2 test)
endif()
