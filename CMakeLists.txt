cmake_minimum_required(VERSION 3.22)
project(bestiary C)

option(BESTIARY_WERROR "Treat warnings as errors" OFF)
option(BESTIARY_SANITIZE "Build with AddressSanitizer and UBSan" OFF)
option(BESTIARY_FUZZ "With clang and the sanitizers, build for libFuzzer" OFF)
option(BESTIARY_SCALAR "Build without vector instructions, to compare with" OFF)
option(BESTIARY_TESTS "Build the tests, which need cmocka" OFF)

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_C_STANDARD 17)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
# Assertions guard our own invariants, and stay on.
set(CMAKE_C_FLAGS_RELEASE "-O3 -g1")

# No fused multiply-add, so that geometry and poses are the same bits on every processor. The
# other two flags change no value; they let loops with a square root or a choice vectorise.
add_compile_options(-ffp-contract=off -fno-math-errno -fno-trapping-math)
add_compile_definitions(_GNU_SOURCE)
if(BESTIARY_SCALAR)
  add_compile_options(-fno-tree-vectorize -fno-tree-slp-vectorize)
  add_compile_definitions(BESTIARY_PORTABLE)
endif()
if(BESTIARY_SANITIZE)
  add_compile_options(-O2 -g1 -fsanitize=address,undefined,float-cast-overflow
                      -fno-sanitize-recover=all -fno-omit-frame-pointer)
  # Their checks keep clang from vectorising an `omp simd` loop, which it would warn of.
  add_compile_options($<$<C_COMPILER_ID:Clang>:-Wno-pass-failed>)
  add_link_options(-fsanitize=address,undefined,float-cast-overflow)
  add_compile_definitions(BESTIARY_PORTABLE BESTIARY_SANITIZED)
endif()

if(BESTIARY_FUZZ)
  add_compile_options(-fsanitize=fuzzer-no-link)
endif()

add_library(warnings INTERFACE)
target_compile_options(warnings INTERFACE -Wall -Wextra -Wconversion -Wshadow -Wvla
                       -Wstrict-prototypes -Wmissing-prototypes -Wno-missing-field-initializers
                       $<$<BOOL:${BESTIARY_WERROR}>:-Werror>)

find_package(OpenMP REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(LIBRARIES REQUIRED IMPORTED_TARGET freetype2 libcjson libpng libsodium libwebp libwebpmux
                  libisal libturbojpeg libxxhash sleef sqlite3)
# Only their headers: see src/base/late_library.h.
pkg_check_modules(LATE REQUIRED assimp fontconfig libpq libmicrohttpd libcurl)
include(cmake/Glad.cmake)
include(cmake/Embed.cmake)

file(GLOB_RECURSE core_sources CONFIGURE_DEPENDS src/*.c)
list(FILTER core_sources EXCLUDE REGEX "/src/cli/main\\.c$")
add_library(core STATIC ${core_sources} ${embedded_source})
target_include_directories(core PUBLIC src)
target_include_directories(core SYSTEM PUBLIC ${LATE_INCLUDE_DIRS})
target_link_libraries(core PUBLIC PkgConfig::LIBRARIES OpenMP::OpenMP_C meshoptimizer m warnings PRIVATE glad)

add_executable(bestiary src/cli/main.c)
target_link_libraries(bestiary PRIVATE core)
include(cmake/Install.cmake)

if(BESTIARY_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
