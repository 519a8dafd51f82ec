test_sources += files('files_test.cpp', 'model_copy_test.cpp', 'model_source_test.cpp', 'sort_test.cpp')
