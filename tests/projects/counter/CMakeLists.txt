cmake_minimum_required(VERSION 3.20)
project(counter LANGUAGES C)

if(ASTERISM_URL)
  include(FetchContent)
  FetchContent_Declare(Asterism GIT_REPOSITORY "${ASTERISM_URL}" GIT_TAG main)
  FetchContent_MakeAvailable(Asterism)
  asterism_add_game(pong pong.ast EXECUTABLE)
else()
  find_package(Asterism 0.1 REQUIRED)
endif()

asterism_add_game(counter counter.ast)
add_executable(host host.c)
target_link_libraries(host PRIVATE counter)

asterism_add_game(player counter.ast EXECUTABLE HEADLESS)
