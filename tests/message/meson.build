test_sources += files(
  'bounds_test.cpp',
  'property_test.cpp',
  'schema_test.cpp',
  'wire_test.cpp',
)
