lyapunov_test_suite(output NOT_ON_WINDOWS posix_files_test.cpp sync_test.cpp)
target_link_libraries(test-output PRIVATE PkgConfig::libtiff)
add_dependencies(test-output lyapunov)

# The first python3 on the path may be a private one without NumPy.
function(lyapunov_has_numpy result python)
  execute_process(COMMAND ${python} -c "import numpy" RESULT_VARIABLE failed OUTPUT_QUIET ERROR_QUIET)
  if(failed)
    set(${result} FALSE PARENT_SCOPE)
  endif()
endfunction()
find_program(LYAPUNOV_NUMPY_PYTHON python3 VALIDATOR lyapunov_has_numpy)
target_compile_definitions(test-output PRIVATE
  LYAPUNOV_NUMPY_PYTHON="$<IF:$<BOOL:${LYAPUNOV_NUMPY_PYTHON}>,${LYAPUNOV_NUMPY_PYTHON},python3>")
