# SPDX-License-Identifier: BSL-1.0
# A symbol in a file that only includes our headers is code that every includer has to generate.
execute_process(COMMAND ${CMAKE_COMMAND} --build ${BUILD_DIR} --target everything COMMAND_ERROR_IS_FATAL ANY)
execute_process(COMMAND ${NM} ${OBJECT} OUTPUT_VARIABLE symbols COMMAND_ERROR_IS_FATAL ANY)
string(REGEX MATCHALL "[^\n]*pnslice[^\n]*" ours "${symbols}")
if(ours)
  list(JOIN ours "\n" ours)
  message(FATAL_ERROR "these are emitted:\n${ours}")
endif()
