test_sources += files(
  'compat_test.cpp',
  'validate_test.cpp',
)
