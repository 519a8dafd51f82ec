test_sources += files(
  'cli_test.cpp',
)
