# These work what the zip holds from outside, through the Wine and the X server that scripts/test starts.
if(NOT WIN32 OR NOT CMAKE_CROSSCOMPILING)
  return()
endif()
foreach(check imports no_loaders shader_compiler window)
  add_test(NAME "windows: ${check}" COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/installed_test.sh ${check} ${PROJECT_BINARY_DIR})
  set_tests_properties("windows: ${check}" PROPERTIES LABELS windows TIMEOUT 600 RESOURCE_LOCK install_manifest)
endforeach()
