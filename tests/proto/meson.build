test_sources += files(
  'checked_test.cpp',
  'edit_property_test.cpp',
  'editor_test.cpp',
  'format_test.cpp',
  'messy_test.cpp',
  'pbtxt_test.cpp',
  'syntax_test.cpp',
)
