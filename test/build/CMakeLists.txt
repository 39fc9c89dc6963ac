# SPDX-License-Identifier: BSL-1.0
# Tests of the headers' structure, of the packages, and of the ways to use the library from CMake.

add_test(NAME "build: includes point down the layers"
  COMMAND ${CMAKE_COMMAND} -DINCLUDE_DIR=${PROJECT_SOURCE_DIR}/include
          -P ${CMAKE_CURRENT_SOURCE_DIR}/check-layers.cmake)

include(each-header.cmake)
option(PNSLICE_TEST_EACH_HEADER "Make tests of building the targets each_header and everything" ON)
if(PNSLICE_TEST_EACH_HEADER)
  add_test(NAME "build: every header compiles alone"
    COMMAND ${CMAKE_COMMAND} --build ${PROJECT_BINARY_DIR} --target each_header --parallel 2)
  set_tests_properties("build: every header compiles alone" PROPERTIES
    LABELS build RESOURCE_LOCK build_tree PROCESSORS 2)
endif()

# For .ci/run, which builds everything_twice with each compiler.
add_library(everything OBJECT EXCLUDE_FROM_ALL everything.cpp)
target_link_libraries(everything PRIVATE pnslice::pnslice)
target_compile_options(everything PRIVATE -O0)
file(CONFIGURE OUTPUT empty_main.cpp CONTENT "int main() {}\n")
add_executable(everything_twice EXCLUDE_FROM_ALL ${CMAKE_CURRENT_BINARY_DIR}/empty_main.cpp)
target_link_libraries(everything_twice PRIVATE everything pnslice::pnslice)
target_link_options(everything_twice PRIVATE $<TARGET_OBJECTS:everything>)
set_target_properties(everything_twice PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})

if(PNSLICE_TEST_EACH_HEADER)
  add_test(NAME "build: including everything emits no symbol of ours"
    COMMAND ${CMAKE_COMMAND} -DBUILD_DIR=${PROJECT_BINARY_DIR} -DOBJECT=$<TARGET_OBJECTS:everything>
            -DNM=${CMAKE_NM} -P ${CMAKE_CURRENT_SOURCE_DIR}/check-no-symbols.cmake)
  set_tests_properties("build: including everything emits no symbol of ours" PROPERTIES
    LABELS build RESOURCE_LOCK build_tree)
endif()

foreach(way IN ITEMS find_package FetchContent add_subdirectory)
  add_test(NAME "build: a consumer works through ${way}"
    COMMAND ${CMAKE_COMMAND} -DWAY=${way} -DSOURCE_DIR=${PROJECT_SOURCE_DIR} -DBUILD_DIR=${PROJECT_BINARY_DIR}
            -DPACKAGE_DIR=${CMAKE_CURRENT_BINARY_DIR}/packages/TGZ
            -DWORK_DIR=${CMAKE_CURRENT_BINARY_DIR}/${way}
            -DCOMPILER=${CMAKE_CXX_COMPILER} -DBoost_DIR=${Boost_DIR} -Dfmt_DIR=${fmt_DIR}
            -P ${CMAKE_CURRENT_SOURCE_DIR}/check-consumer.cmake)
  set_tests_properties("build: a consumer works through ${way}" PROPERTIES LABELS build)
endforeach()

get_property(programs GLOBAL PROPERTY PNSLICE_PROGRAMS)
add_test(NAME "build: the packages work where they are unpacked"
  COMMAND ${CMAKE_COMMAND} -DBUILD_DIR=${PROJECT_BINARY_DIR} "-DKINDS=${PNSLICE_PACKAGE_KINDS}"
          -DWORK_DIR=${CMAKE_CURRENT_BINARY_DIR}/packages "-DPROGRAMS=${programs}"
          -DCOMPILER=${CMAKE_CXX_COMPILER} -P ${CMAKE_CURRENT_SOURCE_DIR}/check-package.cmake)
set_tests_properties("build: the packages work where they are unpacked" PROPERTIES
  LABELS build RESOURCE_LOCK build_tree FIXTURES_SETUP packages)
set_tests_properties("build: a consumer works through find_package" PROPERTIES
  FIXTURES_REQUIRED packages)

# Not built here; the entry tells editors how it is compiled.
add_library(consumer_source OBJECT EXCLUDE_FROM_ALL ${PROJECT_SOURCE_DIR}/examples/consumer/main.cpp)
target_link_libraries(consumer_source PRIVATE pnslice::pnslice)

file(GLOB outputs CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/examples/embedding/*.expected)
foreach(expected IN LISTS outputs)
  cmake_path(GET expected STEM name)
  if(TARGET ${name})
    add_test(NAME "example: ${name}"
      COMMAND ${CMAKE_COMMAND} -DPROGRAM=$<TARGET_FILE:${name}> -DEXPECTED=${expected}
              -DNET=${PROJECT_SOURCE_DIR}/examples/nets/pn_example.pnml
              -P ${CMAKE_CURRENT_SOURCE_DIR}/check-output.cmake)
  endif()
endforeach()

add_executable(documented_use ../compatibility/program.cpp)
target_link_libraries(documented_use PRIVATE pnslice::compiled $<TARGET_NAME_IF_EXISTS:cadical>)
target_compile_options(documented_use PRIVATE -O0)
set_target_properties(documented_use PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
add_test(NAME "compatibility: the documented names work, and stored files open"
  COMMAND ${CMAKE_COMMAND} -DPROGRAM=$<TARGET_FILE:documented_use> -DNET=${PROJECT_SOURCE_DIR}/test/compatibility
          -DEXPECTED=${PROJECT_SOURCE_DIR}/test/compatibility/program.expected
          -P ${CMAKE_CURRENT_SOURCE_DIR}/check-output.cmake)

# Each file is named after what its type lacks.
foreach(missing IN ITEMS for_each_consumer initial_tokens preserves)
  add_library(lacks_${missing} OBJECT EXCLUDE_FROM_ALL ../compile_errors/${missing}.cpp)
  target_link_libraries(lacks_${missing} PRIVATE pnslice::pnslice)
  set_target_properties(lacks_${missing} PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
  add_test(NAME "build: a type without ${missing} gets a short error"
    COMMAND ${CMAKE_COMMAND} -DBUILD_DIR=${PROJECT_BINARY_DIR} -DTARGET=lacks_${missing}
            -DMISSING=${missing} -P ${CMAKE_CURRENT_SOURCE_DIR}/check-diagnostic.cmake)
  set_tests_properties("build: a type without ${missing} gets a short error" PROPERTIES
    LABELS build RESOURCE_LOCK build_tree)
endforeach()

limit_the_tests()
