# SPDX-License-Identifier: BSL-1.0
# Building TARGET must fail with a short message that names MISSING.
execute_process(COMMAND ${CMAKE_COMMAND} --build ${BUILD_DIR} --target ${TARGET}
  OUTPUT_VARIABLE output ERROR_VARIABLE output RESULT_VARIABLE failed)
string(REGEX MATCHALL "(error|note):" remarks "${output}")
list(LENGTH remarks count)
if(NOT failed OR NOT output MATCHES "note: [^\n]*${MISSING}" OR count GREATER 12)
  message(FATAL_ERROR "expected a short error that names ${MISSING}, but got:\n${output}")
endif()
