lyapunov_test_suite(survey)
