# For projects that take Asterism in with FetchContent or add_subdirectory. It gives them what the installed package
# does: Asterism::asterismc, Asterism::core and asterism_add_game(). Tests and installing belong to the Makefile.
cmake_minimum_required(VERSION 3.20...3.25)

file(STRINGS compiler/cli/version.h version REGEX "define ASTERISM_VERSION")
string(REGEX MATCH "[0-9.]+" version "${version}")
project(Asterism VERSION ${version} LANGUAGES C)

find_package(PkgConfig REQUIRED)
pkg_check_modules(ASTERISM_PACKAGES REQUIRED IMPORTED_TARGET libutf8proc libpng libcjson freetype2 sndfile ogg
                  libunibreak zlib)

# A release tarball brings the generated lexer and parser.
set(grammar "${PROJECT_SOURCE_DIR}/grammar/generated")
if(NOT EXISTS "${grammar}/parser.c")
  set(grammar "${PROJECT_BINARY_DIR}/grammar")
  file(MAKE_DIRECTORY "${grammar}")
  find_program(BISON_EXECUTABLE bison REQUIRED)
  find_program(RE2C_EXECUTABLE re2c REQUIRED)
  add_custom_command(
    OUTPUT "${grammar}/parser.c" "${grammar}/parser.h"
    COMMAND "${BISON_EXECUTABLE}" --defines=parser.h -o parser.c "${PROJECT_SOURCE_DIR}/grammar/parser.y"
    DEPENDS grammar/parser.y
    WORKING_DIRECTORY "${grammar}"
    VERBATIM)
  add_custom_command(
    OUTPUT "${grammar}/lexer.c"
    COMMAND "${RE2C_EXECUTABLE}" -o lexer.c "${PROJECT_SOURCE_DIR}/grammar/lexer.re"
    DEPENDS grammar/lexer.re
    WORKING_DIRECTORY "${grammar}"
    VERBATIM)
endif()

file(GLOB sources CONFIGURE_DEPENDS compiler/*.c compiler/*/*.c grammar/*.c runtime/player/unicode.c)
add_executable(asterismc ${sources} "${grammar}/parser.c" "${grammar}/parser.h" "${grammar}/lexer.c")
add_executable(Asterism::asterismc ALIAS asterismc)
target_include_directories(asterismc PRIVATE compiler runtime runtime/core grammar "${grammar}")
target_compile_definitions(asterismc PRIVATE _XOPEN_SOURCE=700)
# Constants are folded with the runtime's own arithmetic, so the compiler must round as a game does.
target_compile_options(asterismc PRIVATE -ffp-contract=off)
target_link_libraries(asterismc PRIVATE PkgConfig::ASTERISM_PACKAGES m)

# The compiler looks beside itself for the library and the runtime. The generator expression keeps a generator with
# several configurations from adding a folder.
set_target_properties(asterismc PROPERTIES C_STANDARD 11 C_EXTENSIONS OFF
                      RUNTIME_OUTPUT_DIRECTORY "$<1:${PROJECT_BINARY_DIR}/bin>")
file(MAKE_DIRECTORY "${PROJECT_BINARY_DIR}/share/asterism")
foreach(folder engines runtime)
  file(CREATE_LINK "${PROJECT_SOURCE_DIR}/${folder}" "${PROJECT_BINARY_DIR}/share/asterism/${folder}" SYMBOLIC)
endforeach()

add_library(asterism_core INTERFACE)
add_library(Asterism::core ALIAS asterism_core)
target_include_directories(asterism_core SYSTEM INTERFACE runtime/core)
target_link_libraries(asterism_core INTERFACE m)

include(packaging/cmake/AsterismGame.cmake)
