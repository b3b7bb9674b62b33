if(NOT TARGET lyapunov-python)
  if(TARGET lyapunov-library)
    # It is listed as skipped, and so fails where skips do.
    add_test(NAME "python: the module is built" COMMAND sh -c "[ -z \"$LYAPUNOV_FAIL_SKIPS\" ] && exit ${skip_status}")
    set_tests_properties("python: the module is built" PROPERTIES LABELS python SKIP_RETURN_CODE ${skip_status})
  endif()
  return()
endif()

file(GLOB files CONFIGURE_DEPENDS *_test.py)
foreach(file IN LISTS files)
  cmake_path(GET file STEM name)
  add_test(NAME "python: ${name}" COMMAND ${Python_EXECUTABLE} -B -m pytest -q -p no:cacheprovider ${file})
  set_tests_properties(
    "python: ${name}" PROPERTIES LABELS python TIMEOUT 600 ENVIRONMENT
    "PYTHONPATH=${PROJECT_BINARY_DIR}/python;LYAPUNOV_BINARY_DIR=${PROJECT_BINARY_DIR}")
endforeach()
