lyapunov_test_suite(scene)
