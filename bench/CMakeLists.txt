# SPDX-License-Identifier: BSL-1.0
add_executable(pn_bench chain.cpp embedding.cpp main.cpp reading.cpp slicers.cpp)
target_link_libraries(pn_bench PRIVATE pnslice::pnslice benchmark::benchmark)

add_executable(pn_bench_states state_spaces.cpp)
target_link_libraries(pn_bench_states PRIVATE pnslice::pnslice benchmark::benchmark)
