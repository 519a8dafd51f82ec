test_sources += files(
  'load_test.cpp',
  'search_test.cpp',
)
