# SPDX-License-Identifier: BSL-1.0
# Turns each block of C++ in the manual into an entry of snippets.inc, for manual_test.cpp.

file(GLOB pages CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/docs/*.md)
set(snippets "")
foreach(page IN LISTS pages ITEMS ${PROJECT_SOURCE_DIR}/README.md)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${page})
  cmake_path(GET page FILENAME name)
  file(READ ${page} rest)
  while(rest MATCHES "```cpp\n([^`]*)```(.*)")
    set(code "${CMAKE_MATCH_1}")
    set(rest "${CMAKE_MATCH_2}")
    string(REGEX MATCHALL "// prints [^\n]*" promises "${code}")
    list(TRANSFORM promises REPLACE "// prints (.*)" "\\1\n")
    list(JOIN promises "" promised)
    string(APPEND snippets "{\"${name}\", [] {\n${code}}, R\"(${promised})\"},\n")
  endwhile()
endforeach()
file(CONFIGURE OUTPUT snippets.inc CONTENT "@snippets@" @ONLY)
