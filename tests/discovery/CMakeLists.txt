lyapunov_test_suite(discovery)
add_dependencies(test-discovery lyapunov)
