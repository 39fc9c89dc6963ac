# SPDX-License-Identifier: BSL-1.0
find_program(PNSLICE_LTLCROSS ltlcross)
if(PNSLICE_LTLCROSS)
  add_executable(print_automaton print_automaton.cpp)
  compile_as_one(print_automaton)
  target_link_libraries(print_automaton PRIVATE pnslice::pnslice)
  cmake_path(GET PNSLICE_LTLCROSS PARENT_PATH spot)
  add_test(NAME "automata: ltlcross finds no fault"
    COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/ltlcross.sh $<TARGET_FILE:print_automaton> ${spot})
endif()

limit_the_tests()
