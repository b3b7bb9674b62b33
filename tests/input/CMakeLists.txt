lyapunov_test_suite(input)
