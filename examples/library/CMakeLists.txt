cmake_minimum_required(VERSION 3.19)
project(gadgetry-examples C)

find_package(gadgetry 1 REQUIRED)

add_executable(solve solve.c)
target_link_libraries(solve PRIVATE gadgetry::gadgetry)

add_executable(prove prove.c)
target_link_libraries(prove PRIVATE gadgetry::static)
