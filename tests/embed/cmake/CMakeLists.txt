cmake_minimum_required(VERSION 3.14)
project(consumer CXX)

find_package(ophist 0.1 REQUIRED)
add_executable(consumer ../consumer.cpp)
target_link_libraries(consumer PRIVATE ophist::ophist ophist::catalog)
