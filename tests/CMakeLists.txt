# Each test_*.c is one program and one ctest test, named after its folder and file.
pkg_check_modules(CMOCKA REQUIRED IMPORTED_TARGET cmocka libwebpdemux)

add_library(test_support STATIC support/support.c support/plush.c)
target_include_directories(test_support PUBLIC .)
target_link_libraries(test_support PUBLIC core PkgConfig::CMOCKA)
target_compile_definitions(test_support PUBLIC SOURCE_FOLDER="${PROJECT_SOURCE_DIR}"
                           BESTIARY_PROGRAM="$<TARGET_FILE:bestiary>")

file(GLOB_RECURSE test_sources CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" test_*.c)
foreach(source IN LISTS test_sources)
  string(REGEX REPLACE "/test_(.*)\\.c$" "_\\1" name "${source}")
  add_executable(${name} ${source})
  target_link_libraries(${name} PRIVATE test_support)
  add_dependencies(${name} bestiary)
  add_test(NAME ${name} COMMAND ${name})
  set_tests_properties(${name} PROPERTIES TIMEOUT 600 SKIP_RETURN_CODE 77 ENVIRONMENT
    "LSAN_OPTIONS=suppressions=${CMAKE_CURRENT_SOURCE_DIR}/support/leaks.txt:print_suppressions=0:exitcode=99;ASAN_OPTIONS=exitcode=99;UBSAN_OPTIONS=exitcode=99")
endforeach()

add_library(drift SHARED accept/drift.c)
target_link_libraries(drift PRIVATE warnings ${CMAKE_DL_LIBS})
add_dependencies(accept_determinism drift)
target_compile_definitions(accept_determinism PRIVATE DRIFT_LIBRARY="$<TARGET_FILE:drift>")

add_executable(portable_hashes portable/hashes.c)
target_link_libraries(portable_hashes PRIVATE core)
add_test(NAME portable_hashes COMMAND portable_hashes "${PROJECT_SOURCE_DIR}/golden")

add_test(NAME web_report COMMAND node --test "${CMAKE_CURRENT_SOURCE_DIR}/web/report.test.js")
set_tests_properties(web_report PROPERTIES TIMEOUT 600 ENVIRONMENT
  "BESTIARY=$<TARGET_FILE:bestiary>;LSAN_OPTIONS=suppressions=${CMAKE_CURRENT_SOURCE_DIR}/support/leaks.txt:print_suppressions=0")

add_test(NAME web_export COMMAND node --test "${CMAKE_CURRENT_SOURCE_DIR}/web/export.test.js")
set_tests_properties(web_export PROPERTIES TIMEOUT 600 ENVIRONMENT
  "BESTIARY=$<TARGET_FILE:bestiary>;LSAN_OPTIONS=suppressions=${CMAKE_CURRENT_SOURCE_DIR}/support/leaks.txt:print_suppressions=0")
