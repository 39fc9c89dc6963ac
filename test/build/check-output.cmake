# SPDX-License-Identifier: BSL-1.0
# Runs an example on the published net, and compares what it prints with the file EXPECTED.
execute_process(COMMAND ${PROGRAM} ${NET} P6,P9 OUTPUT_VARIABLE output COMMAND_ERROR_IS_FATAL ANY)
file(READ ${EXPECTED} expected)
if(NOT output STREQUAL expected)
  message(FATAL_ERROR "expected:\n${expected}but got:\n${output}")
endif()
