# SPDX-License-Identifier: BSL-1.0
# Defines pnslice::compiled, which builds the bodies in each layer's detail/impl/ once. It is built
# only if something links to it, and with the host's own compiler and flags.

# `part` becomes a static library. Each further argument is one source file, given as the headers that
# it joins, with commas between.
function(pnslice_compiled_part part include_dir)
  add_library(${part} STATIC EXCLUDE_FROM_ALL)
  foreach(unit IN LISTS ARGN)
    string(REPLACE "," ";" patterns ${unit})
    list(TRANSFORM patterns REPLACE "(.*)/(.*)" "${include_dir}/pnslice/\\1/detail/impl/\\2.hpp")
    file(GLOB headers CONFIGURE_DEPENDS RELATIVE ${include_dir} ${patterns})
    list(TRANSFORM headers REPLACE "(.+)" "#include <\\1>\n")
    list(JOIN headers "" content)
    string(REGEX MATCH "^[a-z]+" layer ${unit})
    set(source ${CMAKE_CURRENT_BINARY_DIR}/${part}_sources/${layer}.cpp)
    file(CONFIGURE OUTPUT ${source} CONTENT "${content}" @ONLY)
    target_sources(${part} PRIVATE ${source})
  endforeach()
  target_compile_definitions(${part} PUBLIC PNSLICE_COMPILED)
  target_link_libraries(${part} PUBLIC pnslice::pnslice)
  set_target_properties(${part} PROPERTIES POSITION_INDEPENDENT_CODE ON)
  # Or position-independent code could not inline its own functions.
  target_compile_options(${part} PRIVATE $<$<CXX_COMPILER_ID:GNU>:-fno-semantic-interposition>)
endfunction()

function(pnslice_add_compiled include_dir)
  set(slicing "slice/*,logic/*,check/checker,workflow/compare,workflow/preserving_slices")
  if(UNIX)
    string(APPEND slicing ",external/*")
  endif()
  # In two parts, so that a program which only slices need not wait for the checker.
  pnslice_compiled_part(pnslice_slicing ${include_dir} "io/*" ${slicing})
  pnslice_compiled_part(pnslice_compiled ${include_dir} "check/portfolio,check/technique"
    "reduce/*" "workflow/check_*,workflow/diff,workflow/state_space_export,check/state_space,check/combined_checker")
  target_link_libraries(pnslice_compiled PUBLIC pnslice_slicing)
  add_library(pnslice::compiled ALIAS pnslice_compiled)
endfunction()
