# SPDX-License-Identifier: BSL-1.0
# A stand-alone project: cmake -B build -DCMAKE_PREFIX_PATH=<where pnslice is installed>
cmake_minimum_required(VERSION 3.22)
project(pnslice_consumer LANGUAGES CXX)

find_package(pnslice CONFIG REQUIRED)

add_executable(consumer main.cpp)
target_link_libraries(consumer PRIVATE pnslice::pnslice)

# The same, with the library's larger parts compiled once for all files that use them.
add_executable(consumer_compiled EXCLUDE_FROM_ALL main.cpp)
target_link_libraries(consumer_compiled PRIVATE pnslice::compiled)
