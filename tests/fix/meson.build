test_sources += files(
  'fix_test.cpp',
  'wire_edit_test.cpp',
)
