# SPDX-License-Identifier: BSL-1.0

# Parsing CLI11 and Boost is most of the cost of a file, so all programs share two libraries, each
# compiled as one file. A program is the `run_command` in its folder's command_line.cpp.
function(add_unity_library name)
  add_library(${name} STATIC ${ARGN})
  set_target_properties(${name} PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
  target_compile_options(${name} PRIVATE $<$<CXX_COMPILER_ID:GNU,Clang>:-ffunction-sections>)
endfunction()

add_unity_library(program_support common/checking.cpp common/external_checkers.cpp
  common/formula_source.cpp common/net_io.cpp common/output_format.cpp common/program.cpp
  common/reducing.cpp common/signals.cpp common/slicers.cpp)
target_include_directories(program_support PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(program_support PUBLIC pnslice::pnslice)

add_unity_library(programs)
target_link_libraries(programs PUBLIC program_support PRIVATE CLI11::CLI11)

function(add_program_main name library)
  configure_file(${CMAKE_CURRENT_FUNCTION_LIST_DIR}/common/main.cpp.in ${name}_main.cpp @ONLY)
  add_executable(${name} ${CMAKE_CURRENT_BINARY_DIR}/${name}_main.cpp)
  set_target_properties(${name} PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
  target_link_libraries(${name} PRIVATE ${library})
  target_link_options(${name} PRIVATE $<$<PLATFORM_ID:Linux>:LINKER:--gc-sections>)
  if(PNSLICE_INSTALL)
    install(TARGETS ${name} COMPONENT programs)
    set_property(GLOBAL APPEND PROPERTY PNSLICE_PROGRAMS ${name})
  endif()
endfunction()

function(add_program name)
  list(TRANSFORM ARGN PREPEND ${name}/)
  target_sources(programs PRIVATE ${name}/command_line.cpp ${ARGN})
  add_program_main(${name} programs)
endfunction()

add_program(pn_slicer files.cpp report.cpp slicing.cpp)
add_program(pn_tools dialogue.cpp export.cpp menus.cpp run.cpp states.cpp)
add_program(pn_check checks.cpp)
add_program(pn_prop properties.cpp)
add_program(pn_reduce tasks.cpp)

pnslice_optional_part(WEB httplib "libcpp-httplib-dev and pkgconf" pn_web)

# Short programs that show the library; the tests compare their output with the .expected files.
# They run for a moment, so optimising them would only slow the build.
foreach(name IN ITEMS adjacency_list graph_algorithms host_net own_checker own_policy own_rule)
  add_executable(${name} embedding/${name}.cpp)
  target_link_libraries(${name} PRIVATE pnslice::pnslice)
  target_compile_options(${name} PRIVATE $<$<CXX_COMPILER_ID:GNU,Clang>:-O0>)
  set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
endforeach()
