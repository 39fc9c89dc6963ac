# SPDX-License-Identifier: BSL-1.0
find_package(Threads REQUIRED)

# Parsing Catch2 and Boost is most of the cost of a test file, so each target compiles as one.
set(CMAKE_UNITY_BUILD ON)

add_library(test_support STATIC support/ctl_oracle.cpp support/embedded.cpp support/fake_tools.cpp
  support/files.cpp support/model.cpp support/slice_oracle.cpp)
target_include_directories(test_support PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(test_support PUBLIC pnslice::pnslice Catch2::Catch2WithMain Threads::Threads)
target_compile_definitions(test_support PUBLIC
  PNSLICE_SOURCE_DIR="${PROJECT_SOURCE_DIR}"
  PNSLICE_BUILD_DIR="${PROJECT_BINARY_DIR}"
  PNSLICE_CORPUS_DIR="${PNSLICE_CORPUS}")

# One executable for each folder of tests. With HAS_LARGE, the cases tagged [large] get a label, so
# that slow builds can leave them out.
function(add_suite folder)
  cmake_parse_arguments(suite HAS_LARGE "" "" ${ARGN})
  list(TRANSFORM suite_UNPARSED_ARGUMENTS PREPEND ${folder}/)
  add_executable(${folder}_tests ${suite_UNPARSED_ARGUMENTS})
  target_link_libraries(${folder}_tests PRIVATE test_support)
  set_target_properties(${folder}_tests PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
  # Against -O3, this halves the time to build.
  target_compile_options(${folder}_tests PRIVATE
    $<$<AND:$<CONFIG:Release>,$<CXX_COMPILER_ID:GNU,Clang>>:-O1>)
  catch_discover_tests(${folder}_tests TEST_PREFIX "${folder}: " TEST_SPEC "~[large]~[.]")
  if(suite_HAS_LARGE)
    catch_discover_tests(${folder}_tests TEST_PREFIX "${folder}: " TEST_SPEC "[large]"
      PROPERTIES LABELS large SKIP_REGULAR_EXPRESSION "SKIPPED:")
  endif()
endfunction()

include(Catch)
add_suite(graph embedding_test.cpp graph_test.cpp)
add_suite(slice HAS_LARGE definitions_test.cpp engine_test.cpp many_criteria_test.cpp
  sequences_test.cpp)
add_suite(threads shared_net_test.cpp)
add_suite(io dialects_test.cpp pnml_test.cpp round_trip_test.cpp)
add_suite(check HAS_LARGE comparing_test.cpp formulas_test.cpp properties_test.cpp
  state_space_test.cpp verdicts_test.cpp)
add_suite(external HAS_LARGE process_test.cpp wrappers_test.cpp)
if(TARGET pn_slicer)
  add_suite(programs HAS_LARGE pn_check_test.cpp pn_prop_test.cpp pn_slicer_test.cpp pn_tools_test.cpp)
  add_dependencies(programs_tests pn_check pn_prop pn_slicer pn_tools)
endif()
if(PNSLICE_CORPUS)
  add_suite(corpus HAS_LARGE dialects_test.cpp files_test.cpp properties_test.cpp slices_test.cpp verdicts_test.cpp)
endif()

set(CMAKE_UNITY_BUILD OFF)
add_subdirectory(build)
add_subdirectory(fuzz)
