cmake_minimum_required(VERSION 3.20)
project(orchard_host LANGUAGES CXX)

find_package(Asterism 0.1 REQUIRED)
asterism_add_game(orchard orchard.ast)

add_executable(host host.cpp)
target_compile_features(host PRIVATE cxx_std_17)
target_link_libraries(host PRIVATE orchard)
