lyapunov_test_suite(formula)
add_dependencies(test-formula lyapunov)
