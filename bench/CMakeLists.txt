# SPDX-License-Identifier: BSL-1.0
set(CMAKE_UNITY_BUILD ON)
add_executable(pn_bench chain.cpp embedding.cpp main.cpp reading.cpp reducing.cpp slicers.cpp)
target_link_libraries(pn_bench PRIVATE pnslice::pnslice benchmark::benchmark)

add_executable(pn_bench_checker checker.cpp)
target_link_libraries(pn_bench_checker PRIVATE pnslice::pnslice benchmark::benchmark)
