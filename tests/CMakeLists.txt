# Tests are found by name, at any depth below a folder of tests/:
#   <folder>/test_x.c     a cmocka program: target test_<folder>_x, test <folder>/x
#   <folder>/test_x.sh    a test of the command: test <folder>/x.sh
#   <folder>/support/*.c  code that the folder's programs share
#   <folder>/tools.cmake  sweep tools, benchmarks and settings; read after the tests are added
# Each test has its folder as a label. Exit status 77 is a skip.
find_path(CMOCKA_INCLUDE_DIR cmocka.h)
find_library(CMOCKA_LIBRARY cmocka)
if(NOT CMOCKA_INCLUDE_DIR OR NOT CMOCKA_LIBRARY)
  message(FATAL_ERROR "The tests need cmocka: install libcmocka-dev, or set -DPLUMB_TESTS=OFF")
endif()

# An emulated build's scripts cannot start its programs, so they are given a folder of launchers.
set(launchers "${PROJECT_BINARY_DIR}")
set(seconds 300)
if(CMAKE_CROSSCOMPILING_EMULATOR)
  set(launchers "${PROJECT_BINARY_DIR}/launchers")
  set(seconds 3000)
  add_compile_definitions(TEST_EMULATED)
endif()

get_filename_component(assets "${PROJECT_SOURCE_DIR}/../shared/assets" ABSOLUTE)
set(PLUMB_TEST_ENVIRONMENT
  "PLUMBLINE=${launchers}/plumbline" "PLUMB_BUILD=${launchers}"
  "PLUMB_CHECKOUT=${PROJECT_SOURCE_DIR}" "PLUMB_ASSETS=${assets}"
  "PLUMBLINE_CACHE=${PROJECT_BINARY_DIR}/shader-cache")

add_library(plumbline_testing STATIC support/support.c)
plumb_compile_strictly(plumbline_testing)
target_include_directories(plumbline_testing PUBLIC
  . "${PROJECT_SOURCE_DIR}/raster" "${PROJECT_SOURCE_DIR}/ref" "${CMOCKA_INCLUDE_DIR}")
target_link_libraries(plumbline_testing PUBLIC plumbline_ref "${CMOCKA_LIBRARY}")
set_property(SOURCE support/support.c PROPERTY COMPILE_DEFINITIONS
  "CHECKOUT=\"${PROJECT_SOURCE_DIR}\"")

# A program in the build's tests/ that links both libraries, cmocka and the support code.
function(plumb_add_tool target)
  add_executable(${target} ${ARGN})
  plumb_compile_strictly(${target})
  if(TARGET support_${folder})
    target_link_libraries(${target} PRIVATE support_${folder})
  endif()
  target_link_libraries(${target} PRIVATE plumbline_testing)
endfunction()

function(plumb_add_check name)
  add_test(NAME ${name} COMMAND ${ARGN} WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}")
  set_tests_properties(${name} PROPERTIES
    SKIP_RETURN_CODE 77 TIMEOUT ${seconds} LABELS ${folder} ENVIRONMENT "${PLUMB_TEST_ENVIRONMENT}")
endfunction()

# What the sanitizer builds make and run.
add_custom_target(cmocka_tests)

function(plumb_add_folder folder)
  file(GLOB shared CONFIGURE_DEPENDS ${folder}/support/*.c)
  if(shared)
    add_library(support_${folder} STATIC ${shared})
    plumb_compile_strictly(support_${folder})
    target_link_libraries(support_${folder} PUBLIC plumbline_testing)
  endif()

  add_custom_target(tests_${folder})
  file(GLOB_RECURSE files CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}"
    ${folder}/test_*.c ${folder}/test_*.sh)
  foreach(file IN LISTS files)
    string(REGEX REPLACE "/test_([^/]*)$" "/\\1" name "${file}")
    if(name MATCHES "^(.*)\\.c$")
      set(name "${CMAKE_MATCH_1}")
      string(MAKE_C_IDENTIFIER "test_${name}" target)
      plumb_add_tool(${target} ${file})
      add_dependencies(tests_${folder} ${target})
      add_dependencies(cmocka_tests ${target})
      plumb_add_check(${name} ${target})
      set_property(TEST ${name} APPEND PROPERTY LABELS cmocka)
    elseif(NOT PLUMB_ENGINE_ONLY)
      plumb_add_check(${name} bash "${CMAKE_CURRENT_SOURCE_DIR}/${file}")
    endif()
  endforeach()
  include("${CMAKE_CURRENT_SOURCE_DIR}/${folder}/tools.cmake" OPTIONAL)
endfunction()

if(PLUMB_ENGINE_ONLY)
  set(folders raster)
else()
  file(GLOB folders CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" */*)
  list(TRANSFORM folders REPLACE "/.*" "")
  list(REMOVE_DUPLICATES folders)
endif()
foreach(folder IN LISTS folders)
  plumb_add_folder(${folder})
endforeach()
