lyapunov_test_suite(explorer)
target_link_libraries(test-explorer PRIVATE lyapunov_explorer_model)

if(TARGET lyapunov-explorer AND NOT WIN32)
  add_subdirectory(window)
endif()
