test_sources += files(
  'large_text_test.cpp',
  'safety_test.cpp',
  'source_property_test.cpp',
  'source_test.cpp',
  'update_test.cpp',
)
