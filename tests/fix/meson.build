test_sources += files(
  'fix_test.cpp',
)
