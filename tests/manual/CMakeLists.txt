lyapunov_test_suite(manual)
target_link_libraries(test-manual PRIVATE lyapunov_commands)
add_dependencies(test-manual lyapunov)
