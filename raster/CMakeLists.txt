# The software GPU: C11, libc and pthreads only.
option(PLUMB_THREADS "Run on a pool of threads" ON)
option(PLUMB_WIDE_SIMD "On x86-64, also compile for AVX2 and AVX-512" ON)
option(PLUMB_GENERATOR "With those and clang, generate code through LLVM at run time" ON)

set(PLUMB_UNSANITIZED "" CACHE STRING "Levels to leave out of a sanitizer's build: base, avx2, avx512")

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
list(FILTER sources EXCLUDE REGEX "/raster/generate/")
set(lane_sources ${sources})
list(FILTER lane_sources INCLUDE REGEX "\\.lanes\\.c$")

add_library(plumbline_raster STATIC ${sources})
add_library(Plumbline::raster ALIAS plumbline_raster)
target_include_directories(plumbline_raster
  PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include> PRIVATE .)
plumb_compile_strictly(plumbline_raster)
set_property(SOURCE texture/image.c program/position_hash.c program/hazards/list.c
             pipeline/bounds/twins.c generate/generator.c
             PROPERTY INCLUDE_DIRECTORIES "${Plumbline_SOURCE_DIR}/ref") # base/hash.h
target_link_libraries(plumbline_raster PUBLIC m)
# Only the baseline has these files in this target.
set(is_baseline "$<STREQUAL:$<TARGET_PROPERTY:NAME>,plumbline_raster>")
if(base IN_LIST PLUMB_UNSANITIZED)
  set_property(SOURCE ${lane_sources} PROPERTY COMPILE_OPTIONS "$<${is_baseline}:-fno-sanitize=all>")
endif()

if(PLUMB_THREADS)
  find_package(Threads REQUIRED)
  target_link_libraries(plumbline_raster PRIVATE Threads::Threads)
else()
  target_compile_definitions(plumbline_raster PRIVATE PLUMB_NO_THREADS)
endif()

# The lane sources are in the library once for the baseline (SSE2, NEON or plain C), and here once
# more for each wider instruction set. The engine chooses among them when it starts.
function(plumb_add_simd_level level)
  add_library(plumbline_${level} OBJECT ${lane_sources})
  target_include_directories(plumbline_${level} PRIVATE include .)
  target_compile_definitions(plumbline_${level} PRIVATE PLUMB_LEVEL=${level})
  target_compile_options(plumbline_${level} PRIVATE ${ARGN})
  # Without optimisation gcc's intrinsics are macros, which this warning objects to.
  target_compile_options(plumbline_${level} PRIVATE $<$<CONFIG:Debug>:-Wno-sign-conversion>)
  # On Windows gcc spills wide vectors with aligned moves, to a stack that it aligns to 16 bytes.
  if(WIN32 AND CMAKE_C_COMPILER_ID STREQUAL "GNU")
    target_compile_options(plumbline_${level} PRIVATE -Wa,-muse-unaligned-vector-move)
  endif()
  # From gcc 13, ASan moves locals to frames of its own, where 14 misaligns vectors of 64 bytes.
  if(level STREQUAL avx512 AND CMAKE_C_COMPILER_ID STREQUAL "GNU" AND CMAKE_C_COMPILER_VERSION VERSION_GREATER_EQUAL 13)
    target_compile_options(plumbline_${level} PRIVATE --param=asan-use-after-return=0)
  endif()
  if(level IN_LIST PLUMB_UNSANITIZED)
    target_compile_options(plumbline_${level} PRIVATE -fno-sanitize=all)
  endif()
  plumb_compile_strictly(plumbline_${level})
  target_sources(plumbline_raster PRIVATE $<TARGET_OBJECTS:plumbline_${level}>)
  if(generates)
    set(bitcode "${CMAKE_CURRENT_BINARY_DIR}/${level}.bc")
    file(GLOB_RECURSE headers include/*.h number/*.h nvidia/*.h program/*.h texture/*.h)
    add_custom_command(OUTPUT "${bitcode}" DEPENDS generate/stencils.c ${headers} VERBATIM
      WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}"
      COMMAND "${PLUMB_CLANG}" -c -emit-llvm -O2 -w -ffp-contract=off -fno-math-errno -fno-stack-protector
              -fno-strict-aliasing ${ARGN} -DPLUMB_LEVEL=${level} -Iinclude -I. generate/stencils.c -o "${bitcode}")
    plumb_embed(plumbline_raster plumb_stencils "${bitcode}")
  endif()
endfunction()

if(PLUMB_WIDE_SIMD AND CMAKE_SYSTEM_PROCESSOR MATCHES "^(x86_64|AMD64|amd64)$")
  target_compile_definitions(plumbline_raster PRIVATE PLUMB_X86_LEVELS)
  find_program(PLUMB_CLANG clang)
  if(PLUMB_GENERATOR AND PLUMB_THREADS AND PLUMB_CLANG AND CMAKE_SYSTEM_NAME STREQUAL "Linux")
    set(generates ON)
  endif()
  plumb_add_simd_level(avx2 -mavx2 -mfma -mf16c -mbmi)
  plumb_add_simd_level(avx512 -mavx2 -mfma -mf16c -mbmi -mavx512f -mavx512dq -mavx512vl -mavx512bw)
endif()

if(generates)
  execute_process(COMMAND "${PLUMB_CLANG}" -dumpversion OUTPUT_VARIABLE version)
  string(REGEX MATCH "^[0-9]+" version "${version}")
  target_sources(plumbline_raster PRIVATE
    generate/generator.c generate/ir.c generate/llvm.c generate/recipe.c)
  set_property(SOURCE generate/llvm.c PROPERTY COMPILE_DEFINITIONS PLUMB_BITCODE_VERSION=${version})
  target_link_libraries(plumbline_raster PRIVATE ${CMAKE_DL_LIBS})
else()
  target_sources(plumbline_raster PRIVATE generate/absent.c)
endif()
