test_sources += files(
  'adapters_test.cpp',
  'command_test.cpp',
  'converting.cpp',
  'fix_test.cpp',
  'property_test.cpp',
  'wire_edit_test.cpp',
  'wiring_test.cpp',
)
