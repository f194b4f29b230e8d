# find_package(Asterism) gives Asterism::asterismc, Asterism::core and asterism_add_game().

get_filename_component(_asterism_prefix "${CMAKE_CURRENT_LIST_DIR}" REALPATH)
get_filename_component(_asterism_prefix "${_asterism_prefix}/../../.." ABSOLUTE)

if(NOT TARGET Asterism::asterismc)
  add_executable(Asterism::asterismc IMPORTED)
  set_target_properties(Asterism::asterismc PROPERTIES IMPORTED_LOCATION "${_asterism_prefix}/bin/asterismc")

  add_library(Asterism::core INTERFACE IMPORTED)
  target_include_directories(Asterism::core INTERFACE "${_asterism_prefix}/share/asterism/runtime/core")
  target_link_libraries(Asterism::core INTERFACE $<$<NOT:$<PLATFORM_ID:Windows>>:m>)
endif()

unset(_asterism_prefix)
include("${CMAKE_CURRENT_LIST_DIR}/AsterismGame.cmake")
