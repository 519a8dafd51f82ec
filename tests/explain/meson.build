test_sources += files('explain_test.cpp', 'messy_log_test.cpp')
