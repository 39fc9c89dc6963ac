# SPDX-License-Identifier: BSL-1.0

# Each target compiles as one file, so that Boost is parsed once for it.
set(CMAKE_UNITY_BUILD ON)

# What the programs share, compiled once.
add_library(program_support STATIC common/checking.cpp common/external_checkers.cpp
  common/net_io.cpp common/output_format.cpp common/program.cpp)
target_include_directories(program_support PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(program_support PUBLIC pnslice::pnslice CLI11::CLI11)

function(add_program name)
  list(TRANSFORM ARGN PREPEND ${name}/)
  add_executable(${name} ${ARGN})
  target_link_libraries(${name} PRIVATE program_support)
  if(PNSLICE_INSTALL)
    install(TARGETS ${name} COMPONENT programs)
  endif()
endfunction()

add_program(pn_slicer files.cpp main.cpp report.cpp slicing.cpp)
add_program(pn_tools export.cpp main.cpp states.cpp)
add_program(pn_check checks.cpp main.cpp)
add_program(pn_prop main.cpp properties.cpp)

# Short programs that show the library; the tests compare their output with the .expected files.
# They run for a moment, so optimising them would only slow the build.
foreach(name IN ITEMS adjacency_list graph_algorithms host_net own_checker own_policy)
  add_executable(${name} embedding/${name}.cpp)
  target_link_libraries(${name} PRIVATE pnslice::pnslice)
  target_compile_options(${name} PRIVATE $<$<CXX_COMPILER_ID:GNU,Clang>:-O0>)
  set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
endforeach()
