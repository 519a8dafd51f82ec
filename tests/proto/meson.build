test_sources += files(
  'messy_test.cpp',
  'pbtxt_test.cpp',
  'syntax_test.cpp',
)
