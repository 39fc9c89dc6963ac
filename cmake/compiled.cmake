# SPDX-License-Identifier: BSL-1.0
# Defines pnslice::compiled, which builds the bodies in each layer's detail/impl/ once. It is built
# only if something links to it, and with the host's own compiler and flags.
function(pnslice_add_compiled include_dir)
  # Each is one source file, given as the headers that it joins, with commas between.
  set(units "io/*" "slice/*,logic/*" "check/portfolio,check/technique,check/with_run,check/short_run,check/reasons"
    "symbolic/*,check/diagrams,check/all_techniques,check/prefix,check/net_prefix"
    "reduce/*" "colour/*" "model/*,evidence/*"
    "workflow/*,check/checker,check/state_space,check/combined_checker")
  if(UNIX)
    list(TRANSFORM units APPEND ",external/*" REGEX "^slice")
  endif()

  add_library(pnslice_compiled STATIC EXCLUDE_FROM_ALL)
  add_library(pnslice::compiled ALIAS pnslice_compiled)
  foreach(unit IN LISTS units)
    string(REPLACE "," ";" patterns ${unit})
    list(TRANSFORM patterns REPLACE "(.*)/(.*)" "${include_dir}/pnslice/\\1/detail/impl/\\2.hpp")
    file(GLOB headers CONFIGURE_DEPENDS RELATIVE ${include_dir} ${patterns})
    list(TRANSFORM headers REPLACE "(.+)" "#include <\\1>\n")
    list(JOIN headers "" content)
    string(REGEX MATCH "^[a-z]+" layer ${unit})
    set(source ${CMAKE_CURRENT_BINARY_DIR}/pnslice_compiled_sources/${layer}.cpp)
    file(CONFIGURE OUTPUT ${source} CONTENT "${content}" @ONLY)
    target_sources(pnslice_compiled PRIVATE ${source})
  endforeach()
  target_compile_definitions(pnslice_compiled PUBLIC PNSLICE_COMPILED)
  target_link_libraries(pnslice_compiled PUBLIC pnslice::pnslice)
  set_target_properties(pnslice_compiled PROPERTIES POSITION_INDEPENDENT_CODE ON)
  # Or position-independent code could not inline its own functions.
  target_compile_options(pnslice_compiled PRIVATE $<$<CXX_COMPILER_ID:GNU>:-fno-semantic-interposition>)
endfunction()
