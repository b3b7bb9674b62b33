lyapunov_test_suite(render)
