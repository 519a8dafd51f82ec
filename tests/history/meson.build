test_sources += files(
  'update_test.cpp',
)
