test_sources += files(
  'bindings_test.cpp',
  'diff_schema_test.cpp',
  'inference_test.cpp',
  'kernels_test.cpp',
  'load_test.cpp',
  'search_test.cpp',
  'with_test.cpp',
)
