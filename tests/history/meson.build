test_sources += files(
  'safety_test.cpp',
  'source_property_test.cpp',
  'source_test.cpp',
  'update_test.cpp',
)
