# SPDX-License-Identifier: BSL-1.0

if(TARGET program_support)
  find_package(Threads REQUIRED)
  file(GLOB sources CONFIGURE_DEPENDS pn_eval/*.cpp)
  add_unity_library(eval_program ${sources})
  target_include_directories(eval_program PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
  target_link_libraries(eval_program PUBLIC program_support Threads::Threads PRIVATE CLI11::CLI11)
  add_program_main(pn_eval eval_program)
endif()

pnslice_optional_part(BENCHMARKS benchmark libbenchmark-dev pn_bench)
