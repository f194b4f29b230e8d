# asterism_add_game(TARGET GAME.ast [EXECUTABLE [HEADLESS]] [NAME name] [PREFIX prefix] [REFLECTION]
#                   [INCLUDE_DIRECTORIES dir...] [DEFINES NAME=VALUE...] [FLAGS flag...])
#
# TARGET becomes a static library of the game's C; what links it can include "NAME.h". With EXECUTABLE, it is a
# playable program, bin/TARGET in the current binary folder. Either follows every .ast file that the game reads.

cmake_policy(PUSH)
cmake_policy(VERSION 3.20...3.25)

# The generated files are named after the `game` declaration, which need not match the file's name.
function(_asterism_game_name source result)
  set(pattern "^[ \t]*game[ \t]+([A-Za-z_][A-Za-z0-9_]*)[ \t]*([:{(]|//|$)")
  if(EXISTS "${source}")
    file(STRINGS "${source}" line REGEX "${pattern}" LIMIT_COUNT 1 ENCODING UTF-8)
  endif()
  if("${line}" MATCHES "${pattern}")
    set(${result} "${CMAKE_MATCH_1}" PARENT_SCOPE)
  else()
    get_filename_component(stem "${source}" NAME_WE)
    set(${result} "${stem}" PARENT_SCOPE)
  endif()
endfunction()

function(_asterism_add_program target source flags)
  # In bin/, because make and Ninja cannot tell a custom target from a file of the same name beside the top makefile.
  set(built "${CMAKE_CURRENT_BINARY_DIR}/bin/${target}")
  set(depfile "${CMAKE_CURRENT_BINARY_DIR}/${target}.asterism/${target}.d")
  set(environment "")
  if(CMAKE_C_COMPILER_LOADED)
    set(environment "CC='${CMAKE_C_COMPILER}'" "CFLAGS=${CMAKE_C_FLAGS}" "LDFLAGS=${CMAKE_EXE_LINKER_FLAGS}")
  endif()
  add_custom_command(
    OUTPUT "${built}"
    COMMAND "${CMAKE_COMMAND}" -E env ${environment} "$<TARGET_FILE:Asterism::asterismc>"
            build "${source}" -o "${built}" --depfile "${depfile}" ${flags}
    DEPENDS "${source}" Asterism::asterismc
    DEPFILE "${depfile}"
    COMMENT "Building the game ${target}"
    VERBATIM)
  add_custom_target(${target} ALL DEPENDS "${built}")
endfunction()

function(_asterism_add_library target source name with_reflection flags)
  set(folder "${CMAKE_CURRENT_BINARY_DIR}/${target}.asterism")
  set(stem "${folder}/${name}")
  # `emit` leaves an unchanged file untouched. Only Ninja remembers that it ran; make would run it for ever.
  set(touch "")
  if(NOT CMAKE_GENERATOR MATCHES "Ninja")
    set(touch COMMAND "${CMAKE_COMMAND}" -E touch_nocreate "${stem}.c")
  endif()
  add_custom_command(
    OUTPUT "${stem}.c" "${stem}.h" "${stem}_reflect.c"
    COMMAND Asterism::asterismc emit "${source}" -o "${folder}" --depfile "${stem}.d" --depfile-target "${stem}.c"
            ${flags}
    ${touch}
    DEPENDS "${source}" Asterism::asterismc
    DEPFILE "${stem}.d"
    COMMENT "Generating the C of ${name}"
    VERBATIM)

  set(sources "${stem}.c")
  if(with_reflection)
    list(APPEND sources "${stem}_reflect.c")
  endif()
  if(NOT CMAKE_C_COMPILER_LOADED)
    set_source_files_properties(${sources} PROPERTIES LANGUAGE CXX)
  endif()
  add_library(${target} STATIC ${sources} "${stem}.h")
  set_target_properties(${target} PROPERTIES C_STANDARD 11)
  target_include_directories(${target} PUBLIC "$<BUILD_INTERFACE:${folder}>")
  target_link_libraries(${target} PUBLIC Asterism::core)
  set(is_gnu "$<OR:$<COMPILE_LANG_AND_ID:C,GNU,Clang,AppleClang>,$<COMPILE_LANG_AND_ID:CXX,GNU,Clang,AppleClang>>")
  target_compile_options(${target} PRIVATE "$<${is_gnu}:-ffp-contract=off;-fno-math-errno;-fno-trapping-math>")
endfunction()

function(asterism_add_game target source)
  cmake_parse_arguments(PARSE_ARGV 2 arg "EXECUTABLE;HEADLESS;REFLECTION" "NAME;PREFIX"
                        "INCLUDE_DIRECTORIES;DEFINES;FLAGS")
  if(arg_UNPARSED_ARGUMENTS)
    message(FATAL_ERROR "asterism_add_game does not take: ${arg_UNPARSED_ARGUMENTS}")
  endif()
  get_filename_component(source "${source}" ABSOLUTE)

  set(flags ${arg_FLAGS})
  foreach(folder IN LISTS arg_INCLUDE_DIRECTORIES)
    get_filename_component(folder "${folder}" ABSOLUTE)
    list(APPEND flags -I "${folder}")
  endforeach()
  foreach(define IN LISTS arg_DEFINES)
    list(APPEND flags -D "${define}")
  endforeach()
  if(DEFINED arg_PREFIX)
    list(APPEND flags --prefix "${arg_PREFIX}")
  endif()
  if(arg_HEADLESS)
    list(APPEND flags --headless)
  endif()

  if(arg_EXECUTABLE)
    _asterism_add_program(${target} "${source}" "${flags}")
  else()
    if(NOT DEFINED arg_NAME)
      _asterism_game_name("${source}" arg_NAME)
    endif()
    _asterism_add_library(${target} "${source}" "${arg_NAME}" ${arg_REFLECTION} "${flags}")
  endif()
endfunction()

cmake_policy(POP)
