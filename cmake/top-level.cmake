# SPDX-License-Identifier: BSL-1.0
# Settings for our own programs and tests. None of them reaches a project that uses the library.

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "The kind of build" FORCE)
endif()
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

option(PNSLICE_WERROR "Treat warnings as errors" OFF)
option(PNSLICE_FUZZ "Build the libFuzzer targets; needs clang" OFF)
set(PNSLICE_SANITIZE "" CACHE STRING "Sanitizers to build with, such as address,undefined")
set(PNSLICE_CORPUS "" CACHE PATH "A folder of reference nets and results; see docs/development.md")

if(CMAKE_CXX_COMPILER_ID MATCHES "GNU|Clang")
  add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wsign-conversion
    -Wold-style-cast -Wnon-virtual-dtor -Woverloaded-virtual -Wimplicit-fallthrough)
  if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
    add_compile_options(-Wno-restrict) # It misfires on "text" + std::string (GCC bug 105329).
  endif()
  # For code whose speed does not matter: it halves the time to build.
  set(quick_build_options $<$<CONFIG:Release>:-O1>)
  if(PNSLICE_WERROR)
    add_compile_options(-Werror)
  endif()
  if(PNSLICE_SANITIZE)
    add_compile_options(-fsanitize=${PNSLICE_SANITIZE} -fno-sanitize-recover=all)
    add_compile_definitions(_GLIBCXX_ASSERTIONS)
    add_link_options(-fsanitize=${PNSLICE_SANITIZE})
  endif()
endif()

# Adds a folder that needs a package. PNSLICE_BUILD_<part> is ON, OFF, or AUTO: if the package is there.
macro(pnslice_optional_part part package debian_package folder)
  set(PNSLICE_BUILD_${part} AUTO CACHE STRING "Build ${folder}/: ON, OFF or AUTO")
  if(PNSLICE_BUILD_${part})
    find_package(${package} CONFIG QUIET)
    set(missing "${folder}/ needs ${package} (on Debian and Ubuntu: ${debian_package})")
    if(${package}_FOUND)
      add_subdirectory(${folder})
    elseif(PNSLICE_BUILD_${part} STREQUAL "AUTO")
      message(STATUS "Skipped: ${missing}")
    else()
      message(FATAL_ERROR "${missing}")
    endif()
  endif()
endmacro()

# Unpacks the corpus's archives into the build folder, once.
function(pnslice_unpack_corpus)
  set(into ${PROJECT_BINARY_DIR}/corpus)
  if(EXISTS ${into}/complete)
    return()
  endif()
  file(GLOB archives ${PNSLICE_CORPUS}/contest/*.tgz)
  foreach(archive IN LISTS archives)
    file(ARCHIVE_EXTRACT INPUT ${archive} DESTINATION ${into}/contest)
  endforeach()
  file(MAKE_DIRECTORY ${into}/large)
  file(GLOB archives ${PNSLICE_CORPUS}/large/*.xz)
  foreach(archive IN LISTS archives)
    cmake_path(GET archive STEM LAST_ONLY name)
    execute_process(COMMAND xz -dc ${archive} OUTPUT_FILE ${into}/large/${name}
      COMMAND_ERROR_IS_FATAL ANY)
  endforeach()
  file(TOUCH ${into}/complete)
endfunction()

if(PNSLICE_CORPUS)
  pnslice_unpack_corpus()
endif()
